#include "adapters/ode/ode_functions.h"

#include "gait/base.h"
#include "gait/memory.h"

gait_ode_functions gait_ode;

#if defined(GAIT_ODE_IS_A_DLL)
#define LISTED(name) {#name, &gait_ode.name, NULL},
#define ODE_FILE "gait-ode.dll"
#else
#define LISTED(name) GAIT_LATE_FUNCTION(#name, name, gait_ode.name)
#define ODE_FILE GAIT_SONAME(ode)
#endif

bool gait_load_ode(gait_error *error) {
    static const gait_late_function FUNCTIONS[] = {GAIT_ODE_FUNCTIONS(LISTED)};
    static gait_late_library library = {ODE_FILE, FUNCTIONS, GAIT_COUNT_OF(FUNCTIONS), false};
    gait_error problem;
    return gait_load_late_library(&library, &problem) ||
           gait_fail(error, "assemblies need the library ODE, which cannot be loaded: %s", problem.message);
}
