/* Prints the path of the Draco decoder that the library starts. */
#include <stdio.h>

#include "adapters/draco/protocol.h"
#include "platform/child_process.h"

int main(void) {
    gait_error error;
    gait_child *decoder = gait_start_child(NULL, GAIT_DRACO_PROGRAM, &error);
    puts(decoder ? gait_child_path(decoder) : error.message);
    return decoder && !gait_finish_child(decoder) ? 0 : 1;
}
