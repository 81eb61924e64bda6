#include "sim/host.h"

static _Noreturn void raise_closed(lua_State *L) {
    gait_raise_text(L, "this belongs to a scenario that has ended");
}

gait_host *gait_find_host(lua_State *L, uint32_t id) {
    for (gait_host *host = gait_vm_of(L)->newest_host; host; host = host->older) {
        if (host->id == id) {
            return host;
        }
    }
    raise_closed(L);
}

gait_host *gait_check_host(lua_State *L, int index) {
    gait_host *host = gait_check_object(L, index, GAIT_LUA_WORLD);
    if (!host->world) {
        raise_closed(L);
    }
    return host;
}
