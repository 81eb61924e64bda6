/* What an editor placed in a level: starts and entities. */
#include <string.h>

#include "core/text.h"
#include "scene/level.h"

static bool store_text(gait_level *level, const char *text, uint32_t *offset) {
    gait_entities *entities = &level->entities;
    size_t size = strlen(text) + 1;
    if (!GAIT_RESERVE(&level->allocator, entities->text, entities->text.count + size)) {
        return false;
    }
    *offset = entities->text.count;
    memcpy(entities->text.items + *offset, text, size);
    entities->text.count += (uint32_t)size;
    return true;
}

static bool store_in_lower_case(gait_level *level, const char *text, uint32_t *offset) {
    if (!store_text(level, text, offset)) {
        return false;
    }
    for (char *letter = level->entities.text.items + *offset; *letter; letter++) {
        *letter = gait_lower(*letter);
    }
    return true;
}

bool gait_level_add_entity(gait_level *level, const char *class_name, gait_entity_pose pose, gait_error *error) {
    if (!gait_check_unfinished(level, error) || !(class_name || gait_fail(error, "an entity needs a class"))) {
        return false;
    }
    gait_entity entity = {.first_key = level->entities.keys.count, .pose = pose};
    return (store_in_lower_case(level, class_name, &entity.class_name) &&
            GAIT_PUSH(&level->allocator, level->entities.list, entity)) ||
           gait_fail_memory(error);
}

bool gait_level_add_entity_key(gait_level *level, const char *key, const char *value, gait_error *error) {
    if (!gait_check_unfinished(level, error)) {
        return false;
    }
    gait_entities *entities = &level->entities;
    if (!key || !value || entities->list.count == 0) {
        return gait_fail(error, "a key needs a name, a value and an entity to belong to");
    }
    gait_stored_key pair;
    if (!store_in_lower_case(level, key, &pair.key) || !store_text(level, value, &pair.value) ||
        !GAIT_PUSH(&level->allocator, entities->keys, pair)) {
        return gait_fail_memory(error);
    }
    entities->list.items[entities->list.count - 1].key_count++;
    return true;
}

gait_entity_report gait_level_entity(const gait_level *level, uint32_t index) {
    if (!level || index >= level->entities.list.count) {
        return (gait_entity_report){0};
    }
    const gait_entity *entity = &level->entities.list.items[index];
    return (gait_entity_report){level->entities.text.items + entity->class_name, entity->pose, entity->key_count};
}

gait_entity_key gait_level_entity_key(const gait_level *level, uint32_t entity, uint32_t index) {
    if (index >= gait_level_entity(level, entity).key_count) {
        return (gait_entity_key){0};
    }
    const gait_entities *entities = &level->entities;
    const gait_stored_key stored = entities->keys.items[entities->list.items[entity].first_key + index];
    return (gait_entity_key){entities->text.items + stored.key, entities->text.items + stored.value};
}

bool gait_level_add_start(gait_level *level, const char *name, gait_vec3 at, double yaw, gait_error *error) {
    if (!gait_check_unfinished(level, error) || !gait_check_point(at, error) ||
        !(isfinite(yaw) || gait_fail(error, "the yaw must be finite"))) {
        return false;
    }
    char *copy = name ? gait_copy_text(&level->allocator, name) : NULL;
    if ((name && !copy) || !GAIT_PUSH(&level->allocator, level->starts, (gait_start){copy, at, yaw})) {
        gait_free(&level->allocator, copy);
        return gait_fail_memory(error);
    }
    return true;
}

gait_start gait_level_start(const gait_level *level, uint32_t index) {
    return level && index < level->starts.count ? level->starts.items[index] : (gait_start){0};
}
