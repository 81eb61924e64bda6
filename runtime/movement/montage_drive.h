#pragma once

#include "movement/character.h"

/* Before the mode's tick: turns the character by the playing montage's root motion, and makes the rest the drive. */
void gait_drive_by_montage(gait_character *character);
