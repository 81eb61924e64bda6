/* A Lua VM with limits on time and memory, and the checks that every binding uses. */
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include "gait.h"
#include "gait/system.h"
#include "gait/vectors.h"
#include "lua/blocks.h"
#include "lua/internals.h"

/* Gait's userdata begin with their tag, which is much quicker to test than a metatable. */
typedef enum gait_lua_type {
    GAIT_LUA_VEC3,
    GAIT_LUA_CHARACTER,
    GAIT_LUA_PROP,
    GAIT_LUA_VIEW,
    GAIT_LUA_HIT,
    GAIT_LUA_ANCHOR,
    GAIT_LUA_HISTORY,
    GAIT_LUA_LIBRARY,
    GAIT_LUA_WORLD,
    GAIT_LUA_SAVED,
    GAIT_LUA_TYPES,
} gait_lua_type;

typedef uint32_t gait_lua_tag;
#define GAIT_TAG_BASE 0x47616900U

/* Quick ways to a field by name; see shortcuts.c. They may not use the stack. Each gives false, having changed
 * nothing, to leave the case to the metamethod. `result` may be the slot of the object or of the key. */
typedef struct gait_shortcuts {
    /* `member` is what the type's table of members has for the name, or with no such table the name itself. */
    bool (*read)(lua_State *L, const void *object, const gait_slot *member, gait_slot *result);
    bool (*write)(lua_State *L, const void *object, const gait_slot *name, const gait_slot *value);
} gait_shortcuts;

typedef struct gait_lua_class {
    gait_shortcuts shortcuts;
    void *members;   /* the table that its metamethods have as their first upvalue, or NULL */
    void *metatable; /* the table itself, which never moves */
    int reference;   /* to that, in the registry */
} gait_lua_class;

typedef struct gait_budget {
    int64_t left, granted; /* Lua instructions */
    int64_t per_tick;      /* granted for each tick that is stepped */
    bool is_active;
    bool is_exceeded;         /* of time or memory; from then on pcall passes errors on */
    uint32_t lookups;         /* of metatables' __index and __newindex */
    struct gait_vm *outer_vm; /* that was being metered when this began, or NULL */
} gait_budget;

/* For a debugger. Each function may be NULL. */
typedef struct gait_watcher {
    /* While a budget runs: before each new line, and before a function returns. */
    void (*on_hook)(void *context, lua_State *L, lua_Debug *where);
    /* Gets what a script prints, in the host's place; and its errors, while their stack stands. */
    void (*on_text)(void *context, const char *kind, const char *text);
    void *context;
} gait_watcher;

typedef struct gait_vm {
    lua_State *L;
    gait_locale *locale; /* "C": a host's own would change how scripts order strings and write numbers */
    gait_lua_class classes[GAIT_LUA_TYPES];
    gait_budget budget;
    int until_hook, hook_period; /* instructions */
    bool is_hooked;
    gait_watcher watcher;
    size_t memory_used, memory_limit;
    gait_blocks blocks;
    double (*draw)(lua_State *L);  /* for math.random */
    uint64_t random;               /* for math.random where no character is running */
    struct gait_scripts *scripts;  /* a simulation's VM has these */
    struct gait_host *newest_host; /* and the tools' VM these */
    uint32_t host_count;
} gait_vm;

/* With the standard library but for io, os and package, and what `open_more` adds. */
gait_vm *gait_vm_create(const gait_allocator *allocator, size_t memory_limit, lua_CFunction open_more,
                        gait_error *error);
void gait_vm_destroy(gait_vm *vm);

static inline gait_vm *gait_vm_of(lua_State *L) {
    return *(gait_vm **)lua_getextraspace(L);
}

/* Starts counting instructions. Returns the budget to put back with gait_end_budget. */
gait_budget gait_begin_budget(gait_vm *vm, int64_t instructions, int64_t per_tick);
void gait_end_budget(gait_vm *vm, gait_budget outer);
/* Returns the one that it had. */
gait_watcher gait_watch(gait_vm *vm, gait_watcher watcher);
/* Counts work that a C function does for a script. */
void gait_charge(lua_State *L, int64_t instructions);
/* The same where no error can be raised: the next instruction raises it. `vm` may be NULL. */
void gait_charge_later(gait_vm *vm, int64_t instructions);
/* The VM whose budget this thread began last and has not ended, or NULL; for code that Lua gives no state. */
extern _Thread_local gait_vm *gait_metered_vm;
/* Raises the memory limit's error. */
int gait_raise_memory_limit(lua_State *L);

/* `metamethods` get the `upvalue_count` values on top of the stack, which are popped. */
void gait_define_type(lua_State *L, gait_lua_type type, const char *name, const luaL_Reg *metamethods,
                      int upvalue_count);
static inline void gait_add_shortcuts(lua_State *L, gait_lua_type type, gait_shortcuts shortcuts) {
    gait_vm_of(L)->classes[type].shortcuts = shortcuts;
}
/* As gait_define_type, for a type that has only methods. */
void gait_define_class(lua_State *L, gait_lua_type type, const char *name, const luaL_Reg *methods);

static inline void *gait_new_object(lua_State *L, gait_lua_type type, size_t size, int user_values) {
    gait_lua_tag *object = lua_newuserdatauv(L, size, user_values);
    *object = GAIT_TAG_BASE + type;
    lua_rawgeti(L, LUA_REGISTRYINDEX, gait_vm_of(L)->classes[type].reference);
    lua_setmetatable(L, -2);
    return object;
}

/* For a type with no finalizer, while no collection is due. */
static inline void *gait_set_slot_object(lua_State *L, gait_slot *slot, gait_lua_type type, size_t size) {
    gait_lua_userdata *userdata = luaS_newudata(L, size, 0);
    userdata->metatable = gait_vm_of(L)->classes[type].metatable;
    slot->object = userdata;
    slot->type = GAIT_SLOT_USERDATA;
    gait_lua_tag *object = (gait_lua_tag *)userdata->memory;
    *object = GAIT_TAG_BASE + type;
    return object;
}

/* As gait_new_object, and quicker, for a type with no finalizer. */
static inline void *gait_new_plain_object(lua_State *L, gait_lua_type type, size_t size) {
    if (gait_is_collection_due(L)) {
        return gait_new_object(L, type, size, 0);
    }
    void *object = gait_set_slot_object(L, gait_thread_of(L)->top, type, size);
    gait_thread_of(L)->top++;
    return object;
}

/* Only one with no user values. */
static inline void *gait_slot_object(const gait_slot *slot, gait_lua_type type) {
    gait_lua_tag *object = gait_slot_memory(slot);
    return object && *object == GAIT_TAG_BASE + type ? object : NULL;
}

/* `index` is a place on the stack, and no pseudo-index. */
static inline void *gait_test_object(lua_State *L, int index, gait_lua_type type) {
    const gait_slot *slot = gait_slot_at(L, index);
    gait_lua_tag *object = gait_slot_memory(slot);
    object = object || slot->type != GAIT_SLOT_USERDATA ? object : lua_touserdata(L, index);
    return object && *object == GAIT_TAG_BASE + type ? object : NULL;
}

_Noreturn void gait_raise_wrong_type(lua_State *L, int index, gait_lua_type type);
_Noreturn void gait_raise_not_finite(lua_State *L, int index);

static inline void *gait_check_object(lua_State *L, int index, gait_lua_type type) {
    void *object = gait_test_object(L, index, type);
    if (!object) {
        gait_raise_wrong_type(L, index, type);
    }
    return object;
}

static inline double gait_check_finite(lua_State *L, int index) {
    double number;
    if (!gait_slot_number(gait_slot_at(L, index), &number) || !isfinite(number)) {
        gait_raise_not_finite(L, index);
    }
    return number;
}

/* As lua_tostring and luaL_checkstring, for a text that C will go through: a long one counts against the budget. */
const char *gait_to_text(lua_State *L, int index);
const char *gait_check_text(lua_State *L, int index);
/* "a string", "NaN", "a vec3": for the end of a message. */
const char *gait_describe_value(lua_State *L, int index);
/* Raises the message at the caller's line. */
_Noreturn void gait_raise(lua_State *L, const gait_error *error);
_Noreturn void gait_raise_text(lua_State *L, const char *format, ...) GAIT_FORMATS(2);
/* lua_next in the order of the names, so that an error about one of them is the same in every run. It is for short
 * tables, and for callers that raise on a key that is no string, which comes first. `table` is not relative. */
bool gait_next_name(lua_State *L, int table);
/* Raises "no field 'x' in <where>", with the nearest key of the table at `table`. */
_Noreturn void gait_raise_no_field(lua_State *L, int key, int table, const char *where);
/* Pushes nil and the message, and returns 2. */
int gait_return_error(lua_State *L, const gait_error *error);
