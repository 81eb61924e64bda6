/* Gives a character a state by name. A hot reload carries over what still fits, and a scenario's `resume` refuses a
 * state unless all of it does. */
#include <string.h>

#include "core/inspection.h"
#include "core/slots.h"
#include "gait/base.h"
#include "logic/playback.h"
#include "movement/frame.h"
#include "movement/modifiers.h"
#include "net/sound_state.h"
#include "sim/character.h"
#include "sim/host.h"
#include "tools/named_state.h"
#include "tools/play.h"

#define LATEST_TICK ((int64_t)1 << 40)
#define FLOOR_SLACK 1.0 /* cm; the skin, and rounding */

static int export_state(lua_State *L) {
    gait_push_named_state(L, gait_check_reader(L, 1));
    return 1;
}

static int state_names(lua_State *L) {
    gait_push_state_names(L, gait_check_reader(L, 1)->library);
    return 1;
}

static gait_character *check_lone_character(lua_State *L) {
    gait_character *character = gait_check_reader(L, 1);
    const gait_host *host = gait_find_host(L, gait_check_reference(L, 1).host);
    luaL_checktype(L, 2, LUA_TTABLE);
    luaL_argcheck(L, host->world->characters.count == 1 && !host->connection, 1, "must be alone and offline");
    return character;
}

static void adopt_state(gait_character *character) {
    character->world->tick = character->state->tick;
    character->world->is_published = false;
    gait_character_refresh(character);
}

/* Hot reload ------------------------------------------------------------------------------------------------------- */

static bool is_owner(const gait_character *character, int64_t owner) {
    return owner >= -(int64_t)character->world->characters.count && owner <= character->scene->level->solids.count;
}

/* The first character or anchor in the block that leads to something that this world lacks; or NULL. */
static void *find_stray_reference(const gait_character *character, uint8_t *block, size_t *size) {
    const gait_table *table = &character->library->state;
    for (uint32_t i = 0; i < table->fields.count; i++) {
        const gait_field *field = &table->fields.items[i];
        *size = gait_type_size(field->type);
        for (size_t at = 0; at < gait_field_size(field); at += *size) {
            void *value = block + field->offset + at;
            if ((field->type == GAIT_ANCHOR && !is_owner(character, ((const gait_anchor *)value)->owner)) ||
                (field->type == GAIT_CHARACTER && *(const uint32_t *)value > character->world->characters.count)) {
                return value;
            }
        }
    }
    return NULL;
}

static void mend_montage(gait_character *character) {
    const gait_montage *montage = gait_playing(&character->actor);
    gait_playback *playback = gait_playback_in(character->actor.montages, character->state);
    if (!montage) {
        if (character->actor.montages->all.count > 0) { /* the one that played may be gone */
            *playback = (gait_playback){.serial = playback->serial, .finished_serial = playback->finished_serial};
        }
        return;
    }
    bool fits = (uint32_t)playback->section < montage->section_count && playback->rate >= 0 && playback->rate <= 1e3 &&
                playback->frame >= montage->sections[playback->section].start &&
                playback->frame <= montage->sections[playback->section].end && !playback->is_running &&
                (montage->notify_count == GAIT_MAX_NOTIFIES || playback->open_windows >> montage->notify_count == 0);
    for (uint64_t links = playback->links; links; links >>= 4) {
        fits = fits && (links & 15) <= montage->section_count;
    }
    if (!fits) {
        memset(playback, 0, sizeof *playback);
    }
}

/* Drops whatever refers to something that this level or library lacks. */
static void mend(gait_character *character) {
    gait_state *state = character->state;
    int32_t *const owners[] = {&state->floor_owner, &state->base, &state->crusher};
    for (size_t i = 0; i < GAIT_COUNT_OF(owners); i++) {
        *owners[i] = is_owner(character, *owners[i]) ? *owners[i] : 0;
    }
    state->holds_base &= state->base != 0;
    if (!character->scene->traits.has_motion) {
        gait_set_base(state, state->base);
    }
    size_t size;
    for (void *stray; (stray = find_stray_reference(character, character->actor.block, &size));) {
        memset(stray, 0, size);
    }
    state->position = v3_clamp_length(state->position, 4 * GAIT_MAX_COORDINATE);
    state->velocity = v3_clamp_length(state->velocity, GAIT_MAX_SPEED);
    mend_montage(character);
    gait_mend_slots(&character->library->state, state);
    gait_modifier *modifiers = (void *)(character->actor.block + character->library->modifiers_offset);
    for (int32_t i = state->modifier_count - 1; i >= 0; i--) {
        if (!gait_can_be_modified(&character->library->params.fields.items[modifiers[i].param])) {
            gait_remove_slot(modifiers, &state->modifier_count, i, sizeof *modifiers);
        }
    }
}

static int import_state(lua_State *L) {
    gait_character *character = check_lone_character(L);
    gait_read_named_state(L, 2, character, character->state, &(gait_error){""});
    mend(character);
    adopt_state(character);
    return 0;
}

/* Resuming --------------------------------------------------------------------------------------------------------- */

static bool is_given(lua_State *L, const char *name) {
    const bool is_there = lua_getfield(L, 2, name) != LUA_TNIL;
    lua_pop(L, 1);
    return is_there;
}

/* The slots that the spawned character filled, and this state does not use, are not the state's fault. Nor is a name
 * in an unused modifier: a stored state may give every slot one. */
static void clear_spawned_slots(lua_State *L, const gait_character *character, gait_state *state) {
    const gait_table *table = &character->library->state;
    uint8_t *block = (uint8_t *)state;
    for (uint32_t i = 0; i < table->slot_arrays.count; i++) {
        const gait_slot_array *array = &table->slot_arrays.items[i];
        const size_t used = gait_slots_used(array, block);
        memset(block + array->offset + used, 0, (size_t)array->capacity * array->slot_size - used);
    }
    gait_read_named_state(L, 2, character, state, &(gait_error){""});
    gait_modifier *modifiers = (void *)(block + character->library->modifiers_offset);
    for (uint32_t i = (uint32_t)state->modifier_count; i < GAIT_MAX_MODIFIERS; i++) {
        modifiers[i].param = 0;
    }
}

/* A correction may name what only the server has, but a scenario has the whole world. */
static bool fits_world(const gait_inspection *on, const gait_character *character, gait_state *state) {
    const int64_t lowest = -(int64_t)character->world->characters.count,
                  highest = character->scene->level->solids.count;
    size_t size;
    const void *stray = find_stray_reference(character, (uint8_t *)state, &size);
    if (stray) {
        return size == sizeof(gait_anchor)
                   ? gait_refuse_field(on, stray, "must be on a solid from %d to %d", (int)lowest, (int)highest)
                   : GAIT_EXPECT_RANGE(on, *(const int32_t *)stray, 0, -lowest);
    }
    return GAIT_EXPECT_RANGE(on, state->tick, 0, LATEST_TICK) &&
           gait_expect_length(on, &state->position, 0, GAIT_FARTHEST_PLACE) &&
           gait_expect_length(on, &state->velocity, 0, GAIT_MAX_SPEED * (1 + 1e-12)) && /* a reload's limit, rounded */
           GAIT_EXPECT_RANGE(on, state->floor_owner, 0, highest) && GAIT_EXPECT_RANGE(on, state->base, 0, highest) &&
           GAIT_EXPECT_RANGE(on, state->crusher, 0, highest);
}

/* A state that only moves the character looks for its new floor. One that claims a floor must be on it. */
static bool is_on_its_floor(lua_State *L, const gait_inspection *on, const gait_character *character,
                            gait_state *state) {
    const double reach = 2 * character->params->capsule_radius + character->params->max_step_height + FLOOR_SLACK;
    const double distance = v3_distance(state->position, state->floor_point);
    if (!state->grounded || state->unsettled || state->modifier_count > 0 || distance <= reach) {
        return true;
    }
    state->unsettled = true;
    return !(is_given(L, "grounded") || is_given(L, "floor_point")) ||
           gait_refuse_field(on, &state->floor_point,
                             "must be from 0 to %g cm from 'position' while 'grounded', not %g", reach, distance);
}

static int resume_state(lua_State *L) {
    gait_character *character = check_lone_character(L);
    const gait_table *table = &character->library->state;
    gait_state *state = memcpy(lua_newuserdatauv(L, table->defaults.count, 0), character->state, table->defaults.count);
    gait_error error;
    if (!gait_read_named_state(L, 2, character, state, &error)) {
        return gait_return_error(L, &error);
    }
    clear_spawned_slots(L, character, state);
    gait_error cause;
    const gait_inspection on = {table, (const uint8_t *)state, &cause};
    if (!fits_world(&on, character, state) || !gait_is_state_sound(character, state, &cause) ||
        !is_on_its_floor(L, &on, character, state)) {
        gait_fail(&error, "is broken: %s", cause.message);
        return gait_return_error(L, &error);
    }
    memcpy(character->state, state, table->defaults.count);
    adopt_state(character);
    lua_pushboolean(L, true);
    return 1;
}

void gait_open_named_state(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"export_state", export_state},
                                         {"state_names", state_names},
                                         {"import_state", import_state},
                                         {"resume_state", resume_state},
                                         {NULL, NULL}};
    luaL_setfuncs(L, FUNCTIONS, 0);
}
