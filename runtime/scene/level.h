/* Building a level, beyond what gait.h declares. */
#pragma once

#include "gait.h"
#include "gait/vectors.h"

#define GAIT_MAX_TRIANGLES 10000000
#define GAIT_MAX_COORDINATE 2000000.0 /* 20 km */

bool gait_level_add_start(gait_level *level, const char *name, gait_vec3 at, double yaw, gait_error *error);
/* Names the triangles that the current solid gets from now on, unless it has a name of its own. "" is no name. */
bool gait_level_name_part(gait_level *level, const char *name, gait_error *error);
/* `corners` are numbered by their bits: 1 for the far side along the first edge, 2 the second and 4 the third. */
bool gait_level_add_cuboid(gait_level *level, const gait_vec3 corners[8], gait_error *error);
