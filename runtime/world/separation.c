#include "world/separation.h"

#include "core/portable_math.h"
#include "movement/floor.h"
#include "movement/modes.h"
#include "movement/moving.h"
#include "world/tick.h"

#define STACKED 0.7       /* normal.z from which one is on top of the other, and takes the whole push */
#define PUSH_STEPS 65536. /* per cm. Pushes are summed as whole numbers, which gives the same sum in any order */

typedef struct crowding {
    const gait_crowd *crowd;
    uint32_t id;
    int64_t push[3];
} crowding;

static void add_push(void *context, uint32_t other_id) {
    crowding *job = context;
    const gait_body *own = &job->crowd->bodies.items[job->id - 1], *other = &job->crowd->bodies.items[other_id - 1];
    if (other_id == job->id || !other->blocks || own->base == -(gait_owner)other_id ||
        other->base == -(gait_owner)job->id) {
        return;
    }
    gait_triangle shape = gait_body_triangle(job->crowd, other_id);
    gait_contact contact =
        gait_closest_contact(&shape, gait_capsule_axis(own->position, own->radius, own->half_height));
    if (contact.distance >= own->radius || contact.normal.z < -STACKED) {
        return;
    }
    double depth = own->radius + GAIT_SKIN - contact.distance;
    gait_vec3 away = v3_normalized(v3_flat(contact.normal));
    if (v3_is_zero(away)) { /* on one axis: each pair gets a direction of its own */
        away = v3_scale(gait_heading(137.5 * (job->id + other_id - 3)), job->id < other_id ? -1 : 1);
    }
    gait_vec3 push = contact.normal.z > STACKED ? v3(0, 0, depth) : v3_scale(away, depth / 2);
    job->push[0] += (int64_t)(push.x * PUSH_STEPS);
    job->push[1] += (int64_t)(push.y * PUSH_STEPS);
    job->push[2] += (int64_t)(push.z * PUSH_STEPS);
}

static void push_apart(gait_character *character, gait_vec3 push) {
    /* It needs to meet characters here only when one may be holding it up. */
    if (character->state->base >= 0 && !gait_is_wedged(character->state)) {
        character->collider.filter.ignored_channels |= 1U << GAIT_CHANNEL_PAWN;
    }
    gait_displace(character, v3_clamp_length(push, character->collider.radius));
    gait_character_refresh(character);
    gait_match_mode_to_ground(character);
    gait_finish_changes(character);
}

void gait_separate_characters(gait_world *world) {
    gait_world_place_bodies(world);
    const gait_crowd *crowd = &world->scene.crowd;
    for (uint32_t id = 1; id <= crowd->bodies.count; id++) {
        const gait_body *body = &crowd->bodies.items[id - 1];
        crowding job = {crowd, id, {0}};
        if (body->blocks) {
            gait_crowd_visit(crowd, gait_capsule_box(body->position, body->radius, body->half_height), add_push, &job);
        }
        if (job.push[0] || job.push[1] || job.push[2]) {
            gait_vec3 push = v3((double)job.push[0], (double)job.push[1], (double)job.push[2]);
            push_apart(world->characters.items[id - 1], v3_scale(push, 1 / PUSH_STEPS));
        }
    }
}
