#include "core/text.h"
#include "lua/vec3.h"
#include "movement/drive.h"
#include "movement/floor.h"
#include "movement/frame.h"
#include "movement/modes.h"
#include "movement/moving.h"
#include "movement/velocity.h"
#include "sim/character.h"
#include "sim/hit.h"
#include "sim/values.h"
#include "world/world.h"

static double check_dt(lua_State *L, int index) {
    double dt = gait_check_finite(L, index);
    luaL_argcheck(L, dt >= 0 && dt <= GAIT_LONGEST_STEP, index, "a time step must be from 0 to 10 seconds");
    return dt;
}

static int return_hit(lua_State *L, gait_character *character, const gait_move_result *result) {
    gait_push_hit(L, gait_check_reference(L, 1).host, result->has_hit ? &result->hit : NULL, result->distance,
                  result->has_hit && gait_is_walkable(character, &result->hit));
    return gait_changed(L, character, 1);
}

static int move(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    gait_move_result result = gait_move(character, gait_check_place(L, 2));
    return return_hit(L, character, &result);
}

static int slide(lua_State *L) {
    static const gait_field OPTIONS[] = {{.name = "lift", .type = GAIT_BOOLEAN}};
    gait_character *character = gait_check_writer(L);
    const double dt = check_dt(L, 2);
    bool gives_lift = true;
    gait_check_options(L, 3, OPTIONS, GAIT_COUNT_OF(OPTIONS), &gives_lift);
    gait_move_result result = gait_slide_for_script(character, dt, gives_lift);
    return return_hit(L, character, &result);
}

static int accelerate(lua_State *L) {
    static const gait_field OPTIONS[] = {
        {"input", GAIT_VEC3, .offset = offsetof(gait_pace, input)},
        {"max_speed", GAIT_NUMBER, .offset = offsetof(gait_pace, max_speed), .high = GAIT_MAX_SPEED},
        {"acceleration", GAIT_NUMBER, .offset = offsetof(gait_pace, acceleration), .high = 1e9},
        {"friction", GAIT_NUMBER, .offset = offsetof(gait_pace, friction), .high = 1e6},
        {"braking", GAIT_NUMBER, .offset = offsetof(gait_pace, braking), .high = 1e9},
    };
    gait_character *character = gait_check_writer(L);
    const double dt = check_dt(L, 2);
    gait_pace pace = gait_walking_pace(character);
    /* The player's input is horizontal, and leaves the vertical speed to the script. One that is given may not be. */
    const bool is_spatial = gait_check_options(L, 3, OPTIONS, GAIT_COUNT_OF(OPTIONS), &pace) & 1;
    pace.input = is_spatial ? v3_clamp_length(pace.input, 1) : pace.input;
    const gait_vec3 before = character->state->velocity;
    const gait_vec3 after = gait_step_velocity(character->params, is_spatial ? before : v3_flat(before), &pace, dt);
    character->state->velocity = is_spatial ? after : v3_with_z(after, before.z);
    return gait_changed(L, character, 0);
}

static int launch(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    gait_launch(character, gait_check_velocity(L, 2));
    return gait_changed(L, character, 0);
}

static int teleport(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    gait_teleport(character, gait_check_place(L, 2));
    return gait_changed(L, character, 0);
}

static int stop(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    character->state->velocity = GAIT_ZERO;
    return gait_changed(L, character, 0);
}

static int32_t check_mode(lua_State *L, const gait_character *character) {
    return gait_check_name(L, 2, character->library->mode_names, character->library->mode_count, "mode");
}

static int set_mode(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    gait_set_mode(character, check_mode(L, character));
    return gait_changed(L, character, 0);
}

static int can_enter(lua_State *L) {
    gait_character *character = gait_check_reader(L, 1);
    lua_pushboolean(L, gait_can_enter(character, check_mode(L, character)));
    return gait_changed(L, character, 1);
}

static int face(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    gait_face_toward(character, gait_check_vec3(L, 2));
    return gait_changed(L, character, 0);
}

static int attach(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    gait_anchor anchor = {0};
    luaL_argexpected(L, lua_isnone(L, 2) || gait_to_anchor(L, 2, &anchor), 2, "hit, anchor or nil");
    gait_attach(character, anchor.owner > 0 ? anchor.owner : 0);
    return gait_changed(L, character, 0);
}

static int ignore_channel(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    const gait_level *level = character->scene->level;
    const char *name = gait_check_text(L, 2), *alias = character->world->def.body_channel;
    const bool ignores = lua_isnone(L, 3) || lua_toboolean(L, 3);
    const int bodies = alias && gait_same_ignoring_case(name, alias) ? gait_find_channel(level, GAIT_BODY_CHANNEL) : -1;
    int channel = gait_find_channel(level, name);
    if (channel < 0) {
        channel = bodies >= 0 ? bodies
                              : gait_check_name(L, 2, (const char *const *)level->channels.items, level->channels.count,
                                                "channel");
    }
    gait_ignore_channel(character, (uint32_t)channel, ignores);
    if (bodies >= 0) {
        gait_ignore_channel(character, (uint32_t)bodies, ignores);
    }
    return gait_changed(L, character, 0);
}

const luaL_Reg gait_moving_methods[] = {
    {"move", move},
    {"slide", slide},
    {"accelerate", accelerate},
    {"launch", launch},
    {"teleport", teleport},
    {"stop", stop},
    {"set_mode", set_mode},
    {"can_enter", can_enter},
    {"face", face},
    {"attach", attach},
    {"ignore_channel", ignore_channel},
    {NULL, NULL},
};
