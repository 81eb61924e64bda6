/* Adding, finding and removing a world's characters, and taking their events. */
#include <string.h>

#include "api/server.h"
#include "api/values.h"
#include "gait/base.h"

gait_character_id gait_character_id_of(const gait_character *character) {
    return (gait_character_id){(uint32_t)character->id, (uint32_t)character->serial};
}

gait_character *gait_world_character(gait_world *world, gait_character_id id) {
    if (id.number == 0 || id.number > world->characters.count) {
        return NULL;
    }
    gait_character *character = world->characters.items[id.number - 1];
    return (uint32_t)character->serial == id.generation && !gait_is_vacated(character) ? character : NULL;
}

gait_character_id gait_world_character_id(const gait_world *world, uint32_t number) {
    const bool is_there =
        number > 0 && number <= world->characters.count && !gait_is_vacated(world->characters.items[number - 1]);
    return is_there ? gait_character_id_of(world->characters.items[number - 1]) : (gait_character_id){0};
}

uint32_t gait_world_highest_number(const gait_world *world) {
    return world->characters.count;
}

static int32_t first_vacant_id(gait_world *world) {
    for (; world->occupied_below < world->characters.count; world->occupied_below++) {
        if (gait_is_vacated(world->characters.items[world->occupied_below])) {
            return (int32_t)world->occupied_below + 1;
        }
    }
    return 0;
}

static bool read_names(const gait_library *library, const gait_character_def *def, gait_spawn_def *spawn,
                       gait_error *error) {
    const gait_logic *logic = &library->logic;
    if (def->mode) {
        spawn->mode = gait_find_name(library->mode_names, library->mode_count, def->mode, "mode", error);
    }
    if (def->tree && spawn->mode >= 0) {
        spawn->tree = 1 + gait_find_name(logic->tree_names.items, logic->tree_names.count, def->tree, "tree", error);
    }
    return spawn->mode >= 0 && (!def->tree || spawn->tree > 0);
}

static bool read_params(const gait_table *table, const gait_character_def *def, void *block, gait_error *error) {
    memcpy(block, table->defaults.items, table->defaults.count);
    bool has_crouched_height = false;
    for (uint32_t i = 0; i < def->param_count; i++) {
        const gait_entry *entry = &def->params[i];
        const gait_field *field = gait_table_require(table, entry->key ? entry->key : "", "parameter", error);
        if (!field || !gait_store_value(field, block, entry->value, error)) {
            return false;
        }
        has_crouched_height |= field->offset == offsetof(gait_params, crouched_half_height);
    }
    return gait_check_params(table, block, error) && gait_fit_capsule(block, has_crouched_height, error);
}

gait_character_id gait_world_add_character(gait_world *world, const gait_character_def *def, gait_error *error) {
    const gait_library *library = world->def.library;
    void *params = gait_resize(&world->allocator, NULL, library->params.defaults.count);
    if (!params) {
        gait_fail_memory(error);
        return (gait_character_id){0};
    }
    gait_spawn_def spawn = {.position = def->position,
                            .velocity = def->velocity,
                            .yaw = def->yaw,
                            .params = params,
                            .name = def->name,
                            .vacant_id = first_vacant_id(world)};
    const bool ok = gait_check_length(def->position, GAIT_FARTHEST_PLACE, "the position", error) &&
                    gait_check_length(def->velocity, GAIT_MAX_SPEED, "the velocity", error) &&
                    (isfinite(def->yaw) || gait_fail(error, "the yaw must be finite")) &&
                    read_names(library, def, &spawn, error) && read_params(&library->params, def, params, error);
    const gait_character *character = ok ? gait_world_spawn(world, &spawn, error) : NULL;
    gait_free(&world->allocator, params);
    return character ? gait_character_id_of(character) : (gait_character_id){0};
}

void gait_world_remove_character(gait_world *world, gait_character_id id) {
    gait_character *character = gait_world_character(world, id);
    if (character && world->server) {
        gait_net_server_forget(world->server, character);
    }
    if (character) {
        gait_world_vacate(character);
    }
}

void gait_world_take_events(gait_world *world, gait_event_visitor *visit, void *context) {
    for (uint32_t i = 0; i < world->characters.count; i++) {
        if (!world->has_events.items[i] && !world->is_networked) {
            continue;
        }
        gait_character *character = world->characters.items[i];
        gait_event_log *log = &character->actor.events;
        world->has_events.items[i] = false;
        if (log->records.count == 0) {
            continue;
        }
        for (uint32_t index = 0; visit && index < log->records.count; index++) {
            const gait_event event = gait_event_at(log, index);
            visit(context, gait_character_id_of(character), &event);
        }
        if (world->server) {
            gait_net_server_keep_news(world->server, character);
        }
        gait_keep_first_events(log, 0);
    }
}
