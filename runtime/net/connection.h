/* What a simulated connection and a real one share. Each begins its own structs with these. */
#pragma once

#include "gait/connection.h"
#include "net/client.h"
#include "net/snapshots/remote.h"

/* One client. */
typedef struct gait_seat {
    gait_character_id id;
    gait_character *character;
    gait_client *client;
    gait_receiver *receiver;
} gait_seat;

typedef struct gait_connection_kind {
    bool (*before_step)(gait_connection *connection, gait_error *error);
    bool (*after_step)(gait_connection *connection, gait_error *error);
    /* Each frees only what the kind has added. */
    void (*close_seat)(gait_connection *connection, gait_seat *seat, bool is_leaving);
    void (*close)(gait_connection *connection);
} gait_connection_kind;

struct gait_connection {
    const gait_connection_kind *kind;
    gait_world *world;
    gait_snapshot_settings settings;
    GAIT_ARRAY(gait_seat *) seats;  /* by character id - 1; NULL for one who has left */
    gait_client_counts past_counts; /* of those */
};

/* `size` is that of the kind's struct, whose rest is zeroed. */
gait_connection *gait_connection_create(const gait_connection_kind *kind, size_t size, gait_world *world,
                                        const gait_net_def *def, gait_error *error);

/* Likewise. It has no client yet. There is room for it among the seats, where the caller puts it or else frees it. */
gait_seat *gait_seat_create(gait_connection *connection, size_t size, gait_character_id id, gait_error *error);
void gait_take_seat(gait_connection *connection, gait_seat *seat);
void gait_free_seat(gait_connection *connection, gait_seat *seat, bool is_leaving);
/* NULL if the character is no client. */
gait_seat *gait_seat_of(const gait_connection *connection, gait_character_id id);
/* The first taken seat from `index` on, or NULL. A seat's number is the index of the next. */
gait_seat *gait_seat_from(const gait_connection *connection, uint32_t index);

#define GAIT_EACH_SEAT(seat, connection)                                                                               \
    gait_seat *(seat) = gait_seat_from(connection, 0);                                                                 \
    (seat);                                                                                                            \
    (seat) = gait_seat_from(connection, (seat)->id.number)

/* Fails only when a script does, in a replay. */
bool gait_seat_receive(gait_seat *seat, gait_bytes packet, gait_error *error);
/* Call once a tick, after receiving. Gives what to send, which may be empty. */
gait_bytes gait_seat_acknowledge(gait_seat *seat);
