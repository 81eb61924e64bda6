/* Events on their way to a tree. They wait in the state block, so they roll back with it. */
#include <string.h>

#include "gait/vectors.h"
#include "logic/tags.h"
#include "logic/tree_internal.h"

static void put_in_inbox(gait_actor *actor, const char *tag, uint32_t event, gait_bytes payload) {
    gait_tree_run *run = gait_tree_run_in(actor->logic, actor->block);
    uint64_t *inbox = (void *)(actor->block + actor->logic->inbox_offset);
    const int32_t used = run->inbox_used + gait_slot_words(payload.size);
    if (used > GAIT_INBOX_WORDS) {
        gait_actor_fail(actor, "%s is over the limit of %zu KiB of events waiting for tree '%s'", tag,
                        GAIT_INBOX_WORDS * sizeof *inbox / 1024, gait_tree_in(actor->logic, actor->block)->name);
        return;
    }
    gait_inbox_slot *slot = (void *)&inbox[run->inbox_used];
    slot->event = event;
    slot->size = payload.size;
    if (payload.size > 0) {
        memcpy(slot->payload, payload.data, payload.size);
    }
    run->inbox_used = used;
}

void gait_send_event(gait_actor *actor, const char *tag, gait_bytes payload) {
    const gait_tree *tree = gait_tree_in(actor->logic, actor->block);
    const gait_tag *narrowest = NULL;
    gait_tag sent;
    gait_error error;
    const uint32_t count = tree && gait_parse_tag(tag, &sent, &error) ? tree->events.count : 0;
    for (uint32_t i = 0; i < count; i++) {
        const gait_tag *event = &tree->events.items[i];
        if (gait_tag_is_under(&sent, event) && (!narrowest || event->depth > narrowest->depth)) {
            narrowest = event;
        }
    }
    if (narrowest) {
        put_in_inbox(actor, tag, (uint32_t)(narrowest - tree->events.items), payload);
    }
    gait_emit_bytes(actor, tag, payload);
}

void gait_hear_next_event(gait_walker *walker) {
    walker->event = (const void *)&walker->inbox[walker->heard_words];
    walker->is_event_taken = false;
    walker->heard_words += gait_slot_words(walker->event->size);
}

bool gait_is_hearing(const gait_walker *walker, int32_t event) {
    const gait_tag *events = walker->tree->events.items;
    return walker->event && gait_tag_is_under(&events[walker->event->event], &events[event]);
}

bool gait_task_takes_event(const gait_task_context *task, int32_t event) {
    const bool matches = gait_is_hearing(task->walker, event);
    task->walker->is_event_taken |= matches;
    return matches;
}

bool gait_has_more_unheard_than(const gait_walker *walker, int count) {
    int32_t at = walker->heard_words;
    for (; count > 0 && at < walker->visible_words; count--) {
        at += gait_slot_words(((const gait_inbox_slot *)&walker->inbox[at])->size);
    }
    return at < walker->visible_words;
}

void gait_drop_heard_events(gait_walker *walker) {
    const int32_t left = walker->run->inbox_used -= walker->heard_words;
    memmove(walker->inbox, &walker->inbox[walker->heard_words], (size_t)left * sizeof *walker->inbox);
    memset(&walker->inbox[left], 0, (size_t)walker->heard_words * sizeof *walker->inbox);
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
