/* What the two ends say to each other, beside snapshots. Characters go by their numbers on the server.
 *
 * A client sends its unacknowledged moves, and a check of where they left it. The server answers with a report, and the
 * latest input of the client's neighbors. A correction has a report too, and then the exact states of one tick: the
 * client's own, earlier ones that show where the two ends parted, the events since they agreed, the props that have
 * changed, and each neighbor's. */
#pragma once

#include "movement/character.h"
#include "net/bits.h"

enum {
    GAIT_PROTOCOL_VERSION = 5,
    GAIT_LARGEST_MOVES_PACKET = 1200,
    GAIT_MOST_MOVES = 256,    /* in a packet */
    GAIT_MOST_EVIDENCE = 8,   /* states in a correction that show where the two ends parted */
    GAIT_MOST_NEIGHBORS = 32, /* that a client predicts */
    GAIT_LONGEST_SENT_NAME = 63,
    GAIT_MOST_SENT_EVENTS = 4096, /* bytes, in a correction */
    GAIT_MOST_SENT_PROPS = 12288, /* likewise, and then one more prop */
};

#define GAIT_MOST_LEAD 0.5      /* seconds of moves that the server keeps ahead of its own tick */
#define GAIT_LONGEST_REWIND 0.5 /* seconds by which a move may be late */
#define GAIT_LAST_TICK (INT64_C(1) << 48)

typedef struct gait_check {
    uint32_t position[3]; /* in 1/32 cm, wrapping every 5 km */
    uint32_t mode;
    uint32_t discrete;      /* a hash of what allows no tolerance: scripts' state, montages, tags, machines, trees */
    uint16_t whole;         /* a hash of everything, which dates the first difference */
    bool has_changed_props; /* since the last correction, which only another can confirm or undo */
} gait_check;

typedef struct gait_moves {
    uint64_t correction; /* the number of the last one that the client has taken */
    uint64_t
        foresight; /* 0 if newer moves follow; else 1 + the ticks from the newest that it has heard of to its own */
    int64_t first_tick;
    uint32_t count;
    gait_check check; /* after the last move */
    gait_input inputs[GAIT_MOST_MOVES];
} gait_moves;

typedef struct gait_report {
    int64_t tick;           /* the server's */
    int64_t confirmed_tick; /* it needs no move up to this one */
    int64_t newest_tick;    /* of the moves that it has heard of; -1 for none */
    int64_t lead;           /* of that move over the server, when it came */
    int64_t excess;         /* quarter ticks by which the client is further ahead than the link calls for */
} gait_report;

/* What may have made a client wrong, since the two ends last agreed. */
enum { GAIT_BY_THE_SERVER = 1, GAIT_BY_ANOTHER = 2, GAIT_AMONG_OTHERS = 4, GAIT_CAUSE_BITS = 3 };

gait_check gait_check_state(const gait_library *library, const gait_state *state);
/* From the server's position to the client's, in cm. */
gait_vec3 gait_check_offset(const gait_check *client, const gait_check *server);

/* Runs of equal moves are combined without loss. Empty if it does not fit. */
gait_bytes gait_write_moves(const gait_moves *moves, uint8_t buffer[GAIT_LARGEST_MOVES_PACKET]);
bool gait_read_moves(gait_bytes packet, gait_moves *moves);

/* Up to GAIT_MOST_MOVES of them, with runs of equal ones combined. */
void gait_put_inputs(gait_bits *bits, const gait_input *inputs, uint32_t count);
bool gait_get_inputs(gait_bits *bits, gait_input *inputs, uint32_t *count);
void gait_put_report(gait_bits *bits, const gait_report *report);
bool gait_get_report(gait_bits *bits, gait_report *report);

/* The most bytes that gait_put_state writes. */
size_t gait_largest_state(const gait_table *table);
/* The longest packet that a server sends for this library. */
size_t gait_largest_correction(const gait_library *library);
/* A block of state or parameters, exactly, as its differences from another. */
void gait_put_state(gait_bits *bits, const gait_table *table, const void *base, const void *block);
/* `block` holds the base on entry. Fails on a value that its field cannot hold. */
bool gait_get_state(gait_bits *bits, const gait_table *table, void *block);
void gait_put_events(gait_bits *bits, const gait_event_log *log);
bool gait_get_events(gait_bits *bits, const gait_allocator *allocator, gait_event_log *log);
/* A longer name is cut short. */
void gait_put_name(gait_bits *bits, const char *name);
bool gait_get_name(gait_bits *bits, char name[GAIT_LONGEST_SENT_NAME + 1]);
