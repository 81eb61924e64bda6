#include "lua/vec3.h"

#include <stdio.h>

#include "gait/math.h"
#include "gait/vectors.h"

typedef struct boxed_vec3 {
    gait_lua_tag tag;
    gait_vec3 value;
} boxed_vec3;

void gait_push_vec3(lua_State *L, gait_vec3 vector) {
    boxed_vec3 *boxed = gait_new_plain_object(L, GAIT_LUA_VEC3, sizeof *boxed);
    boxed->value = vector;
}

bool gait_set_slot_vec3(lua_State *L, gait_slot *slot, gait_vec3 vector) {
    if (gait_is_collection_due(L)) {
        return false;
    }
    boxed_vec3 *boxed = gait_set_slot_object(L, slot, GAIT_LUA_VEC3, sizeof *boxed);
    boxed->value = vector;
    return true;
}

static bool read_list(lua_State *L, int index, gait_vec3 *vector, gait_error *problem) {
    index = lua_absindex(L, index);
    if (!lua_istable(L, index) || luaL_len(L, index) != 3) {
        return gait_fail(problem, "must be a vec3 or a list of three numbers, not %s", gait_describe_value(L, index));
    }
    double parts[3];
    for (int i = 0; i < 3; i++) {
        if (lua_geti(L, index, i + 1) != LUA_TNUMBER) {
            return gait_fail(problem, "must hold three numbers, not %s", gait_describe_value(L, -1));
        }
        parts[i] = lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
    *vector = v3(parts[0], parts[1], parts[2]);
    return true;
}

bool gait_read_vec3(lua_State *L, int index, gait_vec3 *vector, gait_error *problem) {
    const boxed_vec3 *boxed = gait_test_object(L, index, GAIT_LUA_VEC3);
    *vector = boxed ? boxed->value : GAIT_ZERO;
    if (!boxed && !read_list(L, index, vector, problem)) {
        return false;
    }
    bool has_nan = isnan(vector->x) || isnan(vector->y) || isnan(vector->z);
    return v3_is_finite(*vector) || gait_fail(problem, "must be finite, but holds %s", has_nan ? "NaN" : "infinity");
}

gait_vec3 gait_check_vec3(lua_State *L, int index) {
    gait_vec3 vector;
    gait_error problem;
    if (!gait_read_vec3(L, index, &vector, &problem)) {
        luaL_argerror(L, index, problem.message);
    }
    return vector;
}

gait_vec3 gait_check_bounded_vec3(lua_State *L, int index, double limit, const char *unit) {
    gait_vec3 vector = gait_check_vec3(L, index);
    if (!(v3_length_squared(vector) <= limit * limit)) {
        gait_raise_text(L, "(%g, %g, %g) is over the limit of %.0f %s", vector.x, vector.y, vector.z, limit, unit);
    }
    return vector;
}

/* Arithmetic lets NaN and infinity through, as Lua's does. They are refused on their way into the state. */
static gait_vec3 list_operand(lua_State *L, int index) {
    gait_vec3 vector = GAIT_ZERO;
    gait_error problem;
    if (!read_list(L, index, &vector, &problem)) {
        gait_raise_text(L, "a vector %s%s", problem.message,
                        lua_gettop(L) == 0 ? "; call a method with ':' in place of '.'" : "");
    }
    return vector;
}

static inline gait_vec3 operand(lua_State *L, int index) {
    const boxed_vec3 *boxed = gait_slot_object(gait_slot_at(L, index), GAIT_LUA_VEC3);
    return boxed ? boxed->value : list_operand(L, index);
}

static int give(lua_State *L, gait_vec3 vector) {
    gait_push_vec3(L, vector);
    return 1;
}

static int give_number(lua_State *L, double number) {
    lua_pushnumber(L, number);
    return 1;
}

static int create(lua_State *L) {
    if (lua_gettop(L) == 1) {
        return give(L, operand(L, 1));
    }
    return give(L, lua_gettop(L) == 0 ? GAIT_ZERO
                                      : v3(luaL_checknumber(L, 1), luaL_checknumber(L, 2), luaL_checknumber(L, 3)));
}

static int add(lua_State *L) {
    return give(L, v3_add(operand(L, 1), operand(L, 2)));
}

static int subtract(lua_State *L) {
    return give(L, v3_sub(operand(L, 1), operand(L, 2)));
}

static int multiply(lua_State *L) {
    int number = lua_type(L, 2) == LUA_TNUMBER ? 2 : 1;
    if (lua_type(L, number) != LUA_TNUMBER) {
        gait_raise_text(L, "a vec3 can be multiplied only by a number, not by %s",
                        gait_describe_value(L, gait_test_object(L, 1, GAIT_LUA_VEC3) ? 2 : 1));
    }
    return give(L, v3_scale(operand(L, 3 - number), lua_tonumber(L, number)));
}

static gait_vec3 divided(gait_vec3 vector, double divisor) {
    return v3(vector.x / divisor, vector.y / divisor, vector.z / divisor);
}

static int divide(lua_State *L) {
    const gait_vec3 vector = operand(L, 1);
    return give(L, divided(vector, luaL_checknumber(L, 2)));
}

static int negate(lua_State *L) {
    return give(L, v3_negate(operand(L, 1)));
}

bool gait_vec3_arithmetic(lua_State *L, int operation, const gait_slot *left, const gait_slot *right,
                          gait_slot *result) {
    const boxed_vec3 *a = gait_slot_object(left, GAIT_LUA_VEC3), *b = gait_slot_object(right, GAIT_LUA_VEC3);
    double number;
    switch (operation) {
    case LUA_OPADD:
        return a && b && gait_set_slot_vec3(L, result, v3_add(a->value, b->value));
    case LUA_OPSUB:
        return a && b && gait_set_slot_vec3(L, result, v3_sub(a->value, b->value));
    case LUA_OPMUL:
        return (a || b) && gait_slot_number(a ? right : left, &number) &&
               gait_set_slot_vec3(L, result, v3_scale((a ? a : b)->value, number));
    case LUA_OPDIV:
        return a && gait_slot_number(right, &number) && gait_set_slot_vec3(L, result, divided(a->value, number));
    case LUA_OPUNM:
        return a && gait_set_slot_vec3(L, result, v3_negate(a->value));
    default:
        return false;
    }
}

static int equals(lua_State *L) {
    const boxed_vec3 *a = gait_test_object(L, 1, GAIT_LUA_VEC3), *b = gait_test_object(L, 2, GAIT_LUA_VEC3);
    lua_pushboolean(L, a && b && a->value.x == b->value.x && a->value.y == b->value.y && a->value.z == b->value.z);
    return 1;
}

static int to_string(lua_State *L) {
    gait_vec3 vector = operand(L, 1);
    char text[96];
    (void)snprintf(text, sizeof text, "vec3(%.10g, %.10g, %.10g)", vector.x + 0.0, vector.y + 0.0, vector.z + 0.0);
    lua_pushstring(L, text);
    return 1;
}

static int length(lua_State *L) {
    return give_number(L, v3_length(operand(L, 1)));
}

static int normalized(lua_State *L) {
    return give(L, v3_normalized(operand(L, 1)));
}

static int dot(lua_State *L) {
    return give_number(L, v3_dot(operand(L, 1), operand(L, 2)));
}

static int cross(lua_State *L) {
    return give(L, v3_cross(operand(L, 1), operand(L, 2)));
}

static int with_z(lua_State *L) {
    return give(L, v3_with_z(operand(L, 1), luaL_checknumber(L, 2)));
}

static int clamp_length(lua_State *L) {
    return give(L, v3_clamp_length(operand(L, 1), gait_max(luaL_checknumber(L, 2), 0)));
}

static int distance(lua_State *L) {
    return give_number(L, v3_distance(operand(L, 1), operand(L, 2)));
}

static int lerp(lua_State *L) {
    return give(L, v3_lerp(operand(L, 1), operand(L, 2), luaL_checknumber(L, 3)));
}

static int move_toward(lua_State *L) {
    const gait_vec3 from = operand(L, 1), to = operand(L, 2);
    const double most = gait_max(luaL_checknumber(L, 3), 0);
    return give(L, v3_distance(from, to) <= most ? to : v3_add_scaled(from, v3_normalized(v3_sub(to, from)), most));
}

static int project(lua_State *L) {
    const gait_vec3 along = v3_normalized(operand(L, 2));
    return give(L, v3_scale(along, v3_dot(operand(L, 1), along)));
}

static int project_on_plane(lua_State *L) {
    return give(L, v3_along_plane(operand(L, 1), v3_normalized(operand(L, 2))));
}

static int with_part(lua_State *L) {
    const gait_vec3 direction = v3_normalized(operand(L, 2));
    return give(L, v3_add_scaled(v3_along_plane(operand(L, 1), direction), direction, luaL_checknumber(L, 3)));
}

static int reflect(lua_State *L) {
    const gait_vec3 vector = operand(L, 1), normal = v3_normalized(operand(L, 2));
    return give(L, v3_add_scaled(vector, normal, -2 * v3_dot(vector, normal)));
}

static int rotate(lua_State *L) {
    const gait_vec3 vector = operand(L, 1), turn = gait_heading(luaL_checknumber(L, 2));
    const gait_vec3 axis = lua_isnoneornil(L, 3) ? GAIT_UP : v3_normalized(operand(L, 3));
    luaL_argcheck(L, !v3_is_zero(axis), 3, "the axis must not be zero");
    const gait_vec3 around = v3_along_plane(vector, axis);
    return give(
        L, v3_add(v3_sub(vector, around), v3_add_scaled(v3_scale(around, turn.x), v3_cross(axis, vector), turn.y)));
}

static int angle_to(lua_State *L) {
    const gait_vec3 axis = lua_isnoneornil(L, 3) ? GAIT_ZERO : v3_normalized(operand(L, 3));
    const gait_vec3 a = v3_along_plane(operand(L, 1), axis), b = v3_along_plane(operand(L, 2), axis);
    const double sine = v3_is_zero(axis) ? v3_length(v3_cross(a, b)) : v3_dot(v3_cross(a, b), axis) + 0.0;
    return give_number(L, gait_atan2(sine, v3_dot(a, b) + 0.0) * (180 / GAIT_PI));
}

/* Toward its opposite every way is as short, so it takes a horizontal one where it can. */
static int turn_toward(lua_State *L) {
    const gait_vec3 vector = operand(L, 1), from = v3_normalized(vector), to = v3_normalized(operand(L, 2));
    const gait_vec3 turn = gait_heading(gait_clamp(luaL_checknumber(L, 3), 0, 180));
    if (v3_is_zero(to) || v3_dot(from, to) >= turn.x) {
        return give(L, v3_is_zero(to) ? vector : v3_scale(to, v3_length(vector)));
    }
    gait_vec3 aside = v3_along_plane(to, from);
    if (v3_length(aside) < 1e-12) {
        aside = v3_cross(fabs(from.z) < 0.9 ? GAIT_UP : v3(0, 1, 0), from);
    }
    return give(L, v3_scale(v3_add_scaled(v3_scale(from, turn.x), v3_normalized(aside), turn.y), v3_length(vector)));
}

/* The table of members numbers x, y and z from 0. */
static double part_of(const boxed_vec3 *boxed, lua_Integer number) {
    return number == 0 ? boxed->value.x : number == 1 ? boxed->value.y : boxed->value.z;
}

static int get(lua_State *L) {
    lua_pushvalue(L, 2);
    const int type = lua_rawget(L, lua_upvalueindex(1));
    if (type == LUA_TNIL) {
        gait_raise_no_field(L, 2, lua_upvalueindex(1), "a vec3");
    }
    return type == LUA_TNUMBER ? give_number(L, part_of(lua_touserdata(L, 1), lua_tointeger(L, -1))) : 1;
}

static bool read_quickly(lua_State *L, const void *boxed, const gait_slot *member, gait_slot *result) {
    (void)L;
    return member->type == GAIT_SLOT_INTEGER && gait_set_slot_number(result, part_of(boxed, member->integer));
}

static int refuse_write(lua_State *L) {
    return luaL_error(L, "a vec3 cannot be changed; make a new one, as in v = v:with_z(0)");
}

void gait_open_vec3(lua_State *L) {
    static const luaL_Reg MEMBERS[] = {{"length", length},
                                       {"normalized", normalized},
                                       {"dot", dot},
                                       {"cross", cross},
                                       {"with_z", with_z},
                                       {"clamp_length", clamp_length},
                                       {"distance", distance},
                                       {"lerp", lerp},
                                       {"move_toward", move_toward},
                                       {"project", project},
                                       {"project_on_plane", project_on_plane},
                                       {"with_part", with_part},
                                       {"reflect", reflect},
                                       {"rotate", rotate},
                                       {"angle_to", angle_to},
                                       {"turn_toward", turn_toward},
                                       {NULL, NULL}};
    static const luaL_Reg METAMETHODS[] = {{"__add", add},
                                           {"__sub", subtract},
                                           {"__mul", multiply},
                                           {"__div", divide},
                                           {"__unm", negate},
                                           {"__eq", equals},
                                           {"__index", get},
                                           {"__newindex", refuse_write},
                                           {"__tostring", to_string},
                                           {NULL, NULL}};
    luaL_newlib(L, MEMBERS);
    for (int part = 0; part < 3; part++) {
        lua_pushinteger(L, part);
        lua_setfield(L, -2, (const char[]){(char)('x' + part), '\0'});
    }
    gait_define_type(L, GAIT_LUA_VEC3, "vec3", METAMETHODS, 1);
    gait_add_shortcuts(L, GAIT_LUA_VEC3, (gait_shortcuts){.read = read_quickly});
    lua_register(L, "vec3", create);
}
