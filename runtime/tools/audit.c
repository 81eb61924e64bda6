#include "tools/audit.h"

#include <inttypes.h>

#include "gait/base.h"
#include "movement/frame.h"
#include "scene/instances.h"
#include "tools/passage.h"

#define RESTING_RANGE 2.0 /* cm; a character that stays this near to one place has not moved */
#define HANGING_SECONDS 1.0
#define STUCK_SECONDS 0.5
#define LEAST_PUSH 50.0    /* cm/s and cm/s^2; with less speed or acceleration a character may well not move */
#define LONGEST_DETOUR 1.5 /* a path that slides along what it hits, over the straight line */

/* One character, after a tick. */
typedef struct subject {
    gait_audit *audit;
    const gait_world *world;
    const gait_character *character;
    gait_watch *watch;
    double radius, half_height;
    gait_finding finding;
} subject;

/* From the world's coordinates to a piece's, at the end or the start of the tick. */
static gait_vec3 to_piece(const subject *job, uint32_t piece, bool is_before, gait_vec3 point) {
    if (piece == 0) {
        return point;
    }
    const gait_instance *mover = gait_instance_of(&job->world->scene, job->audit->survey->pieces[piece].owner);
    const gait_pose *pose = is_before ? &mover->before : &mover->now;
    const gait_vec3 offset = v3_sub(point, v3_add(pose->pivot, pose->offset));
    return v3_add(pose->pivot,
                  pose->tilts ? quat_turn(quat_inverse(pose->rotation), offset) : v3_unturned(offset, pose->heading));
}

/* `feet` is in the world's coordinates. To a rigid body, the capsule may lean any way. */
static gait_clearance clearance_at(const subject *job, uint32_t piece, gait_vec3 feet, double limit) {
    const gait_segment spine = gait_spine(feet, job->radius, job->half_height);
    const gait_segment turned = {to_piece(job, piece, false, spine.from), to_piece(job, piece, false, spine.to)};
    return gait_piece_clearance(&job->audit->survey->pieces[piece], turned, limit,
                                job->character->state->ignored_channels);
}

static void report(subject *job, gait_finding_kind kind, gait_owner solid, double depth) {
    if (!job->finding.kind) {
        job->finding = (gait_finding){kind, job->character->id, solid, depth};
    }
}

static void check_overlap(subject *job, uint32_t piece) {
    const gait_state *state = job->character->state;
    const gait_vec3 middle = to_piece(job, piece, false, v3_raised(state->position, job->half_height));
    const gait_clearance nearest = clearance_at(job, piece, state->position, job->radius);
    const double depth = job->radius - nearest.distance;
    job->audit->deepest = gait_max(job->audit->deepest, depth);
    if (depth > GAIT_ALLOWED_DEPTH) {
        report(job, GAIT_FOUND_PENETRATION, nearest.owner, depth);
    }
    gait_owner around = gait_piece_solid_at(&job->audit->survey->pieces[piece], middle, state->ignored_channels);
    if (around) {
        report(job, GAIT_FOUND_BURIAL, around, 0);
    }
}

/* How long the tick's path may have been: its speed's worth, a step up and down, and a change of stance. */
static double longest_path(const subject *job, const gait_trip *trip) {
    const gait_character *character = job->character;
    const gait_watch *watch = job->watch;
    double speed = gait_max(v3_length(watch->velocity), v3_length(gait_outside_velocity(character->state)));
    double level = gait_max(speed * character->dt, v3_distance(trip->from, trip->to)) * LONGEST_DETOUR;
    return level + 2 * character->params->max_step_height + 2 * fabs(watch->half_height - job->half_height);
}

/* Returns false when memory runs out. */
static bool check_passage(subject *job, uint32_t index) {
    const gait_piece *piece = &job->audit->survey->pieces[index];
    const gait_watch *watch = job->watch;
    gait_trip trip = {.from = to_piece(job, index, true, watch->position),
                      .to = to_piece(job, index, false, job->character->state->position),
                      .radius = job->radius,
                      .half_height = gait_min(watch->half_height, job->half_height),
                      .ignored_channels = job->character->state->ignored_channels};
    trip.up =
        v3_normalized(v3_sub(to_piece(job, index, false, v3_raised(job->character->state->position, 1)), trip.to));
    trip.longest = longest_path(job, &trip);
    gait_owner barrier;
    if (!gait_find_barrier(&job->audit->survey->allocator, piece, &trip, &barrier)) {
        return false;
    }
    /* A capsule that was put inside something may leave it by any side. */
    gait_segment start = gait_spine_on_trip(&trip, trip.from);
    if (barrier && !gait_piece_solid_at(piece, start.from, trip.ignored_channels) &&
        !gait_piece_clearance(piece, start, trip.radius - GAIT_ALLOWED_DEPTH, trip.ignored_channels).owner) {
        report(job, GAIT_FOUND_PASSAGE, barrier, 0);
    }
    return true;
}

/* Whether the capsule could go a little way along its input, rising gently to clear its floor. */
static bool has_room_ahead(const subject *job) {
    const gait_state *state = job->character->state;
    const double rise = gait_min(job->character->walkable_slope, 1) / 2;
    const gait_vec3 ahead = v3_with_z(v3_normalized(state->move_input), rise);
    for (int sample = 1; sample <= 4; sample++) {
        gait_vec3 feet = v3_add_scaled(state->position, ahead, RESTING_RANGE * sample / 4);
        for (uint32_t piece = 0; piece < job->audit->survey->piece_count; piece++) {
            if (clearance_at(job, piece, feet, job->radius + GAIT_ALLOWED_DEPTH).owner) {
                return false;
            }
        }
    }
    return true;
}

static bool touches_another(const subject *job) {
    const gait_character *own = job->character;
    for (uint32_t i = 0; i < job->world->characters.count; i++) {
        const gait_character *other = job->world->characters.items[i];
        double apart = v3_length(v3_flat(v3_sub(other->state->position, own->state->position)));
        if (other != own && apart < job->radius + other->params->capsule_radius + RESTING_RANGE) {
            return true;
        }
    }
    return false;
}

static bool tries_to_walk(const gait_character *character) {
    const gait_state *state = character->state;
    const gait_params *params = character->params;
    bool minds_ledges =
        !params->can_walk_off_ledges || (state->crouched && !params->can_walk_off_ledges_when_crouching);
    double speed = state->crouched ? params->max_walk_speed_crouched : params->max_walk_speed;
    return state->mode == GAIT_WALKING && !minds_ledges && !gait_is_mover(character->scene, state->base) &&
           gait_min(speed, params->max_acceleration) * v3_length(state->move_input) >= LEAST_PUSH;
}

static void check_progress(subject *job) {
    const gait_character *character = job->character;
    const gait_state *state = character->state;
    gait_watch *watch = job->watch;
    bool is_held = state->fell_out || state->crusher || character->drive.is_spent;
    if (is_held || watch->last_tick != job->world->tick - 1 ||
        v3_distance(state->position, watch->resting_place) > RESTING_RANGE) {
        watch->resting_place = state->position;
        watch->hanging_ticks = watch->stuck_ticks = 0;
    } else {
        bool falls = state->mode == GAIT_FALLING && gait_gravity(character->params) <= -LEAST_PUSH;
        watch->hanging_ticks = falls ? watch->hanging_ticks + 1 : 0;
        watch->stuck_ticks += tries_to_walk(character) && !touches_another(job) && has_room_ahead(job);
    }
    watch->last_tick = job->world->tick;
    if (watch->hanging_ticks * character->dt >= HANGING_SECONDS) {
        report(job, GAIT_FOUND_HANGING, 0, 0);
    } else if (watch->stuck_ticks * character->dt >= STUCK_SECONDS) {
        report(job, GAIT_FOUND_STUCK, 0, 0);
    }
}

static bool check_character(subject *job) {
    const gait_character *character = job->character;
    const gait_state *state = character->state;
    job->audit->ticks_in_mode[state->mode]++;
    job->audit->crushed_ticks += state->crusher != 0;
    if (!v3_is_finite(state->position) || !v3_is_finite(state->velocity) || !isfinite(state->yaw)) {
        report(job, GAIT_FOUND_NAN, 0, 0);
        return true;
    }
    /* A crush excuses what movers do, but the rest of the level still holds. */
    const bool is_excused = state->crusher || job->watch->was_crushed || state->fell_out;
    const bool has_traveled = job->watch->teleport_count == character->teleport_count &&
                              job->watch->radius == job->radius && v3_is_finite(job->watch->position);
    for (uint32_t piece = 0; piece < (is_excused ? 1 : job->audit->survey->piece_count); piece++) {
        check_overlap(job, piece);
        if (has_traveled && !job->finding.kind && !check_passage(job, piece)) {
            return false;
        }
    }
    check_progress(job);
    return true;
}

void gait_audit_free(gait_audit *audit) {
    gait_free(&audit->survey->allocator, audit->watches.items);
}

bool gait_audit_before_tick(gait_audit *audit, const gait_world *world, gait_error *error) {
    for (uint32_t i = 0; i < world->characters.count; i++) {
        if (i == audit->watches.count && !GAIT_PUSH(&audit->survey->allocator, audit->watches, (gait_watch){0})) {
            return gait_fail_memory(error);
        }
        const gait_character *character = world->characters.items[i];
        gait_watch *watch = &audit->watches.items[i];
        watch->position = character->state->position;
        watch->velocity = gait_outside_velocity(character->state);
        watch->radius = character->params->capsule_radius;
        watch->half_height = gait_half_height(character->params, character->state->crouched);
        watch->teleport_count = character->teleport_count;
        watch->was_crushed = character->state->crusher != 0;
    }
    return true;
}

bool gait_audit_after_tick(gait_audit *audit, const gait_world *world, gait_finding *finding, gait_error *error) {
    *finding = (gait_finding){0};
    for (uint32_t i = 0; i < world->characters.count; i++) {
        const gait_character *character = world->characters.items[i];
        subject job = {.audit = audit,
                       .world = world,
                       .character = character,
                       .watch = &audit->watches.items[i],
                       .radius = character->params->capsule_radius,
                       .half_height = gait_half_height(character->params, character->state->crouched)};
        if (!check_character(&job)) {
            return gait_fail_memory(error);
        }
        *finding = finding->kind ? *finding : job.finding;
    }
    return true;
}

static const struct {
    const char *name, *description;
} KINDS[] = {
    [GAIT_FOUND_NOTHING] = {"nothing", "is fine"},
    [GAIT_FOUND_NAN] = {"nan", "has a position, velocity or yaw that is not finite"},
    [GAIT_FOUND_PENETRATION] = {"penetration", "overlaps a surface"},
    [GAIT_FOUND_BURIAL] = {"burial", "is inside a solid"},
    [GAIT_FOUND_PASSAGE] = {"passage", "has passed through a surface"},
    [GAIT_FOUND_HANGING] = {"hanging", "has been falling for a second without moving"},
    [GAIT_FOUND_STUCK] = {"stuck", "does not move, though there is room where it steers"},
};

const char *gait_finding_name(gait_finding_kind kind) {
    return KINDS[kind].name;
}

bool gait_describe_finding(const gait_finding *finding, const gait_world *world, gait_error *error) {
    const gait_character *character = world->characters.items[finding->character - 1];
    const gait_solid *solid = gait_solid_of(&world->scene, finding->solid);
    const gait_vec3 at = character->state->position;
    gait_fail(error, "on tick %" PRId64 ", %s (%s at %.2f, %.2f, %.2f) %s", world->tick, character->name,
              gait_mode_of(character)->name, at.x, at.y, at.z, KINDS[finding->kind].description);
    if (solid && solid->name) {
        gait_error_append(error, " ('%s')", solid->name);
    }
    if (finding->depth > 0) {
        gait_error_append(error, " by %.3f cm", finding->depth);
    }
    return false;
}
