#include "window/window.h"

#include <SDL2/SDL.h>
#include <stb/stb_image_write.h>

#include "gait/base.h"
#include "gait/memory.h"
#include "window/gl.h"
#include "window/painter.h"
#include "window/ui.h"

#define PAD_PREFIX "Pad "
#define SHORTEST_FRAME 4U /* ms, for displays that do not wait for their refresh */

enum { SAMPLES = 4, TRIGGER_THRESHOLD = 10000 };

static struct {
    SDL_Window *handle;
    SDL_GLContext context;
    SDL_GameController *gamepad;
    uint64_t frame_start; /* ms */
    bool is_mouse_captured;
} window;

static bool create(const char *title, int width, int height, int samples) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 0);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
    window.handle = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                     SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    return window.handle;
}

/* With no display SDL falls back on drivers that show nothing. */
static bool start_video(void) {
    return SDL_Init(SDL_INIT_VIDEO) == 0 && strcmp(SDL_GetCurrentVideoDriver(), "offscreen") != 0 &&
           strcmp(SDL_GetCurrentVideoDriver(), "dummy") != 0;
}

bool gait_window_open(const char *title, int width, int height, gait_error *error) {
    if (!start_video()) {
        return gait_fail(error, "no display answers");
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* the keyboard serves if this fails */
    if (create(title, width, height, SAMPLES) || create(title, width, height, 0)) {
        window.context = SDL_GL_CreateContext(window.handle);
    }
    if (!window.context) {
        return gait_fail(error, "the display offers no OpenGL 3.3 (%s)", SDL_GetError());
    }
    SDL_GL_SetSwapInterval(1);
    return gait_load_gl(error) && gait_painter_open(error) && gait_ui_open(error);
}

void gait_window_close(void) {
    gait_ui_close();
    gait_painter_close();
    if (window.context) {
        SDL_GL_DeleteContext(window.context);
    }
    SDL_Quit();
    memset(&window, 0, sizeof window);
}

static void add_control(gait_control_names *controls, const char *prefix, const char *name) {
    if (name && name[0] && controls->count < GAIT_MOST_CONTROLS) {
        (void)snprintf(controls->names[controls->count++], GAIT_CONTROL_NAME_SIZE, "%s%s", prefix, name);
    }
}

bool gait_is_control_name(const char *name) {
    if (strncmp(name, PAD_PREFIX, strlen(PAD_PREFIX)) != 0) {
        return name[0] && strcmp(SDL_GetScancodeName(SDL_GetScancodeFromName(name)), name) == 0;
    }
    name += strlen(PAD_PREFIX);
    return SDL_GameControllerGetButtonFromString(name) != SDL_CONTROLLER_BUTTON_INVALID ||
           SDL_GameControllerGetAxisFromString(name) >= SDL_CONTROLLER_AXIS_TRIGGERLEFT;
}

static void choose_gamepad(void) {
    SDL_GameControllerClose(window.gamepad);
    window.gamepad = NULL;
    for (int i = 0; i < SDL_NumJoysticks() && !window.gamepad; i++) {
        window.gamepad = SDL_GameControllerOpen(i);
    }
}

static bool is_function_key(SDL_Scancode key) {
    return key >= SDL_SCANCODE_F1 && key <= SDL_SCANCODE_F12;
}

static void take_event(const SDL_Event *event, gait_window_input *input) {
    if (!SDL_GetRelativeMouseMode()) {
        gait_ui_take_event(event);
    }
    switch (event->type) {
    case SDL_QUIT:
        input->wants_to_close = true;
        break;
    case SDL_KEYDOWN:
        if (!event->key.repeat && (!gait_ui_wants_keys() || is_function_key(event->key.keysym.scancode))) {
            add_control(&input->pressed, "", SDL_GetScancodeName(event->key.keysym.scancode));
        }
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        add_control(&input->pressed, PAD_PREFIX, SDL_GameControllerGetStringForButton(event->cbutton.button));
        break;
    case SDL_MOUSEMOTION:
        if (window.is_mouse_captured || event->motion.state & SDL_BUTTON_RMASK) {
            input->mouse[0] += event->motion.xrel;
            input->mouse[1] += event->motion.yrel;
        }
        break;
    case SDL_MOUSEWHEEL:
        input->wheel += gait_ui_wants_mouse() ? 0 : event->wheel.y;
        break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        choose_gamepad();
        break;
    default:
        break;
    }
}

static void read_gamepad(gait_window_input *input) {
    for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; button++) {
        if (SDL_GameControllerGetButton(window.gamepad, button)) {
            add_control(&input->held, PAD_PREFIX, SDL_GameControllerGetStringForButton(button));
        }
    }
    for (int axis = 0; axis < SDL_CONTROLLER_AXIS_MAX; axis++) {
        const int value = SDL_GameControllerGetAxis(window.gamepad, axis);
        if (axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
            input->sticks[axis] = value / (double)SDL_JOYSTICK_AXIS_MAX;
        } else if (value > TRIGGER_THRESHOLD) {
            add_control(&input->held, PAD_PREFIX, SDL_GameControllerGetStringForAxis(axis));
        }
    }
}

void gait_window_begin_frame(gait_window_input *input) {
    uint64_t elapsed = SDL_GetTicks64() - window.frame_start;
    if (elapsed < SHORTEST_FRAME) {
        SDL_Delay(SHORTEST_FRAME - elapsed);
        elapsed = SHORTEST_FRAME;
    }
    window.frame_start = SDL_GetTicks64();
    *input = (gait_window_input){0};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        take_event(&event, input);
    }
    const uint8_t *is_down = SDL_GetKeyboardState(NULL);
    for (int key = 0; key < SDL_NUM_SCANCODES && !gait_ui_wants_keys(); key++) {
        if (is_down[key]) {
            add_control(&input->held, "", SDL_GetScancodeName(key));
        }
    }
    input->has_gamepad = window.gamepad;
    if (window.gamepad) {
        read_gamepad(input);
    }
    SDL_GL_GetDrawableSize(window.handle, &input->width, &input->height);
    glViewport(0, 0, input->width, input->height);
    gait_ui_begin_frame(input->width, input->height, (double)elapsed / 1000);
}

static void write_to_draft(void *draft, void *bytes, int size) {
    gait_draft_write(draft, bytes, (size_t)size);
}

static bool write_screenshot(gait_draft *draft, gait_error *error) {
    int width, height;
    SDL_GL_GetDrawableSize(window.handle, &width, &height);
    uint8_t *pixels = gait_allocate(NULL, (size_t)width * height, 3);
    if (!pixels) {
        return gait_fail_memory(error);
    }
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    stbi_flip_vertically_on_write(1);
    const bool is_written = stbi_write_png_to_func(write_to_draft, draft, width, height, 3, pixels, width * 3);
    gait_free(NULL, pixels);
    return is_written || gait_fail_memory(error);
}

bool gait_window_end_frame(gait_draft *screenshot, gait_error *error) {
    gait_ui_render();
    const bool ok = !screenshot || write_screenshot(screenshot, error);
    SDL_GL_SwapWindow(window.handle);
    return ok;
}

void gait_window_capture_mouse(bool is_captured) {
    window.is_mouse_captured = is_captured;
    SDL_SetRelativeMouseMode(is_captured);
}
