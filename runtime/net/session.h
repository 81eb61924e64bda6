/* A connection to a server in this process, over simulated links. */
#pragma once

#include "net/connection.h"
#include "net/link.h"
#include "net/server.h"
#include "net/snapshots/sender.h"

typedef struct gait_session {
    gait_connection connection;
    gait_link_conditions conditions;
    double time, server_time;      /* seconds */
    gait_source source;            /* which has the server's world */
    GAIT_ARRAY(gait_peer *) peers; /* like the seats */
    gait_peer_counts past_counts;  /* of those who have left */
} gait_session;

/* NULL for a connection of another kind. */
gait_session *gait_session_of(const gait_connection *connection);
