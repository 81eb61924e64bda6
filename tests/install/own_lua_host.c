/* A host with a Lua of its own. It runs the named script in Gait's Lua, then in that one. */
#include <gait_lua.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

static void print_line(void *context, const char *text) {
    (void)context;
    puts(text);
}

int main(int argc, char **argv) {
    const char *script = argv[argc - 1];
    gait_lua_def def = gait_default_lua_def();
    def.scripts = &script;
    def.script_count = 1;
    def.print = print_line;
    gait_error error;
    gait_library *library = gait_library_create(NULL, &error);
    if (!library || !gait_lua_load(library, &def, &error)) {
        puts(error.message);
        return 1;
    }
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    const int status = luaL_dofile(L, script);
    lua_close(L);
    gait_library_destroy(library);
    return status;
}
