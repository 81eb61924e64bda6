#include "net/numbering.h"

#include "core/slots.h"

typedef struct numbering {
    gait_renumbering *renumber;
    void *context;
} numbering;

static void renumber_value(gait_type type, void *value, const numbering *job) {
    int32_t *number = value;
    gait_actor_id *id = value;
    gait_anchor *anchor = value;
    if (type == GAIT_CHARACTER && *number > 0) {
        *number = job->renumber(job->context, *number);
    } else if (type == GAIT_ACTOR && *id > 0 && !gait_is_prop_id(*id)) {
        *id = job->renumber(job->context, (int32_t)*id);
    } else if (type == GAIT_ANCHOR && anchor->owner < 0) {
        anchor->owner = -job->renumber(job->context, -anchor->owner);
        *anchor = anchor->owner ? *anchor : (gait_anchor){0};
    }
}

/* The fields from index `first` on, as far as they lie before the offset `end`. */
static void renumber_part(const gait_table *table, uint8_t *block, uint32_t first, size_t end, const numbering *job) {
    const gait_field *last = table->fields.items + table->fields.count;
    for (const gait_field *field = table->fields.items + first; field < last && field->offset < end; field++) {
        if (field->type >= GAIT_ANCHOR) {
            const size_t size = gait_type_size(field->type), field_end = field->offset + gait_field_size(field);
            for (size_t at = field->offset; at < field_end && at < end; at += size) {
                renumber_value(field->type, block + at, job);
            }
        }
    }
}

/* A client does this on every tick that it replays, so it spares itself a gait_field_walk. */
static void renumber_fields(const gait_table *table, uint8_t *block, void *job) {
    if (table->fields.count == 0) {
        return;
    }
    renumber_part(table, block, 0, table->slot_arrays.count > 0 ? gait_size_before_slots(table) : SIZE_MAX, job);
    for (uint32_t i = 0; i < table->slot_arrays.count; i++) {
        const gait_slot_array *array = &table->slot_arrays.items[i];
        if (gait_slot_count(array, block) != 0) {
            renumber_part(table, block, array->first_field, array->offset + gait_slots_used(array, block), job);
        }
    }
}

void gait_renumber_fields(const gait_table *table, void *block, gait_renumbering *renumber, void *context) {
    renumber_fields(table, block, &(numbering){renumber, context});
}

int32_t gait_number_unless_gone(void *world, int32_t number) {
    return (int32_t)gait_world_character_id(world, (uint32_t)number).number;
}

void gait_renumber_declared(const gait_library *library, void *block, gait_renumbering *renumber, void *context) {
    gait_visit_state_tables(library, block, renumber_fields, &(numbering){renumber, context});
}

void gait_renumber_state(const gait_library *library, void *block, gait_renumbering *renumber, void *context) {
    gait_state *state = block;
    int32_t *const owners[] = {&state->base, &state->floor_owner, &state->crusher};
    for (size_t i = 0; i < GAIT_COUNT_OF(owners); i++) {
        *owners[i] = *owners[i] < 0 ? -renumber(context, -*owners[i]) : *owners[i];
    }
    state->holds_base &= state->base != 0;
    gait_renumber_declared(library, block, renumber, context);
}

void gait_renumber_events(gait_event_log *log, uint32_t first, gait_renumbering *renumber, void *context) {
    for (uint32_t i = first; i < log->records.count; i++) {
        gait_bytes rest = gait_event_at(log, i).payload;
        for (uint32_t size = UINT32_MAX; rest.size > 0 && rest.size < size;) {
            size = rest.size;
            const gait_value value = gait_payload_read(&rest);
            if (value.kind == GAIT_VALUE_CHARACTER) {
                const bool is_number = value.integer > 0 && value.integer <= INT32_MAX;
                const int64_t number = is_number ? renumber(context, (int32_t)value.integer) : 0;
                memcpy((uint8_t *)rest.data - sizeof number, &number, sizeof number);
            }
        }
    }
}
