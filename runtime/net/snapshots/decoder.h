/* Reads what the encoder writes. Whatever the bits say, it stays inside them and inside the chunk. */
#pragma once

#include "net/bits.h"
#include "net/snapshots/records.h"

/* A chunk as it was at one tick, which later ones are coded against. */
typedef struct gait_record {
    int64_t tick; /* -1 for none */
    int64_t span; /* ticks back to this record's own baseline; 0 if it had none, and then the trends mean nothing */
    int32_t *values;
    gait_trend *trends; /* each item's, over the span */
    uint64_t moving;    /* a bit for each item that it had, if it was a delta */
} gait_record;

/* Replaces the previous heading with the next. False at the end of the chunks. */
bool gait_get_heading(gait_bits *bits, gait_chunk_heading *heading);
/* Fills in the items that were written, and returns which. */
uint64_t gait_get_items(gait_bits *bits, gait_packet_context *context, gait_item_chunk chunk, int32_t *values,
                        const gait_record *baseline, int64_t tick);
/* `baseline` may be NULL, or `record` itself. */
void gait_store_record(gait_record *record, gait_item_chunk chunk, const int32_t *values, uint64_t included,
                       int64_t tick, const gait_record *baseline);
