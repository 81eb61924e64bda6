/* What the rest of the runtime needs of a client. */
#pragma once

#include "net/display.h"
#include "net/prediction.h"

struct gait_net_client {
    gait_net_def def;
    gait_character_id id;
    gait_prediction prediction;
    gait_receiver *receiver;
    gait_display display;
    gait_vec3 shift; /* how far corrections have moved the character, for a connection to take */

    bool is_ready;
    uint64_t correction;     /* the number of the last one that it has taken */
    int64_t correction_tick; /* the server's, when it sent that */
    bool must_replay;        /* relayed input has proved a guess wrong */
    int64_t confirmed_tick;  /* the server needs no move up to this one */
    int64_t heard_tick;      /* the newest that the server has reported */

    double excess;      /* seconds that it is further ahead than it needs to be */
    bool is_in_step;    /* it has been put ahead of the server by the link's delay */
    int64_t jump_tick;  /* what the server says of moves up to this one is out of date */
    double send_credit; /* bytes */
    int32_t ticks_since_send;
};

/* gait_net_client_create, also for a character that starts with the state of the server's one with this number; else 0.
 */
gait_net_client *gait_open_client(gait_world *world, gait_character_id id, const gait_net_def *def,
                                  int32_t number_on_server, gait_error *error);
/* gait_net_client_step, with or without the check of gait_world_step_checked. */
bool gait_step_client(gait_net_client *client, bool is_checked, gait_error *error);
