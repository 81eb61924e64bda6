/* Lua's calls of metamethods come here first. A type's shortcut does the common cases in place. Whatever it declines,
 * and so every error, goes on to the metamethod. */
#include "lua/vec3.h"

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)

/* NULL unless this is a field, by name, of one of Gait's objects. */
static inline const gait_lua_class *class_of_field(lua_State *L, const gait_lua_tag *object, const gait_slot *key) {
    const bool is_field = object && key->type == GAIT_SLOT_NAME && *object - GAIT_TAG_BASE < GAIT_LUA_TYPES;
    return is_field ? &gait_vm_of(L)->classes[*object - GAIT_TAG_BASE] : NULL;
}

/* For __index; also for __eq and __len, whose second operand is then no string. */
GAIT_WRAPPER(void, luaT_callTMres,
             (lua_State * L, const void *function, const gait_slot *owner, const gait_slot *key, gait_slot *result)) {
    const gait_lua_tag *object = gait_slot_memory(owner);
    const gait_lua_class *class = class_of_field(L, object, key);
    if (class && class->shortcuts.read) {
        const gait_slot *member = class->members ? luaH_getshortstr(class->members, key->object) : key;
        if (member->type == GAIT_SLOT_C_FUNCTION) {
            gait_copy_slot(result, member);
            return;
        }
        if (class->shortcuts.read(L, object, member, result)) {
            return;
        }
    }
    __real_luaT_callTMres(L, function, owner, key, result);
}

/* For __newindex. */
GAIT_WRAPPER(void, luaT_callTM,
             (lua_State * L, const void *function, const gait_slot *owner, const gait_slot *key,
              const gait_slot *value)) {
    const gait_lua_tag *object = gait_slot_memory(owner);
    const gait_lua_class *class = class_of_field(L, object, key);
    if (!class || !class->shortcuts.write || !class->shortcuts.write(L, object, key, value)) {
        __real_luaT_callTM(L, function, owner, key, value);
    }
}

/* Lua numbers its metamethods of arithmetic in the order of its operators, from this. */
enum { FIRST_ARITHMETIC_EVENT = 6 };

GAIT_WRAPPER(void, luaT_trybinTM,
             (lua_State * L, const gait_slot *a, const gait_slot *b, gait_slot *result, int event)) {
    if (!gait_vec3_arithmetic(L, event - FIRST_ARITHMETIC_EVENT, a, b, result)) {
        __real_luaT_trybinTM(L, a, b, result, event);
    }
}

/* Where the second operand is a constant, which the script may have written first. */
GAIT_WRAPPER(void, luaT_trybinassocTM,
             (lua_State * L, const gait_slot *a, const gait_slot *b, int is_flipped, gait_slot *result, int event)) {
    __wrap_luaT_trybinTM(L, is_flipped ? b : a, is_flipped ? a : b, result, event);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
