#include "lua/vm.h"

#include <lualib.h>
#include <stdlib.h>
#include <string.h>

#include "gait/memory.h"

enum { HOOK_PERIOD = 10000, LONG_STRING = 256 };
enum { MESSAGE_ALLOWANCE = 100000 }; /* instructions for the handler that words a limit's error */

static void on_hook(lua_State *L, lua_Debug *where);

/* The hook next comes after that many instructions; see luaG_traceexec in vm_metering.c. */
static void count_down_from(gait_vm *vm, int count) {
    vm->until_hook = vm->hook_period = count;
}

static void set_hook(gait_vm *vm, bool is_hooked) {
    const int events = LUA_MASKCOUNT | (vm->watcher.on_hook ? LUA_MASKLINE | LUA_MASKRET : 0);
    lua_sethook(vm->L, on_hook, is_hooked ? events : 0, 1);
    vm->is_hooked = is_hooked;
}

gait_watcher gait_watch(gait_vm *vm, gait_watcher watcher) {
    const gait_watcher earlier = vm->watcher;
    vm->watcher = watcher;
    set_hook(vm, vm->budget.is_active);
    return earlier;
}

_Thread_local gait_vm *gait_metered_vm;

void gait_charge_later(gait_vm *vm, int64_t instructions) {
    if (vm && vm->budget.is_active) {
        vm->budget.left = instructions < vm->budget.left ? vm->budget.left - instructions : 0;
        if (vm->budget.left == 0) {
            count_down_from(vm, 1);
        }
    }
}

/* One instruction can copy a long string, so any budget pays for three times the VM's memory in new ones. Other blocks
 * are free: when they are made depends on the collector. */
static void charge_string(gait_vm *vm, size_t size) {
    const double share = (double)size / (3 * (double)vm->memory_limit);
    gait_charge_later(vm, (int64_t)(share * (double)vm->budget.granted));
}

/* Past the limit an allocation still succeeds, up to twice the limit, and the hook raises the error at the next
 * instruction. Unlike a failed allocation, that can name the line. */
static __attribute__((noinline)) void *reallocate(gait_vm *vm, void *block, size_t old_size, size_t size) {
    if (!block && old_size == LUA_TSTRING && size > LONG_STRING && size < vm->memory_limit && vm->budget.is_active) {
        charge_string(vm, size);
    }
    old_size = block ? old_size : 0;
    size_t used = vm->memory_used - old_size + size; // NOLINT(clang-analyzer-core.NullDereference): there is a VM
    if (used > vm->memory_limit && size > old_size && vm->budget.is_active) {
        if (used > 2 * vm->memory_limit) {
            return NULL;
        }
        count_down_from(vm, 1);
    }
    void *resized = gait_resize_block(&vm->blocks, block, old_size, size);
    vm->memory_used = resized || size == 0 ? used : vm->memory_used;
    return resized;
}

/* Nearly every call makes or drops a small block. */
static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    gait_vm *vm = context;
    void **list = gait_list_of_small(&vm->blocks, block ? old_size : size);
    if (list && size == 0) {
        vm->memory_used -= old_size;
        gait_put_block(list, block);
        return NULL;
    }
    if (list && !block && *list && vm->memory_used + size <= vm->memory_limit) {
        vm->memory_used += size;
        return gait_take_block(list);
    }
    return reallocate(vm, block, old_size, size);
}

static _Noreturn void raise_limit(lua_State *L, const char *format, lua_Integer amount) {
    gait_vm_of(L)->budget.is_exceeded = true;
    lua_Debug frame;
    int level = 0;
    while (lua_getstack(L, level, &frame) && lua_getinfo(L, "S", &frame) && frame.source[0] != '@') {
        level++;
    }
    luaL_where(L, level);
    lua_pushfstring(L, format, amount);
    lua_concat(L, 2);
    lua_error(L);
    abort();
}

int gait_raise_memory_limit(lua_State *L) {
    raise_limit(L, "over the limit of %I MiB of memory", (lua_Integer)(gait_vm_of(L)->memory_limit >> 20));
}

void gait_charge(lua_State *L, int64_t instructions) {
    gait_budget *budget = &gait_vm_of(L)->budget;
    if (budget->is_active && instructions > budget->left) {
        budget->left = MESSAGE_ALLOWANCE;
        count_down_from(gait_vm_of(L), 1);
        raise_limit(L, "over the limit of %I million Lua instructions; is this an endless loop?",
                    budget->granted / 1000000);
    }
    budget->left -= budget->is_active ? instructions : 0;
}

static void on_hook(lua_State *L, lua_Debug *where) {
    gait_vm *vm = gait_vm_of(L);
    if (where->event != LUA_HOOKCOUNT) {
        if (vm->watcher.on_hook) {
            vm->watcher.on_hook(vm->watcher.context, L, where);
        }
        return;
    }
    if (vm->until_hook > 0) { /* a watcher's lines bring every instruction here */
        return;
    }
    const int counted = vm->hook_period;
    count_down_from(vm, vm->budget.is_exceeded && counted == 1 ? 1 : HOOK_PERIOD);
    if (!vm->budget.is_active) {
        return;
    }
    if (vm->budget.is_exceeded && counted == 1) { /* Gait's own code may finish, but not a script's __close */
        gait_charge(L, lua_getinfo(L, "S", where) && where->source[0] == '@' ? INT64_MAX : 1);
        return;
    }
    if (vm->memory_used > vm->memory_limit) {
        lua_gc(L, LUA_GCCOLLECT);
        if (vm->memory_used > vm->memory_limit) {
            gait_raise_memory_limit(L);
        }
    }
    gait_charge(L, counted);
}

gait_budget gait_begin_budget(gait_vm *vm, int64_t instructions, int64_t per_tick) {
    gait_budget outer = vm->budget;
    vm->budget = (gait_budget){instructions, instructions, per_tick, .is_active = true, .outer_vm = gait_metered_vm};
    gait_metered_vm = vm;
    count_down_from(vm, HOOK_PERIOD); /* afresh, so that the limit is exact */
    if (!vm->is_hooked) {
        set_hook(vm, true);
    }
    return outer;
}

void gait_end_budget(gait_vm *vm, gait_budget outer) {
    bool was_exceeded = vm->budget.is_exceeded;
    gait_metered_vm = vm->budget.outer_vm;
    vm->budget = outer;
    if (!outer.is_active && (!vm->scripts || vm->watcher.on_hook)) { /* a simulation's next callback is never far off */
        set_hook(vm, false);
    }
    if (was_exceeded) {
        lua_gc(vm->L, LUA_GCCOLLECT);
    }
}

static int open_libraries(lua_State *L) {
    static const luaL_Reg LIBRARIES[] = {{LUA_GNAME, luaopen_base},        {LUA_TABLIBNAME, luaopen_table},
                                         {LUA_STRLIBNAME, luaopen_string}, {LUA_MATHLIBNAME, luaopen_math},
                                         {LUA_UTF8LIBNAME, luaopen_utf8},  {LUA_DBLIBNAME, luaopen_debug}};
    lua_CFunction open_more = lua_tocfunction(L, 1);
    if (!gait_knows_internals(L)) {
        return luaL_error(L, "Gait does not know how " LUA_RELEASE " lays out its values; build it with Lua 5.4.4");
    }
    for (size_t i = 0; i < sizeof LIBRARIES / sizeof LIBRARIES[0]; i++) {
        luaL_requiref(L, LIBRARIES[i].name, LIBRARIES[i].func, 1);
        lua_pop(L, 1);
    }
    return open_more(L);
}

gait_vm *gait_vm_create(const gait_allocator *allocator, size_t memory_limit, lua_CFunction open_more,
                        gait_error *error) {
    gait_vm *vm = gait_allocate(allocator, 1, sizeof *vm);
    if (vm) {
        vm->blocks.allocator = allocator ? *allocator : (gait_allocator){0};
        vm->memory_limit = memory_limit;
        vm->locale = gait_c_locale_create(error);
        vm->L = vm->locale ? lua_newstate(allocate, vm) : NULL;
    }
    if (!vm || !vm->L) {
        gait_vm_destroy(vm);
        gait_fail_memory(error);
        return NULL;
    }
    *(gait_vm **)lua_getextraspace(vm->L) = vm;
    lua_pushcfunction(vm->L, open_libraries);
    lua_pushcfunction(vm->L, open_more);
    if (lua_pcall(vm->L, 1, 0, 0) != LUA_OK) {
        gait_fail(error, "%s", lua_tostring(vm->L, -1));
        gait_vm_destroy(vm);
        return NULL;
    }
    return vm;
}

void gait_vm_destroy(gait_vm *vm) {
    if (!vm) {
        return;
    }
    if (vm->L) {
        lua_close(vm->L);
    }
    gait_c_locale_destroy(vm->locale);
    gait_free_blocks(&vm->blocks);
    const gait_allocator allocator = vm->blocks.allocator;
    gait_free(&allocator, vm);
}
