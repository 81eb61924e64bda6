/* Traces for starting to climb, hopping, and reaching the floor. */
#include "movement/floor.h"
#include "movement/traces.h"

static void pass_with_feet(gait_probe *probe, gait_hit wall, gait_vec3 feet) {
    probe->record->hits[0] = probe->record->hits[1] = wall;
    probe->record->hits[1].point = feet;
}

const char *gait_trace_wall(gait_probe *probe) {
    const gait_vec3 feet = probe->character->state->position;
    const gait_vec3 delta = v3_scale(probe->ahead, probe->params->climbing_probe_distance);
    gait_hit body, eye;
    if (!gait_probe_sweep(probe, feet, delta, &body)) {
        return "there is no wall ahead";
    }
    const char *refusal = gait_why_unclimbable(probe->character, &body);
    if (refusal) {
        return refusal;
    }
    if (!gait_probe_eye(probe, 0, &eye)) {
        return "the wall does not reach eye height";
    }
    pass_with_feet(probe, eye, v3_add_scaled(feet, delta, body.fraction));
    return gait_why_unclimbable(probe->character, &eye);
}

static const char *trace_hop(gait_probe *probe, double direction) {
    const gait_state *state = probe->character->state;
    gait_vec3 up = state->mode == GAIT_CLIMBING ? v3_normalized(v3_along_plane(GAIT_UP, state->wall_normal)) : GAIT_UP;
    gait_vec3 hop = v3_scale(up, direction * probe->params->climbing_hop_distance);
    gait_hit wall, obstacle;
    gait_vec3 eye = v3_add(gait_eye(state, probe->params), hop);
    if (!gait_probe_ray(probe, eye, v3_scale(probe->ahead, probe->params->climbing_reach), &wall)) {
        return "there is no wall to catch";
    }
    if (gait_probe_sweep(probe, v3_add_scaled(state->position, probe->ahead, -1), hop, &obstacle)) {
        return "there is no room to hop";
    }
    pass_with_feet(probe, wall, v3_add(state->position, hop));
    return gait_why_unclimbable(probe->character, &wall);
}

const char *gait_trace_hop_up(gait_probe *probe) {
    return trace_hop(probe, 1);
}

const char *gait_trace_hop_down(gait_probe *probe) {
    return trace_hop(probe, -1);
}

const char *gait_trace_reached_floor(gait_probe *probe) {
    const gait_state *state = probe->character->state;
    const double depth = probe->params->climbing_floor_distance + GAIT_TOUCHING;
    gait_hit below;
    gait_floor floor;
    if (!gait_probe_sweep(probe, state->position, v3(0, 0, -depth), &below) ||
        !gait_find_floor(probe->character, state->position, depth, depth, &floor)) {
        return "there is no floor under the feet";
    }
    probe->record->hits[0] = probe->record->hits[1] = gait_floor_hit(&floor);
    return state->velocity.z < 0 || (state->grounded && state->input_forward < 0) ? NULL : "it is not descending";
}
