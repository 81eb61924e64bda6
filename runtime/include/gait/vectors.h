/* Vectors, boxes and rotations in doubles, since floats are too coarse 20 km out. These are inline C with short names,
 * which may clash with your own; so gait.h leaves this header out. */
#ifndef GAIT_VECTORS_H
#define GAIT_VECTORS_H

#include <math.h>

#include "gait/base.h"

#define GAIT_UP ((gait_vec3){0, 0, 1})
#define GAIT_ZERO ((gait_vec3){0, 0, 0})

/* Comparisons in place of fmin and fmax, whose result for 0 against -0 differs between CPUs. */
static inline double gait_min(double a, double b) {
    return a < b ? a : b;
}

static inline double gait_max(double a, double b) {
    return a > b ? a : b;
}

static inline double gait_clamp(double value, double low, double high) {
    return gait_min(gait_max(value, low), high);
}

static inline gait_vec3 v3(double x, double y, double z) {
    return (gait_vec3){x, y, z};
}

static inline gait_vec3 v3_add(gait_vec3 a, gait_vec3 b) {
    return v3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline gait_vec3 v3_sub(gait_vec3 a, gait_vec3 b) {
    return v3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline gait_vec3 v3_scale(gait_vec3 v, double factor) {
    return v3(v.x * factor, v.y * factor, v.z * factor);
}

static inline gait_vec3 v3_negate(gait_vec3 v) {
    return v3_sub(GAIT_ZERO, v);
}

static inline gait_vec3 v3_add_scaled(gait_vec3 a, gait_vec3 b, double factor) {
    return v3_add(a, v3_scale(b, factor));
}

static inline gait_vec3 v3_lerp(gait_vec3 from, gait_vec3 to, double fraction) {
    return v3_add_scaled(from, v3_sub(to, from), fraction);
}

static inline gait_vec3 v3_with_z(gait_vec3 v, double z) {
    return v3(v.x, v.y, z);
}

static inline gait_vec3 v3_flat(gait_vec3 v) {
    return v3_with_z(v, 0);
}

static inline gait_vec3 v3_raised(gait_vec3 v, double height) {
    return v3_with_z(v, v.z + height);
}

static inline double v3_dot(gait_vec3 a, gait_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline gait_vec3 v3_cross(gait_vec3 a, gait_vec3 b) {
    return v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double v3_length_squared(gait_vec3 v) {
    return v3_dot(v, v);
}

static inline double v3_length(gait_vec3 v) {
    return sqrt(v3_dot(v, v));
}

static inline double v3_distance(gait_vec3 a, gait_vec3 b) {
    return v3_length(v3_sub(a, b));
}

static inline bool v3_is_zero(gait_vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline bool v3_equals(gait_vec3 a, gait_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool v3_is_finite(gait_vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/* Zero for a vector too short to have a direction. Divides, so that a vector along an axis gives exactly 1. */
static inline gait_vec3 v3_normalized(gait_vec3 v) {
    double length = v3_length(v);
    return length > 1e-12 ? v3(v.x / length, v.y / length, v.z / length) : GAIT_ZERO;
}

static inline gait_vec3 v3_clamp_length(gait_vec3 v, double longest) {
    return v3_length_squared(v) > longest * longest ? v3_scale(v3_normalized(v), longest) : v;
}

/* The part of `v` that lies in the plane with this unit normal. */
static inline gait_vec3 v3_along_plane(gait_vec3 v, gait_vec3 normal) {
    return v3_add_scaled(v, normal, -v3_dot(v, normal));
}

/* Turns `v` about Z by the yaw whose unit heading is given. */
static inline gait_vec3 v3_turned(gait_vec3 v, gait_vec3 heading) {
    return v3(v.x * heading.x - v.y * heading.y, v.x * heading.y + v.y * heading.x, v.z);
}

static inline gait_vec3 v3_unturned(gait_vec3 v, gait_vec3 heading) {
    return v3_turned(v, v3(heading.x, -heading.y, 0));
}

static inline gait_vec3 v3_min(gait_vec3 a, gait_vec3 b) {
    return v3(gait_min(a.x, b.x), gait_min(a.y, b.y), gait_min(a.z, b.z));
}

static inline gait_vec3 v3_max(gait_vec3 a, gait_vec3 b) {
    return v3(gait_max(a.x, b.x), gait_max(a.y, b.y), gait_max(a.z, b.z));
}

/* Boxes -------------------------------------------------------------------------------------------------------------*/

#define GAIT_EMPTY_BOX ((gait_box){{1e30, 1e30, 1e30}, {-1e30, -1e30, -1e30}})

static inline gait_box box_including(gait_box box, gait_vec3 point) {
    return (gait_box){v3_min(box.min, point), v3_max(box.max, point)};
}

static inline gait_box box_union(gait_box a, gait_box b) {
    return (gait_box){v3_min(a.min, b.min), v3_max(a.max, b.max)};
}

static inline gait_box box_grown(gait_box box, double margin) {
    gait_vec3 by = {margin, margin, margin};
    return (gait_box){v3_sub(box.min, by), v3_add(box.max, by)};
}

static inline gait_box box_swept(gait_box box, gait_vec3 delta) {
    return (gait_box){v3_add(box.min, v3_min(delta, GAIT_ZERO)), v3_add(box.max, v3_max(delta, GAIT_ZERO))};
}

static inline gait_vec3 box_center(gait_box box) {
    return v3_scale(v3_add(box.min, box.max), 0.5);
}

static inline bool box_overlaps(gait_box a, gait_box b) {
    return a.min.x <= b.max.x && a.max.x >= b.min.x && a.min.y <= b.max.y && a.max.y >= b.min.y && a.min.z <= b.max.z &&
           a.max.z >= b.min.z;
}

static inline bool box_contains(gait_box outer, gait_box inner) {
    return outer.min.x <= inner.min.x && outer.max.x >= inner.max.x && outer.min.y <= inner.min.y &&
           outer.max.y >= inner.max.y && outer.min.z <= inner.min.z && outer.max.z >= inner.max.z;
}

/* Rotations ---------------------------------------------------------------------------------------------------------*/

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

static inline gait_vec3 v3_transformed(gait_vec3 point, gait_transform by) {
    return v3_add(quat_turn(by.rotation, point), by.position);
}

static inline gait_vec3 v3_untransformed(gait_vec3 point, gait_transform by) {
    return quat_turn(quat_inverse(by.rotation), v3_sub(point, by.position));
}

/* Numbered by their bits: 1 for the far side along X, 2 along Y and 4 along Z. */
static inline gait_vec3 box_corner(gait_box box, unsigned corner) {
    return v3(corner & 1U ? box.max.x : box.min.x, corner & 2U ? box.max.y : box.min.y,
              corner & 4U ? box.max.z : box.min.z);
}

static inline gait_box box_transformed(gait_box box, gait_transform by) {
    gait_box around = GAIT_EMPTY_BOX;
    for (unsigned corner = 0; corner < 8; corner++) {
        around = box_including(around, v3_transformed(box_corner(box, corner), by));
    }
    return around;
}

#endif
