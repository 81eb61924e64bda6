/* The one window of a process, with its OpenGL 3.3 context, keyboard, mouse and gamepad. */
#pragma once

#include "gait/program.h"

enum { GAIT_MOST_CONTROLS = 32, GAIT_CONTROL_NAME_SIZE = 32 };

/* Names such as "W", "Left Shift" and "Pad a". Keys are named for their place on a US keyboard. */
typedef struct gait_control_names {
    char names[GAIT_MOST_CONTROLS][GAIT_CONTROL_NAME_SIZE];
    uint32_t count;
} gait_control_names;

typedef struct gait_window_input {
    gait_control_names held, pressed; /* the second went down since the last frame, however briefly */
    double mouse[2], wheel;           /* pixels that should turn the camera, and notches */
    double sticks[4];                 /* left x and y, then right; from -1 to 1, with y down */
    int width, height;
    bool has_gamepad, wants_to_close;
} gait_window_input;

bool gait_window_open(const char *title, int width, int height, gait_error *error);
void gait_window_close(void);
/* Reads the devices and starts a frame. */
void gait_window_begin_frame(gait_window_input *input);
/* Draws the panels over the scene and shows the frame. Unless the draft is NULL, also writes it there as PNG. */
bool gait_window_end_frame(gait_draft *screenshot, gait_error *error);
/* While captured the mouse turns the camera with no button held. */
void gait_window_capture_mouse(bool is_captured);
bool gait_is_control_name(const char *name);
