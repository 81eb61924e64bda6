/* Single Lua instructions whose work grows with their operands. Lua has no hook for them, so the linker sends its
 * internal calls here; wrapped_calls.txt lists them. The declarations are those of Lua 5.4. */
#include <string.h>

#include "lua/standard.h"

enum {
    LONGEST_FREE_COMPARISON = 1024, /* bytes */
    COMPARED_PER_INSTRUCTION = 64,  /* bytes */
    MOST_FREE_VALUES = 256,
    VALUES_PER_INSTRUCTION = 4,
    LOOKUPS_PER_INSTRUCTION = 8,
    EVENT_NEW_INDEX = 1, /* after __index, in Lua's order of metamethods */
    EVENT_CALL = 23,
};

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
/* For `==` and for table keys. How many other keys a lookup meets depends on addresses, so unequal strings must be
 * free. Their hashes tell them apart, and a string is hashed only once. */
GAIT_WRAPPER(int, luaS_eqlngstr, (gait_lua_string * a, gait_lua_string *b)) {
    if (a->length == b->length && a->length > LONGEST_FREE_COMPARISON) {
        if (a != b && luaS_hashlongstr(a) != luaS_hashlongstr(b)) {
            return false;
        }
        gait_charge_later(gait_metered_vm, (int64_t)(a->length / COMPARED_PER_INSTRUCTION));
    }
    return __real_luaS_eqlngstr(a, b);
}

/* For `<` and `<=`, which call it for each stretch between zero bytes. */
GAIT_WRAPPER(int, strcoll, (const char *a, const char *b)) {
    size_t same = 0;
    while (a[same] && a[same] == b[same]) {
        same++;
    }
    gait_charge_later(gait_metered_vm, (int64_t)(same / GAIT_SCANNED_PER_INSTRUCTION) + !a[same]);
    return __real_strcoll(a, b);
}

/* For a string that is used as a number. */
GAIT_WRAPPER(size_t, luaO_str2num, (const char *text, void *number)) {
    gait_charge_later(gait_metered_vm, (int64_t)(strlen(text) / GAIT_SCANNED_PER_INSTRUCTION));
    return __real_luaO_str2num(text, number);
}

static void charge_values(lua_State *L, int count) {
    if (count > MOST_FREE_VALUES) {
        gait_charge_later(gait_vm_of(L), count / VALUES_PER_INSTRUCTION);
    }
}

/* For `...`. With `wanted` -1 it takes them all, and the stack ends after them. */
GAIT_WRAPPER(void, luaT_getvarargs, (lua_State * L, void *frame, void *where, int wanted)) {
    __real_luaT_getvarargs(L, frame, where, wanted);
    charge_values(L, wanted < 0 ? lua_gettop(L) : 0);
}

/* For `return`. */
GAIT_WRAPPER(void, luaD_poscall, (lua_State * L, void *frame, int count)) {
    charge_values(L, count);
    __real_luaD_poscall(L, frame, count);
}

/* For each table in a chain of __index or __newindex. Lua remembers a missing one, so only those found count. */
GAIT_WRAPPER(const void *, luaT_gettm, (void *metatable, int event, void *name)) {
    const void *found = __real_luaT_gettm(metatable, event, name);
    gait_vm *vm = gait_metered_vm;
    if (found && event <= EVENT_NEW_INDEX && vm && ++vm->budget.lookups % LOOKUPS_PER_INSTRUCTION == 0) {
        gait_charge_later(vm, 1);
    }
    return found;
}

/* For each link in a chain of __call, which moves all the arguments and may never end. Lua raises errors here too. */
GAIT_WRAPPER(const void *, luaT_gettmbyobj, (lua_State * L, const void *value, int event)) {
    if (event == EVENT_CALL) {
        gait_charge(L, 1 + lua_gettop(L) / VALUES_PER_INSTRUCTION);
    }
    return __real_luaT_gettmbyobj(L, value, event);
}

/* Before each instruction. Lua's own count is 1, so that the hook comes whenever this lets it: counting here is several
 * times as quick, and a budget then begins and ends with no call to Lua. */
GAIT_WRAPPER(int, luaG_traceexec, (lua_State * L, const void *instruction)) {
    gait_vm *vm = gait_vm_of(L);
    return --vm->until_hook > 0 && !vm->watcher.on_hook ? 1 : __real_luaG_traceexec(L, instruction);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
