/* In place of gait-draco.exe: it greets as that does, under the same confinement, and then never answers. */
#include <stdio.h>

#include "adapters/draco/protocol.h"
#include "platform/program/confinement.h"

int main(void) {
    gait_confine_program();
    gait_set_allowance((size_t)GAIT_DRACO_BASE_MIB << 20, 1);
    (void)fputs(GAIT_DRACO_GREETING, stdout);
    (void)fflush(stdout);
    for (volatile unsigned turns = 0;; turns++) {
    }
}
