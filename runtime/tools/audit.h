/* Watches a world's characters from tick to tick, and reports what must never happen to one. */
#pragma once

#include "tools/survey.h"
#include "world/world.h"

#define GAIT_ALLOWED_DEPTH 0.1 /* cm */

typedef enum gait_finding_kind {
    GAIT_FOUND_NOTHING,
    GAIT_FOUND_NAN,
    GAIT_FOUND_PENETRATION,
    GAIT_FOUND_BURIAL, /* inside a solid */
    GAIT_FOUND_PASSAGE,
    GAIT_FOUND_HANGING, /* falling without moving */
    GAIT_FOUND_STUCK,   /* walking toward open space without moving */
} gait_finding_kind;

typedef struct gait_finding {
    gait_finding_kind kind;
    int32_t character; /* its id */
    gait_owner solid;  /* or 0 */
    double depth;      /* cm, of a penetration */
} gait_finding;

/* A character as it was before the tick, and how long it has stayed where it is. */
typedef struct gait_watch {
    gait_vec3 position, velocity;
    double radius, half_height;
    uint32_t teleport_count;
    bool was_crushed;
    gait_vec3 resting_place;
    int64_t last_tick;
    int32_t hanging_ticks, stuck_ticks;
} gait_watch;

/* Start with `{.survey = survey}`; that must be of the world's level. */
typedef struct gait_audit {
    const gait_survey *survey;
    GAIT_ARRAY(gait_watch) watches; /* by id - 1 */
    int64_t ticks_in_mode[GAIT_MAX_MODES];
    int64_t crushed_ticks;
    double deepest; /* cm; the deepest penetration so far */
} gait_audit;

void gait_audit_free(gait_audit *audit);
/* These two bracket a tick, and fail only when memory runs out. The finding is that of the first character with one. */
bool gait_audit_before_tick(gait_audit *audit, const gait_world *world, gait_error *error);
bool gait_audit_after_tick(gait_audit *audit, const gait_world *world, gait_finding *finding, gait_error *error);

/* "penetration", "passage" and so on. */
const char *gait_finding_name(gait_finding_kind kind);
/* Writes a sentence that says who, when, where and what. Returns false, like gait_fail. */
bool gait_describe_finding(const gait_finding *finding, const gait_world *world, gait_error *error);
