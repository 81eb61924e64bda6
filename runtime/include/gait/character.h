/* Characters: for a host between ticks, and for a mode's callbacks. */
#ifndef GAIT_CHARACTER_H
#define GAIT_CHARACTER_H

#include "gait/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Rounded before it is simulated, so that what is sent is exactly what was used. */
typedef struct gait_controls {
    double forward, right;       /* -1 to 1, relative to the look yaw; together clamped to length 1 */
    double look_yaw, look_pitch; /* the pitch stops at -90 and 90 */
    uint32_t buttons;            /* the bits of those held */
    union {
        gait_reserved reserved;
        uint64_t wide_buttons; /* these are held too */
    };
} gait_controls;

typedef struct gait_wide_buttons {
    uint64_t held, pressed, released;
} gait_wide_buttons;

typedef struct gait_character_report {
    int64_t tick;
    gait_vec3 position;
    /* In a mode's callback, relative to its frame. Between ticks, to what it stands on or holds, or else to the world.
     */
    gait_vec3 velocity;
    double yaw;
    double radius, half_height; /* of the capsule as it is now */
    const char *mode;
    const char *montage; /* or NULL */
    double montage_frame;
    bool grounded, crouched;
    gait_vec3 floor_normal;
    double base_turn;     /* degrees that its base turned it in the last tick; add them to the look yaw */
    gait_vec3 move_input; /* in world space, at most length 1 */
    double look_yaw, look_pitch;
    uint32_t held, pressed, released; /* the first 32 buttons */
    union {
        gait_reserved reserved;
        gait_wide_buttons wide; /* all of them */
    };
} gait_character_report;

gait_controls gait_default_controls(void);

gait_character_id gait_character_id_of(const gait_character *character);
gait_character_report gait_character_status(const gait_character *character);
/* Stays in force until changed. For a host only. */
void gait_character_control(gait_character *character, gait_controls controls);
/* A parameter with modifiers applied, or declared state such as "glide.stamina"; END if there is none. */
gait_value gait_character_value(const gait_character *character, const char *name);
bool gait_character_has_tag(const gait_character *character, const char *tag);
/* A ray, and the capsule between two positions. Neither moves the character. */
gait_surface_hit gait_character_trace(const gait_character *character, gait_vec3 from, gait_vec3 to);
gait_surface_hit gait_character_sweep(const gait_character *character, gait_vec3 from, gait_vec3 to);

/* The rest change the character, as the Lua methods of the same names do. They refuse a bad argument, and between ticks
 * they also report the error of a script that they set off. In a mode's callback a refusal also fails the step. */
bool gait_character_set_velocity(gait_character *character, gait_vec3 velocity, gait_error *error);
bool gait_character_set_yaw(gait_character *character, double yaw, gait_error *error);
bool gait_character_set_mode(gait_character *character, const char *mode, gait_error *error);
/* Writes declared state. */
bool gait_character_set_value(gait_character *character, gait_entry entry, gait_error *error);
bool gait_character_launch(gait_character *character, gait_vec3 velocity, gait_error *error);
bool gait_character_teleport(gait_character *character, gait_vec3 position, gait_error *error);
/* Walking's velocity step toward the move input, with this top speed. */
bool gait_character_accelerate(gait_character *character, double dt, double max_speed, gait_error *error);
/* Moves by the velocity, along whatever is in the way. `hit`, unless NULL, gets the first hit. */
bool gait_character_slide(gait_character *character, double dt, gait_surface_hit *hit, gait_error *error);
/* With `seconds` 0 the tag stays until removed. */
bool gait_character_add_tag(gait_character *character, const char *tag, double seconds, gait_error *error);
bool gait_character_remove_tag(gait_character *character, const char *tag, gait_error *error);
/* When the ability is refused, the error gives the reason. */
bool gait_character_activate(gait_character *character, const char *ability, gait_error *error);
bool gait_character_play_montage(gait_character *character, const char *montage, gait_error *error);
/* An event for the host, and for the character's scripts. The payload is at most 1 KiB. */
bool gait_character_emit(gait_character *character, const char *name, const gait_entry *payload, uint32_t count,
                         gait_error *error);
/* The same, and for the character's state tree. */
bool gait_character_send(gait_character *character, const char *tag, const gait_entry *payload, uint32_t count,
                         gait_error *error);

#ifdef __cplusplus
}
#endif

#endif
