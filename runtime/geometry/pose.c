#include "geometry/pose.h"

#include "gait/math.h"

static double time_on_path(const gait_motion *motion, double seconds) {
    double duration = motion->keys[motion->key_count - 1].time;
    if (motion->path_end == GAIT_PATH_STOP || duration == 0) {
        return seconds;
    }
    if (motion->path_end == GAIT_PATH_PING_PONG) {
        return duration - fabs(fmod(seconds, 2 * duration) - duration);
    }
    return fmod(seconds, duration);
}

static gait_path_key sample_path(const gait_motion *motion, double seconds) {
    double time = time_on_path(motion, seconds);
    uint32_t low = 0, high = motion->key_count - 1;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(motion->keys[middle].time <= time ? &low : &high) = middle;
    }
    gait_path_key from = motion->keys[low], to = motion->keys[high];
    double fraction = low == high ? 0 : gait_clamp((time - from.time) / (to.time - from.time), 0, 1);
    return (gait_path_key){time, v3_lerp(from.offset, to.offset, fraction), from.yaw + (to.yaw - from.yaw) * fraction};
}

gait_pose gait_pose_at(const gait_motion *motion, double seconds) {
    gait_path_key key = motion->key_count ? sample_path(motion, seconds) : (gait_path_key){0};
    double yaw = key.yaw + motion->spin * seconds;
    return (gait_pose){motion->pivot, v3_add_scaled(key.offset, motion->velocity, seconds), gait_heading(yaw), yaw,
                       .tilts = false};
}

bool gait_path_jumps(const gait_motion *motion, double from, double to) {
    if (motion->key_count < 2 || motion->path_end != GAIT_PATH_LOOP) {
        return false;
    }
    gait_path_key first = motion->keys[0], last = motion->keys[motion->key_count - 1];
    bool is_closed = v3_distance(first.offset, last.offset) < 0.01 && gait_wrap_degrees(last.yaw - first.yaw) == 0;
    return !is_closed && time_on_path(motion, to) < time_on_path(motion, from);
}

/* The part of a turn that is about Z. */
static double yaw_of_turn(gait_quat turn) {
    return gait_wrap_degrees(2 * gait_yaw_of(v3(turn.w, turn.z, 0)));
}

gait_pose gait_pose_between(gait_transform rest, gait_transform now) {
    const gait_quat turn = quat_multiply(now.rotation, quat_inverse(rest.rotation));
    return (gait_pose){rest.position, v3_sub(now.position, rest.position), v3(1, 0, 0), yaw_of_turn(turn), true, turn};
}

gait_pose gait_pose_of_transform(gait_transform transform) {
    const gait_quat turn = transform.rotation;
    const gait_vec3 heading = v3_normalized(v3(turn.w * turn.w - turn.z * turn.z, 2 * turn.w * turn.z, 0));
    return (gait_pose){GAIT_ZERO, transform.position, heading, yaw_of_turn(turn), turn.x != 0 || turn.y != 0, turn};
}

gait_transform gait_transform_of_pose(const gait_pose *pose) {
    const gait_vec3 half = gait_heading(pose->yaw / 2);
    return (gait_transform){gait_pose_apply(pose, GAIT_ZERO),
                            pose->tilts ? pose->rotation : (gait_quat){0, 0, half.y, half.x}};
}

gait_pose gait_pose_after(gait_transform placement, const gait_pose *moved) {
    const gait_quat turn = quat_multiply(gait_transform_of_pose(moved).rotation, placement.rotation);
    gait_pose pose = gait_pose_of_transform((gait_transform){gait_pose_apply(moved, placement.position), turn});
    pose.yaw = moved->yaw + yaw_of_turn(placement.rotation); /* not wrapped, like a motion's own */
    return pose;
}

gait_vec3 gait_pose_turn(const gait_pose *pose, gait_vec3 direction) {
    return pose->tilts ? quat_turn(pose->rotation, direction) : v3_turned(direction, pose->heading);
}

gait_vec3 gait_pose_unturn(const gait_pose *pose, gait_vec3 direction) {
    return pose->tilts ? quat_turn(quat_inverse(pose->rotation), direction) : v3_unturned(direction, pose->heading);
}

gait_vec3 gait_pose_apply(const gait_pose *pose, gait_vec3 point) {
    return v3_add(v3_add(gait_pose_turn(pose, v3_sub(point, pose->pivot)), pose->pivot), pose->offset);
}

gait_vec3 gait_pose_undo(const gait_pose *pose, gait_vec3 point) {
    return v3_add(gait_pose_unturn(pose, v3_sub(v3_sub(point, pose->offset), pose->pivot)), pose->pivot);
}

static gait_box box_around(gait_vec3 center, gait_box box, const gait_pose *pose,
                           gait_vec3 (*turn)(const gait_pose *, gait_vec3)) {
    const gait_vec3 half = v3_scale(v3_sub(box.max, box.min), 0.5);
    const gait_vec3 edges[3] = {turn(pose, v3(half.x, 0, 0)), turn(pose, v3(0, half.y, 0)),
                                turn(pose, v3(0, 0, half.z))};
    gait_vec3 reach = GAIT_ZERO;
    for (int i = 0; i < 3; i++) {
        reach = v3_add(reach, v3_max(edges[i], v3_negate(edges[i])));
    }
    return box_grown((gait_box){v3_sub(center, reach), v3_add(center, reach)}, 1 / GAIT_GRID);
}

gait_box gait_pose_apply_box(const gait_pose *pose, gait_box box) {
    return box_around(gait_pose_apply(pose, box_center(box)), box, pose, gait_pose_turn);
}

gait_box gait_pose_undo_box(const gait_pose *pose, gait_box box) {
    return box_around(gait_pose_undo(pose, box_center(box)), box, pose, gait_pose_unturn);
}

void gait_pose_apply_triangle(const gait_pose *pose, gait_triangle *triangle) {
    for (int i = 0; i < 3; i++) {
        triangle->corner[i] = gait_pose_apply(pose, triangle->corner[i]);
    }
    triangle->normal = gait_pose_turn(pose, triangle->normal);
}
