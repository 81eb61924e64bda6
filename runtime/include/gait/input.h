/* A character's input: from a host, from a player's keys and stick, or from a state tree's task. */
#ifndef GAIT_INPUT_H
#define GAIT_INPUT_H

#include "gait/actor.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Rounded before it is simulated, so that what is sent is exactly what was used. */
typedef struct gait_controls {
    double forward, right;       /* -1 to 1, relative to the look yaw; together clamped to length 1 */
    double look_yaw, look_pitch; /* in the world, whatever the yaw at the spawn; the pitch stops at -90 and 90 */
    uint32_t buttons;            /* the bits of those held */
    union {
        gait_reserved reserved;
        uint64_t wide_buttons; /* these are held too */
    };
} gait_controls;

enum {
    GAIT_AXIS_STEPS = 30000, /* represents halves, thirds and tenths exactly */
    GAIT_STEPS_PER_DEGREE = 100,
    GAIT_MAX_BUTTONS = 64,
};

/* Controls after that rounding. */
typedef struct gait_input {
    int16_t forward, right; /* in axis steps */
    int16_t yaw, pitch;     /* in hundredths of a degree */
    uint64_t buttons;
} gait_input;

gait_controls gait_default_controls(void);
/* What is not finite counts as 0. */
gait_input gait_quantize_input(double forward, double right, double yaw, double pitch, uint64_t buttons);
/* These stay in force until changed, and are for a host only. */
void gait_character_control(gait_character *character, gait_controls controls);
/* For the characters numbered from 1 to `count`. */
void gait_world_set_inputs(gait_world *world, const gait_input *inputs, uint32_t count);
/* What it was last given, with what its tasks supply laid over that. */
gait_input gait_character_input(const gait_character *character);

/* A controller makes input of what a player holds. It is yours, and no part of the simulation. ----------------------*/

/* Keys fade in and out like Unity's axes. */
typedef struct gait_key_smoothing {
    double sensitivity, gravity; /* units a second, rising and returning; 3 */
    double dead;                 /* less than this reads as 0; 0.001 */
    bool snap;                   /* a reversal restarts from 0; true */
} gait_key_smoothing;

#define GAIT_DEFAULT_DEAD_ZONE 0.19

/* Start from all zeros. Write the look and the buttons yourself. */
typedef struct gait_controller {
    double axes[2]; /* forward, right */
    double keys[2]; /* where the axes are heading, while `smooths` */
    gait_key_smoothing smoothing;
    bool smooths;
    double yaw, pitch;
    uint64_t held;
    uint64_t tapped; /* went down since the last sample, so that a press between two ticks is never lost */
} gait_controller;

gait_key_smoothing gait_default_key_smoothing(void);
void gait_controller_steer(gait_controller *controller, double forward, double right);
void gait_controller_keys(gait_controller *controller, double forward, double right, gait_key_smoothing smoothing);
/* The dead zone, from 0 to below 1, is radial, and the rest of the stick's travel is stretched to start from 0. */
void gait_controller_stick(gait_controller *controller, double forward, double right, double dead_zone);
/* Once for each tick. */
gait_input gait_controller_sample(gait_controller *controller, double dt);

/* In a task's callback, with the call's `task` ----------------------------------------------------------------------*/

/* Steering and held buttons last until changed, or until the task's state exits. */
bool gait_character_steer(gait_character *character, const gait_task_context *task, double forward, double right,
                          gait_error *error);
bool gait_character_hold(gait_character *character, const gait_task_context *task, uint64_t buttons, bool holds,
                         gait_error *error);
bool gait_character_tap(gait_character *character, const gait_task_context *task, uint64_t buttons, gait_error *error);
/* Lasts until changed, by a task or by the host. The pitch is from -90 to 90. */
bool gait_character_look(gait_character *character, const gait_task_context *task, double yaw, double pitch,
                         gait_error *error);

#ifdef __cplusplus
}
#endif

#endif
