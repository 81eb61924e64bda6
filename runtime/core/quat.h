/* Rotations, in doubles like the vectors that they turn. */
#pragma once

#include "core/vec.h"

#define GAIT_NO_TURN ((gait_quat){0, 0, 0, 1})

static inline gait_vec3 quat_axis_part(gait_quat q) {
    return v3(q.x, q.y, q.z);
}

static inline gait_quat quat_inverse(gait_quat q) {
    return (gait_quat){-q.x, -q.y, -q.z, q.w};
}

static inline double quat_dot(gait_quat a, gait_quat b) {
    return v3_dot(quat_axis_part(a), quat_axis_part(b)) + a.w * b.w;
}

static inline gait_quat quat_normalized(gait_quat q) {
    double length = sqrt(quat_dot(q, q));
    return length > 1e-12 ? (gait_quat){q.x / length, q.y / length, q.z / length, q.w / length} : GAIT_NO_TURN;
}

/* `b` first, then `a`. */
static inline gait_quat quat_multiply(gait_quat a, gait_quat b) {
    gait_vec3 u = quat_axis_part(a), v = quat_axis_part(b);
    gait_vec3 part = v3_add(v3_add_scaled(v3_scale(v, a.w), u, b.w), v3_cross(u, v));
    return (gait_quat){part.x, part.y, part.z, a.w * b.w - v3_dot(u, v)};
}

static inline gait_vec3 quat_turn(gait_quat q, gait_vec3 v) {
    gait_vec3 twice = v3_scale(v3_cross(quat_axis_part(q), v), 2);
    return v3_add(v3_add_scaled(v, twice, q.w), v3_cross(quat_axis_part(q), twice));
}

/* The short way round. A share over 1 goes on past `to`. */
static inline gait_quat quat_blend(gait_quat from, gait_quat to, double share) {
    double keep = 1 - share, take = quat_dot(from, to) < 0 ? -share : share;
    return quat_normalized((gait_quat){from.x * keep + to.x * take, from.y * keep + to.y * take,
                                       from.z * keep + to.z * take, from.w * keep + to.w * take});
}

/* The turn from one to the other as axis times radians; accurate for small turns. */
static inline gait_vec3 quat_turn_between(gait_quat from, gait_quat to) {
    gait_quat turn = quat_multiply(to, quat_inverse(from));
    return v3_scale(quat_axis_part(turn), turn.w < 0 ? -2 : 2);
}

static inline gait_quat quat_spun(gait_quat q, gait_vec3 radians) {
    return quat_normalized(quat_multiply((gait_quat){radians.x / 2, radians.y / 2, radians.z / 2, 1}, q));
}
