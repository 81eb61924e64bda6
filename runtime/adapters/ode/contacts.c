#include "adapters/ode/contacts.h"

#include "adapters/ode/forces.h"
#include "adapters/ode/solver.h"
#include "adapters/ode/surroundings.h"
#include "gait/math.h"

#define NEAR_MISS 0.1    /* cm; bodies that stay farther apart get no contacts, which keeps islands small */
#define LODGED_DEPTH 4.0 /* cm; a body this far into another is not resting on it */
#define OPPOSED 0.9      /* a cosine */
#define GREATEST_MASS_RATIO 4.0
#define SAME_SPOT 0.1 /* cm */

enum { JAM = 3 }; /* a body that is lodged in so many others is in a jam */

static void place_shape(gait_dynamic_body *body) {
    body->shape = gait_convex_of_body(body->def, body->memory->now.transform);
}

void gait_bound_body(const gait_dynamics *self, gait_dynamic_body *body) {
    place_shape(body);
    const gait_approach approach = gait_approach_of(body, self->dt);
    body->bounds = box_grown(box_swept(gait_convex_bounds(&body->shape), approach.travel), approach.margin);
}

static bool is_lost(const gait_dynamics *self, const gait_dynamic_body *body) {
    return body->memory->now.transform.position.z < self->scene->kill_z;
}

static void enlist(gait_dynamics *self, uint32_t index) {
    gait_dynamic_body *body = &self->bodies[index];
    place_shape(body);
    body->way_out = GAIT_ZERO;
    gait_apply_forces(self, body);
    gait_bound_body(self, body);
    GAIT_KEEP(self, awake, index);
}

static void wake(gait_dynamics *self, uint32_t index) {
    if (self->bodies[index].memory->now.is_asleep) {
        self->bodies[index].memory->now.is_asleep = self->knows_sleepers = false;
        enlist(self, index);
    }
}

static void index_sleepers(gait_dynamics *self) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->level->bodies.count; i++) {
        gait_dynamic_body *body = &self->bodies[i];
        if (body->memory->now.is_asleep && !is_lost(self, body)) {
            gait_bound_body(self, body);
            self->sleepers.items[count++] = (gait_bvh_item){gait_round_outward(body->bounds), i};
        }
    }
    self->ran_out_of_memory |= !gait_build_body_tree(self->allocator, &self->sleepers, count);
    self->knows_sleepers = !self->ran_out_of_memory;
}

static bool bodies_meet(const gait_dynamics *self, uint32_t first, uint32_t second, gait_manifold *manifold) {
    const gait_dynamic_body *a = &self->bodies[first], *b = &self->bodies[second];
    const gait_approach own = gait_approach_of(a, self->dt), other = gait_approach_of(b, self->dt);
    const gait_approach approach = {v3_sub(own.travel, other.travel), own.margin + other.margin - GAIT_TOUCH_MARGIN};
    const double distance = v3_distance(a->shape.center, b->shape.center);
    if (distance > a->outer_radius + b->outer_radius + v3_length(approach.travel) + approach.margin ||
        (a->next_joined != first && gait_are_joined(self->solver, first, second))) {
        return false;
    }
    if (distance < SAME_SPOT) { /* no way out is better than another, and if all took the same they would never part */
        uint64_t seed = (uint64_t)first * GAIT_MAX_BODIES + second;
        const gait_vec3 around = gait_heading(360 * gait_random(&seed));
        const gait_vec3 away = v3_normalized(v3_with_z(around, gait_random(&seed) - 0.5));
        *manifold = (gait_manifold){.touches = {{a->shape.center, away, -a->inner_radius - b->inner_radius}}, 1};
        return true;
    }
    if (!gait_meet(&a->shape, &b->shape, approach, manifold)) {
        return false;
    }
    for (const gait_touch *touch = manifold->touches; touch < manifold->touches + manifold->count; touch++) {
        const double last_gap = touch->gap + gait_min(v3_dot(approach.travel, touch->normal), 0);
        if (last_gap < NEAR_MISS + approach.margin - GAIT_TOUCH_MARGIN) {
            return true;
        }
    }
    return false;
}

static void wake_on_mover(gait_dynamics *self, const gait_moving_solid *mover) {
    gait_body_search search;
    gait_begin_body_search(&search, &self->sleepers, mover->poses.bounds, 0);
    for (uint32_t index; gait_next_body(&search, &index);) {
        self->contacts.count = 0;
        gait_touch_solid(self, index, mover);
        if (self->contacts.count > 0) {
            wake(self, index);
        }
    }
}

void gait_gather_awake(gait_dynamics *self, bool any_mover_moves) {
    self->awake.count = 0;
    for (uint32_t i = 0; i < self->level->bodies.count; i++) {
        if (!self->bodies[i].memory->now.is_asleep) {
            enlist(self, i);
        }
    }
    if (!self->knows_sleepers && (self->awake.count > 0 || any_mover_moves)) {
        index_sleepers(self);
    }
    for (uint32_t i = 0; i < self->movers.count; i++) {
        if (self->movers.items[i].moves) {
            wake_on_mover(self, &self->movers.items[i]);
        }
    }
    for (uint32_t next = 0; next < self->awake.count; next++) { /* the list grows meanwhile */
        const uint32_t index = self->awake.items[next];
        wake(self, self->bodies[index].next_joined);
        gait_body_search search;
        gait_begin_body_search(&search, &self->sleepers, self->bodies[index].bounds, 0);
        for (uint32_t other; gait_next_body(&search, &other);) {
            gait_manifold manifold;
            if (self->bodies[other].memory->now.is_asleep && bodies_meet(self, index, other, &manifold)) {
                wake(self, other);
            }
        }
    }
}

/* A pair is the business of its smaller body, since few larger ones can touch that. */
static bool is_smaller(const gait_dynamics *self, uint32_t index, uint32_t other) {
    const double own = self->bodies[index].outer_radius, others = self->bodies[other].outer_radius;
    return own < others || (own == others && index < other);
}

/* A heap on one spot has a pair for every two bodies, and the solver would blow it apart. So a body in a jam takes no
 * notice of further ones, and edges away from the few that it has found, without falling or gaining speed. */
static void edge_out_of_jam(gait_dynamics *self, uint32_t index, const uint32_t others[JAM],
                            const gait_vec3 normals[JAM]) {
    gait_dynamic_body *body = &self->bodies[index];
    for (int i = 0; i < JAM; i++) {
        gait_dynamic_body *other = &self->bodies[others[i]];
        const gait_vec3 apart = v3_sub(body->shape.center, other->shape.center);
        const gait_vec3 away = v3_length(apart) < SAME_SPOT ? normals[i] : v3_normalized(apart);
        body->way_out = v3_add(body->way_out, away);
        if (!gait_has_joints(self, others[i]) && other->outer_radius < 2 * body->outer_radius) {
            other->way_out = v3_sub(other->way_out, away);
        }
    }
    body->memory->now.velocity.z = gait_max(body->memory->now.velocity.z, 0);
}

static void touch_bodies(gait_dynamics *self, uint32_t index) {
    const gait_dynamic_body *body = &self->bodies[index];
    const uint32_t first_contact = self->contacts.count;
    uint32_t lodged_in[JAM], lodged_count = 0;
    gait_vec3 normals[JAM];
    gait_body_search search;
    gait_begin_body_search(&search, &self->awake_tree, body->bounds, index);
    for (uint32_t other; lodged_count < JAM && gait_next_body(&search, &other);) {
        gait_manifold manifold;
        if (!is_smaller(self, index, other) || !bodies_meet(self, index, other, &manifold)) {
            continue;
        }
        double friction = gait_min(body->def->friction, self->bodies[other].def->friction);
        const uint32_t count = gait_thin_out(manifold.touches, (uint32_t)manifold.count, body->shape.center);
        gait_touch deepest = manifold.touches[0];
        for (uint32_t touch = 1; touch < count; touch++) {
            deepest = manifold.touches[touch].gap < deepest.gap ? manifold.touches[touch] : deepest;
        }
        if (deepest.gap < -gait_clamp(body->inner_radius, GAIT_DEEP_OVERLAP / 2, LODGED_DEPTH)) {
            lodged_in[lodged_count] = other;
            normals[lodged_count++] = deepest.normal;
            friction = 0; /* which would only keep it there */
        }
        for (uint32_t touch = 0; touch < count; touch++) {
            GAIT_KEEP(self, contacts, (gait_body_contact){.touch = manifold.touches[touch], index, other, friction});
        }
    }
    if (lodged_count == JAM && !gait_has_joints(self, index)) {
        self->contacts.count = first_contact;
        edge_out_of_jam(self, index, lodged_in, normals);
    }
}

/* The solver cannot pass a heavy body's push on through a light one. One that is pinned against the level hardly moves,
 * so it can be taken to be heavier. */
static void stiffen_if_pinned(gait_dynamics *self, uint32_t index, uint32_t by, gait_vec3 push) {
    gait_dynamic_body *body = &self->bodies[index];
    const double scale = self->bodies[by].def->mass / body->def->mass / GREATEST_MASS_RATIO;
    for (uint32_t i = 0; i < body->level_contact_count && scale > body->mass_scale; i++) {
        const gait_touch *backing = &self->contacts.items[body->first_level_contact + i].touch;
        if (backing->gap < NEAR_MISS && v3_dot(backing->normal, push) < -OPPOSED) {
            body->mass_scale = scale;
        }
    }
}

static void note_flights(gait_dynamics *self) {
    for (uint32_t i = 0; i < self->awake.count; i++) {
        gait_dynamic_body *body = &self->bodies[self->awake.items[i]];
        body->meets_character = false;
        body->is_in_flight = !body->is_wet && !gait_has_joints(self, self->awake.items[i]);
    }
    for (uint32_t i = 0; i < self->contacts.count; i++) {
        const gait_body_contact *contact = &self->contacts.items[i];
        self->bodies[contact->body].is_in_flight = false;
        self->bodies[contact->other == GAIT_NO_BODY ? contact->body : contact->other].is_in_flight = false;
    }
}

void gait_find_contacts(gait_dynamics *self) {
    self->contacts.count = 0;
    for (uint32_t i = 0; i < self->awake.count; i++) {
        const uint32_t index = self->awake.items[i];
        self->awake_tree.items[i] = (gait_bvh_item){gait_round_outward(self->bodies[index].bounds), index};
    }
    self->ran_out_of_memory |= !gait_build_body_tree(self->allocator, &self->awake_tree, self->awake.count);
    for (uint32_t i = 0; i < self->awake.count; i++) {
        gait_dynamic_body *body = &self->bodies[self->awake.items[i]];
        body->first_level_contact = self->contacts.count;
        gait_touch_surroundings(self, self->awake.items[i]);
        body->level_contact_count = self->contacts.count - body->first_level_contact;
        touch_bodies(self, self->awake.items[i]);
    }
    for (uint32_t i = 0; i < self->contacts.count; i++) {
        const gait_body_contact *contact = &self->contacts.items[i];
        if (contact->other != GAIT_NO_BODY) {
            stiffen_if_pinned(self, contact->body, contact->other, contact->touch.normal);
            stiffen_if_pinned(self, contact->other, contact->body, v3_negate(contact->touch.normal));
        }
    }
    note_flights(self);
}
