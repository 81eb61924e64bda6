/* Events, chance, forces, layered moves and modifiers. */
#include <string.h>

#include "gait/math.h"
#include "lua/vec3.h"
#include "movement/layered_moves.h"
#include "movement/modifiers.h"
#include "movement/moving.h"
#include "sim/character.h"
#include "sim/values.h"

static int emit(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    const char *name = gait_check_text(L, 2);
    luaL_argcheck(L, name[0] && strlen(name) <= GAIT_LONGEST_EVENT_NAME, 2, "an event's name has 1 to 127 characters");
    gait_charge(L, GAIT_EVENT_COST);
    gait_payload payload;
    gait_emit_bytes(&character->actor, name, gait_check_payload(L, 3, &payload));
    return gait_changed(L, character, 0);
}

static int random_share(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    lua_pushnumber(L, gait_random(&character->state->random));
    return gait_changed(L, character, 1);
}

static int add_impulse(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    const double mass = character->params->mass;
    gait_add_velocity(
        character, v3_scale(gait_check_bounded_vec3(L, 2, GAIT_MAX_SPEED * mass, "kg cm/s for an impulse on this mass"),
                            1 / mass));
    return gait_changed(L, character, 0);
}

static int add_force(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    const double most = gait_min(GAIT_MAX_SPEED * character->params->mass / character->dt, 1e15);
    character->state->force =
        v3_add(character->state->force, gait_check_bounded_vec3(L, 2, most, "kg cm/s^2 for a force on this mass"));
    return gait_changed(L, character, 0);
}

typedef struct move_options {
    gait_layered_move move;
    gait_anchor to;
    double duration;
} move_options;

static int add_move(lua_State *L) {
    enum { HAS_VELOCITY = 1, HAS_TO = 2, HAS_DURATION = 4, HAS_EXIT_SPEED = 8 };
    static const gait_field OPTIONS[] = {
        {"velocity", GAIT_VEC3, .offset = offsetof(move_options, move.velocity)},
        {"to", GAIT_ANCHOR, .offset = offsetof(move_options, to)},
        {"duration", GAIT_NUMBER, .offset = offsetof(move_options, duration), .high = 1e6},
        {"exit_speed", GAIT_NUMBER, .offset = offsetof(move_options, move.exit_speed), .high = GAIT_MAX_SPEED},
        {"height", GAIT_NUMBER, .offset = offsetof(move_options, move.height), .low = -1e6, .high = 1e6},
        {"name", GAIT_BITS, .offset = offsetof(move_options, move.name)},
        {"additive", GAIT_BOOLEAN, .offset = offsetof(move_options, move.is_additive)},
        {"gravity", GAIT_BOOLEAN, .offset = offsetof(move_options, move.keeps_gravity)},
    };
    gait_character *character = gait_check_writer(L);
    move_options options = {0};
    const unsigned given = gait_check_options(L, 2, OPTIONS, GAIT_COUNT_OF(OPTIONS), &options);
    if (!(given & HAS_DURATION) || !(given & HAS_VELOCITY) == !(given & HAS_TO)) {
        gait_raise_text(L, "add_move needs 'duration', and either 'velocity' or 'to'");
    }
    gait_layered_move *move = &options.move;
    move->ticks = gait_ticks_lasting(&character->actor, options.duration);
    if (given & HAS_TO) {
        gait_aim_layered_move(character, move, options.to);
    }
    if (!(v3_length(move->velocity) <= GAIT_MAX_SPEED)) {
        gait_raise_text(L, "this move is over the limit of %.0f cm/s", GAIT_MAX_SPEED);
    }
    if (!(given & (HAS_EXIT_SPEED | HAS_TO))) {
        move->exit_speed = GAIT_MAX_SPEED;
    }
    gait_error error;
    if (!gait_add_layered_move(character, *move, &error)) {
        gait_raise(L, &error);
    }
    return gait_changed(L, character, 0);
}

static int remove_named(lua_State *L, bool (*take_away)(gait_character *, gait_name)) {
    gait_character *character = gait_check_writer(L);
    lua_pushboolean(L, take_away(character, gait_name_of(gait_check_text(L, 2))));
    return gait_changed(L, character, 1);
}

static int remove_move(lua_State *L) {
    return remove_named(L, gait_remove_layered_move);
}

static int has_move(lua_State *L) {
    lua_pushboolean(L, gait_has_layered_move(gait_check_reader(L, 1), gait_name_of(gait_check_text(L, 2))));
    return 1;
}

typedef struct modifier_options {
    gait_modifier modifier;
    double duration;
    bool flag;
} modifier_options;

static int add_modifier(lua_State *L) {
    enum { HAS_SET = 1, HAS_ADD = 2, HAS_MULTIPLY = 4, HAS_DURATION = 8 };
    gait_field known[] = {
        {"set", GAIT_NUMBER, .offset = offsetof(modifier_options, modifier.set), .low = -1e15, .high = 1e15},
        {"add", GAIT_NUMBER, .offset = offsetof(modifier_options, modifier.add), .low = -1e15, .high = 1e15},
        {"multiply", GAIT_NUMBER, .offset = offsetof(modifier_options, modifier.multiply), .low = -1e15, .high = 1e15},
        {"duration", GAIT_NUMBER, .offset = offsetof(modifier_options, duration), .high = 1e6},
        {"name", GAIT_BITS, .offset = offsetof(modifier_options, modifier.name)},
    };
    gait_character *character = gait_check_writer(L);
    const gait_table *params = &character->library->params;
    gait_error error;
    const gait_field *param = gait_table_require(params, gait_check_text(L, 2), "parameter", &error);
    if (!param) {
        gait_raise(L, &error);
    }
    if (param->type == GAIT_BOOLEAN) {
        known[0] = (gait_field){"set", GAIT_BOOLEAN, .offset = offsetof(modifier_options, flag)};
    }
    modifier_options options = {.modifier = {.multiply = 1, .param = (int32_t)(param - params->fields.items)}};
    const unsigned given = gait_check_options(L, 3, known, GAIT_COUNT_OF(known), &options);
    if (!(given & (HAS_SET | HAS_ADD | HAS_MULTIPLY))) {
        gait_raise_text(L, "add_modifier needs 'set', 'add' or 'multiply'");
    }
    options.modifier.sets = given & HAS_SET;
    options.modifier.set += options.flag;
    options.modifier.ticks_left = given & HAS_DURATION ? gait_ticks_lasting(&character->actor, options.duration) : 0;
    if (!gait_add_modifier(character, options.modifier, &error)) {
        gait_raise(L, &error);
    }
    return gait_changed(L, character, 0);
}

static int remove_modifier(lua_State *L) {
    return remove_named(L, gait_remove_modifiers);
}

const luaL_Reg gait_effect_methods[] = {
    {"emit", emit},
    {"random", random_share},
    {"add_impulse", add_impulse},
    {"add_force", add_force},
    {"add_move", add_move},
    {"remove_move", remove_move},
    {"has_move", has_move},
    {"add_modifier", add_modifier},
    {"remove_modifier", remove_modifier},
    {NULL, NULL},
};
