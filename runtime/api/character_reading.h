#pragma once

#include "movement/character.h"

/* `hit` may be NULL. */
gait_surface_hit gait_describe_hit(const gait_character *character, const gait_hit *hit, double distance);
/* State that a mode or a script declared, or NULL. */
const gait_field *gait_find_declared(const gait_library *library, const char *name);
