#include "adapters/ode/ode_functions.h"

#include "gait/base.h"
#include "gait/memory.h"

gait_ode_functions gait_ode;

#define LISTED(name) GAIT_LATE_FUNCTION(#name, name, gait_ode.name)

bool gait_load_ode(gait_error *error) {
    static const gait_late_function FUNCTIONS[] = {GAIT_ODE_FUNCTIONS(LISTED)};
    static gait_late_library library = {GAIT_SONAME(ode), FUNCTIONS, GAIT_COUNT_OF(FUNCTIONS), false};
    gait_error problem;
    return gait_load_late_library(&library, &problem) ||
           gait_fail(error, "assemblies need the library ODE, which cannot be loaded: %s", problem.message);
}
