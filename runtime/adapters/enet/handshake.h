/* How a client joins. It repeats each step until it has an answer, so nothing needs reliable delivery.
 *
 *   client: HELLO      version, whether it has a key, its nonce
 *   server: CHALLENGE  the same of its own
 *   client: JOIN       sealed: the hashes, and a start. It proves the key first, so a stranger learns nothing of it
 *   server: anything sealed but a REFUSAL */
#pragma once

#include "adapters/enet/seal.h"

/* A message's first byte. */
typedef enum gait_message_kind {
    GAIT_MESSAGE_HELLO = 1,
    GAIT_MESSAGE_CHALLENGE,
    GAIT_MESSAGE_REFUSAL, /* sealed, unless it is about the version or the key */
    GAIT_MESSAGE_SEALED,  /* wraps a refusal or one of those below */
    GAIT_MESSAGE_JOIN,
    GAIT_MESSAGE_GAME,
    GAIT_MESSAGE_STILL_HERE,
    GAIT_MESSAGE_GOODBYE,
} gait_message_kind;

/* What both ends must have alike. */
typedef struct gait_terms {
    uint16_t version;
    uint64_t level, scripts, settings; /* hashes */
} gait_terms;

enum {
    GAIT_OTHER_VERSION = 1 << 0,
    GAIT_KEY_MISSING = 1 << 1,
    GAIT_KEY_UNEXPECTED = 1 << 2,
    GAIT_KEY_WRONG = 1 << 3,
    GAIT_OTHER_LEVEL = 1 << 4,
    GAIT_OTHER_SCRIPTS = 1 << 5,
    GAIT_OTHER_SETTINGS = 1 << 6,
    GAIT_SERVER_FULL = 1 << 7,
    GAIT_NO_SUCH_START = 1 << 8,
    GAIT_SPAWN_FAILED = 1 << 9,
};

/* The bodies of the messages. Numbers are little-endian. Every version begins its greeting with the version. */
typedef struct gait_greeting {
    uint8_t version[2], has_key, nonce[GAIT_NONCE_BYTES];
} gait_greeting;

typedef struct gait_join {
    uint8_t level[8], scripts[8], settings[8], start[4];
} gait_join;

enum { GAIT_LONGEST_SETTINGS_LIST = 4096 };

/* One that is about the settings may be followed by the server's list of them. */
typedef struct gait_refusal {
    uint8_t version[2], reasons[2];
} gait_refusal;

#define GAIT_BODY(body) ((gait_bytes){(const uint8_t *)&(body), sizeof(body)})

void gait_put_wire_number(uint8_t *bytes, size_t size, uint64_t number);
uint64_t gait_get_wire_number(const uint8_t *bytes, size_t size);
#define GAIT_PUT(member, number) gait_put_wire_number(member, sizeof(member), number)
#define GAIT_GET(member) gait_get_wire_number(member, sizeof(member))

gait_greeting gait_make_greeting(const gait_terms *terms, const gait_shared_key *key, const uint8_t *nonce);
gait_join gait_make_join(const gait_terms *terms, uint32_t start);
/* The reasons to refuse it, or 0. */
uint32_t gait_compare_join(const gait_join *join, const gait_terms *terms);
/* Appends the reasons in words. */
void gait_explain_refusal(uint32_t reasons, gait_error *error);
/* Appends the lines that only one of two lists of settings has. */
void gait_explain_other_settings(gait_bytes there, gait_bytes here, gait_error *error);
