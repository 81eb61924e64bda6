/* Where an instance is: the way from its chunk's coordinates to the world's. */
#pragma once

#include "geometry/triangle.h"

typedef struct gait_pose {
    gait_vec3 pivot, offset;
    gait_vec3 heading;
    double yaw;
    bool tilts; /* `rotation` takes the place of `heading` */
    gait_quat rotation;
} gait_pose;

gait_pose gait_pose_at(const gait_motion *motion, double seconds);
/* Of something that was built where it stood at `rest`. */
gait_pose gait_pose_between(gait_transform rest, gait_transform now);
gait_pose gait_pose_of_transform(gait_transform transform);
gait_transform gait_transform_of_pose(const gait_pose *pose);
/* The placement, and then a motion's pose. */
gait_pose gait_pose_after(gait_transform placement, const gait_pose *moved);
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
