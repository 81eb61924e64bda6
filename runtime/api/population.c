/* Adding, finding and removing a world's characters, and taking their events. */
#include <string.h>

#include "api/character.h"
#include "api/values.h"
#include "net/server.h"
#include "world/contacts.h"
#include "world/mail.h"
#include "world/mounts.h"
#include "world/triggers.h"

gait_character *gait_world_character(gait_world *world, gait_character_id id) {
    gait_actor *actor = world ? gait_find_actor(&world->characters, id.number, id.generation) : NULL;
    return actor ? gait_character_of(actor) : NULL;
}

gait_character_id gait_world_character_id(const gait_world *world, uint32_t number) {
    const bool is_there = number > 0 && number <= gait_world_highest_number(world) &&
                          !gait_is_vacated(gait_character_at(world, number - 1));
    return is_there ? gait_character_id_of(gait_character_at(world, number - 1)) : (gait_character_id){0};
}

uint32_t gait_world_highest_number(const gait_world *world) {
    return world ? world->characters.count : 0;
}

const char *gait_world_warning(const gait_world *world) {
    return world && world->fault.warning.message[0] ? world->fault.warning.message : NULL;
}

bool gait_world_observe_calls(gait_world *world, gait_observer observer, gait_error *error) {
    if (!gait_check_between_ticks(world, error)) {
        return false;
    }
    if (observer.around && world->def.threads > 1) {
        return gait_fail(error, "calls can be observed only in a world that has one thread");
    }
    gait_set_observer(world, observer);
    return true;
}

bool gait_actor_is_repeating(const gait_actor *actor) {
    const gait_world *world = gait_actor_world(actor);
    return world && ((world->is_in_step && world->tick <= world->newest_tick) ||
                     (world->is_spoken_for && world->is_spoken_for(world->speaker_context, actor)));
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

static bool read_params(const gait_library *library, const gait_character_def *def, void *block, gait_error *error) {
    const gait_table *table = &library->params;
    const void *given = def->extras.param_block;
    memcpy(block, given ? given : table->defaults.items, table->defaults.count);
    if (def->param_count > 0 && !def->params) {
        return gait_fail(error, "the parameters are missing");
    }
    if (given && !gait_library_fit_params(library, block, true, error)) {
        return false;
    }
    bool has_crouched_height = false;
    for (uint32_t i = 0; i < def->param_count; i++) {
        const gait_entry *entry = &def->params[i];
        const gait_field *field = gait_find_field(gait_fields_of(table), entry->key, "parameter", error);
        if (!field || !gait_store_value(field, block, entry->value, error)) {
            return false;
        }
        has_crouched_height |= field->offset == offsetof(gait_params, crouched_half_height);
    }
    return gait_check_params(table, block, error) && gait_fit_capsule(block, has_crouched_height, error);
}

gait_character_id gait_world_add_character(gait_world *world, const gait_character_def *def, gait_error *error) {
    if (!gait_check_between_ticks(world, error)) {
        return (gait_character_id){0};
    }
    if (!def) {
        gait_fail(error, "a character needs a definition");
        return (gait_character_id){0};
    }
    const gait_library *library = world->def.library;
    void *params = gait_resize(&world->allocator, NULL, library->params.defaults.count);
    if (!params) {
        gait_fail_memory(error);
        return (gait_character_id){0};
    }
    gait_spawn_def spawn = {.position = def->position,
                            .velocity = def->velocity,
                            .up = gait_unit(def->extras.up),
                            .yaw = def->yaw,
                            .params = params,
                            .name = def->name,
                            .vacant_id = def->extras.takes_new_number ? 0 : gait_first_vacant_id(&world->characters)};
    const bool ok = gait_check_place(def->position, error) &&
                    gait_check_length(def->velocity, GAIT_MAX_SPEED, "the velocity", error) &&
                    (v3_is_finite(def->extras.up) || gait_fail(error, "up must be finite")) &&
                    (isfinite(def->yaw) || gait_fail(error, "the yaw must be finite")) &&
                    read_names(library, def, &spawn, error) && read_params(library, def, params, error);
    const gait_character *character = ok ? gait_world_spawn(world, &spawn, error) : NULL;
    gait_free(&world->allocator, params);
    return character ? gait_character_id_of(character) : (gait_character_id){0};
}

void gait_world_remove_character(gait_world *world, gait_character_id id) {
    gait_character *character = gait_check_between_ticks(world, NULL) ? gait_world_character(world, id) : NULL;
    if (character && world->server) {
        gait_net_server_forget(world->server, character);
    }
    if (character && world->props.kinds) { /* or a switch would count it for ever; the next step reports an error */
        gait_leave_prop_triggers(gait_begin_call(character));
        gait_end_contacts(character);
    }
    if (character) {
        gait_dismount(&character->actor);
        gait_deliver_mail(world);
        gait_world_vacate(character);
    }
}

static void take_prop_events(gait_world *world, gait_event_visitor *visit, void *context) {
    gait_event_log *log = &world->props.events;
    for (uint32_t i = 0; visit && i < log->records.count; i++) {
        const gait_event event = gait_event_at(log, i);
        visit(context, (gait_character_id){0}, &event);
    }
    gait_prop_record *record = world->server ? &world->server->timeline.props : NULL;
    if (record && !gait_keep_hosts_prop_events(record) && !world->fault.raised) {
        world->fault.raised = !gait_fail_memory(&world->fault.error);
    }
    if (record) {
        record->first_event = 0;
    }
    gait_keep_first_events(log, 0);
}

void gait_world_take_events(gait_world *world, gait_event_visitor *visit, void *context) {
    if (!gait_check_between_ticks(world, NULL)) {
        return;
    }
    const uint32_t count = world->characters.count;
    for (uint32_t i = 0; i < count; i++) {
        if (!world->characters.has_events.items[i]) {
            continue;
        }
        gait_character *character = gait_character_at(world, i);
        gait_event_log *log = &character->actor.events;
        world->characters.has_events.items[i] = false;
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
    take_prop_events(world, visit, context);
}

typedef struct numbered_visit {
    gait_numbered_event_visitor *visit;
    void *context;
} numbered_visit;

static void visit_by_number(void *context, gait_character_id id, const gait_event *event) {
    const numbered_visit *host = context;
    host->visit(host->context, id.number, event);
}

void gait_world_take_numbered_events(gait_world *world, gait_numbered_event_visitor *visit, void *context) {
    gait_world_take_events(world, visit ? visit_by_number : NULL, &(numbered_visit){visit, context});
}
