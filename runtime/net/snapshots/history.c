#include "net/snapshots/history.h"

#include <string.h>

#include "net/snapshots/field_tables.h"

ALWAYS_INLINE void write_still_rows(int32_t *rows, const gait_layout *layout, uint64_t items, const int32_t *from,
                                    size_t stride) {
    for (; items; items &= items - 1) {
        const size_t item = (size_t)__builtin_ctzll(items);
        int32_t *row = rows + item * gait_row_length(layout);
        memcpy(row, from + item * stride, layout->value_count * sizeof *row);
        *(gait_trend *)(row + layout->value_count) = (gait_trend){0};
    }
}

static void copy_without_trends(int32_t *rows, const gait_layout *layout, uint64_t items, const int32_t *from,
                                size_t stride) {
    if (layout->is_body) {
        write_still_rows(rows, &BODY, items, from, stride);
    } else {
        write_still_rows(rows, &CHARACTER, items, from, stride);
    }
}

void gait_write_still_rows(int32_t *rows, const gait_source_chunk *now, uint64_t items) {
    copy_without_trends(rows, now->chunk.layout, items, now->values, now->chunk.layout->value_count);
}

static size_t size_of_rows(const gait_item_chunk *chunk) {
    return chunk->item_count * gait_row_length(chunk->layout) * sizeof(int32_t);
}

gait_history *gait_history_create(const gait_allocator *allocator, const gait_source_chunk *now, int64_t tick) {
    gait_history *history = gait_allocate(allocator, 1, sizeof *history + size_of_rows(&now->chunk));
    if (history) {
        history->first_awaited = UINT64_MAX;
        history->acknowledged_tick = history->measured_tick = -1;
        history->baseline = (gait_baseline){.tick = tick, .resting_rows = history->resting_rows};
        gait_write_still_rows(history->resting_rows, now, gait_all_items(now->chunk));
    }
    return history;
}

static void spare(gait_history *history, int32_t *rows) {
    if (rows) {
        history->spares[history->spare_count++] = rows;
    }
}

static void drop_oldest_record(gait_history *history) {
    spare(history, history->records[history->first_record++ % GAIT_BASELINES].rows);
}

void gait_history_destroy(const gait_allocator *allocator, gait_history *history) {
    if (!history) {
        return;
    }
    while (history->first_record != history->record_end) {
        drop_oldest_record(history);
    }
    spare(history, history->baseline.moving_rows);
    for (uint32_t i = 0; i < history->spare_count; i++) {
        gait_free(allocator, history->spares[i]);
    }
    gait_free(allocator, history);
}

static void note_arrival(gait_history *history, int64_t tick) {
    history->acknowledged_tick = tick > history->acknowledged_tick ? tick : history->acknowledged_tick;
}

/* An item that has no row in the record has not changed since the present baseline, or an earlier one. */
static void adopt_oldest_record(gait_history *history, const gait_layout *layout) {
    const gait_sent_record *record = &history->records[history->first_record++ % GAIT_BASELINES];
    const gait_baseline *old = &history->baseline;
    const uint64_t stopped = old->moving & ~record->items;
    if (stopped) {
        copy_without_trends(history->resting_rows, layout, stopped, old->moving_rows, gait_row_length(layout));
    }
    spare(history, old->moving_rows);
    history->baseline =
        (gait_baseline){record->sent.tick, record->span, record->items, record->rows, history->resting_rows};
    history->has_baseline = true;
    note_arrival(history, record->sent.tick);
}

/* Returns the first sequence that is still awaited. */
static uint64_t catch_up_records(gait_history *history, const gait_layout *layout, const gait_outbox *outbox) {
    uint32_t arrived_end = history->first_record;
    for (uint32_t number = history->first_record; number != history->record_end;) {
        const uint64_t sequence = history->records[number++ % GAIT_BASELINES].sent.sequence;
        if (sequence > outbox->newest_arrival) {
            break;
        }
        arrived_end = gait_has_arrived(outbox, sequence) ? number : arrived_end;
    }
    if (arrived_end != history->first_record) {
        while (history->first_record + 1 != arrived_end) {
            drop_oldest_record(history);
        }
        adopt_oldest_record(history, layout);
    }
    return history->first_record == history->record_end
               ? UINT64_MAX
               : history->records[history->first_record % GAIT_BASELINES].sent.sequence;
}

static uint64_t catch_up_deltas(gait_history *history, const gait_outbox *outbox) {
    for (uint32_t number = history->first_delta; number != history->delta_end;) {
        const gait_sending *delta = &history->deltas[number++ % GAIT_BASELINES];
        if (delta->sequence > outbox->newest_arrival) {
            break;
        }
        if (delta->tick < history->acknowledged_tick || gait_has_arrived(outbox, delta->sequence)) {
            note_arrival(history, delta->tick);
            history->first_delta = number;
        }
    }
    return history->first_delta == history->delta_end ? UINT64_MAX
                                                      : history->deltas[history->first_delta % GAIT_BASELINES].sequence;
}

static uint64_t earlier(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

void gait_history_catch_up(gait_history *history, const gait_layout *layout, const gait_outbox *outbox) {
    const uint64_t first_record = catch_up_records(history, layout, outbox);
    history->first_awaited = earlier(first_record, catch_up_deltas(history, outbox));
}

int32_t *gait_history_next_rows(const gait_allocator *allocator, gait_history *history, const gait_item_chunk *chunk) {
    if (history->spare_count == 0) {
        spare(history, gait_resize(allocator, NULL, size_of_rows(chunk)));
    }
    return history->spare_count > 0 ? history->spares[history->spare_count - 1] : NULL;
}

/* The client keeps only its newest GAIT_BASELINES records. */
void gait_history_add_record(gait_history *history, gait_sent_record record) {
    history->spare_count -= record.rows != NULL;
    if (history->record_end - history->first_record == GAIT_BASELINES) {
        drop_oldest_record(history);
    }
    history->records[history->record_end++ % GAIT_BASELINES] = record;
    history->has_baseline &= history->record_end - history->first_record < GAIT_BASELINES;
    history->first_awaited = earlier(history->first_awaited, record.sent.sequence);
}

void gait_history_add_delta(gait_history *history, gait_sending sent) {
    history->first_delta += history->delta_end - history->first_delta == GAIT_BASELINES;
    history->deltas[history->delta_end++ % GAIT_BASELINES] = sent;
    history->first_awaited = earlier(history->first_awaited, sent.sequence);
}
