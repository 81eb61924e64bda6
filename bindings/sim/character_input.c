/* Reading a character's input, and working its controls from a scenario or a task. */
#include "sim/host.h"
#include "sim/members.h"
#include "sim/values.h"

static inline uint64_t check_button(lua_State *L, const gait_subject *subject) {
    const gait_slot *name = gait_slot_at(L, 2);
    if (!subject->host && name->type == GAIT_SLOT_NAME) {
        const gait_slot *bit = luaH_getshortstr(subject->scripts->button_bits, name->object);
        if (bit->type == GAIT_SLOT_INTEGER) {
            return (uint64_t)bit->integer;
        }
    }
    const gait_names buttons = subject->scripts->report.buttons;
    return UINT64_C(1) << gait_check_listed(L, 2, buttons.items, buttons.count, "button");
}

/* With only the button of argument 2. */
static gait_wide_buttons check_buttons(lua_State *L) {
    const gait_subject subject = gait_check_subject(L, 1);
    const uint64_t button = check_button(L, &subject);
    const gait_wide_buttons all = gait_sight_buttons(&subject.sight);
    return (gait_wide_buttons){all.held & button, all.pressed & button, all.released & button};
}

static int held(lua_State *L) {
    lua_pushboolean(L, check_buttons(L).held != 0);
    return 1;
}

static int pressed(lua_State *L) {
    lua_pushboolean(L, check_buttons(L).pressed != 0);
    return 1;
}

static int released(lua_State *L) {
    lua_pushboolean(L, check_buttons(L).released != 0);
    return 1;
}

static gait_controller *check_controller(lua_State *L) {
    const gait_subject subject = gait_check_subject(L, 1);
    if (!subject.host) {
        gait_raise_text(L, "only a scenario has keys and a stick; a task uses steer");
    }
    return &gait_find_host(L, subject.host)->controllers.items[gait_character_id_of(subject.character).number - 1];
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
        gait_character *character = gait_check_writer(L);
        gait_error error;
        return gait_check_change(L, character, gait_character_steer(character, task, forward, right, &error), &error);
    }
    gait_controller_steer(check_controller(L), forward, right);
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
    gait_key_smoothing smoothing = controller->smooths ? controller->smoothing : gait_default_key_smoothing();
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
    const gait_task_context *task = check_task(L);
    if (task) {
        gait_character *character = gait_check_writer(L);
        gait_error error;
        return gait_check_change(L, character, gait_character_look(character, task, yaw, pitch, &error), &error);
    }
    const gait_subject subject = gait_check_subject(L, 1);
    check_controller(L)->yaw = yaw - gait_sight_property(&subject.sight, GAIT_PROPERTY_VIEW_TURN).number;
    check_controller(L)->pitch = pitch;
    return 0;
}

static int work_button(lua_State *L, bool goes_down, bool stays_down) {
    const gait_task_context *task = check_task(L);
    const gait_subject subject = gait_check_subject(L, 1);
    const uint64_t button = check_button(L, &subject);
    if (task) {
        gait_character *character = gait_check_writer(L);
        gait_error error;
        const bool ok = goes_down == stays_down ? gait_character_hold(character, task, button, stays_down, &error)
                                                : gait_character_tap(character, task, button, &error);
        return gait_check_change(L, character, ok, &error);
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
