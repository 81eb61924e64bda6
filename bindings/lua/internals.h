/* The few of Lua's own structures that Gait reads directly. Through Lua's API, reading a field of a character or adding
 * two vectors is a call of a C function, which takes several times as long as the work.
 *
 * Lua installs no header for them. These layouts hold for every release of 5.4, and gait_knows_internals tries each
 * before a VM is used. */
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

_Static_assert(LUA_VERSION_NUM == 504, "these are internals of Lua 5.4");

/* Declares and begins the function that gets Lua's calls of `name`. wrapped_calls.txt must list it. */
#define GAIT_WRAPPER(type, name, parameters)                                                                           \
    type __real_##name parameters;                                                                                     \
    type __wrap_##name parameters;                                                                                     \
    __attribute__((used)) type __wrap_##name parameters

typedef enum gait_slot_type {
    GAIT_SLOT_NIL = 0,
    GAIT_SLOT_FALSE = 1,
    GAIT_SLOT_TRUE = 17,
    GAIT_SLOT_POINTER = 2,
    GAIT_SLOT_INTEGER = 3,
    GAIT_SLOT_FLOAT = 19,
    GAIT_SLOT_C_FUNCTION = 22, /* with no upvalues */
    GAIT_SLOT_NAME = 68,       /* a short string: equal ones are one object */
    GAIT_SLOT_USERDATA = 71,
    GAIT_SLOT_COLLECTED = 64, /* the bit that a slot adds to its object's type */
} gait_slot_type;

/* A value, on the stack or in a table. The bytes after `type` are Lua's, so copy it with gait_copy_slot. */
typedef struct gait_slot {
    union {
        void *object;
        lua_Integer integer;
        lua_Number number;
    };
    uint8_t type;
} gait_slot;

#define GAIT_OBJECT_HEADER                                                                                             \
    void *next;                                                                                                        \
    uint8_t type, marks

typedef struct gait_lua_string {
    GAIT_OBJECT_HEADER;
    uint8_t extra, short_length;
    unsigned hash;
    size_t length; /* of a long one */
    char text[];
} gait_lua_string;

typedef struct gait_lua_userdata {
    GAIT_OBJECT_HEADER;
    uint16_t user_value_count;
    size_t size;
    void *metatable;
    union {
        LUAI_MAXALIGN;
    } memory[]; /* when it has no user values */
} gait_lua_userdata;

typedef struct gait_lua_thread {
    GAIT_OBJECT_HEADER;
    uint8_t status, allows_hook;
    uint16_t call_count;
    gait_slot *top;
    const struct {
        void *allocate, *context;
        ptrdiff_t bytes, debt; /* the collector steps while the debt is above 0 */
    } * shared;
    const struct { gait_slot *function; /* its arguments follow it */ } * call;
} gait_lua_thread;

// NOLINTBEGIN(readability-identifier-naming)
const gait_slot *luaH_getshortstr(void *table, const gait_lua_string *name);
gait_lua_userdata *luaS_newudata(lua_State *L, size_t size, int user_value_count);
gait_lua_string *luaS_new(lua_State *L, const char *text);
unsigned luaS_hashlongstr(gait_lua_string *string);
// NOLINTEND(readability-identifier-naming)

bool gait_knows_internals(lua_State *L);

static inline gait_lua_thread *gait_thread_of(lua_State *L) {
    return (gait_lua_thread *)L;
}

/* Of the running C function. `index` counts from 1, or from the top if it is negative; past the last it gives nil. */
static inline const gait_slot *gait_slot_at(lua_State *L, int index) {
    static const gait_slot NIL = {.type = GAIT_SLOT_NIL};
    const gait_lua_thread *thread = gait_thread_of(L);
    const gait_slot *slot = index > 0 ? thread->call->function + index : thread->top + index;
    return slot < thread->top ? slot : &NIL;
}

/* As lua_gettop. */
static inline int gait_height_of_stack(lua_State *L) {
    return (int)(gait_thread_of(L)->top - gait_thread_of(L)->call->function) - 1;
}

static inline void gait_copy_slot(gait_slot *to, const gait_slot *from) {
    to->integer = from->integer;
    to->type = from->type;
}

/* There must be room, and something else must keep the value alive until then. */
static inline void gait_push_slot(lua_State *L, const gait_slot *value) {
    gait_copy_slot(gait_thread_of(L)->top++, value);
}

static inline bool gait_slot_number(const gait_slot *slot, double *number) {
    if (slot->type == GAIT_SLOT_FLOAT) {
        *number = slot->number;
    } else if (slot->type == GAIT_SLOT_INTEGER) {
        *number = (double)slot->integer;
    }
    return slot->type == GAIT_SLOT_FLOAT || slot->type == GAIT_SLOT_INTEGER;
}

/* The memory of a userdata that has no user values; otherwise NULL. */
static inline void *gait_slot_memory(const gait_slot *slot) {
    gait_lua_userdata *userdata = slot->object;
    return slot->type == GAIT_SLOT_USERDATA && userdata->user_value_count == 0 ? userdata->memory : NULL;
}

/* These give true, for a shortcut to return. */
static inline bool gait_set_slot_flag(gait_slot *slot, bool flag) {
    slot->type = flag ? GAIT_SLOT_TRUE : GAIT_SLOT_FALSE;
    return true;
}

static inline bool gait_set_slot_number(gait_slot *slot, double number) {
    slot->number = number;
    slot->type = GAIT_SLOT_FLOAT;
    return true;
}

static inline bool gait_set_slot_integer(gait_slot *slot, lua_Integer integer) {
    slot->integer = integer;
    slot->type = GAIT_SLOT_INTEGER;
    return true;
}

/* Only Lua's API lets the collector step, so nothing else may make an object then. */
static inline bool gait_is_collection_due(lua_State *L) {
    return gait_thread_of(L)->shared->debt > 0;
}

static inline bool gait_set_slot_text(lua_State *L, gait_slot *slot, const char *text) {
    if (gait_is_collection_due(L)) {
        return false;
    }
    gait_lua_string *string = luaS_new(L, text);
    slot->object = string;
    slot->type = string->type | GAIT_SLOT_COLLECTED;
    return true;
}
