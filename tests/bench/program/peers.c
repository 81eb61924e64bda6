#include "peers.h"

#include <string.h>

#include "gait/system.h"

enum { ZSTD_LEVEL = 1, POSITION_NUMBERS = 3, BODY_NUMBERS = 7, CHARACTER_NUMBERS = 4 };

bool gait_open_peer_coders(gait_peer_coders *peers, const gait_source *source) {
    for (uint32_t i = 0; i < source->chunks.count; i++) {
        peers->value_count += gait_chunk_values(source->chunks.items[i].chunk);
    }
    const size_t count = peers->value_count;
    peers->packed_capacity = ZSTD_compressBound(count * sizeof(uint32_t));
    peers->values = gait_allocate(NULL, 4 * count, sizeof(uint32_t));
    peers->numbers = gait_allocate(NULL, count, sizeof(double));
    peers->packed = gait_allocate(NULL, peers->packed_capacity, 1);
    peers->packer = ZSTD_createCCtx();
    peers->unpacker = ZSTD_createDCtx();
    if (!peers->values || !peers->numbers || !peers->packed || !peers->packer || !peers->unpacker) {
        return false;
    }
    peers->previous = peers->values + count;
    peers->changes = peers->previous + count;
    peers->unpacked = peers->changes + count;
    return true;
}

void gait_close_peer_coders(gait_peer_coders *peers) {
    gait_free(NULL, peers->values);
    gait_free(NULL, peers->numbers);
    gait_free(NULL, peers->packed);
    ZSTD_freeCCtx(peers->packer);
    ZSTD_freeDCtx(peers->unpacker);
}

void gait_load_peer_coders(gait_peer_coders *peers, const gait_source *source) {
    memcpy(peers->previous, peers->values, peers->value_count * sizeof(uint32_t));
    uint32_t *next = peers->values;
    peers->number_count = 0;
    for (uint32_t i = 0; i < source->chunks.count; i++) {
        const gait_source_chunk *own = &source->chunks.items[i];
        const uint32_t numbers = own->chunk.layout == &gait_body_layout ? BODY_NUMBERS : CHARACTER_NUMBERS;
        memcpy(next, own->values, gait_chunk_values(own->chunk) * sizeof *next);
        for (uint32_t item = 0; item < own->chunk.item_count; item++, next += own->chunk.layout->value_count) {
            for (uint32_t number = 0; number < numbers; number++) {
                peers->numbers[peers->number_count++] =
                    (int32_t)next[number < POSITION_NUMBERS ? number : number + 1]; /* past `is_asleep` */
                ;
            }
        }
    }
}

static gait_coding_cost run_floats(gait_peer_coders *peers) {
    float *floats = peers->packed;
    const double start = gait_clock_seconds();
    for (size_t i = 0; i < peers->number_count; i++) {
        floats[i] = (float)peers->numbers[i];
    }
    const double middle = gait_clock_seconds();
    for (size_t i = 0; i < peers->number_count; i++) {
        peers->numbers[i] = floats[i];
    }
    return (gait_coding_cost){(double)(peers->number_count * sizeof *floats), middle - start,
                              gait_clock_seconds() - middle};
}

bool gait_run_peer_coder(gait_peer_coders *peers, gait_peer_coder coder, gait_coding_cost *cost) {
    if (coder == GAIT_RAW_FLOATS) {
        *cost = run_floats(peers);
        return true;
    }
    const size_t size = peers->value_count * sizeof(uint32_t);
    const size_t subtracted = coder == GAIT_ZSTD_OF_CHANGES ? peers->value_count : 0;
    const double start = gait_clock_seconds();
    for (size_t i = 0; i < subtracted; i++) {
        peers->changes[i] = peers->values[i] - peers->previous[i];
    }
    const size_t packed_size = ZSTD_compressCCtx(peers->packer, peers->packed, peers->packed_capacity,
                                                 subtracted ? peers->changes : peers->values, size, ZSTD_LEVEL);
    const double middle = gait_clock_seconds();
    const bool ok = !ZSTD_isError(packed_size) &&
                    ZSTD_decompressDCtx(peers->unpacker, peers->unpacked, size, peers->packed, packed_size) == size;
    for (size_t i = 0; i < subtracted; i++) {
        peers->unpacked[i] += peers->previous[i];
    }
    *cost = (gait_coding_cost){(double)packed_size, middle - start, gait_clock_seconds() - middle};
    return ok && memcmp(peers->unpacked, peers->values, size) == 0;
}
