/* What the rest of the public API tells a world's server. */
#pragma once

#include "net/snapshots/policy.h"
#include "world/world.h"

/* Before the character is removed. */
void gait_net_server_forget(gait_net_server *server, const gait_character *character);
/* Before the character's events are dropped. */
void gait_net_server_keep_news(gait_net_server *server, const gait_character *character);
bool gait_read_net_def(const gait_net_def *def, gait_snapshot_settings *settings, gait_error *error);
