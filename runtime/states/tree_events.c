/* Events on their way to a tree. They wait in the state block, so they roll back with it. */
#include <string.h>

#include "core/vec.h"
#include "states/tags.h"
#include "states/tree_internal.h"

static uint64_t events_in(const uint64_t *inbox, int32_t words) {
    uint64_t events = 0;
    for (int32_t at = 0; at < words;) {
        const gait_inbox_slot *slot = (const void *)&inbox[at];
        events |= slot->events;
        at += gait_slot_words(slot->size);
    }
    return events;
}

/* Repeats may fill only half of the inbox, so that a flood of one event does not shut out the others. */
static bool put_in_inbox(gait_actor *actor, uint64_t events, gait_bytes payload) {
    gait_tree_run *run = gait_tree_run_in(actor->logic, actor->block);
    uint64_t *inbox = (void *)(actor->block + actor->logic->inbox_offset);
    const bool is_repeat = !(events & ~events_in(inbox, run->inbox_used));
    const int32_t used = run->inbox_used + gait_slot_words(payload.size);
    if (used > (is_repeat ? GAIT_INBOX_WORDS / 2 : GAIT_INBOX_WORDS)) {
        return false;
    }
    gait_inbox_slot *slot = (void *)&inbox[run->inbox_used];
    slot->events = events;
    slot->size = payload.size;
    if (payload.size > 0) {
        memcpy(slot->payload, payload.data, payload.size);
    }
    run->inbox_used = used;
    return true;
}

void gait_send_event(gait_actor *actor, const char *tag, gait_bytes payload) {
    gait_emit_bytes(actor, tag, payload);
    const gait_tree *tree = gait_tree_in(actor->logic, actor->block);
    gait_tag sent;
    gait_error error;
    if (!tree || !gait_parse_tag(tag, &sent, &error)) {
        return;
    }
    uint64_t events = 0;
    for (uint32_t i = 0; i < tree->events.count; i++) {
        events |= (uint64_t)gait_tag_is_under(&sent, &tree->events.items[i]) << i;
    }
    if (events && !put_in_inbox(actor, events, payload)) {
        GAIT_EMIT(actor, "event_dropped", GAIT_TEXT("tree", tree->name), GAIT_TEXT("event", tag));
        gait_actor_warn(actor, "tree '%s' got too many events in one tick, and dropped %s", tree->name, tag);
    }
}

uint64_t gait_visible_events(const gait_walker *walker) {
    return events_in(walker->inbox, walker->visible_words);
}

void gait_drop_visible_events(gait_walker *walker) {
    if (walker->visible_words > 0) {
        const int32_t left = walker->run->inbox_used -= walker->visible_words;
        memmove(walker->inbox, &walker->inbox[walker->visible_words], (size_t)left * sizeof *walker->inbox);
        memset(&walker->inbox[left], 0, (size_t)walker->visible_words * sizeof *walker->inbox);
    }
}

/* A payload that came in a correction has passed no other check. */
static bool store_value(gait_value value, gait_type type, void *stored) {
    if (type == GAIT_NUMBER &&
        ((value.kind == GAIT_VALUE_NUMBER && isfinite(value.number)) || value.kind == GAIT_VALUE_INTEGER)) {
        *(double *)stored = value.kind == GAIT_VALUE_NUMBER ? value.number : (double)value.integer;
    } else if (type == GAIT_INTEGER && value.kind == GAIT_VALUE_INTEGER) {
        *(int64_t *)stored = value.integer;
    } else if (type == GAIT_BOOLEAN && value.kind == GAIT_VALUE_BOOLEAN) {
        *(bool *)stored = value.integer != 0;
    } else if (type == GAIT_VEC3 && value.kind == GAIT_VALUE_VEC3 && v3_is_finite(value.vector)) {
        *(gait_vec3 *)stored = value.vector;
    } else if (type == GAIT_CHARACTER && value.kind == GAIT_VALUE_CHARACTER && (uint64_t)value.integer <= UINT16_MAX) {
        *(int32_t *)stored = (int32_t)value.integer;
    } else {
        return false;
    }
    return true;
}

void gait_store_payload(gait_walker *walker, const gait_transition *transition, const gait_inbox_slot *event) {
    for (uint32_t i = 0; event && i < transition->store_count; i++) {
        const gait_payload_store *store = &transition->stores[i];
        gait_bytes rest = gait_slot_payload(event);
        gait_value value = gait_payload_seek(&rest, store->key);
        value = value.kind == GAIT_VALUE_TABLE ? gait_payload_vector(rest) : value;
        if (value.kind != GAIT_VALUE_END &&
            !store_value(value, store->field.type, walker->actor->block + store->field.offset)) {
            gait_actor_fail(walker->actor, "tree '%s': '%s' in the payload of %s has the wrong type for '%s'",
                            walker->tree->name, store->key, walker->tree->events.names[transition->event],
                            store->field.name);
        }
    }
}
