#include "tools/udp.h"

#include "adapters/enet/terms.h"
#include "lua/tables.h"
#include "net/protocol.h"

/* They stay valid while the table holds the string. `data` is NULL if it has none. */
static gait_bytes get_bytes(lua_State *L, int table, const char *key) {
    size_t size = 0;
    const char *text = lua_getfield(L, table, key) == LUA_TSTRING ? lua_tolstring(L, -1, &size) : NULL;
    lua_pop(L, 1);
    return (gait_bytes){(const uint8_t *)text, (uint32_t)size};
}

const void *gait_read_endpoint(lua_State *L, int index, const gait_host *host, gait_endpoint_def *def,
                               gait_error *error) {
    luaL_checktype(L, index, LUA_TTABLE);
    const gait_library *library = host->world->def.library;
    *def = (gait_endpoint_def){.host = gait_get_text(L, index, "host"),
                               .port = (uint16_t)gait_get_integer(L, index, "port", 0),
                               .settings_list = get_bytes(L, index, "settings_list"),
                               .timeout = gait_get_number(L, index, "timeout", 0),
                               .largest_packet = gait_largest_correction(library)};
    luaL_argcheck(L, def->host && def->timeout > 0, index, "needs a host and a timeout");
    const gait_bytes secret = get_bytes(L, index, "key");
    lua_getfield(L, index, "params");
    const void *params = gait_read_params(L, -1, library, error);
    if (!params || (secret.data && !gait_derive_key(secret, &def->key, error))) {
        return NULL;
    }
    def->terms =
        gait_terms_of(&host->world->def, params, get_bytes(L, index, "sources"), get_bytes(L, index, "other_settings"));
    return params;
}
