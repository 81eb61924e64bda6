/* Reading a character's input, and working its controls from a scenario or a task. */
#include "sim/character.h"
#include "sim/host.h"
#include "sim/values.h"
#include "world/task_input.h"

static uint64_t check_button(lua_State *L, const gait_library *library) {
    return UINT64_C(1) << gait_check_name(L, 2, library->buttons, library->button_count, "button");
}

static int test_button(lua_State *L, bool (*test)(const gait_state *, uint64_t)) {
    gait_subject subject = gait_resolve(L, gait_check_reference(L, 1));
    lua_pushboolean(L, test(subject.state, check_button(L, subject.character->library)));
    return 1;
}

static int held(lua_State *L) {
    return test_button(L, gait_held);
}

static int pressed(lua_State *L) {
    return test_button(L, gait_pressed);
}

static int released(lua_State *L) {
    return test_button(L, gait_released);
}

static gait_controller *check_controller(lua_State *L) {
    gait_subject subject = gait_resolve(L, gait_check_reference(L, 1));
    if (!subject.host) {
        gait_raise_text(L, "only a scenario has keys and a stick; a task uses steer");
    }
    return &gait_find_host(L, subject.host)->controllers.items[subject.character->id - 1];
}

/* NULL for a scenario's hero. */
static const gait_task_context *check_task(lua_State *L) {
    const gait_scripts *scripts = gait_vm_of(L)->scripts;
    if (scripts && !scripts->frame.task) {
        gait_raise_text(L, "only a task or a scenario can work a character's controls");
    }
    return scripts ? scripts->frame.task : NULL;
}

static double opt_finite(lua_State *L, int index, double fallback) {
    return lua_isnoneornil(L, index) ? fallback : gait_check_finite(L, index);
}

static int steer(lua_State *L) {
    const gait_task_context *task = check_task(L);
    const double forward = gait_check_finite(L, 2), right = opt_finite(L, 3, 0);
    if (task) {
        gait_task_steer(gait_check_writer(L), task, forward, right);
    } else {
        gait_controller_steer(check_controller(L), forward, right);
    }
    return 0;
}

static int keys(lua_State *L) {
    static const gait_field OPTIONS[] = {
        {"sensitivity", GAIT_NUMBER, .offset = offsetof(gait_key_smoothing, sensitivity), .high = 1e6},
        {"gravity", GAIT_NUMBER, .offset = offsetof(gait_key_smoothing, gravity), .high = 1e6},
        {"dead", GAIT_NUMBER, .offset = offsetof(gait_key_smoothing, dead), .high = 1},
        {"snap", GAIT_BOOLEAN, .offset = offsetof(gait_key_smoothing, snap)},
    };
    gait_controller *controller = check_controller(L);
    gait_key_smoothing smoothing = controller->smooths ? controller->smoothing : GAIT_DEFAULT_KEY_SMOOTHING;
    gait_check_options(L, 4, OPTIONS, GAIT_COUNT_OF(OPTIONS), &smoothing);
    gait_controller_keys(controller, gait_check_finite(L, 2), opt_finite(L, 3, 0), smoothing);
    return 0;
}

static int stick(lua_State *L) {
    gait_controller *controller = check_controller(L);
    double dead_zone = opt_finite(L, 4, GAIT_DEFAULT_DEAD_ZONE);
    luaL_argcheck(L, dead_zone >= 0 && dead_zone < 1, 4, "the dead zone must be from 0 to below 1");
    gait_controller_stick(controller, gait_check_finite(L, 2), opt_finite(L, 3, 0), dead_zone);
    return 0;
}

static int look(lua_State *L) {
    const double yaw = gait_check_finite(L, 2), pitch = opt_finite(L, 3, 0);
    if (fabs(pitch) > 90) {
        gait_raise_text(L, "the pitch must be from -90 to 90, not %g", pitch);
    }
    if (check_task(L)) {
        gait_task_look(gait_check_writer(L), yaw, pitch);
    } else {
        check_controller(L)->yaw = yaw;
        check_controller(L)->pitch = pitch;
    }
    return 0;
}

static int work_button(lua_State *L, bool goes_down, bool stays_down) {
    const gait_task_context *task = check_task(L);
    const uint64_t button = check_button(L, gait_resolve(L, gait_check_reference(L, 1)).character->library);
    if (task && goes_down == stays_down) {
        gait_task_hold(gait_check_writer(L), task, button, stays_down);
        return 0;
    }
    if (task) {
        gait_task_tap(gait_check_writer(L), button);
        return 0;
    }
    gait_controller *controller = check_controller(L);
    controller->tapped |= goes_down ? button & ~controller->held : 0;
    if (goes_down == stays_down) {
        controller->held = stays_down ? controller->held | button : controller->held & ~button;
    }
    return 0;
}

static int hold(lua_State *L) {
    return work_button(L, true, true);
}

static int release(lua_State *L) {
    return work_button(L, false, false);
}

static int tap(lua_State *L) {
    return work_button(L, true, false);
}

const luaL_Reg gait_input_methods[] = {
    {"held", held}, {"pressed", pressed}, {"released", released}, {"steer", steer}, {"keys", keys}, {"stick", stick},
    {"look", look}, {"hold", hold},       {"release", release},   {"tap", tap},     {NULL, NULL},
};
