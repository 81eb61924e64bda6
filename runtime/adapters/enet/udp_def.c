#include "adapters/enet/udp_def.h"

#include "adapters/enet/terms.h"
#include "net/protocol.h"

gait_udp_def gait_default_udp_def(void) {
    return (gait_udp_def){.host = "127.0.0.1", .timeout = 5, .net = gait_default_net_def()};
}

gait_udp_server_def gait_default_udp_server_def(void) {
    return (gait_udp_server_def){.udp = gait_default_udp_def(), .most_clients = 16};
}

static bool has_its_data(gait_bytes bytes) {
    return bytes.data || bytes.size == 0;
}

bool gait_read_udp_def(const gait_world *world, const gait_udp_def *def, gait_arena *arena, gait_endpoint_def *endpoint,
                       const void **params, gait_error *error) {
    if (!def->host || !(def->timeout > 0)) {
        return gait_fail(error, "UDP needs a host, and a timeout above 0");
    }
    if (!has_its_data(def->secret) || !has_its_data(def->sources) || !has_its_data(def->other_settings) ||
        !has_its_data(def->settings_list)) {
        return gait_fail(error, "bytes with NULL data must have the size 0");
    }
    const gait_library *library = world->def.library;
    const void *block = def->param_block ? def->param_block : library->params.defaults.items;
    const gait_bytes list = def->settings_list;
    *params = gait_arena_copy(arena, block, library->params.defaults.count, 1);
    *endpoint = (gait_endpoint_def){
        .host = gait_arena_format(arena, "%s", def->host),
        .port = def->port,
        .terms = gait_terms_of(&world->def, block, def->sources, def->other_settings),
        .settings_list = {list.size > 0 ? gait_arena_copy(arena, list.data, list.size, 1) : NULL, list.size},
        .timeout = def->timeout,
        .largest_packet = gait_largest_correction(library)};
    if (arena->failed) {
        return gait_fail_memory(error);
    }
    return !def->secret.data || gait_derive_key(def->secret, &endpoint->key, error);
}
