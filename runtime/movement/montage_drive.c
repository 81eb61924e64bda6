#include "movement/montage_drive.h"

#include "core/portable_math.h"
#include "montage/root_motion.h"
#include "movement/floor.h"
#include "movement/modes.h"
#include "movement/moving.h"

/* A base still carries the character, so that a vault on a ship stays on the ship. */
static void lift_off(gait_character *character) {
    gait_state *state = character->state;
    const gait_owner base = state->base;
    if (state->grounded) {
        gait_leave_base(character);
        state->coyote_ticks = 0;
        gait_match_mode_to_ground(character);
        gait_attach(character, base > 0 ? base : 0);
    }
}

void gait_drive_by_montage(gait_character *character) {
    gait_state *state = character->state;
    gait_actor *actor = &character->actor;
    if (gait_playing(actor)->is_airborne) {
        lift_off(character);
    }
    const gait_montage *montage = gait_playing(actor); /* a mode's hook may have changed it */
    if (!montage) {
        return;
    }
    gait_placement goal = gait_take_root_motion(actor, character->scene, (gait_placement){state->position, state->yaw});
    if (montage->root.count > 0) {
        state->yaw = gait_wrap_degrees(goal.yaw);
        character->drive = (gait_drive){.velocity = v3_scale(v3_sub(goal.position, state->position), actor->tick_rate),
                                        .is_active = true,
                                        .slack = 1 - gait_montage_weight(actor),
                                        .is_airborne = montage->is_airborne,
                                        .keeps_gravity = montage->keeps_gravity};
    }
}
