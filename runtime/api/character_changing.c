/* What a host can do to a character. */
#include <string.h>

#include "api/character_reading.h"
#include "api/values.h"
#include "gait/base.h"
#include "logic/abilities.h"
#include "logic/playback.h"
#include "logic/tags.h"
#include "logic/tree.h"
#include "movement/drive.h"
#include "movement/floor.h"
#include "movement/frame.h"
#include "movement/modes.h"
#include "movement/moving.h"
#include "movement/velocity.h"
#include "world/world.h"

static void begin(gait_character *character) {
    if (character->host_callback_depth == 0) {
        gait_world_open(character->world);
        gait_world_focus(character);
    }
}

static bool end(gait_character *character, gait_error *error) {
    return character->host_callback_depth > 0 || gait_world_close(character->world, character, error);
}

/* A callback has no way to return an error, so the step reports it. */
static bool refuse(gait_character *character, const gait_error *error) {
    if (character->host_callback_depth > 0) {
        gait_actor_fail(&character->actor, "in mode '%s': %s", gait_mode_of(character)->name, error->message);
    }
    return false;
}

static double finite_or_zero(double value) {
    return isfinite(value) ? value : 0;
}

void gait_character_control(gait_character *character, gait_controls controls) {
    const uint64_t buttons = (controls.buttons | controls.wide_buttons) & gait_known_buttons(character->library);
    character->next_input =
        gait_quantize_input(finite_or_zero(controls.forward), finite_or_zero(controls.right),
                            finite_or_zero(controls.look_yaw), finite_or_zero(controls.look_pitch), buttons);
}

bool gait_character_set_velocity(gait_character *character, gait_vec3 velocity, gait_error *error) {
    if (!gait_check_length(velocity, GAIT_MAX_SPEED, "the velocity", error)) {
        return refuse(character, error);
    }
    begin(character);
    if (character->host_callback_depth > 0) {
        character->state->velocity = velocity;
    } else {
        gait_set_outside_velocity(character->state, velocity);
    }
    return end(character, error);
}

bool gait_character_set_yaw(gait_character *character, double yaw, gait_error *error) {
    if (!isfinite(yaw)) {
        gait_fail(error, "the yaw must be finite");
        return refuse(character, error);
    }
    begin(character);
    gait_set_yaw(character, yaw);
    return end(character, error);
}

bool gait_character_set_mode(gait_character *character, const char *mode, gait_error *error) {
    const gait_library *library = character->library;
    const int32_t index = gait_find_name(library->mode_names, library->mode_count, mode, "mode", error);
    if (index < 0) {
        return refuse(character, error);
    }
    begin(character);
    gait_set_mode(character, index);
    return end(character, error);
}

bool gait_character_set_value(gait_character *character, gait_entry entry, gait_error *error) {
    const gait_field *field = gait_find_declared(character->library, entry.key);
    if (!field) {
        gait_fail(error, "no mode or script declares the state '%s'", entry.key);
        return refuse(character, error);
    }
    begin(character);
    return gait_store_value(field, character->state, entry.value, error) ? end(character, error)
                                                                         : refuse(character, error);
}

bool gait_character_launch(gait_character *character, gait_vec3 velocity, gait_error *error) {
    if (!gait_check_length(velocity, GAIT_MAX_SPEED, "the velocity", error)) {
        return refuse(character, error);
    }
    begin(character);
    gait_launch(character, velocity);
    return end(character, error);
}

bool gait_character_teleport(gait_character *character, gait_vec3 position, gait_error *error) {
    if (!gait_check_length(position, GAIT_FARTHEST_PLACE, "the position", error)) {
        return refuse(character, error);
    }
    begin(character);
    gait_teleport(character, position);
    return end(character, error);
}

static bool check_range(double value, double highest, const char *what, gait_error *error) {
    return (value >= 0 && value <= highest) || gait_fail(error, "%s must be from 0 to %.0f", what, highest);
}

bool gait_character_accelerate(gait_character *character, double dt, double max_speed, gait_error *error) {
    if (!check_range(dt, GAIT_LONGEST_STEP, "a time step", error) ||
        !check_range(max_speed, GAIT_MAX_SPEED, "the top speed", error)) {
        return refuse(character, error);
    }
    begin(character);
    gait_pace pace = gait_walking_pace(character);
    pace.max_speed = max_speed;
    const gait_vec3 before = character->state->velocity;
    character->state->velocity = v3_with_z(gait_step_velocity(character->params, v3_flat(before), &pace, dt), before.z);
    return end(character, error);
}

bool gait_character_slide(gait_character *character, double dt, gait_surface_hit *hit, gait_error *error) {
    if (!check_range(dt, GAIT_LONGEST_STEP, "a time step", error)) {
        return refuse(character, error);
    }
    begin(character);
    const gait_move_result result = gait_slide_for_script(character, dt, true);
    if (hit) {
        *hit = gait_describe_hit(character, result.has_hit ? &result.hit : NULL, result.distance);
    }
    return end(character, error);
}

bool gait_character_add_tag(gait_character *character, const char *tag, double seconds, gait_error *error) {
    gait_actor *actor = &character->actor;
    gait_tag parsed;
    begin(character);
    const bool ok = check_range(seconds, 1e9, "a tag's time", error) &&
                    gait_learn_tag(actor->logic, tag, &parsed, error) &&
                    gait_add_tag(actor, &parsed, seconds > 0 ? gait_ticks_lasting(actor, seconds) : 0, error);
    return ok ? end(character, error) : refuse(character, error);
}

bool gait_character_remove_tag(gait_character *character, const char *tag, gait_error *error) {
    gait_tag parsed;
    if (!gait_parse_tag(tag, &parsed, error)) {
        return refuse(character, error);
    }
    begin(character);
    gait_remove_tag(&character->actor, gait_tag_name(&parsed));
    return end(character, error);
}

bool gait_character_activate(gait_character *character, const char *ability, gait_error *error) {
    const gait_logic *logic = character->actor.logic;
    const int32_t index =
        gait_find_name(logic->ability_names.items, logic->ability_names.count, ability, "ability", error);
    if (index < 0) {
        return refuse(character, error);
    }
    begin(character);
    const bool is_active = gait_activate_ability(&character->actor, index, error);
    return end(character, error) && is_active;
}

bool gait_character_play_montage(gait_character *character, const char *montage, gait_error *error) {
    const gait_montages *montages = character->actor.montages;
    const int32_t index = gait_find_name(montages->names.items, montages->names.count, montage, "montage", error);
    if (index < 0) {
        return refuse(character, error);
    }
    begin(character);
    gait_play_montage(&character->actor, index, &GAIT_DEFAULT_PLAY);
    return end(character, error);
}

bool gait_character_emit(gait_character *character, const char *name, const gait_entry *payload, uint32_t count,
                         gait_error *error) {
    gait_payload packed;
    const bool is_named = name[0] && strlen(name) <= GAIT_LONGEST_EVENT_NAME;
    if (!(is_named || gait_fail(error, "an event's name has 1 to %d characters", GAIT_LONGEST_EVENT_NAME)) ||
        !gait_pack_entries(&packed, payload, count, GAIT_MAX_PAYLOAD, error)) {
        return refuse(character, error);
    }
    char own_name[GAIT_LONGEST_EVENT_NAME + 1]; /* it may be the name of an event in the log that is about to grow */
    memcpy(own_name, name, strlen(name) + 1);
    begin(character);
    gait_emit_bytes(&character->actor, own_name, (gait_bytes){packed.data, packed.size});
    return end(character, error);
}

bool gait_character_send(gait_character *character, const char *tag, const gait_entry *payload, uint32_t count,
                         gait_error *error) {
    gait_payload packed;
    if (!gait_parse_tag(tag, &(gait_tag){0}, error) ||
        !gait_pack_entries(&packed, payload, count, GAIT_MAX_PAYLOAD, error)) {
        return refuse(character, error);
    }
    begin(character);
    gait_send_event(&character->actor, tag, (gait_bytes){packed.data, packed.size});
    return end(character, error);
}
