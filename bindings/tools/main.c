#include "gait/program.h"
#include "tools/commands.h"

int main(int argc, char **argv) {
    gait_prepare_streams();
    return gait_run_command(argc, argv);
}
