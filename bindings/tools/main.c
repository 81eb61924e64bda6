#include "tools/commands.h"

int main(int argc, char **argv) {
    return gait_run_command(argc, argv);
}
