/* The text of a .map file, Standard or Valve 220, as entities, brushes and planes in the file's own axes and units. */
#pragma once

#include "core/memory.h"
#include "core/vec.h"

/* What a brush is made of, going by its textures. Where its faces differ, the latest in this list wins. */
typedef enum gait_map_contents {
    GAIT_MAP_SOLID,
    GAIT_MAP_COMPILER_HINT,
    GAIT_MAP_CLIP,
    GAIT_MAP_LIQUID,
} gait_map_contents;

typedef struct gait_map_brush {
    uint32_t line;
    uint32_t first_plane, plane_count;
    gait_map_contents contents;
} gait_map_brush;

typedef struct gait_map_property {
    uint32_t line;
    const char *key, *value;
} gait_map_property;

typedef struct gait_map_entity {
    uint32_t line;
    uint32_t first_property, property_count;
    uint32_t first_brush, brush_count;
} gait_map_entity;

typedef struct gait_map {
    GAIT_ARRAY(gait_map_entity) entities;
    GAIT_ARRAY(gait_map_property) properties;
    GAIT_ARRAY(gait_map_brush) brushes;
    GAIT_ARRAY(gait_plane) planes;
} gait_map;

/* Fills an all-zero `map`, which must be freed even on failure. `text` has "\n" line ends. It is edited in place, and
 * the properties point into it. `path` is for messages. */
bool gait_map_parse(const gait_allocator *allocator, const char *path, char *text, gait_map *map, gait_error *error);
void gait_map_free(const gait_allocator *allocator, gait_map *map);

/* The entity's last property with this key, in any letter case, or NULL. */
const gait_map_property *gait_map_find(const gait_map *map, const gait_map_entity *entity, const char *key);
