/* Where a mover is. A pose is a function of time alone, so movers have no state to roll back. */
#pragma once

#include "geometry/triangle.h"

typedef struct gait_pose {
    gait_vec3 pivot, offset;
    gait_vec3 heading;
    double yaw;
    bool tilts; /* a rigid body: `rotation` takes the place of `heading` */
    gait_quat rotation;
} gait_pose;

gait_pose gait_pose_at(const gait_motion *motion, double seconds);
gait_pose gait_pose_of_body(const gait_rigid_def *body, gait_transform now);
/* Directions, there and back. */
gait_vec3 gait_pose_turn(const gait_pose *pose, gait_vec3 direction);
gait_vec3 gait_pose_unturn(const gait_pose *pose, gait_vec3 direction);
/* Whether a looping path that does not end where it starts jumps back between these times. */
bool gait_path_jumps(const gait_motion *motion, double from, double to);
/* From where the solid was built to where it is now, and back. */
gait_vec3 gait_pose_apply(const gait_pose *pose, gait_vec3 point);
gait_vec3 gait_pose_undo(const gait_pose *pose, gait_vec3 point);
gait_box gait_pose_apply_box(const gait_pose *pose, gait_box box);
gait_box gait_pose_undo_box(const gait_pose *pose, gait_box box);
void gait_pose_apply_triangle(const gait_pose *pose, gait_triangle *triangle);
