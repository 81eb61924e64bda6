/* The window and its painter; scripts/meta/internal/native_play.lua describes them. */
#include "window/window.h"

#include "files/level.h"
#include "lua/tables.h"
#include "lua/vec3.h"
#include "sim/host.h"
#include "tools/drafts.h"
#include "tools/play.h"
#include "tools/program.h"
#include "window/painter.h"
#include "window/ui.h"

static int finish(lua_State *L, bool ok, const gait_error *error) {
    lua_pushboolean(L, true);
    return ok ? 1 : gait_return_error(L, error);
}

static int open_window(lua_State *L) {
    gait_error error;
    return finish(
        L, gait_window_open(luaL_checkstring(L, 1), (int)luaL_checkinteger(L, 2), (int)luaL_checkinteger(L, 3), &error),
        &error);
}

static int close_window(lua_State *L) {
    (void)L;
    gait_window_close();
    return 0;
}

static void set_controls(lua_State *L, const char *key, const gait_control_names *controls) {
    lua_newtable(L);
    for (uint32_t i = 0; i < controls->count; i++) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, controls->names[i]);
    }
    lua_setfield(L, -2, key);
}

static int begin_frame(lua_State *L) {
    gait_window_input input;
    gait_window_begin_frame(&input);
    lua_newtable(L);
    set_controls(L, "held", &input.held);
    set_controls(L, "pressed", &input.pressed);
    const struct {
        const char *key;
        double value;
    } numbers[] = {{"mouse_x", input.mouse[0]},  {"mouse_y", input.mouse[1]}, {"wheel", input.wheel},
                   {"left_x", input.sticks[0]},  {"left_y", input.sticks[1]}, {"right_x", input.sticks[2]},
                   {"right_y", input.sticks[3]}, {"width", input.width},      {"height", input.height}};
    for (size_t i = 0; i < GAIT_COUNT_OF(numbers); i++) {
        lua_pushnumber(L, numbers[i].value);
        lua_setfield(L, -2, numbers[i].key);
    }
    lua_pushboolean(L, input.has_gamepad);
    lua_setfield(L, -2, "has_gamepad");
    lua_pushboolean(L, input.wants_to_close);
    lua_setfield(L, -2, "wants_to_close");
    return 1;
}

static int end_frame(lua_State *L) {
    gait_error error;
    return finish(L, gait_window_end_frame(lua_isnoneornil(L, 1) ? NULL : gait_check_open_draft(L), &error), &error);
}

static int capture_mouse(lua_State *L) {
    gait_window_capture_mouse(lua_toboolean(L, 1));
    return 0;
}

static int is_control(lua_State *L) {
    lua_pushboolean(L, gait_is_control_name(luaL_checkstring(L, 1)));
    return 1;
}

static int load_level(lua_State *L) {
    gait_error error;
    return finish(L, gait_painter_load_level(gait_check_level(L, 1), &error), &error);
}

static gait_vec3 get_vector(lua_State *L, int table, const char *key) {
    lua_getfield(L, table, key);
    const gait_vec3 vector = gait_check_vec3(L, lua_gettop(L));
    lua_pop(L, 1);
    return vector;
}

/* No turn, if the table has none. */
static gait_quat get_rotation(lua_State *L, int table, const char *key) {
    gait_quat rotation = GAIT_NO_TURN;
    if (lua_getfield(L, table, key) == LUA_TTABLE) {
        rotation = (gait_quat){gait_get_number(L, -1, "x", 0), gait_get_number(L, -1, "y", 0),
                               gait_get_number(L, -1, "z", 0), gait_get_number(L, -1, "w", 0)};
    }
    lua_pop(L, 1);
    return rotation;
}

static int begin_scene(lua_State *L) {
    const gait_host *host = gait_check_host(L, 1);
    const gait_view view = {.eye = get_vector(L, 2, "eye"),
                            .target = get_vector(L, 2, "target"),
                            .frame = get_rotation(L, 2, "frame"),
                            .width = (int)gait_get_integer(L, 2, "width", 1),
                            .height = (int)gait_get_integer(L, 2, "height", 1),
                            .walkable_angle = gait_get_number(L, 2, "walkable_angle", 0),
                            .climbable_angle = gait_get_number(L, 2, "climbable_angle", 0),
                            .shadow = get_vector(L, 2, "shadow"),
                            .shadow_up = get_vector(L, 2, "shadow_up"),
                            .shadow_radius = gait_get_number(L, 2, "shadow_radius", 1),
                            .shadow_drop = gait_get_number(L, 2, "shadow_drop", 0)};
    gait_paint_begin(&view, host->world, gait_get_number(L, 2, "seconds", 0), gait_get_number(L, 2, "share", 1));
    return 0;
}

static int end_scene(lua_State *L) {
    (void)L;
    gait_paint_end();
    return 0;
}

static int shape(lua_State *L) {
    static const char *const SHAPES[] = {"box", "sphere", "capsule", NULL};
    gait_painted_shape drawn = {.position = get_vector(L, 1, "position"),
                                .size = get_vector(L, 1, "size"),
                                .rotation = get_rotation(L, 1, "rotation"),
                                .color = (uint32_t)luaL_checkinteger(L, 2)};
    lua_getfield(L, 1, "shape");
    drawn.is_box = luaL_checkoption(L, -1, NULL, SHAPES) == 0;
    gait_paint_shape(&drawn);
    return 0;
}

static int line(lua_State *L) {
    gait_paint_line(gait_check_vec3(L, 1), gait_check_vec3(L, 2), (uint32_t)luaL_checkinteger(L, 3));
    return 0;
}

static int caption(lua_State *L) {
    float pixel[2];
    if (gait_project(gait_check_vec3(L, 1), pixel)) {
        gait_ui_caption(pixel, luaL_checkstring(L, 2), (uint32_t)luaL_checkinteger(L, 3));
    }
    return 0;
}

void gait_open_program(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"open", open_window},
                                         {"close", close_window},
                                         {"begin_frame", begin_frame},
                                         {"end_frame", end_frame},
                                         {"capture_mouse", capture_mouse},
                                         {"is_control", is_control},
                                         {"load_level", load_level},
                                         {"begin_scene", begin_scene},
                                         {"end_scene", end_scene},
                                         {"shape", shape},
                                         {"line", line},
                                         {"caption", caption},
                                         {NULL, NULL}};
    luaL_newlib(L, FUNCTIONS);
    gait_open_skins(L);
    lua_setfield(L, -2, "window");
    gait_open_panels(L);
    gait_open_inspection(L);
}
