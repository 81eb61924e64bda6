#include "tools/picture.h"

#include <lauxlib.h>

#include "files/level.h"
#include "gait/math.h"
#include "gait/vectors.h"
#include "lua/vec3.h"
#include "tools/raster.h"

#define WALKABLE_TOLERANCE 1e-4 /* as the simulation allows for rounded vertices */

enum { MOST_PIXELS_A_SIDE = 4096, LONGEST_RUN = 512 };

static gait_vec3 check_edge(lua_State *L, int index) {
    gait_vec3 edge = gait_check_vec3(L, index);
    luaL_argcheck(L, v3_length(edge) >= 1, index, "shorter than 1 cm");
    return edge;
}

static int check_side(lua_State *L, int index) {
    lua_Integer pixels = luaL_checkinteger(L, index);
    luaL_argcheck(L, pixels >= 1 && pixels <= MOST_PIXELS_A_SIDE, index, "out of range");
    return (int)pixels;
}

static unsigned color_of(gait_pixel pixel) {
    return (unsigned)pixel.kind << 6U | pixel.brightness;
}

static void push_runs(lua_State *L, const gait_pixel *pixels, unsigned count) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    luaL_Buffer runs;
    luaL_buffinit(L, &runs);
    for (unsigned start = 0; start < count;) {
        const gait_pixel *first = &pixels[start];
        const unsigned color = color_of(*first), longest = count - start < LONGEST_RUN ? count - start : LONGEST_RUN;
        unsigned length = 1;
        while (length < longest && first[length].brightness == first->brightness && first[length].kind == first->kind) {
            length++;
        }
        unsigned run = color << 9U | (length - 1);
        const char digits[] = {DIGITS[run >> 12U & 63U], DIGITS[run >> 6U & 63U], DIGITS[run & 63U]};
        luaL_addlstring(&runs, digits, sizeof digits);
        start += length;
    }
    luaL_pushresult(&runs);
}

/* Kept in the upvalue from one picture to the next, since fresh megabytes cost as much as drawing on them. */
static gait_pixel *room_for(lua_State *L, unsigned count) {
    if (lua_rawlen(L, lua_upvalueindex(1)) < count * sizeof(gait_pixel)) {
        lua_newuserdatauv(L, count * sizeof(gait_pixel), 0);
        lua_replace(L, lua_upvalueindex(1));
    }
    return lua_touserdata(L, lua_upvalueindex(1));
}

static int draw_level(lua_State *L) {
    const gait_level *level = gait_check_level(L, 1);
    gait_raster raster = {.corner = gait_check_vec3(L, 2),
                          .across = check_edge(L, 3),
                          .down = check_edge(L, 4),
                          .into = check_edge(L, 5),
                          .width = check_side(L, 6),
                          .height = check_side(L, 7),
                          .walkable_z = gait_heading(luaL_checknumber(L, 8)).x - WALKABLE_TOLERANCE};
    unsigned count = (unsigned)(raster.width * raster.height);
    raster.pixels = room_for(L, count);
    gait_draw_level(&raster, level);
    push_runs(L, raster.pixels, count);
    return 1;
}

void gait_open_picture(lua_State *L) {
    lua_pushnil(L);
    lua_pushcclosure(L, draw_level, 1);
    lua_setfield(L, -2, "draw_level");
}
