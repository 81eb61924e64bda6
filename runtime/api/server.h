/* What the rest of the public API, and the UDP server, need of a world's server. */
#pragma once

#include "net/server.h"
#include "net/snapshots/policy.h"

/* NULL for a character without a client. */
const gait_peer *gait_net_server_peer(const gait_net_server *server, const gait_character *character);
/* Before the character is removed. */
void gait_net_server_forget(gait_net_server *server, const gait_character *character);
/* Before the character's events are dropped. */
void gait_net_server_keep_news(gait_net_server *server, const gait_character *character);
bool gait_read_net_def(const gait_net_def *def, gait_snapshot_settings *settings, gait_error *error);
