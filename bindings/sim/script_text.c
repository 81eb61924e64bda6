#include "sim/script_text.h"

#include <string.h>

#include "sim/scripts.h"

static const gait_bytes *find_kept(const gait_scripts *scripts, const char *path) {
    for (uint32_t i = 0; scripts && i < scripts->original->texts.count; i++) {
        if (strcmp(scripts->original->texts.items[i].path, path) == 0) {
            return &scripts->original->texts.items[i].text;
        }
    }
    return NULL;
}

/* Once the original has loaded, only what it kept exists. So its twins load the same, whatever has been saved since. */
static bool is_settled(const gait_scripts *scripts) {
    return scripts && scripts->original->report.is_finished;
}

static void keep(lua_State *L, gait_scripts *scripts, const char *path) {
    size_t size;
    const char *text = lua_tolstring(L, -1, &size);
    const gait_script_text kept = {gait_arena_text(&scripts->arena, path),
                                   {gait_arena_copy(&scripts->arena, text, size, 1), (uint32_t)size}};
    if (scripts->arena.failed || !GAIT_PUSH(&scripts->lists, scripts->texts, kept)) {
        gait_raise_text(L, "out of memory");
    }
}

static int push_bytes(lua_State *L) {
    const gait_bytes *bytes = lua_touserdata(L, 1);
    lua_pushlstring(L, (const char *)bytes->data, bytes->size);
    return 1;
}

static bool push_from_disk(lua_State *L, const char *path, gait_error *error) {
    const gait_allocator *allocator = &gait_vm_of(L)->blocks.allocator;
    size_t size;
    char *text = gait_read_file(allocator, path, GAIT_MAX_SCRIPT_BYTES, &size, error);
    if (!text) {
        return false;
    }
    lua_pushcfunction(L, push_bytes); /* protected, so that the text is freed even if Lua has no room for it */
    lua_pushlightuserdata(L, &(gait_bytes){(const uint8_t *)text, (uint32_t)size});
    const bool ok = lua_pcall(L, 1, 1, 0) == LUA_OK;
    gait_free(allocator, text);
    return ok || gait_fail_memory(error);
}

static bool push_from_host(lua_State *L, const gait_lua_def *def, const char *path, gait_error *error) {
    gait_bytes text;
    if (!def->read(def->context, path, &text)) {
        return gait_fail(error, "%s: the host has no such script", path);
    }
    if (text.size > GAIT_MAX_SCRIPT_BYTES) {
        return gait_fail(error, "%s: the script is over the limit of %d MiB", path, (int)(GAIT_MAX_SCRIPT_BYTES >> 20));
    }
    lua_pushlstring(L, (const char *)text.data, text.size);
    return true;
}

static bool push_as_saved(lua_State *L, const char *path, gait_error *error) {
    gait_scripts *scripts = gait_vm_of(L)->scripts;
    const gait_bytes *kept = find_kept(scripts, path);
    if (kept) {
        lua_pushlstring(L, (const char *)kept->data, kept->size);
        return true;
    }
    if (is_settled(scripts)) {
        return gait_fail(error, "%s: not among the scripts that were loaded", path);
    }
    const bool is_hosted = scripts && scripts->def.read;
    if (!(is_hosted ? push_from_host(L, &scripts->def, path, error) : push_from_disk(L, path, error))) {
        return false;
    }
    if (scripts) {
        keep(L, scripts, path);
    }
    return true;
}

int gait_push_script_text(lua_State *L, const char *path) {
    gait_error error;
    if (!push_as_saved(L, path, &error)) {
        return gait_return_error(L, &error);
    }
    size_t size;
    const char *text = lua_tolstring(L, -1, &size);
    if (strncmp(text, "\xFF\xFE", 2) == 0 || strncmp(text, "\xFE\xFF", 2) == 0) {
        gait_fail(&error, "%s: the file is UTF-16; save it as UTF-8", path);
        return gait_return_error(L, &error);
    }
    size_t start = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    start += text[start] == '#' ? strcspn(text + start, "\r\n") : 0;
    if (start > 0) {
        lua_pushlstring(L, text + start, size - start);
        lua_remove(L, -2);
    }
    return 1;
}

gait_file_kind gait_kind_of_script(lua_State *L, const char *path) {
    const gait_scripts *scripts = gait_vm_of(L)->scripts;
    const bool is_hosted = scripts && !is_settled(scripts) && scripts->def.read;
    if (find_kept(scripts, path) || (is_hosted && scripts->def.read(scripts->def.context, path, &(gait_bytes){0}))) {
        return GAIT_FILE;
    }
    return gait_status_of_file(path).kind;
}
