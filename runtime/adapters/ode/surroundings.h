/* Bodies against the still chunk and the instances. */
#pragma once

#include "adapters/ode/dynamics.h"

/* Call before each tick, since a host may have added or removed some. */
void gait_list_movers(gait_dynamics *self);
/* Puts the movers where they are during the step that starts at this time. Returns whether any moves. */
bool gait_pose_movers(gait_dynamics *self, double seconds);
/* Adds a body's contacts with one instance, or for NULL with the still geometry. */
void gait_touch_solid(gait_dynamics *self, uint32_t index, const gait_moving_solid *mover);
void gait_touch_surroundings(gait_dynamics *self, uint32_t index);
/* Moves a body's center as far toward `to` as the ball within the body can go. Contacts are solved only roughly, and
 * for the motion that was foreseen; this is what makes passing through a surface impossible. */
void gait_move_within_level(gait_dynamics *self, gait_dynamic_body *body, gait_vec3 to);
