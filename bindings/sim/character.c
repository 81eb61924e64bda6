#include "sim/character.h"

#include "sim/members.h"
#include "sim/values.h"
#include "sim/view.h"

/* Upvalue 1 maps each name to a method or to a property. */
static int look_up(lua_State *L) {
    lua_pushvalue(L, 2);
    return lua_rawget(L, lua_upvalueindex(1));
}

static int get(lua_State *L) {
    const gait_boxed_character *boxed = lua_touserdata(L, 1);
    int type = look_up(L);
    if (type == LUA_TLIGHTUSERDATA) {
        const gait_accessor *accessor = lua_touserdata(L, -1);
        const gait_subject subject = gait_resolve(L, boxed->reference);
        if (accessor->view) {
            gait_push_root_view(L, boxed->reference, accessor->view);
        } else if (accessor->get) {
            accessor->get(L, &subject);
        } else {
            gait_push_plain(L, subject.host, gait_sight_property(&subject.sight, accessor->property));
        }
    } else if (type == LUA_TNIL) {
        bool has_more = boxed->reference.host && lua_getiuservalue(L, 1, 1) == LUA_TTABLE;
        lua_pushvalue(L, 2);
        if (!has_more || lua_gettable(L, -2) == LUA_TNIL) {
            gait_raise_no_field(L, 2, lua_upvalueindex(1), "a character");
        }
    }
    return 1;
}

static bool read_quickly(lua_State *L, const void *object, const gait_slot *member, gait_slot *result) {
    const gait_scripts *scripts = gait_scripts_running(L, ((const gait_boxed_character *)object)->reference);
    if (!scripts || member->type != GAIT_SLOT_POINTER) {
        return false;
    }
    const gait_accessor *accessor = member->object;
    if (accessor->view) {
        gait_copy_slot(result, accessor->view == GAIT_VIEW_PARAMS ? &scripts->running_params : &scripts->running_state);
        return true;
    }
    return !accessor->get &&
           gait_set_slot_plain(L, result, gait_sight_property(&scripts->frame.sight, accessor->property));
}

static int set(lua_State *L) {
    if (look_up(L) == LUA_TNIL) {
        gait_raise_no_field(L, 2, lua_upvalueindex(1), "a character");
    }
    const gait_accessor *accessor = lua_touserdata(L, -1);
    if (!accessor || !accessor->set) {
        gait_raise_text(L,
                        "a character's '%s' is read-only; velocity, yaw and state can be written, and teleport and "
                        "set_mode change the position and the mode; see also try_up, try_shape and turn_view",
                        gait_to_text(L, 2));
    }
    gait_character *character = gait_check_writer(L);
    gait_error error;
    return gait_check_change(L, character, accessor->set(L, character, &error), &error);
}

static int equals(lua_State *L) {
    const gait_boxed_character *a = gait_test_object(L, 1, GAIT_LUA_CHARACTER),
                               *b = gait_test_object(L, 2, GAIT_LUA_CHARACTER);
    lua_pushboolean(L, a && b && memcmp(&a->reference, &b->reference, sizeof a->reference) == 0);
    return 1;
}

static int to_string(lua_State *L) {
    lua_pushstring(L, gait_name_of_reference(L, gait_check_reference(L, 1)));
    return 1;
}

void gait_open_character(lua_State *L) {
    static const luaL_Reg METAMETHODS[] = {
        {"__index", get}, {"__newindex", set}, {"__eq", equals}, {"__tostring", to_string}, {NULL, NULL}};
    static const luaL_Reg *const METHODS[] = {gait_moving_methods, gait_looking_methods, gait_input_methods,
                                              gait_effect_methods, gait_montage_methods, gait_climbing_methods,
                                              gait_logic_methods,  gait_posture_methods, gait_actor_methods};
    lua_createtable(L, 0, 256); /* roomy, so that few names share a slot */
    for (size_t i = 0; i < GAIT_COUNT_OF(METHODS); i++) {
        luaL_setfuncs(L, METHODS[i], 0);
    }
    for (const gait_accessor *accessor = gait_character_accessors; accessor->name; accessor++) {
        lua_pushlightuserdata(L, (void *)accessor);
        lua_setfield(L, -2, accessor->name);
    }
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, GAIT_CHARACTER_MEMBERS);
    gait_define_type(L, GAIT_LUA_CHARACTER, "character", METAMETHODS, 1);
    gait_add_shortcuts(L, GAIT_LUA_CHARACTER, (gait_shortcuts){.read = read_quickly});
}
