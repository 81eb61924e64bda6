/* The time and the calls of each callback, for `gait run --profile`. */
#include "tools/profile.h"

#include <stdio.h>

#include "gait/system.h"
#include "sim/scripts.h"
#include "world/stock_tasks.h"

#define PROFILER_TYPE "gait.profiler"

typedef struct row {
    gait_callback *callback;
    const void *user;
    gait_call_kind kind;
    char owner[160], place[512];
    int64_t calls;
    double seconds; /* without those of the callbacks that it set off */
} row;

typedef struct profiler {
    gait_call_observer observer;
    GAIT_ARRAY(row) rows;
    double nested_seconds; /* within the callback that is running */
} profiler;

static void name_native(row *named, const gait_library *library) {
    for (uint32_t i = 0; i < library->mode_count; i++) {
        if (library->modes[i].handlers.items[0].callbacks[named->kind] == named->callback) {
            (void)snprintf(named->owner, sizeof named->owner, "mode '%s'", library->mode_names[i]);
        }
    }
    for (const gait_stock_task *task = gait_stock_tasks; task->name; task++) {
        if (task->handler.callbacks[named->kind] == named->callback) {
            (void)snprintf(named->owner, sizeof named->owner, "task '%s'", task->name);
        }
    }
}

/* Its index, or -1 without memory. */
static int64_t find_row(profiler *self, const gait_handler *handler, const gait_actor *actor, gait_call_kind kind) {
    for (uint32_t i = 0; i < self->rows.count; i++) {
        const row *known = &self->rows.items[i];
        if (known->user == handler->user && known->kind == kind && known->callback == handler->callbacks[kind]) {
            return i;
        }
    }
    row added = {.callback = handler->callbacks[kind], .user = handler->user, .kind = kind, .place = "native"};
    const char *title = gait_locate_callback(handler, kind, added.place, sizeof added.place);
    if (title) {
        (void)snprintf(added.owner, sizeof added.owner, "%s", title);
    } else {
        name_native(&added, actor->character->library);
    }
    return GAIT_PUSH(NULL, self->rows, added) ? (int64_t)self->rows.count - 1 : -1;
}

static void time_call(gait_call_observer *observer, const gait_handler *handler, gait_actor *actor, gait_call *call) {
    profiler *self = (profiler *)observer;
    const int64_t index = find_row(self, handler, actor, call->kind);
    const double earlier_nested = self->nested_seconds, start = gait_clock_seconds();
    self->nested_seconds = 0;
    handler->callbacks[call->kind](handler->user, actor->character, call);
    const double seconds = gait_clock_seconds() - start;
    if (index >= 0) {
        self->rows.items[index].calls++;
        self->rows.items[index].seconds += seconds - self->nested_seconds;
    }
    self->nested_seconds = earlier_nested + seconds;
}

gait_call_observer *gait_opt_profiler(lua_State *L, int index) {
    return lua_isnil(L, index) ? NULL : &((profiler *)luaL_checkudata(L, index, PROFILER_TYPE))->observer;
}

static int list_rows(lua_State *L) {
    const profiler *self = luaL_checkudata(L, 1, PROFILER_TYPE);
    lua_createtable(L, (int)self->rows.count, 0);
    for (uint32_t i = 0; i < self->rows.count; i++) {
        const row *listed = &self->rows.items[i];
        lua_createtable(L, 0, 5);
        lua_pushstring(L, listed->owner);
        lua_setfield(L, -2, "owner");
        lua_pushstring(L, gait_call_name(listed->kind));
        lua_setfield(L, -2, "callback");
        lua_pushstring(L, listed->place);
        lua_setfield(L, -2, "place");
        lua_pushinteger(L, listed->calls);
        lua_setfield(L, -2, "calls");
        lua_pushnumber(L, listed->seconds);
        lua_setfield(L, -2, "seconds");
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int collect(lua_State *L) {
    gait_free(NULL, ((profiler *)lua_touserdata(L, 1))->rows.items);
    return 0;
}

static int create(lua_State *L) {
    *(profiler *)lua_newuserdatauv(L, sizeof(profiler), 0) = (profiler){.observer = {time_call}};
    luaL_setmetatable(L, PROFILER_TYPE);
    return 1;
}

void gait_open_profile(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"profiler", create}, {"profile_rows", list_rows}, {NULL, NULL}};
    luaL_newmetatable(L, PROFILER_TYPE);
    lua_pushcfunction(L, collect);
    lua_setfield(L, -2, "__gc");
    lua_pop(L, 1);
    luaL_setfuncs(L, FUNCTIONS, 0);
}
