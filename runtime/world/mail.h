/* Events that actors send to each other. They wait until all have ticked. */
#pragma once

#include "world/world.h"

void gait_world_post(gait_actor *sender, const gait_actor *receiver, const char *tag, gait_bytes payload);
/* Returns whether there was any. */
bool gait_deliver_mail(gait_world *world);
