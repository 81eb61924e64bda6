#include "adapters/map/layers.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "gait/base.h"

/* A layer or a group. Older files number the two kinds apart. */
typedef struct container {
    bool is_layer;
    const char *id;
    gait_map_entity *entity;
    bool is_visited;
} container;

typedef struct container_index {
    const gait_map *map;
    container *sorted;
    size_t count;
    bool omits_default_layer;
} container_index;

static bool has_value(const gait_map *map, const gait_map_entity *entity, const char *key, const char *value) {
    return gait_same_ignoring_case(gait_map_text(map, entity, key, ""), value);
}

static bool asks_to_be_omitted(const gait_map *map, const gait_map_entity *entity) {
    return has_value(map, entity, "_tb_layer_omit_from_export", "1");
}

static int compare_ids(const void *first, const void *second) {
    const container *a = first, *b = second;
    return a->is_layer != b->is_layer ? a->is_layer - b->is_layer : strcmp(a->id, b->id);
}

static int compare_ids_then_places(const void *first, const void *second) {
    const container *a = first, *b = second;
    int order = compare_ids(a, b);
    return order ? order : (a->entity > b->entity) - (a->entity < b->entity);
}

/* Of several with one id, the first in the file stays. */
static void sort_containers(container_index *index) {
    qsort(index->sorted, index->count, sizeof(container), compare_ids_then_places);
    size_t kept = 0;
    for (size_t i = 0; i < index->count; i++) {
        if (kept == 0 || compare_ids(&index->sorted[kept - 1], &index->sorted[i]) != 0) {
            index->sorted[kept++] = index->sorted[i];
        }
    }
    index->count = kept;
}

/* NULL for the default layer, which also takes in an entity whose parent is missing. */
static container *parent_of(const container_index *index, const gait_map_entity *entity) {
    const char *layer = gait_map_text(index->map, entity, "_tb_layer", NULL);
    container wanted = {.is_layer = layer != NULL,
                        .id = layer ? layer : gait_map_text(index->map, entity, "_tb_group", NULL)};
    return wanted.id ? bsearch(&wanted, index->sorted, index->count, sizeof wanted, compare_ids) : NULL;
}

/* Climbs to a container that is settled, and then settles those on the way, so each group is climbed from once. Groups
 * that hold each other are kept. */
static bool is_in_omitted_layer(const container_index *index, const gait_map_entity *entity) {
    container *first = parent_of(index, entity), *top = first;
    size_t climbed = 0;
    for (; top && !top->is_layer && !top->is_visited; top = parent_of(index, top->entity), climbed++) {
        top->is_visited = true;
    }
    bool is_omitted = top ? top->entity->is_omitted : index->omits_default_layer;
    for (container *group = first; group && climbed > 0; group = parent_of(index, group->entity), climbed--) {
        group->entity->is_omitted = is_omitted;
    }
    return is_omitted;
}

bool gait_map_mark_omitted(const gait_allocator *allocator, gait_map *map, gait_error *error) {
    container_index index = {.map = map, .sorted = gait_allocate(allocator, map->entities.count, sizeof(container))};
    if (!index.sorted) {
        return gait_fail_memory(error);
    }
    for (uint32_t i = 0; i < map->entities.count; i++) {
        gait_map_entity *entity = &map->entities.items[i];
        bool is_layer = has_value(map, entity, "_tb_type", "_tb_layer");
        if (is_layer || has_value(map, entity, "_tb_type", "_tb_group")) {
            index.sorted[index.count++] =
                (container){is_layer, gait_map_text(map, entity, "_tb_id", ""), entity, false};
            entity->is_omitted = is_layer && asks_to_be_omitted(map, entity);
        } else if (has_value(map, entity, "classname", "worldspawn")) {
            index.omits_default_layer |= asks_to_be_omitted(map, entity);
        }
    }
    sort_containers(&index);
    for (uint32_t i = 0; i < map->entities.count; i++) {
        gait_map_entity *entity = &map->entities.items[i];
        if (!has_value(map, entity, "_tb_type", "_tb_layer")) {
            entity->is_omitted = is_in_omitted_layer(&index, entity);
        }
    }
    gait_free(allocator, index.sorted);
    return true;
}
