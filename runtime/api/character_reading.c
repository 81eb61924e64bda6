/* What a host can ask of a character. */
#include "api/character_reading.h"

#include "api/values.h"
#include "logic/playback.h"
#include "logic/tags.h"
#include "movement/floor.h"
#include "movement/frame.h"
#include "world/world.h"

gait_character_report gait_character_status(const gait_character *character) {
    const gait_state *state = character->state;
    const gait_montages *montages = &character->library->montages;
    const gait_montage *montage = gait_playing(&character->actor);
    const gait_wide_buttons buttons = {state->buttons, state->buttons & ~state->previous_buttons,
                                       ~state->buttons & state->previous_buttons};
    return (gait_character_report){.tick = state->tick,
                                   .position = state->position,
                                   .velocity = character->host_callback_depth > 0 ? state->velocity
                                                                                  : gait_outside_velocity(state),
                                   .yaw = state->yaw,
                                   .radius = character->collider.radius,
                                   .half_height = character->collider.half_height,
                                   .mode = gait_mode_of(character)->name,
                                   .montage = montage ? montage->name : NULL,
                                   .montage_frame = montage ? gait_playback_in(montages, state)->frame : 0,
                                   .grounded = state->grounded,
                                   .crouched = state->crouched,
                                   .floor_normal = state->grounded ? state->floor_normal : GAIT_ZERO,
                                   .base_turn = state->base_turn,
                                   .move_input = state->move_input,
                                   .look_yaw = state->look_yaw,
                                   .look_pitch = state->look_pitch,
                                   .held = (uint32_t)buttons.held,
                                   .pressed = (uint32_t)buttons.pressed,
                                   .released = (uint32_t)buttons.released,
                                   .wide = buttons};
}

const gait_field *gait_find_declared(const gait_library *library, const char *name) {
    const gait_field *field = gait_table_find(&library->state, name);
    const bool is_declared =
        field && field->offset >= library->script_state_start && field->offset < library->script_state_end;
    return is_declared ? field : NULL;
}

gait_value gait_character_value(const gait_character *character, const char *name) {
    const gait_field *param = gait_table_find(&character->library->params, name);
    const gait_field *field = param ? param : gait_find_declared(character->library, name);
    if (!field) {
        return (gait_value){.kind = GAIT_VALUE_END};
    }
    return gait_load_value(field, param ? character->param_block : character->state);
}

bool gait_character_has_tag(const gait_character *character, const char *tag) {
    gait_tag parsed;
    gait_error ignored;
    return gait_parse_tag(tag, &parsed, &ignored) &&
           gait_has_tag(gait_tags_of(&character->actor), gait_tag_name(&parsed), false);
}

gait_surface_hit gait_describe_hit(const gait_character *character, const gait_hit *hit, double distance) {
    if (!hit) {
        return (gait_surface_hit){0};
    }
    const gait_scene *scene = character->scene;
    return (gait_surface_hit){
        .found = true,
        .walkable = gait_is_walkable(character, hit),
        .point = hit->point,
        .normal = hit->normal,
        .distance = distance,
        .name = gait_name_at(scene, hit->owner, gait_anchor_at(scene, hit->owner, hit->point).local),
        .character = hit->owner < 0 ? gait_character_id_of(character->world->characters.items[-hit->owner - 1])
                                    : (gait_character_id){0}};
}

/* Only caches change, and an overlap that it finds somewhere is not the character's. */
static gait_surface_hit cast(gait_character *character, gait_vec3 from, gait_vec3 to, bool is_capsule) {
    if (!(v3_length(from) <= GAIT_FARTHEST_PLACE && v3_length(to) <= GAIT_FARTHEST_PLACE)) {
        return (gait_surface_hit){0};
    }
    if (character->host_callback_depth == 0) {
        gait_world_open(character->world);
        gait_world_focus(character);
    }
    gait_collider *collider = &character->collider;
    const bool had_overlap = collider->found_overlap;
    const gait_vec3 delta = v3_sub(to, from);
    gait_hit hit;
    const bool found = is_capsule ? gait_sweep(collider, from, delta, &hit) : gait_trace(collider, from, delta, &hit);
    collider->found_overlap = had_overlap;
    return gait_describe_hit(character, found ? &hit : NULL, found ? v3_length(delta) * hit.fraction : 0);
}

gait_surface_hit gait_character_trace(const gait_character *character, gait_vec3 from, gait_vec3 to) {
    return cast((gait_character *)character, from, to, false);
}

gait_surface_hit gait_character_sweep(const gait_character *character, gait_vec3 from, gait_vec3 to) {
    return cast((gait_character *)character, from, to, true);
}
