/* Authenticates and encrypts the messages of one connection, and notices replays. */
#pragma once

#include "core/payload.h"

enum {
    GAIT_KEY_BYTES = 32,
    GAIT_NONCE_BYTES = 16,
    GAIT_SEAL_OVERHEAD = 24, /* a counter and a tag */
    GAIT_REPLAY_WINDOW = 64, /* messages by which one may be overtaken */
    GAIT_SHORTEST_SECRET = 16,
};

/* All zeros is no key. Messages are then sealed all the same, which stops strays but not forgeries. */
typedef struct gait_shared_key {
    uint8_t bytes[GAIT_KEY_BYTES];
    bool is_set;
} gait_shared_key;

typedef struct gait_nonces {
    uint8_t client[GAIT_NONCE_BYTES], server[GAIT_NONCE_BYTES];
} gait_nonces;

typedef struct gait_seal {
    uint8_t sending_key[GAIT_KEY_BYTES], receiving_key[GAIT_KEY_BYTES];
    uint64_t sent, newest; /* counters, from 1 */
    uint64_t seen;         /* bit n stands for the counter `newest - n` */
} gait_seal;

typedef enum gait_opening { GAIT_OPENED, GAIT_FORGED, GAIT_REPLAYED } gait_opening;

bool gait_derive_key(gait_bytes secret, gait_shared_key *key, gait_error *error);
/* Each direction of each connection has a key of its own, so a message is good nowhere else. */
gait_seal gait_begin_seal(const gait_shared_key *key, const gait_nonces *nonces, bool is_server);
/* `sealed` gets GAIT_SEAL_OVERHEAD more bytes than the message has. */
void gait_seal_message(gait_seal *seal, gait_bytes message, uint8_t *sealed);
/* `message` gets that many fewer. */
gait_opening gait_open_message(gait_seal *seal, gait_bytes sealed, uint8_t *message);
