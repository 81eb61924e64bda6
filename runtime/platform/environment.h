/* What the process finds around it. */
#pragma once

/* NULL when it is not set. */
const char *gait_environment_variable(const char *name);
