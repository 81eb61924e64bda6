/* The VM of the tools, which are Lua. */
#pragma once

#include "lua/vm.h"

gait_vm *gait_tools_vm_create(gait_error *error);
/* Runs a command line in a VM of its own, and gives the exit status. The first word is the program's name. */
int gait_run_command(int argc, char **argv);
