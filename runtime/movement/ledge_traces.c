/* Traces for getting onto a ledge, down from one, and over an obstacle. */
#include "movement/traces.h"
#include "scene/depenetrate.h"

#define CLEARANCE 2.0 /* cm kept from an edge on the way past it */
#define UNDER_TOP 3.0 /* cm below a top at which a ray looks for its wall */

static const char NO_TOP[] = "there is no top to stand on";

/* Where the capsule stands in the air just outside a lip. */
static gait_vec3 beside_lip(const gait_probe *probe, const gait_hit *lip, double feet_z) {
    gait_vec3 out = v3_scale(v3_normalized(v3_flat(lip->normal)), probe->character->collider.radius + CLEARANCE);
    return v3_with_z(v3_add(lip->point, out), gait_max(feet_z, lip->point.z) + CLEARANCE);
}

static bool is_way_clear(gait_probe *probe, gait_vec3 from, gait_vec3 to) {
    gait_hit obstacle;
    return gait_fits(&probe->character->collider, from) &&
           !gait_probe_sweep(probe, from, v3_flat(v3_sub(to, from)), &obstacle);
}

/* The wall under a top. The top may slope down toward it, so this looks at several depths. */
static bool find_wall_under(gait_probe *probe, gait_vec3 from, gait_vec3 delta, double above, gait_hit *lip) {
    for (int tries = 0; tries < 4; tries++) {
        gait_vec3 lower = v3_raised(from, -UNDER_TOP - 25.0 * tries);
        if (gait_probe_ray(probe, lower, delta, lip) && lip->normal.z < probe->character->walkable_z) {
            gait_find_lip(probe->character, lower, delta, above, lip);
            return true;
        }
    }
    return false;
}

/* Looks for the top `distance` ahead of `eye`, and for the lip before it. */
static const char *try_top(gait_probe *probe, gait_vec3 eye, double distance) {
    const gait_vec3 reach = v3_scale(probe->ahead, distance);
    gait_hit *top = &probe->record->hits[0], *lip = &probe->record->hits[1];
    if (!gait_probe_ray(probe, v3_add(eye, reach), v3(0, 0, -probe->params->climbing_ledge_depth), top)) {
        return NO_TOP;
    }
    if (top->normal.z < probe->character->walkable_z) {
        return "the top is not walkable";
    }
    if (!find_wall_under(probe, v3_with_z(eye, top->point.z), reach, eye.z, lip)) {
        return "there is no wall under the top";
    }
    gait_vec3 feet;
    if (!gait_probe_standing(probe, top, &feet) || !is_way_clear(probe, beside_lip(probe, lip, feet.z), feet)) {
        return "there is no room above the ledge";
    }
    return NULL;
}

/* How far ahead of `from` the ground that lies within `depth` below it ends, given that there is some at `near`. These
 * rays are a search, and are not recorded. */
static double find_end_of_ground(const gait_probe *probe, gait_vec3 from, double depth, double near, double far) {
    double next = far;
    do {
        gait_hit ground;
        const bool has_ground =
            gait_trace(&probe->character->collider, v3_add_scaled(from, probe->ahead, next), v3(0, 0, -depth), &ground);
        *(has_ground ? &near : &far) = next;
        next = (near + far) / 2;
    } while (far - near > 0.1);
    return near;
}

/* For a top that ends short of the reach: that of a thin wall, or a shelf with a wall behind it. Gives the distance to
 * the middle of where one can stand on it. */
static bool find_narrow_top(const gait_probe *probe, gait_vec3 eye, double *distance) {
    const gait_character *character = probe->character;
    const double reach = probe->params->climbing_reach, clearance = character->collider.radius + GAIT_SKIN;
    const gait_vec3 low = v3_raised(eye, UNDER_TOP - probe->params->climbing_ledge_depth);
    gait_hit lip, behind;
    if (!gait_trace(&character->collider, low, v3_scale(probe->ahead, reach), &lip) ||
        lip.normal.z >= character->walkable_z) {
        return false;
    }
    const bool is_backed = gait_trace(&character->collider, eye, v3_scale(probe->ahead, reach + clearance), &behind);
    const double farthest = behind.fraction * (reach + clearance) - clearance;
    if (lip.fraction * reach >= farthest || (is_backed && behind.normal.z >= character->walkable_z)) {
        return false;
    }
    gait_find_lip(character, low, v3_scale(probe->ahead, farthest), eye.z, &lip);
    const double near = v3_dot(v3_sub(lip.point, eye), probe->ahead);
    const double far = find_end_of_ground(probe, eye, eye.z - lip.point.z + UNDER_TOP, near, farthest);
    *distance = (near + far) / 2;
    return is_backed || far < reach;
}

/* `height` is above the eyes. */
static const char *find_ledge(gait_probe *probe, double height) {
    const gait_params *params = probe->params;
    const gait_vec3 eye = v3_raised(gait_eye(probe->character->state, params), height);
    gait_hit wall;
    const bool is_walled = gait_probe_ray(probe, eye, v3_scale(probe->ahead, params->climbing_reach), &wall);
    const char *refusal = is_walled ? "the wall goes on above" : try_top(probe, eye, params->climbing_reach);
    if (!refusal) {
        return NULL;
    }
    double distance;
    return find_narrow_top(probe, eye, &distance) && !try_top(probe, eye, distance) ? NULL : refusal;
}

const char *gait_trace_ledge(gait_probe *probe) {
    return find_ledge(probe, probe->params->climbing_ledge_height);
}

const char *gait_trace_reached_ledge(gait_probe *probe) {
    const char *refusal = gait_trace_ledge(probe);
    /* A top-out that was cut short leaves a climber with the top far under its eyes. */
    if (refusal == NO_TOP && probe->character->state->mode == GAIT_CLIMBING &&
        !find_ledge(probe, probe->params->climbing_ledge_height - probe->params->climbing_ledge_depth + UNDER_TOP)) {
        refusal = NULL;
    }
    bool rises = probe->character->state->velocity.z > probe->params->climbing_ledge_rise_speed;
    return refusal || rises ? refusal : "it is not rising";
}

static gait_vec3 ahead_of_center(const gait_probe *probe, double distance) {
    return v3_add_scaled(gait_center(probe->character->state, probe->params), probe->ahead, distance);
}

/* For searching, so the ray is not recorded. */
static bool has_ground_at(const gait_probe *probe, double distance) {
    gait_hit ground;
    return gait_trace(&probe->character->collider, ahead_of_center(probe, distance),
                      v3(0, 0, -probe->params->climbing_down_ground_depth), &ground);
}

/* The last ground before `to`, if it ends on the way there; else `to`. A wall that leans leaves a long drop only from
 * its very edge. */
static double stop_at_edge(const gait_probe *probe, double from, double to) {
    return find_end_of_ground(probe, ahead_of_center(probe, 0), probe->params->climbing_down_ground_depth, from, to);
}

/* Finds ground with a long drop beyond it. */
static const char *find_drop(gait_probe *probe, gait_hit *ground, gait_vec3 *over_drop) {
    const gait_params *params = probe->params;
    const gait_vec3 center = ahead_of_center(probe, 0);
    const double stride = gait_max(params->climbing_down_beyond / 2, params->climbing_down_ahead / 64);
    double distance = 0;
    for (int i = 0; i < 4 && !has_ground_at(probe, distance); i++) { /* a capsule can overhang an edge */
        distance -= probe->character->collider.radius / 2;
    }
    const char *refusal = "there is no ground ahead";
    for (bool may_stop_short = true;;) {
        const gait_vec3 near = ahead_of_center(probe, distance);
        *over_drop = v3_add_scaled(near, probe->ahead, params->climbing_down_beyond);
        gait_hit hit;
        if (gait_trace(&probe->character->collider, center, v3_sub(*over_drop, center), &hit)) {
            gait_probe_ray(probe, center, v3_sub(*over_drop, center), &hit);
            return "the way to the edge is blocked";
        }
        const bool has_ground = gait_probe_ray(probe, near, v3(0, 0, -params->climbing_down_ground_depth), ground);
        if (has_ground && !gait_probe_ray(probe, *over_drop, v3(0, 0, -params->climbing_down_drop_depth), &hit)) {
            return NULL;
        }
        refusal = has_ground ? "there is no drop ahead that is deep enough" : refusal;
        if (distance >= params->climbing_down_ahead) {
            return refusal;
        }
        const double next = gait_min(distance + stride, params->climbing_down_ahead);
        distance = has_ground && may_stop_short ? stop_at_edge(probe, distance, next) : next;
        may_stop_short = distance == next;
    }
}

const char *gait_trace_climb_down(gait_probe *probe) {
    gait_character *character = probe->character;
    const gait_params *params = probe->params;
    if (!character->state->grounded) {
        return "it is not on the ground";
    }
    gait_hit ground, *lip = &probe->record->hits[0], *wall = &probe->record->hits[1];
    gait_vec3 over_drop;
    const char *refusal = find_drop(probe, &ground, &over_drop);
    if (refusal) {
        return refusal;
    }
    const gait_vec3 back = v3_scale(probe->ahead, -params->climbing_down_beyond - CLEARANCE);
    if (!find_wall_under(probe, v3_with_z(over_drop, ground.point.z), back, over_drop.z, lip)) {
        return "there is no wall under the edge";
    }
    const gait_vec3 edge = beside_lip(probe, lip, character->state->position.z);
    if (!is_way_clear(probe, edge, character->state->position)) {
        return "the way to the edge is blocked";
    }
    /* From farther out, where even a leaning wall leaves room, in toward the wall. */
    const gait_vec3 inward = v3_negate(v3_normalized(v3_flat(lip->normal)));
    gait_vec3 hanging = v3_with_z(edge, lip->point.z - params->climbing_hang_depth);
    for (int tries = 0; !gait_fits(&character->collider, hanging); tries++) {
        if (tries == 4) {
            return "there is no room below the edge";
        }
        hanging = v3_add_scaled(hanging, inward, -params->climbing_reach / 4);
    }
    const gait_vec3 approach = v3_scale(inward, params->climbing_probe_distance);
    if (!gait_probe_sweep(probe, hanging, approach, wall)) {
        return "there is no wall under the edge";
    }
    wall->point = v3_add_scaled(hanging, approach, wall->fraction);
    return gait_why_unclimbable(character, wall);
}

/* Walks a row of down-rays across an obstacle. Leaves its highest point in `top`, and `at` past its far side. */
static const char *cross_obstacle(gait_probe *probe, gait_vec3 *at, gait_vec3 down, gait_hit *top) {
    const double stride = probe->params->vault_max_depth / 12;
    const double low_enough = probe->character->state->position.z + probe->params->max_step_height;
    if (!gait_probe_ray(probe, *at, down, top)) {
        return "there is no top to vault over";
    }
    for (int i = 0; i < 12; i++) {
        *at = v3_add_scaled(*at, probe->ahead, stride);
        gait_hit hit;
        if (!gait_probe_ray(probe, *at, down, &hit) || hit.point.z <= low_enough) {
            return NULL;
        }
        top->point.z = gait_max(top->point.z, hit.point.z);
    }
    return "the obstacle is too deep";
}

const char *gait_trace_vault(gait_probe *probe) {
    gait_character *character = probe->character;
    const gait_params *params = probe->params;
    const gait_vec3 feet = character->state->position;
    gait_hit face, above, *top = &probe->record->hits[0], *landing = &probe->record->hits[1];
    if (!character->state->grounded) {
        return "it is not on the ground";
    }
    if (!gait_probe_ray(probe, v3_raised(feet, params->max_step_height), v3_scale(probe->ahead, params->vault_reach),
                        &face) ||
        face.normal.z >= character->walkable_z) {
        return "there is no obstacle ahead";
    }
    const gait_vec3 high = v3_raised(feet, params->vault_max_height),
                    down = v3(0, 0, -params->vault_max_height - params->vault_max_drop);
    gait_vec3 at = v3_with_z(v3_add_scaled(face.point, probe->ahead, 0.5), high.z);
    if (gait_probe_ray(probe, high, v3_add_scaled(v3_sub(at, high), probe->ahead, character->collider.radius),
                       &above)) {
        return "the obstacle is too high";
    }
    const char *refusal = cross_obstacle(probe, &at, down, top);
    if (refusal) {
        return refusal;
    }
    /* At an angle the far side is nearer than it is along the way. */
    const double squareness = gait_max(-v3_dot(probe->ahead, v3_normalized(v3_flat(face.normal))), 0.5);
    at = v3_add_scaled(at, probe->ahead, (character->collider.radius + 4 * CLEARANCE) / squareness);
    gait_vec3 landed;
    if (!gait_probe_ray(probe, at, down, landing) || landing->normal.z < character->walkable_z ||
        landing->point.z > feet.z + params->max_step_height) {
        return "there is nowhere to land";
    }
    const double over = top->point.z + CLEARANCE;
    if (!gait_probe_standing(probe, landing, &landed) || !is_way_clear(probe, v3_with_z(feet, over), landed)) {
        return "there is no room to vault";
    }
    return NULL;
}
