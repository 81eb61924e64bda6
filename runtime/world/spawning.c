/* Making a world's characters, vacating them and freeing them. */
#include <string.h>

#include "core/slots.h"
#include "gait/base.h"
#include "gait/math.h"
#include "logic/machines.h"
#include "logic/tags.h"
#include "logic/tree_internal.h"
#include "movement/moving.h"
#include "world/publishing.h"
#include "world/shared_params.h"

enum { RESERVED_EVENTS = 8, RESERVED_EVENT_BYTES = 512 };

static void free_character(gait_world *world, gait_character *character) {
    gait_collider_free(&character->collider);
    gait_free_events(&world->allocator, &character->actor.events);
    gait_free_events(&world->allocator, &character->outbox);
    gait_release_params(world, character->shared_params);
    gait_free(&world->allocator, character->path.corners.items);
    gait_free(&world->allocator, character->path.crossings.items);
    gait_free(&world->allocator, character->traces);
    gait_free(&world->allocator, character->name);
    gait_free(&world->allocator, character->published[0].tag_nodes); /* the start of its allocation */
}

static void free_retired(gait_world *world) {
    for (; world->retired_count > 0; world->retired_count--) {
        free_character(world, world->characters.items[world->characters.count + world->retired_count - 1]);
    }
}

void gait_free_characters(gait_world *world) {
    world->retired_count += world->characters.count;
    world->characters.count = 0;
    free_retired(world);
    gait_free(&world->allocator, world->characters.items);
    gait_free(&world->allocator, world->noted_bodies.items);
    gait_free(&world->allocator, world->move_starts.items);
    gait_free(&world->allocator, world->was_pushed.items);
    gait_free(&world->allocator, world->has_events.items);
}

/* One allocation holds the published tags, the modified and the base parameters, the published states, the character
 * and its state. In this order, what a tick touches is usually on one page. */
static gait_character *allocate_character(gait_world *world, const gait_spawn_def *def) {
    const gait_library *library = world->def.library;
    const size_t params_size = library->params.defaults.count, published_size = gait_published_size(library);
    const size_t tags_size = 2 * (size_t)GAIT_TAG_NODES_SIZE;
    const size_t character_start = tags_size + 2 * (params_size + published_size);
    uint8_t *memory =
        gait_allocate(&world->allocator, 1, character_start + sizeof(gait_character) + library->state.defaults.count);
    if (!memory) {
        return NULL;
    }
    uint8_t *params = memory + tags_size + params_size;
    gait_character *character = (void *)(memory + character_start);
    uint8_t *block = (uint8_t *)(character + 1);
    for (size_t side = 0; side < 2; side++) {
        character->published[side] = (gait_published){(void *)(params + params_size + side * published_size),
                                                      memory + side * GAIT_TAG_NODES_SIZE};
    }
    character->modified_params = (void *)(memory + tags_size);
    character->base_params = memcpy(params, def->params ? def->params : library->params.defaults.items, params_size);
    character->shared_params = gait_share_params(world, params);
    character->state = (void *)block;
    gait_store_block(&library->state, block, library->state.defaults.items);
    character->library = library;
    character->scene = &world->scene;
    character->world = world;
    character->dt = 1.0 / world->def.tick_rate;
    character->possible_modes = &world->possible_modes;
    character->switched_off = world->switched_off;
    character->id = def->vacant_id ? def->vacant_id : (int32_t)world->characters.count + 1;
    character->serial = ++world->spawn_count;
    character->collider = (gait_collider){.scene = &world->scene, .self = -character->id};
    character->actor = (gait_actor){.character = character,
                                    .block = block,
                                    .tick = &character->state->tick,
                                    .random = &character->state->random,
                                    .mode = &character->state->mode,
                                    .montages = &library->montages,
                                    .logic = &library->logic,
                                    .tick_rate = world->def.tick_rate,
                                    .allocator = &world->allocator,
                                    .fault = &world->fault,
                                    .observer = world->observer};
    character->name = gait_copy_text(&world->allocator, def->name ? def->name : "");
    const bool has_path = !world->scene.traits.has_volumes ||
                          (GAIT_RESERVE(&world->allocator, character->path.corners, GAIT_RESERVED_CORNERS) &&
                           GAIT_RESERVE(&world->allocator, character->path.crossings, GAIT_RESERVED_CORNERS));
    if (!character->shared_params || !character->name || !has_path ||
        !GAIT_RESERVE(&world->allocator, character->actor.events.records, RESERVED_EVENTS) ||
        !GAIT_RESERVE(&world->allocator, character->actor.events.bytes, RESERVED_EVENT_BYTES)) {
        free_character(world, character);
        return NULL;
    }
    return character;
}

static void place_bodies(gait_world *world) {
    gait_note_all_bodies(world);
    gait_place_noted_bodies(world);
}

static void place(gait_world *world, gait_character *character, const gait_spawn_def *def) {
    gait_state *state = character->state;
    state->tick = world->tick;
    state->random = world->def.seed * 0xD1342543DE82EF95U + (uint64_t)character->id * 0xA0761D6478BD642FU;
    state->position = def->position;
    state->velocity = def->velocity;
    state->yaw = gait_wrap_degrees(def->yaw);
    state->mode = def->mode;
    if (def->tree > 0) {
        gait_tree_run_in(&world->def.library->logic, state)->tree = def->tree;
    }
    state->look_heading = gait_heading(0);
    character->next_input = gait_quantize_input(0, 0, def->yaw, 0, 0);
    gait_apply_input(character, character->next_input);
    gait_character_refresh(character);
    if (def->vacant_id) {
        place_bodies(world);
    } else {
        gait_crowd_append(&world->scene.crowd, gait_body_of(character));
    }
    world->scene.version++;
    gait_settle(character);
    state->way_start = state->position;
    /* Being placed is not landing: it has no event, and the velocity stays as given. */
    gait_keep_first_events(&character->actor.events, 0);
    state->velocity = v3_with_z(def->velocity, state->velocity.z);
    if (def->mode == GAIT_WALKING || def->mode == GAIT_FALLING) {
        state->mode = state->grounded ? GAIT_WALKING : GAIT_FALLING;
    }
    if (def->vacant_id) {
        place_bodies(world);
    } else {
        gait_crowd_replace_last(&world->scene.crowd, gait_body_of(character));
    }
    gait_publish_state(character, world->shown_side);
}

static bool make_room(gait_world *world, uint32_t count) {
    const gait_allocator *allocator = &world->allocator;
    return GAIT_RESERVE(allocator, world->characters, count) && GAIT_RESERVE(allocator, world->noted_bodies, count) &&
           GAIT_RESERVE(allocator, world->move_starts, count) && GAIT_RESERVE(allocator, world->was_pushed, count) &&
           GAIT_RESERVE(allocator, world->has_events, count) &&
           gait_crowd_reserve(allocator, &world->scene.crowd, count);
}

gait_character *gait_world_spawn(gait_world *world, const gait_spawn_def *def, gait_error *error) {
    const gait_library *library = world->def.library;
    if (!def->vacant_id && world->characters.count == GAIT_MAX_CHARACTERS) {
        gait_fail(error, "over the limit of 65,535 characters in a world");
        return NULL;
    }
    if (def->params && !gait_check_params(&library->params, def->params, error)) {
        return NULL;
    }
    free_retired(world);
    gait_scene_seek(&world->scene, world->tick);
    gait_world_open(world);
    gait_character *character = make_room(world, world->characters.count + 1) ? allocate_character(world, def) : NULL;
    if (!character) {
        gait_fail_memory(error);
        return NULL;
    }
    if (def->vacant_id) {
        free_character(world, world->characters.items[def->vacant_id - 1]);
        world->last_replacement = character->serial;
    } else {
        world->characters.count++;
    }
    world->characters.items[character->id - 1] = character;
    world->has_events.items[character->id - 1] = true; /* perhaps */
    place(world, character, def);
    if (character->state->mode > GAIT_FALLING) {
        gait_call_all(&gait_mode_of(character)->handlers, &character->actor, (gait_call){.kind = GAIT_ENTER});
    }
    gait_start_machines(&character->actor);
    if (!gait_world_close(world, character, error)) {
        if (def->vacant_id) {
            gait_world_vacate(character);
        } else {
            free_character(world, world->characters.items[--world->characters.count]);
        }
        world->is_published = false;
        return NULL;
    }
    return character;
}

/* Otherwise they would lead to whoever gets the id next. */
static void clear_references(const gait_table *table, uint8_t *block, int32_t id) {
    for (gait_field_walk walk = {.table = table, .block = block}; gait_next_used_field(&walk);) {
        const gait_field *field = walk.field;
        const size_t size = gait_type_size(field->type);
        for (size_t at = field->offset; at < walk.end; at += size) {
            void *value = block + at;
            if ((field->type == GAIT_CHARACTER && *(const int32_t *)value == id) ||
                (field->type == GAIT_ANCHOR && ((const gait_anchor *)value)->owner == -id)) {
                memset(value, 0, size);
            }
        }
    }
}

static void clear_tasks_references(const gait_logic *logic, uint8_t *block, int32_t id) {
    const gait_tree *tree = gait_tree_in(logic, block);
    const gait_tree_run *run = tree ? gait_tree_run_in(logic, block) : NULL;
    uint8_t *memory = block + logic->task_memory_offset;
    for (int32_t depth = 0; run && depth < run->active_depth; depth++) {
        const gait_tree_state *state = &tree->states[tree->states[run->leaf].path[depth]];
        for (uint32_t i = 0; i < state->task_count; i++) {
            clear_references(state->tasks[i].layout, memory + state->tasks[i].offset, id);
        }
    }
}

void gait_world_vacate(gait_character *character) {
    gait_world *world = character->world;
    const gait_table *table = &character->library->state;
    for (uint32_t i = 0; i < world->characters.count; i++) {
        clear_references(table, world->characters.items[i]->actor.block, character->id);
        clear_tasks_references(&character->library->logic, world->characters.items[i]->actor.block, character->id);
    }
    memcpy(character->state, table->defaults.items, table->defaults.count);
    character->state->tick = world->tick;
    character->state->position = character->move_start = v3(0, 0, GAIT_NOWHERE_Z);
    character->state->ignored_channels = UINT32_MAX;
    gait_character_refresh(character);
    gait_keep_first_events(&character->actor.events, 0);
    world->is_published = false;
    world->occupied_below =
        (uint32_t)character->id <= world->occupied_below ? (uint32_t)character->id - 1 : world->occupied_below;
}
