/* Everything that is defined: modes, behaviors, buttons, montages, state logic, and the layout of state and parameters.
 * Once sealed a library never changes, so any number of worlds can share it. */
#pragma once

#include "actor/prop_kind.h"
#include "logic/logic.h"
#include "logic/montage.h"
#include "movement/input.h"
#include "movement/mode_set.h"
#include "movement/params.h"

#define GAIT_NEAR 100.0 /* cm between the bounds of a capsule and of a solid */

/* The native modes come first, in this order. */
enum { GAIT_WALKING, GAIT_FALLING, GAIT_SWIMMING, GAIT_FLYING, GAIT_WALL_RUN, GAIT_CLIMBING };

typedef struct gait_mode {
    const char *name;
    gait_handlers handlers;
    int32_t role;             /* the native mode that it stands in for, or else its own index */
    int32_t played_by;        /* its stand-in, or else its own index */
    gait_mode_set from;       /* the modes that it may enter from by itself; empty for any */
    gait_mode_set successors; /* the other modes that may enter from this one by itself; set on sealing */
    uint64_t button;          /* must be held to enter by itself */
    const char *near;         /* a solid with this tag must be within GAIT_NEAR for that; or NULL */
    bool near_wall;           /* something solid must be that near, no lower than the center */
    bool needs_water;         /* and there must be some nearby */
    double priority;
    uint32_t entry_rank; /* its place in the library's entry_order, or else UINT32_MAX; set on sealing */
    gait_stance stance;
    bool keeps_yaw;                       /* the character does not turn by itself */
    bool needs_control;                   /* the helpless tags block it, as they do any with a button */
    GAIT_ARRAY(gait_tag_query) tag_gates; /* all must match, to enter the mode and to stay in it */
    /* Whether the mode allows a jump when no script has an opinion, and the velocity of one. Both may be NULL. */
    bool (*allows_jump)(const gait_character *character);
    gait_vec3 (*jump_velocity)(gait_character *character);
} gait_mode;

/* Of a state block, by offsets. */
typedef struct gait_byte_range {
    uint32_t start, end;
} gait_byte_range;

typedef struct gait_behavior {
    uint64_t button;      /* when set, it ticks only while that is held and on the tick of its release */
    bool waits_for_input; /* it ticks only when the move axes or the buttons have changed */
    bool for_mounts;      /* on a mount, its ticks see the driver's buttons */
    bool has_modes;       /* it ticks only `during` those, or their stand-ins */
    bool idles;           /* it waits for `waking_buttons` while `idle_state` has its defaults */
    uint64_t waking_buttons;
    GAIT_ARRAY(gait_byte_range) idle_state;
    gait_mode_set during;
    gait_handler handler;
} gait_behavior;

/* The behaviors that have one kind of callback, in the order of loading. */
typedef struct gait_behaviors {
    GAIT_ARRAY(gait_behavior) all, unprompted; /* the second are those with no `button` */
    uint64_t buttons;                          /* of the others */
} gait_behaviors;

typedef enum gait_past_blend { GAIT_BLENDS_PLAINLY, GAIT_BLENDS_AS_ANGLE, GAIT_BLENDS_AS_DIRECTION } gait_past_blend;

/* A declared history; see past.h. */
typedef struct gait_past {
    const char *name;
    uint32_t source_offset; /* of the declared state that it records; 0 for the property */
    gait_property property;
    gait_past_blend blend;
    double seconds, rate;
    gait_field samples;
    uint32_t head_offset, jumps_offset;
} gait_past;

struct gait_library {
    gait_allocator host_allocator;
    gait_arena arena;
    gait_allocator allocator; /* the arena's */
    gait_table state, params;
    uint32_t modifiers_offset, moves_offset, timers_offset, contacts_offset;
    uint32_t script_state_start, script_state_end; /* offsets */
    gait_mode modes[GAIT_MAX_MODES];
    const char *mode_names[GAIT_MAX_MODES];
    uint32_t mode_count;
    GAIT_ARRAY(int32_t) entry_order; /* the modes that enter by themselves, the winner of a tie first */
    gait_mode_set unprompted_modes;  /* those of them that need no button */
    uint64_t entry_buttons;          /* what the others need */
    gait_mode_set tagged_modes;      /* those that need a tag which no mode gives */
    gait_mode_set water_modes;       /* those that need water */
    gait_behaviors before_move, after_move;
    gait_handlers jump_judges;       /* behaviors with can_jump */
    gait_handlers correction_judges; /* whatever has should_correct */
    gait_handlers listeners;         /* whatever has on_event */
    const char *buttons[GAIT_MAX_BUTTONS];
    uint32_t button_count;
    gait_montages montages;
    gait_logic logic;
    GAIT_ARRAY(gait_prop_kind *) prop_kinds;
    GAIT_ARRAY(const char *) prop_names, map_classes;
    GAIT_ARRAY(gait_past) pasts;
    uint32_t past_rings_offset;
    gait_tag_list helpless_tags;
    bool has_script_callbacks; /* any of which may look at other characters */
    bool has_stand_ins;
    bool has_after_move; /* some mode, hook or behavior does */
    bool sealed;
    uint32_t most_threads; /* that can run its callbacks at once; 0 for any number */
    void *attachment;
    void (*destroy_attachment)(void *attachment);
};

/* Also false if an earlier failure has left it fit only to be destroyed. */
bool gait_check_definable(const gait_library *library, gait_error *error);

/* The bits of the buttons that it has. */
static inline uint64_t gait_known_buttons(const gait_library *library) {
    return UINT64_MAX >> (GAIT_MAX_BUTTONS - library->button_count);
}

/* `mode.handlers` must be empty. Returns the mode's index, or -1. */
int32_t gait_library_add_mode(gait_library *library, gait_mode mode, gait_handler handler, gait_error *error);
/* The same, for a mode that stands in for the one named, unless that is NULL. */
int32_t gait_library_add_mode_for(gait_library *library, const char *replaced, gait_mode mode, gait_handler handler,
                                  gait_error *error);
bool gait_library_add_behavior(gait_library *library, gait_behavior behavior, gait_error *error);
/* Appends to a definition's handlers; that is all a hook is. */
bool gait_library_add_handler(gait_library *library, gait_handlers *handlers, gait_handler handler, gait_error *error);

typedef void gait_table_visitor(const gait_table *table, uint8_t *block, void *context);
/* Visits a character's state block, and then the memory of each of its active tasks, which has a table of its own. */
void gait_visit_state_tables(const gait_library *library, void *state, gait_table_visitor *visit, void *context);
