/* Events on their way to a tree. They wait in the state block, so they roll back with it. */
#include <string.h>

#include "states/tags.h"
#include "states/tree_internal.h"

void gait_send_event(gait_actor *actor, const char *tag, gait_bytes payload) {
    gait_emit_bytes(actor, tag, payload);
    const gait_tree *tree = gait_tree_in(actor->logic, actor->block);
    gait_tag sent;
    gait_error error;
    if (!tree || !gait_parse_tag(tag, &sent, &error)) {
        return;
    }
    gait_inbox_slot slot = {.size = payload.size};
    for (uint32_t i = 0; i < tree->events.count; i++) {
        slot.events |= (uint64_t)gait_tag_is_under(&sent, &tree->events.items[i]) << i;
    }
    if (!slot.events) {
        return;
    }
    if (payload.size > 0) {
        memcpy(slot.payload, payload.data, payload.size);
    }
    gait_tree_run *run = gait_tree_run_in(actor->logic, actor->block);
    gait_inbox_slot *inbox = (void *)(actor->block + actor->logic->inbox_offset);
    if (run->event_count == GAIT_INBOX_SLOTS) { /* no event is lost, but the last slot keeps only the newest payload */
        slot.events |= inbox[--run->event_count].events;
    }
    inbox[run->event_count++] = slot;
}

uint64_t gait_visible_events(const gait_walker *walker) {
    uint64_t events = 0;
    for (int32_t i = 0; i < walker->visible_events; i++) {
        events |= walker->inbox[i].events;
    }
    return events;
}

void gait_drop_visible_events(gait_walker *walker) {
    for (; walker->visible_events > 0; walker->visible_events--) {
        gait_remove_slot(walker->inbox, &walker->run->event_count, 0, sizeof *walker->inbox);
    }
}

static bool store_value(gait_value value, gait_type type, void *stored) {
    if (type == GAIT_NUMBER && (value.kind == GAIT_VALUE_NUMBER || value.kind == GAIT_VALUE_INTEGER)) {
        *(double *)stored = value.kind == GAIT_VALUE_NUMBER ? value.number : (double)value.integer;
    } else if (type == GAIT_INTEGER && value.kind == GAIT_VALUE_INTEGER) {
        *(int64_t *)stored = value.integer;
    } else if (type == GAIT_BOOLEAN && value.kind == GAIT_VALUE_BOOLEAN) {
        *(bool *)stored = value.integer != 0;
    } else if (type == GAIT_VEC3 && value.kind == GAIT_VALUE_VEC3) {
        *(gait_vec3 *)stored = value.vector;
    } else if (type == GAIT_CHARACTER && value.kind == GAIT_VALUE_CHARACTER) {
        *(int32_t *)stored = (int32_t)value.integer;
    } else {
        return false;
    }
    return true;
}

void gait_store_payload(gait_walker *walker, const gait_transition *transition, const gait_inbox_slot *event) {
    for (uint32_t i = 0; event && i < transition->store_count; i++) {
        const gait_payload_store *store = &transition->stores[i];
        gait_value value = gait_payload_find(gait_slot_payload(event), store->key);
        if (value.kind != GAIT_VALUE_END &&
            !store_value(value, store->field.type, walker->actor->block + store->field.offset)) {
            gait_actor_fail(walker->actor, "tree '%s': '%s' in the payload of %s has the wrong type for '%s'",
                            walker->tree->name, store->key, walker->tree->events.names[transition->event],
                            store->field.name);
        }
    }
}
