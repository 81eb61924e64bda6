/* Debug lines. They are neither state nor events, so drawing one cannot change a run. */
#include "lua/vec3.h"
#include "sim/character.h"

static int draw_line(lua_State *L) {
    gait_scripts *scripts = (gait_scripts *)gait_resolve(L, gait_check_reference(L, 1)).scripts;
    const gait_debug_line line = {gait_check_vec3(L, 2), gait_check_vec3(L, 3)};
    if (scripts->line_count < GAIT_MOST_DEBUG_LINES) {
        scripts->lines[scripts->line_count++] = line;
    }
    return 0;
}

const luaL_Reg gait_drawing_methods[] = {{"draw_line", draw_line}, {NULL, NULL}};
