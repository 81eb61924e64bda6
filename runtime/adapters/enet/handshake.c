#include "adapters/enet/handshake.h"

#include <string.h>

#include "core/error.h"
#include "core/memory.h"

void gait_put_wire_number(uint8_t *bytes, size_t size, uint64_t number) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(number >> 8 * i);
    }
}

uint64_t gait_get_wire_number(const uint8_t *bytes, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) {
        number |= (uint64_t)bytes[i] << 8 * i;
    }
    return number;
}

gait_greeting gait_make_greeting(const gait_terms *terms, const gait_shared_key *key, const uint8_t *nonce) {
    gait_greeting greeting = {.has_key = key->is_set};
    GAIT_PUT(greeting.version, terms->version);
    memcpy(greeting.nonce, nonce, sizeof greeting.nonce);
    return greeting;
}

gait_join gait_make_join(const gait_terms *terms, uint32_t start) {
    gait_join join;
    GAIT_PUT(join.level, terms->level);
    GAIT_PUT(join.scripts, terms->scripts);
    GAIT_PUT(join.settings, terms->settings);
    GAIT_PUT(join.start, start);
    return join;
}

uint32_t gait_compare_join(const gait_join *join, const gait_terms *terms) {
    return (GAIT_GET(join->level) != terms->level ? GAIT_OTHER_LEVEL : 0) |
           (GAIT_GET(join->scripts) != terms->scripts ? GAIT_OTHER_SCRIPTS : 0) |
           (GAIT_GET(join->settings) != terms->settings ? GAIT_OTHER_SETTINGS : 0);
}

void gait_explain_refusal(uint32_t reasons, gait_error *error) {
    static const char *const BY_BIT[] = {
        "the protocol version differs",
        "the server needs a key, and the client has none",
        "the client has a key, and the server has none",
        "the key is wrong",
        "the level differs",
        "the scripts differ",
        "the settings differ (tick rate, parameters or collision channels)",
        "the server is full",
        "the level has no such start",
        "the server could not spawn the character; its log says why",
    };
    const char *separator = "";
    for (size_t bit = 0; bit < GAIT_COUNT_OF(BY_BIT); bit++) {
        if (reasons >> bit & 1) {
            gait_error_append(error, "%s%s", separator, BY_BIT[bit]);
            separator = "; ";
        }
    }
}
