#include "movement/character.h"

enum { RESERVED_CORNERS = 32 };

void gait_start_path(gait_character *character, gait_vec3 way_start, gait_vec3 tick_start, gait_vec3 move_start,
                     double half_height) {
    gait_waypoint *corners = character->path.corners.items;
    corners[GAIT_WAY_START] = (gait_waypoint){way_start, half_height, 0, true};
    corners[GAIT_TICK_START] = (gait_waypoint){tick_start, half_height, 0, false};
    corners[GAIT_MOVE_START] = (gait_waypoint){move_start, half_height, 0, false};
    character->path.corners.count = GAIT_MOVE_START + 1;
}

void gait_add_waypoint(gait_character *character, gait_vec3 position, bool is_teleport) {
    if (character->path.corners.count == 0) {
        const gait_vec3 sensed = character->state->sensed_position;
        gait_start_path(character, sensed, sensed, sensed, character->state->sensed_half_height);
    }
    const gait_waypoint corner = {position, character->collider.half_height, 0, is_teleport};
    if (!GAIT_PUSH(character->actor.allocator, character->path.corners, corner)) {
        gait_actor_fail(&character->actor, "out of memory for a character's path");
        character->keeps_path = false;
    }
}

bool gait_reserve_path(gait_character *character) {
    const gait_allocator *allocator = character->scene->allocator;
    return GAIT_RESERVE(allocator, character->path.corners, RESERVED_CORNERS) &&
           GAIT_RESERVE(allocator, character->path.crossings, RESERVED_CORNERS);
}
