/* What one client has of one chunk, and what is on its way there. A record holds only the items that had changed since
 * the baseline of its time, so a resting item costs nothing, and it becomes the baseline without being copied. */
#pragma once

#include "net/snapshots/outbox.h"
#include "net/snapshots/source.h"

typedef struct gait_sending {
    uint64_t sequence; /* of its packet */
    int64_t tick;
} gait_sending;

typedef struct gait_sent_record {
    gait_sending sent;
    int64_t span;   /* ticks back to its own baseline; 0 for a full one */
    uint64_t items; /* a bit for each that has a row */
    int32_t *rows;  /* NULL if none has */
} gait_sent_record;

typedef struct gait_history {
    uint64_t first_awaited; /* the earliest sequence whose arrival would be news; UINT64_MAX for none */
    bool has_baseline;
    gait_baseline baseline;    /* without one, the chunk as of some tick before all that is awaited */
    int64_t acknowledged_tick; /* the client has the chunk as of this tick or later; -1 for never */
    uint32_t first_record, record_end, first_delta, delta_end; /* the awaited ones, counted without wrapping */
    uint32_t spare_count;
    int32_t *spares[GAIT_BASELINES + 2];      /* room for rows; the last is the likeliest to be in the cache */
    gait_sent_record records[GAIT_BASELINES]; /* both in a ring */
    gait_sending deltas[GAIT_BASELINES];      /* those that are not kept as records */
    int64_t measured_tick;                    /* of the change after which `full_bits` was measured; or -1 */
    size_t full_bits;
    int32_t resting_rows[];
} gait_history;

/* NULL without memory. */
gait_history *gait_history_create(const gait_allocator *allocator, const gait_source_chunk *now, int64_t tick);
void gait_history_destroy(const gait_allocator *allocator, gait_history *history);

/* Makes the newest record that has arrived the baseline. Needed only once `first_awaited` or a later one has. */
void gait_history_catch_up(gait_history *history, const gait_layout *layout, const gait_outbox *outbox);

/* Room for the next record's rows, which stays the history's. NULL without memory. */
int32_t *gait_history_next_rows(const gait_allocator *allocator, gait_history *history, const gait_item_chunk *chunk);
void gait_history_add_record(gait_history *history, gait_sent_record record);
void gait_history_add_delta(gait_history *history, gait_sending sent);
/* Writes these items' rows with no trend. */
void gait_write_still_rows(int32_t *rows, const gait_source_chunk *now, uint64_t items);
