/* The .map files of Quake 1, 2 and 3 and their kin, as TrenchBroom, Radiant and QuArK save them. See docs/maps.md. */
#pragma once

#include "adapters/common/notes.h"
#include "adapters/common/placement.h"
#include "scene/level.h"

/* Adds the map's solids, water, triggers, player starts and entities to an unfinished level. By default a map is Z up,
 * at 32 units to the meter. Its solids take their tags and channel from `def`, the blocking ones its motion too, and
 * those with no targetname its name. Clip brushes are on the channel "Clip". `notes` may be NULL. An error names the
 * file and line, and leaves part of the map in the level. */
bool gait_level_add_map(gait_level *level, const gait_allocator *allocator, const char *path, gait_placement placement,
                        const gait_solid_def *def, gait_notes *notes, gait_error *error);
