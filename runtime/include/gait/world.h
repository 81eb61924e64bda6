/* Worlds: characters in a level, stepped at a fixed rate. */
#ifndef GAIT_WORLD_H
#define GAIT_WORLD_H

#include "gait/values.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { GAIT_MAX_THREADS = 64 };

typedef void gait_job(void *job_context, uint32_t index);

/* A value for the level's props of one name and kind, over their own and their kind's. There need be no such prop. */
typedef struct gait_prop_override {
    const char *prop;  /* their name; a map's match in any letter case */
    const char *param; /* such as "door.seconds" */
    uint32_t item;     /* of an array, or an axis of a vector, from 1; 0 for the whole of anything but an array */
    gait_value value;
} gait_prop_override;

typedef struct gait_world_def {
    const gait_allocator *allocator;
    const gait_level *level;     /* finished; must outlive the world */
    const gait_library *library; /* likewise */
    int32_t tick_rate;           /* 1 to 1,000 a second; 60 */
    uint64_t seed;               /* 1 */
    const char *body_channel;    /* another name for the rigid bodies' collision channel; must outlive the world */
    uint32_t threads;            /* that share a step, the caller's included; 1, at most 64. Results are the same */
    /* Your job system, in place of threads of Gait's own. It must call `job` once with each index below `count`, in any
     * order and on any threads, and return when all have returned. */
    void (*run_jobs)(void *context, gait_job *job, void *job_context, uint32_t count);
    void *jobs_context;
    GAIT_EXTENSION union {
        gait_reserved reserved;
        struct {
            /* A block laid out by the library's fields, for the kinds of prop; NULL for the defaults. */
            const void *prop_params;
            const gait_prop_override *prop_overrides; /* later ones win */
            uint32_t prop_override_count;
        };
    };
} gait_world_def;

/* All zeros is the null id. An id goes stale when its character is removed. */
typedef struct gait_character_id {
    uint32_t number; /* from 1; a later character may get the same */
    uint32_t generation;
} gait_character_id;

typedef struct gait_character_extras {
    const void *param_block; /* laid out by the library's fields, for `params` to change; NULL for the defaults */
    bool takes_new_number;   /* and not a removed character's, so that a restore can still bring that one back */
    gait_vec3 up;            /* of any length; zeros for Z. A gravity volume at the position has the last word */
} gait_character_extras;

typedef struct gait_character_def {
    const char *name; /* or NULL */
    gait_vec3 position, velocity;
    double yaw;
    const char *mode;         /* NULL: walking, or falling where there is no floor */
    const char *tree;         /* a state tree to run, or NULL */
    const gait_entry *params; /* such as "max_walk_speed", or a script's "glide.sink_speed" */
    uint32_t param_count;
    union {
        gait_reserved reserved;
        gait_character_extras extras;
    };
} gait_character_def;

/* Later releases may add fields at its end. */
typedef struct gait_event {
    int64_t tick;
    const char *name;
    gait_bytes payload;
    gait_actor_id prop; /* whose it is; 0 for a character's */
} gait_event;

gait_world_def gait_default_world_def(void);
gait_character_def gait_default_character_def(void);

gait_world *gait_world_create(const gait_world_def *def, gait_error *error);
void gait_world_destroy(gait_world *world);
const gait_level *gait_world_level(const gait_world *world);
const gait_library *gait_world_library(const gait_world *world);
/* Lifts the character clear of the level, and finds its floor. */
gait_character_id gait_world_add_character(gait_world *world, const gait_character_def *def, gait_error *error);
/* Does nothing for a stale id. */
void gait_world_remove_character(gait_world *world, gait_character_id id);
/* NULL for a stale id. Keep the id, not the pointer: that lasts until a character is added, removed or restored. */
gait_character *gait_world_character(gait_world *world, gait_character_id id);
/* The id that has this number now, or the null id. Numbers run from 1 to gait_world_highest_number. */
gait_character_id gait_world_character_id(const gait_world *world, uint32_t number);
uint32_t gait_world_highest_number(const gait_world *world);

/* Runs one tick. After a script's error the tick still completes, with that callback undone. */
bool gait_world_step(gait_world *world, gait_error *error);
/* The same, and then rewinds and steps again with cold caches. If the two differ, the error names the first field that
 * does, with both values. It shows that every definition keeps its state where Gait can see it. */
bool gait_world_step_checked(gait_world *world, gait_error *error);
/* The first thing that a step has had to let pass, such as a full inbox; or NULL. */
const char *gait_world_warning(const gait_world *world);
/* How many ticks are done. */
int64_t gait_world_tick(const gait_world *world);
/* The event lasts until the visitor returns or changes its character. The visitor must not add or remove one. */
typedef void gait_event_visitor(void *context, gait_character_id id, const gait_event *event);
/* Hands over each event once, in order for each character, and then those of the props, with the null id. A NULL
 * visitor drops them. They pile up until taken. */
void gait_world_take_events(gait_world *world, gait_event_visitor *visit, void *context);
/* The same, for a language whose callbacks cannot take a struct, such as LuaJIT. It gives only the id's number. */
typedef void gait_numbered_event_visitor(void *context, uint32_t number, const gait_event *event);
void gait_world_take_numbered_events(gait_world *world, gait_numbered_event_visitor *visit, void *context);

/* Of the whole simulation state. Comparable within one release. */
uint64_t gait_world_hash(const gait_world *world);
/* It grows when a character or an instance is added, when the bodies get dynamics, and with each prop
 * that is no longer as the level has it; so ask again after those. */
size_t gait_world_saved_size(const gait_world *world);
/* `memory` is that many bytes, aligned as by malloc. It is for rollback of this world; it is not a file format.
 * Returns how many of them it has used, which are all that a restore reads, and often a small part. Some among those
 * are not written, so compare states by gait_world_hash. */
size_t gait_world_save(const gait_world *world, void *memory);
/* Characters added since are removed, and those removed since come back; it fails if a new one has taken such a one's
 * number. Rigid bodies go back too, so move them again in the ticks that you run again. Input and events stay as they
 * are. */
bool gait_world_restore(gait_world *world, const void *memory, gait_error *error);
/* The same, also for what a twin has saved: a world of the same level, whose library was built alike, and to which the
 * same characters were added. It is for a search, so from now on all of this world's ticks count as repeats. */
bool gait_world_restore_twin(gait_world *world, const void *memory, gait_error *error);

#ifdef __cplusplus
}
#endif

#endif
