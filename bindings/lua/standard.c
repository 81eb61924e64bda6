/* scripts/loader/standard.lua has the rest. */
#include "lua/standard.h"

#include <math.h>

#include "gait/math.h"

/* The linker sends Lua's `^` here. */
double __wrap_pow(double base, double exponent); // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

__attribute__((used)) double
__wrap_pow(double base, double exponent) { // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
    return gait_pow(base, exponent);
}

static const struct {
    const char *name;
    double (*function)(double);
} UNARY[] = {{"sin", gait_sin},   {"cos", gait_cos},   {"tan", gait_tan},
             {"asin", gait_asin}, {"acos", gait_acos}, {"exp", gait_exp}};

static int unary(lua_State *L) {
    lua_pushnumber(L, UNARY[lua_tointeger(L, lua_upvalueindex(1))].function(luaL_checknumber(L, 1)));
    return 1;
}

static int arctangent(lua_State *L) {
    lua_pushnumber(L, gait_atan2(luaL_checknumber(L, 1), luaL_optnumber(L, 2, 1)));
    return 1;
}

static int logarithm(lua_State *L) {
    double x = luaL_checknumber(L, 1), base = luaL_optnumber(L, 2, 0);
    if (lua_isnoneornil(L, 2)) {
        lua_pushnumber(L, gait_log(x));
    } else {
        lua_pushnumber(L, base == 2 ? gait_log2(x) : base == 10 ? gait_log10(x) : gait_log(x) / gait_log(base));
    }
    return 1;
}

static int random_number(lua_State *L) {
    const double share = gait_vm_of(L)->draw(L);
    if (lua_gettop(L) == 0) {
        lua_pushnumber(L, share);
        return 1;
    }
    lua_Integer low = lua_gettop(L) > 1 ? luaL_checkinteger(L, 1) : 1,
                high = luaL_checkinteger(L, lua_gettop(L) > 1 ? 2 : 1);
    luaL_argcheck(L, low <= high, lua_gettop(L), "interval is empty");
    lua_Unsigned span = (lua_Unsigned)high - (lua_Unsigned)low, drawn = (lua_Unsigned)(share * ((double)span + 1));
    lua_pushinteger(L, (lua_Integer)((lua_Unsigned)low + (drawn < span ? drawn : span)));
    return 1;
}

static int seed_random(lua_State *L) {
    if (gait_vm_of(L)->scripts) {
        return luaL_error(L, "a simulation script cannot seed math.random; set 'seed' in the scenario");
    }
    gait_vm_of(L)->random = (uint64_t)luaL_checkinteger(L, 1);
    return 0;
}

static int open_module(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"first_line_past", gait_first_line_past}, {"sorted_keys", gait_sorted_keys}, {NULL, NULL}};
    luaL_newlib(L, FUNCTIONS);
    return 1;
}

void gait_open_standard(lua_State *L, double (*draw)(lua_State *L)) {
    static const luaL_Reg MATH[] = {
        {"atan", arctangent}, {"log", logarithm}, {"random", random_number}, {"randomseed", seed_random}, {NULL, NULL}};
    gait_vm_of(L)->draw = draw;
    lua_getglobal(L, "math");
    luaL_setfuncs(L, MATH, 0);
    for (size_t i = 0; i < GAIT_COUNT_OF(UNARY); i++) {
        lua_pushinteger(L, (lua_Integer)i);
        lua_pushcclosure(L, unary, 1);
        lua_setfield(L, -2, UNARY[i].name);
    }
    lua_pop(L, 1);
    gait_open_searching(L);
    gait_open_metering(L);
    luaL_requiref(L, "gait.standard", open_module, false);
    lua_pop(L, 1);
}
