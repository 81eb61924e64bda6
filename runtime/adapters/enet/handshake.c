#include "adapters/enet/handshake.h"

#include <string.h>

#include "gait/base.h"
#include "gait/memory.h"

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
        "the settings differ",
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

/* Takes the first line off a text, without its end. It is cut at any byte that a terminal should not be given. */
static gait_bytes take_line(gait_bytes *text) {
    gait_bytes line = {text->data, 0};
    while (line.size < text->size && line.data[line.size] >= ' ' && line.data[line.size] <= '~') {
        line.size++;
    }
    const uint32_t taken = line.size + (line.size < text->size);
    *text = (gait_bytes){text->data + taken, text->size - taken};
    return line;
}

static bool has_line(gait_bytes text, gait_bytes wanted) {
    while (text.size > 0) {
        const gait_bytes line = take_line(&text);
        if (line.size == wanted.size && memcmp(line.data, wanted.data, line.size) == 0) {
            return true;
        }
    }
    return false;
}

static void append_lines_not_in(gait_bytes others, gait_bytes text, const char *separator, gait_error *error) {
    while (text.size > 0) {
        const gait_bytes line = take_line(&text);
        if (line.size > 0 && !has_line(others, line)) {
            gait_error_append(error, "%s%.*s", separator, (int)line.size, (const char *)line.data);
            separator = ", ";
        }
    }
}

void gait_explain_other_settings(gait_bytes there, gait_bytes here, gait_error *error) {
    if (there.size > 0 && here.size > 0) {
        append_lines_not_in(here, there, "; only the server has ", error);
        append_lines_not_in(there, here, "; only this client has ", error);
    }
}
