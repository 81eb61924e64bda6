/* What the rest of the public API, and the UDP server, need of a world's server. */
#pragma once

#include "net/server.h"
#include "net/snapshots/policy.h"

typedef void gait_packet_carrier(void *context, gait_character_id id, gait_bytes packet);

/* As gait_net_server_create, with settings that need no check. */
gait_net_server *gait_net_server_open(gait_world *world, const gait_snapshot_settings *settings,
                                      gait_packet_carrier *send, void *context, gait_error *error);
/* NULL for a character without a client. */
const gait_peer *gait_net_server_peer(const gait_net_server *server, const gait_character *character);
/* Before the character is removed. */
void gait_net_server_forget(gait_net_server *server, const gait_character *character);
/* Before the character's events are dropped. */
void gait_net_server_keep_news(gait_net_server *server, const gait_character *character);
bool gait_read_net_def(const gait_net_def *def, gait_snapshot_settings *settings, gait_error *error);
