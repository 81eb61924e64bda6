/* Writes a chunk: its heading, which items follow, and each as its difference from a prediction. All arithmetic wraps,
 * so any values come back exactly. */
#pragma once

#include "net/bits.h"
#include "net/snapshots/records.h"

enum { GAIT_ROOM_FOR_CHUNK = 5 * GAIT_MOST_CHUNK_VALUES }; /* bytes; enough for any heading and values at all */

/* A row is an item's values and then its trend. Rows lie by item, so those of other items are gaps. */
static inline size_t gait_row_length(const gait_layout *layout) {
    return layout->value_count + sizeof(gait_trend) / sizeof(int32_t);
}

/* A chunk as a client has it. */
typedef struct gait_baseline {
    int64_t tick;
    int64_t span;    /* the ticks that the trends cover; 0 if there are none */
    uint64_t moving; /* a bit for each item whose row is among the moving ones */
    int32_t *moving_rows, *resting_rows;
} gait_baseline;

/* What to write of a chunk. */
typedef struct gait_items {
    const gait_item_chunk *chunk;
    const int32_t *values;
    uint64_t included;             /* a bit for each item */
    const gait_baseline *baseline; /* or NULL, and then each item is coded against the one before it */
    gait_chunk_heading heading;
    int32_t *rows; /* or NULL. With a baseline, it gets each included item's row while that is at hand */
} gait_items;

/* Codes the chunk against the context, and adds it to that. It overruns unless GAIT_ROOM_FOR_CHUNK is free. A 0 bit
 * must follow a packet's last chunk. */
typedef void gait_chunk_encoder(gait_bits *bits, gait_packet_context *context, const gait_items *items);

gait_chunk_encoder gait_put_chunk;
/* The same code and the same bits, compiled for AVX2 where the level's collision uses that. */
gait_chunk_encoder *gait_best_chunk_encoder(const gait_level *level);
/* The bits that they would take after the heading. */
size_t gait_measure_items(gait_packet_context *context, const gait_items *items);
