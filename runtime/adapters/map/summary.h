/* What became of a map, for its notes. */
#pragma once

#include "adapters/common/notes.h"
#include "adapters/map/syntax.h"

#define GAIT_MAX_MAP_WARNINGS 10

typedef struct gait_map_tally {
    uint32_t brushes, patches, first_line;
} gait_map_tally;

/* All zeros but for empty bounds. */
typedef struct gait_map_summary {
    gait_map_tally roles[GAIT_ROLE_COUNT];
    gait_map_tally named_liquid;
    uint32_t entities, omitted_entities, models, starts, triggers, flaws;
    gait_box bounds;
} gait_map_summary;

void gait_tally_shape(gait_map_tally *tally, const gait_map_shape *shape);
/* Those that went into the level. */
gait_map_tally gait_kept_shapes(const gait_map_summary *summary);
void gait_note_map(const gait_notes *notes, const char *path, const gait_map *map, const gait_map_summary *summary);
