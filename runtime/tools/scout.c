/* Driving one of the search's worlds, and reading what matters of it. */
#include <string.h>

#include "tools/explorer.h"

#define SLOW 150.0 /* cm/s; each further class of speed is three times as fast */

enum { LARGEST_COUNT = 8 /* a larger integer is likely a tick, and would make every state new */, MOST_PROPS = 64 };

static bool is_switch(const gait_field *field) {
    return !field->length && (field->type == GAIT_BOOLEAN || field->type == GAIT_CHOICE || field->type == GAIT_INTEGER);
}

static void add_switch(gait_explorer *explorer, gait_switches *switches, const gait_field *field) {
    const gait_allocator lists = gait_arena_allocator(&explorer->arena);
    explorer->has_lost_memory |= !GAIT_PUSH(&lists, *switches, *field);
}

void gait_list_switches(gait_explorer *explorer) {
    const gait_library *library = gait_world_library(explorer->def.worlds[0]);
    const gait_library_report report = gait_library_status(library);
    for (const gait_field *field = report.state.items; field < report.state.items + report.state.count; field++) {
        if ((is_switch(field) && gait_library_field_role(library, field) == GAIT_FIELD_DECLARED) ||
            strcmp(field->name, "tags.node_count") == 0) {
            add_switch(explorer, &explorer->switches, field);
        }
    }
    explorer->prop_kinds = report.props;
    explorer->prop_switches = gait_arena_allocate(&explorer->arena, report.props.count + 1, sizeof(gait_switches));
    for (uint32_t kind = 0; explorer->prop_switches && kind < report.props.count; kind++) {
        const gait_fields state = gait_library_prop_kind(library, kind).state;
        const size_t length = strlen(report.props.items[kind]);
        for (const gait_field *field = state.items; field < state.items + state.count; field++) {
            if (is_switch(field) && strncmp(field->name, report.props.items[kind], length) == 0) {
                add_switch(explorer, &explorer->prop_switches[kind], field);
            }
        }
    }
}

static uint64_t with_switches(uint64_t key, const gait_switches *switches, const uint8_t *block) {
    for (uint32_t i = 0; i < switches->count; i++) {
        const gait_field *field = &switches->items[i];
        const void *stored = block + field->offset;
        const int64_t value = field->type == GAIT_BOOLEAN   ? *(const bool *)stored
                              : field->type == GAIT_INTEGER ? *(const int64_t *)stored
                                                            : *(const int32_t *)stored;
        key = gait_mixed(key, field->type != GAIT_INTEGER || (value >= 0 && value <= LARGEST_COUNT) ? value : 0);
    }
    return key;
}

/* A prop that has been used and has gone back to how it was counts as unchanged. */
static uint64_t hash_of_props(const gait_scout *scout) {
    const gait_explorer *explorer = scout->explorer;
    gait_actor_id ids[MOST_PROPS];
    const uint32_t count =
        gait_world_find_props(scout->world, (gait_prop_filter){.only_changed = true}, ids, MOST_PROPS);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < count && count <= MOST_PROPS; i++) {
        const gait_prop *prop = gait_world_prop(scout->world, ids[i]);
        const gait_prop_report report = gait_prop_status(prop);
        uint32_t kind = 0;
        while (strcmp(explorer->prop_kinds.items[kind], report.kind) != 0) {
            kind++;
        }
        const gait_switches *switches = &explorer->prop_switches[kind];
        const uint64_t own = gait_mixed(0, (int64_t)ids[i]);
        const double away = v3_distance(report.position, report.home) + fabs(report.yaw - report.home_yaw);
        const int64_t pose = (int64_t)(away / GAIT_PLACE_SIZE + 0.5) * 2 + !report.is_solid;
        const void *defaults = gait_library_prop_kind(gait_world_library(scout->world), kind).state.defaults;
        sum += !report.has_solids ? 0
                                  : with_switches(gait_mixed(own, pose), switches, gait_prop_blocks_of(prop).state) -
                                        with_switches(gait_mixed(own, 0), switches, defaults);
    }
    return sum;
}

void gait_begin_stretch(gait_scout *scout, gait_stretch stretch) {
    const gait_sight sight = gait_character_sight(scout->character);
    scout->controller =
        (gait_controller){.yaw = stretch.yaw - gait_sight_property(&sight, GAIT_PROPERTY_VIEW_TURN).number,
                          .pitch = stretch.pitch,
                          .held = stretch.buttons};
    gait_controller_steer(&scout->controller, stretch.forward, 0);
}

static bool is_avoided(const gait_explorer *explorer, const char *name) {
    for (uint32_t i = 0; name && i < explorer->def.avoided.count; i++) {
        if (strcmp(explorer->def.avoided.items[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static void hear(void *context, gait_character_id id, const gait_event *event) {
    gait_scout *scout = context;
    const gait_explorer *explorer = scout->explorer;
    if (event->prop && explorer->def.avoided.count > 0) {
        const bool is_touch = strcmp(event->name, "stood_on") == 0 || strcmp(event->name, "touched") == 0;
        scout->has_strayed |=
            is_touch && is_avoided(explorer, gait_prop_status(gait_world_prop(scout->world, event->prop)).name);
    }
    scout->has_fallen_out |= id.number == 1 && strcmp(event->name, "fell_out") == 0;
    const gait_value trigger = id.number == 1 && strcmp(event->name, "trigger_entered") == 0
                                   ? gait_payload_find(event->payload, "trigger")
                                   : (gait_value){.kind = GAIT_VALUE_END};
    for (uint32_t i = 0; trigger.kind == GAIT_VALUE_TEXT && i < explorer->level_goal_count; i++) {
        const gait_discovery *goal = &explorer->goals.items[i].finding;
        if (goal->kind == GAIT_WAY_TO_TRIGGER && strcmp(goal->text, trigger.text) == 0 &&
            scout->entered_count < GAIT_COUNT_OF(scout->entered)) {
            scout->entered[scout->entered_count++] = i;
            scout->has_strayed |= is_avoided(explorer, trigger.text);
        }
    }
}

bool gait_step_scout(gait_scout *scout) {
    const gait_input input = gait_controller_sample(&scout->controller, scout->explorer->dt);
    gait_world_set_inputs(scout->world, &input, 1);
    const bool ok = gait_world_step(scout->world, &scout->error);
    scout->now = gait_character_status(scout->character);
    scout->controller.yaw += scout->now.base_turn;
    scout->entered_count = 0;
    gait_world_take_events(scout->world, hear, scout);
    return ok;
}

bool gait_is_resting(const gait_scout *scout) {
    return scout->now.grounded || strcmp(scout->now.mode, "swimming") == 0;
}

static uint64_t hash_of_text(const char *text) {
    return text ? gait_hash_name(text) : 0;
}

gait_situation gait_situation_of(const gait_scout *scout) {
    const gait_character_report *now = &scout->now;
    const gait_sight sight = gait_character_sight(scout->character);
    const double speed = v3_length(v3_flat(now->velocity));
    const bool is_resting = gait_is_resting(scout);
    int64_t speed_class = 0;
    for (double limit = SLOW; speed > limit;
         limit *= 3) { // NOLINT(cert-flp30-c,clang-analyzer-security.FloatLoopCounter)
        speed_class++;
    }
    const int64_t course = is_resting || speed_class == 0 ? 0 : 1 + (now->velocity.x > 0) + 2 * (now->velocity.y > 0);
    const int64_t motion = ((speed_class * 5 + course) * 2 + (!is_resting && now->velocity.z > 0)) * 2 + is_resting;
    const uint64_t props = scout->explorer->prop_kinds.count ? hash_of_props(scout) : 0;
    return (gait_situation){
        .position = now->position,
        .manner = gait_mixed(gait_mixed(hash_of_text(now->mode), (int64_t)hash_of_text(now->montage)), motion),
        .variant = with_switches(0, &scout->explorer->switches, sight.state) + props,
        .are_props_changed = props != 0,
        .tick = gait_world_tick(scout->world),
        .speed = (float)speed,
        .yaw = (int16_t)floor(now->look_yaw + 0.5),
        .is_resting = is_resting};
}

/* A saved state has many zeros. Packed, it is its size in words, and then runs of words that are not zero, each after
 * one that holds its place and its length. */

static bool reserve_blank(gait_scout *scout, size_t count) {
    if (count > scout->blank.count) {
        gait_free(NULL, scout->blank.items);
        scout->blank.items = gait_allocate(NULL, count + 1, sizeof(uint64_t));
        scout->blank.count = scout->blank.items ? (uint32_t)count : 0;
    }
    return scout->blank.items != NULL;
}

bool gait_pack_world(gait_scout *scout, gait_words *words) {
    if (!reserve_blank(scout, gait_world_saved_size(scout->world) / sizeof(uint64_t) + 1)) {
        return false;
    }
    uint64_t *saved = scout->blank.items;
    const size_t count = gait_world_save(scout->world, saved) / sizeof(uint64_t) + 1;
    if (!GAIT_RESERVE(NULL, *words, words->count + 2 * count + 1)) {
        memset(saved, 0, count * sizeof *saved);
        return false;
    }
    uint64_t *packed = words->items + words->count;
    *packed++ = count;
    for (size_t at = 0; at < count; at++) {
        while (at + 4 <= count && !(saved[at] | saved[at + 1] | saved[at + 2] | saved[at + 3])) {
            at += 4;
        }
        uint64_t *header = packed;
        const size_t first = at;
        for (; saved[at]; at++) { /* a zero follows the last */
            header[1 + at - first] = saved[at];
            saved[at] = 0;
        }
        *header = (uint64_t)first << 32 | (at - first);
        packed += at > first ? 1 + at - first : 0;
    }
    words->count = (uint32_t)(packed - words->items);
    return true;
}

bool gait_unpack_world(gait_scout *scout, const gait_words *words) {
    if (!reserve_blank(scout, words->items[0])) {
        return false;
    }
    const uint64_t *end = words->items + words->count;
    for (const uint64_t *run = words->items + 1; run < end; run += 1 + (uint32_t)*run) {
        memcpy(scout->blank.items + (*run >> 32), run + 1, (uint32_t)*run * sizeof *run);
    }
    const bool ok = gait_world_restore_twin(scout->world, scout->blank.items, &scout->error);
    for (const uint64_t *run = words->items + 1; run < end; run += 1 + (uint32_t)*run) {
        memset(scout->blank.items + (*run >> 32), 0, (uint32_t)*run * sizeof *run);
    }
    scout->character = gait_world_character(scout->world, gait_world_character_id(scout->world, 1));
    scout->now = gait_character_status(scout->character);
    scout->has_strayed = scout->has_fallen_out = false;
    return ok;
}
