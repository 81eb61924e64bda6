/* Bit streams. Neither end ever leaves its buffer: it sets `has_overrun`, and reads zeros from then on. */
#pragma once

#include <string.h>

#include "core/payload.h"

typedef struct gait_bits {
    uint8_t *data;
    size_t capacity; /* bytes */
    size_t position; /* bits */
    bool has_overrun;
} gait_bits;

static inline gait_bits gait_bits_reading(gait_bytes bytes) {
    return (gait_bits){.data = (uint8_t *)bytes.data, .capacity = bytes.size};
}

void gait_put_bits_bytewise(gait_bits *bits, uint64_t value, int count);

/* Away from the end of the buffer it stores a whole word, with zeros past the last bit. */
static inline void gait_put_bits(gait_bits *bits, uint64_t value, int count) {
    const size_t at = bits->position / 8, used = bits->position % 8;
    if (__BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ || count > 56 || at + sizeof value > bits->capacity) {
        gait_put_bits_bytewise(bits, value, count);
        return;
    }
    const uint64_t word = (used ? bits->data[at] : 0) | (value & ((UINT64_C(1) << count) - 1)) << used;
    memcpy(bits->data + at, &word, sizeof word);
    bits->position += (size_t)count;
}

uint64_t gait_get_bits(gait_bits *bits, int count);
/* Exponential-Golomb codes: the smaller the number, the fewer the bits. Below 2^62. */
void gait_put_count(gait_bits *bits, uint64_t count);
uint64_t gait_get_count(gait_bits *bits);
void gait_put_signed(gait_bits *bits, int64_t value);
int64_t gait_get_signed(gait_bits *bits);

/* A packet starts with its kind and ends with a checksum. That stops damage and strays; it is no defense against
 * forgery, which is the transport's job. */
typedef enum gait_packet_kind {
    GAIT_PACKET_MOVES = 1,
    GAIT_PACKET_ACKNOWLEDGEMENT,
    GAIT_PACKET_CORRECTION,
    GAIT_PACKET_SNAPSHOT,
    GAIT_PACKET_SNAPSHOT_ACKNOWLEDGEMENT
} gait_packet_kind;

gait_bits gait_begin_packet(uint8_t *buffer, size_t capacity, gait_packet_kind kind);
/* Empty if it did not fit. */
gait_bytes gait_end_packet(gait_bits *bits);
/* Returns the kind, or 0 for a damaged packet. */
gait_packet_kind gait_open_packet(gait_bytes packet, gait_bits *bits);
