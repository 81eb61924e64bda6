/* The text of a .map file as entities, brushes and patches, in the file's own axes and units. */
#pragma once

#include "adapters/map/contents.h"
#include "gait/memory.h"
#include "gait/vectors.h"

typedef enum gait_map_game { GAIT_MAP_QUAKE, GAIT_MAP_HEXEN_2, GAIT_MAP_QUAKE_2, GAIT_MAP_QUAKE_3 } gait_map_game;

/* How faces align their textures. */
typedef enum gait_map_form { GAIT_MAP_STANDARD, GAIT_MAP_VALVE_220, GAIT_MAP_BRUSH_PRIMITIVES } gait_map_form;

/* A brush, or a patch. */
typedef struct gait_map_shape {
    uint32_t line;
    bool is_patch;
    uint32_t first_plane, plane_count;
    uint32_t first_bad_face, bad_face_count;
    uint32_t first_point, rows, columns;
    gait_map_contents by_textures, by_flags; /* which one holds is known only at the end of the file */
} gait_map_shape;

typedef struct gait_map_property {
    uint32_t line;
    const char *key, *value;
} gait_map_property;

typedef struct gait_map_entity {
    uint32_t line;
    uint32_t first_property, property_count;
    uint32_t first_shape, shape_count;
    bool is_omitted; /* see layers.h */
} gait_map_entity;

typedef struct gait_map {
    gait_map_game game;
    gait_map_form form;
    GAIT_ARRAY(gait_map_entity) entities;
    GAIT_ARRAY(gait_map_property) properties;
    GAIT_ARRAY(gait_map_shape) shapes;
    GAIT_ARRAY(gait_plane) planes;
    GAIT_ARRAY(uint32_t) bad_faces; /* the lines of those that give no plane */
    GAIT_ARRAY(gait_vec3) points;   /* of patches, row by row */
} gait_map;

/* Fills an all-zero `map`, which must be freed even on failure. `text` has "\n" line ends. It is edited in place, and
 * the properties point into it. `path` is for messages. */
bool gait_map_parse(const gait_allocator *allocator, const char *path, char *text, gait_map *map, gait_error *error);
void gait_map_free(const gait_allocator *allocator, gait_map *map);

/* The entity's last property with this key, in any letter case, or NULL. */
const gait_map_property *gait_map_find(const gait_map *map, const gait_map_entity *entity, const char *key);
/* Its value, or `fallback` when that is missing or empty. */
const char *gait_map_text(const gait_map *map, const gait_map_entity *entity, const char *key, const char *fallback);

/* Quake 3's compiler takes contents from shaders alone, whatever flags an editor has left on a face. */
static inline gait_map_contents gait_map_contents_of(const gait_map *map, const gait_map_shape *shape) {
    return map->game == GAIT_MAP_QUAKE_3 ? shape->by_textures : shape->by_flags;
}
