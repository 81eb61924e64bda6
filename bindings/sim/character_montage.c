#include "gait/math.h"
#include "logic/root_motion.h"
#include "lua/vec3.h"
#include "movement/frame.h"
#include "sim/character.h"
#include "sim/hit.h"
#include "sim/values.h"

#define FASTEST_RATE 100.0

static const gait_montage *check_playing(lua_State *L, const gait_character *character) {
    const gait_montage *montage = gait_playing(&character->actor);
    if (!montage) {
        gait_raise_text(L, "no montage is playing");
    }
    return montage;
}

/* Unlike other names these are few, so an error lists them all. */
static int32_t check_part(lua_State *L, int index, const gait_montage *montage, const char *what,
                          const char *const *names, uint32_t count) {
    gait_error error;
    int32_t found = gait_find_name(names, count, gait_check_text(L, index), what, &error);
    if (found < 0) {
        gait_fail(&error, "no %s '%s' in montage '%s', which has", what, lua_tostring(L, index), montage->name);
        for (uint32_t i = 0; i < count; i++) {
            gait_error_append(&error, "%s '%s'", i ? "," : "", names[i]);
        }
        gait_raise_text(L, "%s%s", error.message, count ? "" : " none");
    }
    return found;
}

static int32_t check_section(lua_State *L, int index, const gait_montage *montage) {
    return check_part(L, index, montage, "section", montage->section_names, montage->section_count);
}

static int32_t check_target_name(lua_State *L, int index, const gait_montage *montage) {
    return check_part(L, index, montage, "warp target", montage->target_names, montage->target_count);
}

/* A point, a hit, an anchor, or { at = one of those, offset = vec3, yaw = degrees, facing = vec3 }. */
static gait_warp_target check_target(lua_State *L, int index, const gait_character *character) {
    typedef struct target_options {
        gait_warp_target target;
        gait_vec3 offset, facing;
    } target_options;
    enum { HAS_YAW = 1, HAS_FACING = 2 };
    static const gait_field OPTIONS[] = {
        {"yaw", GAIT_NUMBER, .offset = offsetof(target_options, target.yaw)},
        {"facing", GAIT_VEC3, .offset = offsetof(target_options, facing)},
        {"at", GAIT_ANCHOR, .offset = offsetof(target_options, target.anchor)},
        {"offset", GAIT_VEC3, .offset = offsetof(target_options, offset)},
    };
    target_options options = {0};
    unsigned given = 0;
    if (lua_istable(L, index) && luaL_len(L, index) == 0) {
        given = gait_check_options(L, index, OPTIONS, GAIT_COUNT_OF(OPTIONS), &options);
    } else {
        gait_to_anchor(L, index, &options.target.anchor);
    }
    gait_vec3 point = v3_add(gait_anchor_point(character->scene, options.target.anchor), options.offset);
    if (!options.target.anchor.is_set || !(v3_length(point) <= 1e7)) {
        gait_raise_text(L, "a warp target is a point within 100 km, a hit, an anchor, or { at = one of those }");
    }
    const gait_placement place = {point, given & HAS_FACING ? gait_yaw_of(options.facing) : options.target.yaw};
    const gait_owner owner = gait_anchor_goal(character, options.target.anchor).owner;
    return gait_warp_target_at(character->scene, owner, place, given & (HAS_YAW | HAS_FACING));
}

static double check_rate(lua_State *L, int index) {
    double rate = lua_tonumber(L, index);
    if (lua_type(L, index) != LUA_TNUMBER || !(rate >= 0 && rate <= FASTEST_RATE)) {
        gait_raise_text(L, "a play rate must be from 0 to %g, not %s", FASTEST_RATE, gait_describe_value(L, index));
    }
    return rate;
}

static void read_play_options(lua_State *L, const gait_character *character, const gait_montage *montage,
                              gait_play_options *options) {
    static const char *const KEYS[] = {"rate", "section", "targets"};
    const int table = gait_push_contents(L, 3), key = table + 1, value = table + 2;
    for (lua_pushnil(L); gait_next_name(L, table); lua_settop(L, key)) {
        int32_t option = gait_check_name(L, key, KEYS, GAIT_COUNT_OF(KEYS), "option");
        if (option == 0) {
            options->rate = check_rate(L, value);
        } else if (option == 1) {
            options->section = check_section(L, value, montage);
        } else {
            const int targets = gait_push_contents(L, value);
            for (lua_pushnil(L); gait_next_name(L, targets); lua_settop(L, targets + 1)) {
                int32_t slot = check_target_name(L, targets + 1, montage);
                options->targets[slot] = check_target(L, targets + 2, character);
            }
        }
    }
}

static int play_montage(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    const gait_montages *montages = &character->library->montages;
    const int32_t index = gait_check_name(L, 2, montages->names.items, montages->names.count, "montage");
    gait_play_options options = GAIT_DEFAULT_PLAY;
    if (!lua_isnoneornil(L, 3)) {
        read_play_options(L, character, &montages->all.items[index], &options);
    }
    gait_play_montage(&character->actor, index, &options);
    return gait_changed(L, character, 0);
}

static int stop_montage(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    gait_stop_montage(&character->actor);
    return gait_changed(L, character, 0);
}

static int jump_to_section(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    gait_jump_to_section(&character->actor, check_section(L, 2, check_playing(L, character)));
    return gait_changed(L, character, 0);
}

static int link_section(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    const gait_montage *montage = check_playing(L, character);
    const int32_t section = check_section(L, 2, montage);
    gait_link_section(&character->actor, section, lua_toboolean(L, 3) ? check_section(L, 3, montage) : -1);
    return gait_changed(L, character, 0);
}

static int set_play_rate(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    const double own_rate = check_playing(L, character)->rate;
    gait_playback_in(character->actor.montages, character->state)->rate = own_rate * check_rate(L, 2);
    return gait_changed(L, character, 0);
}

static int set_warp_target(lua_State *L) {
    gait_character *character = gait_check_writer(L);
    const int32_t slot = check_target_name(L, 2, check_playing(L, character));
    gait_warp_targets(&character->actor)[slot] = check_target(L, 3, character);
    return gait_changed(L, character, 0);
}

static int montage_point(lua_State *L) {
    const gait_character *character = gait_check_reader(L, 1);
    const gait_montage *montage = check_playing(L, character);
    const int32_t track = check_part(L, 2, montage, "point track", montage->point_names, montage->point_count);
    gait_push_vec3(L, gait_montage_point(&character->actor, (uint32_t)track,
                                         (gait_placement){character->state->position, character->state->yaw}));
    return 1;
}

static const gait_montage *montage_of(const gait_subject *subject) {
    return gait_montage_in(&subject->character->library->montages, subject->state);
}

static const gait_playback *playback_of(const gait_subject *subject) {
    return gait_playback_in(&subject->character->library->montages, subject->state);
}

static void get_montage(lua_State *L, const gait_subject *subject) {
    lua_pushstring(L, montage_of(subject) ? montage_of(subject)->name : NULL);
}

static void get_section(lua_State *L, const gait_subject *subject) {
    lua_pushstring(L, montage_of(subject) ? montage_of(subject)->section_names[playback_of(subject)->section] : NULL);
}

static void get_frame(lua_State *L, const gait_subject *subject) {
    if (montage_of(subject)) {
        lua_pushnumber(L, playback_of(subject)->frame);
    } else {
        lua_pushnil(L);
    }
}

const gait_property gait_montage_properties[] = {{"montage", get_montage, NULL},
                                                 {"montage_section", get_section, NULL},
                                                 {"montage_frame", get_frame, NULL},
                                                 {NULL, NULL, NULL}};

const luaL_Reg gait_montage_methods[] = {
    {"play_montage", play_montage},       {"stop_montage", stop_montage},
    {"jump_to_section", jump_to_section}, {"link_section", link_section},
    {"set_play_rate", set_play_rate},     {"set_warp_target", set_warp_target},
    {"montage_point", montage_point},     {NULL, NULL},
};
