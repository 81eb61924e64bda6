#pragma once

#include "world/world.h"

/* Each character moves against the others as they were a tick ago, so two can enter the same gap. This parts them. All
 * pushes come from the same positions, so the order of the characters does not matter. */
/* The bodies must have been placed, and stay as they were until the next function is called. */
void gait_separate_characters(gait_world *world);
void gait_place_pushed_bodies(gait_world *world);
