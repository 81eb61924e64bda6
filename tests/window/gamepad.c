/* Preloaded into the window, this plugs in a virtual gamepad. The file "gamepad" in the working folder says what it
 * does: the left stick's x and y, the right trigger, and a bit for each button. */
#include <SDL2/SDL.h>
#include <stdbool.h>
#include <stdio.h>

static void follow_file(SDL_Joystick *gamepad) {
    char line[64], *next = line;
    FILE *file = fopen("gamepad", "r");
    const bool is_read = file && fgets(line, sizeof line, file);
    if (file) {
        (void)fclose(file);
    }
    if (!is_read) {
        return;
    }
    SDL_JoystickSetVirtualAxis(gamepad, SDL_CONTROLLER_AXIS_LEFTX, (Sint16)strtol(next, &next, 10));
    SDL_JoystickSetVirtualAxis(gamepad, SDL_CONTROLLER_AXIS_LEFTY, (Sint16)strtol(next, &next, 10));
    SDL_JoystickSetVirtualAxis(gamepad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, (Sint16)strtol(next, &next, 10));
    SDL_JoystickSetVirtualAxis(gamepad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    const long buttons = strtol(next, &next, 10);
    for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; button++) {
        SDL_JoystickSetVirtualButton(gamepad, button, buttons >> button & 1);
    }
}

int SDL_PollEvent(SDL_Event *event) {
    static SDL_Joystick *gamepad;
    if (!gamepad) {
        gamepad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                             SDL_CONTROLLER_BUTTON_MAX, 0));
    }
    follow_file(gamepad);
    return SDL_WaitEventTimeout(event, 0);
}
