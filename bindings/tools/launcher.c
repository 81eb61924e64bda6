/* The window is a program of its own, so that gait needs neither SDL nor OpenGL. */
#include "gait/program.h"
#include "lua/vm.h"
#include "tools/program.h"

static int start_window_program(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    const size_t count = lua_rawlen(L, 1);
    gait_file_path folder;
    gait_error error;
    if (!gait_program_folder(&folder, &error)) {
        gait_raise_text(L, "%s", error.message);
    }
    const char *program = lua_pushfstring(L, "%s/gait-play", folder.text);
    const char **words = lua_newuserdatauv(L, (count + 2) * sizeof *words, 0);
    words[0] = program;
    for (size_t i = 1; i <= count + 1; i++) {
        lua_rawgeti(L, 1, (lua_Integer)i);
        words[i] = lua_tostring(L, -1);
        lua_pop(L, 1);
    }
    gait_replace_program(words, &error);
    lua_pushstring(L, error.message);
    return 1;
}

void gait_open_program(lua_State *L) {
    lua_pushcfunction(L, start_window_program);
    lua_setfield(L, -2, "start_window_program");
}
