#include "tools/system.h"

#include <string.h>

#include "gait/program.h"
#include "lua/embedded.h"
#include "lua/vm.h"
#include "tools/drafts.h"
#include "tools/workers.h"

static int clock_seconds(lua_State *L) {
    lua_pushnumber(L, gait_clock_seconds());
    return 1;
}

static int sleep_milliseconds(lua_State *L) {
    const lua_Integer milliseconds = luaL_checkinteger(L, 1);
    luaL_argcheck(L, milliseconds >= 0 && milliseconds <= UINT32_MAX, 1, "out of range");
    gait_sleep((uint32_t)milliseconds);
    return 0;
}

static int is_terminal(lua_State *L) {
    lua_pushboolean(L, gait_errors_go_to_terminal());
    return 1;
}

static int may_have_display(lua_State *L) {
    lua_pushboolean(L, gait_may_have_display());
    return 1;
}

static int return_outcome(lua_State *L, bool ok, const gait_error *error) {
    lua_pushboolean(L, true);
    return ok ? 1 : gait_return_error(L, error);
}

static int make_directory(lua_State *L) {
    gait_error error;
    return return_outcome(L, gait_make_directory(luaL_checkstring(L, 1), &error), &error);
}

static int remove_path(lua_State *L) {
    gait_error error;
    return return_outcome(L, gait_remove_path(luaL_checkstring(L, 1), &error), &error);
}

static void append_name(void *context, const char *name) {
    lua_State *L = context;
    lua_pushstring(L, name);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static int list_directory(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    gait_error error;
    lua_newtable(L);
    return gait_list_directory(path, append_name, L, &error) ? 1 : gait_return_error(L, &error);
}

static int truncate_file(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    gait_error error;
    return return_outcome(L, gait_truncate_file(path, (uint64_t)luaL_checkinteger(L, 2), &error), &error);
}

static int file_stamp(lua_State *L) {
    const gait_file_status status = gait_status_of_file(luaL_checkstring(L, 1));
    if (status.kind == GAIT_NO_FILE) {
        lua_pushliteral(L, "");
    } else {
        lua_pushfstring(L, "%I %I %I %I", (lua_Integer)status.saved_seconds, (lua_Integer)status.saved_nanoseconds,
                        (lua_Integer)status.size, (lua_Integer)status.number);
    }
    return 1;
}

static int file_identity(lua_State *L) {
    const gait_file_status status = gait_status_of_file(luaL_checkstring(L, 1));
    if (status.is_regular) {
        lua_pushfstring(L, "%I %I", (lua_Integer)status.volume, (lua_Integer)status.number);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int real_path(lua_State *L) {
    gait_file_path real;
    gait_error error;
    lua_pushstring(L, gait_real_path(luaL_checkstring(L, 1), &real, &error) ? real.text : NULL);
    return 1;
}

static int program_folder(lua_State *L) {
    gait_file_path folder;
    gait_error error;
    lua_pushstring(L, gait_program_folder(&folder, &error) ? folder.text : NULL);
    return 1;
}

static int embedded_files(lua_State *L) {
    size_t length;
    const char *folder = luaL_checklstring(L, 1, &length);
    lua_newtable(L);
    for (const gait_embedded_file *file = gait_embedded_files; file->path; file++) {
        if (strncmp(file->path, folder, length) == 0) {
            lua_pushlstring(L, file->text, file->size);
            lua_setfield(L, -2, file->path + length);
        }
    }
    return 1;
}

void gait_open_system(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"clock", clock_seconds},
        {"sleep", sleep_milliseconds},
        {"is_terminal", is_terminal},
        {"make_directory", make_directory},
        {"list_directory", list_directory},
        {"truncate_file", truncate_file},
        {"file_stamp", file_stamp},
        {"file_identity", file_identity},
        {"real_path", real_path},
        {"program_folder", program_folder},
        {"embedded_files", embedded_files},
        {"remove_path", remove_path},
        {"may_have_display", may_have_display},
        {NULL, NULL},
    };
    luaL_setfuncs(L, FUNCTIONS, 0);
    gait_open_drafts(L);
    gait_open_workers(L);
}
