#include "net/bits.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "net/protocol.h"

enum { KIND_BITS = 4, CHECKSUM_BYTES = 4, LONGEST_CODE = 62 };

static bool has_room(gait_bits *bits, int count) {
    bits->has_overrun |= bits->position + (size_t)count > bits->capacity * 8;
    return !bits->has_overrun;
}

void gait_put_bits_bytewise(gait_bits *bits, uint64_t value, int count) {
    while (count > 0 && has_room(bits, count)) {
        const int used = (int)(bits->position % 8), taken = count < 8 - used ? count : 8 - used;
        uint8_t *byte = &bits->data[bits->position / 8];
        *byte = (uint8_t)((used ? *byte : 0) | (value & ((UINT64_C(1) << taken) - 1)) << used);
        value >>= taken;
        count -= taken;
        bits->position += (size_t)taken;
    }
}

uint64_t gait_get_bits(gait_bits *bits, int count) {
    uint64_t value = 0;
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && count <= 56 &&
        bits->position / 8 + sizeof value <= bits->capacity && !bits->has_overrun) {
        memcpy(&value, bits->data + bits->position / 8, sizeof value);
        value = value >> bits->position % 8 & ((UINT64_C(1) << count) - 1);
        bits->position += (size_t)count;
        return value;
    }
    for (int done = 0; done < count && has_room(bits, count - done);) {
        const int used = (int)(bits->position % 8), taken = count - done < 8 - used ? count - done : 8 - used;
        value |= (uint64_t)(bits->data[bits->position / 8] >> used & ((1U << taken) - 1)) << done;
        done += taken;
        bits->position += (size_t)taken;
    }
    return value;
}

void gait_put_count(gait_bits *bits, uint64_t count) {
    const int length = 63 - __builtin_clzll(count + 1);
    gait_put_bits(bits, UINT64_C(1) << length, length + 1);
    gait_put_bits(bits, count + 1, length);
}

uint64_t gait_get_count(gait_bits *bits) {
    int length = 0;
    while (!gait_get_bits(bits, 1)) {
        bits->has_overrun |= ++length == LONGEST_CODE;
        if (bits->has_overrun) {
            return 0;
        }
    }
    return (UINT64_C(1) << length | gait_get_bits(bits, length)) - 1;
}

void gait_put_signed(gait_bits *bits, int64_t value) {
    gait_put_count(bits, value > 0 ? 2 * (uint64_t)value - 1 : 2 * (uint64_t)-value);
}

int64_t gait_get_signed(gait_bits *bits) {
    uint64_t code = gait_get_count(bits);
    return code & 1 ? (int64_t)(code / 2 + 1) : -(int64_t)(code / 2);
}

static uint32_t checksum_of(const uint8_t *data, size_t size) {
    return (uint32_t)XXH64(data, size, GAIT_PROTOCOL_VERSION);
}

gait_bits gait_begin_packet(uint8_t *buffer, size_t capacity, gait_packet_kind kind) {
    gait_bits bits = {.data = buffer, .capacity = capacity};
    gait_put_bits(&bits, kind, KIND_BITS);
    return bits;
}

gait_bytes gait_end_packet(gait_bits *bits) {
    gait_put_bits(bits, 0, (int)(-bits->position % 8));
    gait_put_bits(bits, checksum_of(bits->data, bits->position / 8), 8 * CHECKSUM_BYTES);
    return (gait_bytes){bits->data, bits->has_overrun ? 0 : (uint32_t)(bits->position / 8)};
}

gait_packet_kind gait_open_packet(gait_bytes packet, gait_bits *bits) {
    if (!packet.data || packet.size <= CHECKSUM_BYTES) {
        return 0;
    }
    const uint32_t size = packet.size - CHECKSUM_BYTES;
    gait_bits checksum = gait_bits_reading((gait_bytes){packet.data + size, CHECKSUM_BYTES});
    *bits = gait_bits_reading((gait_bytes){packet.data, size});
    bool is_whole = gait_get_bits(&checksum, 8 * CHECKSUM_BYTES) == checksum_of(packet.data, size);
    return is_whole ? (gait_packet_kind)gait_get_bits(bits, KIND_BITS) : 0;
}
