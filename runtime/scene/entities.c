#include "scene/entities.h"

#include <string.h>

#include "core/text.h"
#include "gait/base.h"
#include "scene/geometry.h"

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
    gait_entity entity = {.first_key = level->entities.keys.count, .pose = pose};
    return (store_in_lower_case(level, class_name, &entity.class_name) &&
            GAIT_PUSH(&level->allocator, level->entities.list, entity)) ||
           gait_fail_memory(error);
}

bool gait_level_add_entity_key(gait_level *level, const char *key, const char *value, gait_error *error) {
    gait_entities *entities = &level->entities;
    gait_entity_key pair;
    if (!store_in_lower_case(level, key, &pair.key) || !store_text(level, value, &pair.value) ||
        !GAIT_PUSH(&level->allocator, entities->keys, pair)) {
        return gait_fail_memory(error);
    }
    entities->list.items[entities->list.count - 1].key_count++;
    return true;
}
