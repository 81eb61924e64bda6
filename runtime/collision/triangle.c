#include "collision/triangle.h"

enum { MOST_ADVANCES = 40 };
#define CONVERGED 1e-8      /* cm */
#define LEAST_APPROACH 1e-6 /* cm; less than this is rounding */

gait_triangle gait_unpack_triangle(const gait_stored_triangle *stored, uint32_t index) {
    gait_vec3 a = gait_stored_corner(stored, 0), b = gait_stored_corner(stored, 1), c = gait_stored_corner(stored, 2);
    return (gait_triangle){.corner = {a, b, c},
                           .normal = v3_normalized(v3_cross(v3_sub(b, a), v3_sub(c, a))),
                           .owner = (gait_owner)stored->owner,
                           .index = index & INT32_MAX,
                           .faces_outward = stored->faces_outward};
}

gait_triangle gait_segment_triangle(gait_vec3 from, gait_vec3 to, double rounding, gait_owner owner) {
    return (gait_triangle){.corner = {from, to, to}, .rounding = rounding, .owner = owner};
}

static inline double inside_edge(gait_vec3 from, gait_vec3 to, gait_vec3 normal, gait_vec3 point) {
    return v3_dot(v3_cross(v3_sub(to, from), v3_sub(point, from)), normal);
}

/* Whether the point lies over the face. The tolerance closes the crack between neighbors. */
static inline bool is_over_face(const gait_triangle *triangle, gait_vec3 point) {
    const gait_vec3 *corner = triangle->corner;
    double least = gait_min(inside_edge(corner[0], corner[1], triangle->normal, point),
                            inside_edge(corner[1], corner[2], triangle->normal, point));
    return gait_min(least, inside_edge(corner[2], corner[0], triangle->normal, point)) >= -1e-7;
}

/* The end of the axis that is nearer to the triangle's plane. */
typedef struct plane_side {
    gait_vec3 end, normal;
    double distance; /* 0 or less when the axis crosses the plane; `end` is then the crossing */
} plane_side;

static inline plane_side side_of_plane(const gait_triangle *triangle, gait_axis axis) {
    double base = v3_dot(triangle->normal, v3_sub(axis.base, triangle->corner[0]));
    double top = base + triangle->normal.z * axis.length;
    if (base * top <= 0) {
        return (plane_side){v3_raised(axis.base, base == top ? 0 : axis.length * base / (base - top)), GAIT_ZERO, 0};
    }
    bool top_is_nearer = fabs(top) < fabs(base);
    return (plane_side){top_is_nearer ? v3_raised(axis.base, axis.length) : axis.base,
                        base > 0 ? triangle->normal : v3_negate(triangle->normal), fabs(top_is_nearer ? top : base)};
}

static inline gait_vec3 nearest_on_edge(gait_vec3 from, gait_vec3 to, gait_axis axis) {
    gait_vec3 edge = v3_sub(to, from), offset = v3_sub(axis.base, from);
    double flat_squared = edge.x * edge.x + edge.y * edge.y, flat_along = offset.x * edge.x + offset.y * edge.y;
    double height = 0; /* of the nearest point on the axis */
    if (flat_squared > 0) {
        double along = gait_clamp(flat_along / flat_squared, 0, 1);
        height = edge.z * along - offset.z;
        if (height >= 0 && height <= axis.length) {
            return v3_add_scaled(from, edge, along);
        }
        height = gait_clamp(height, 0, axis.length);
    } else if (edge.z == 0) {
        return from;
    }
    double along = (flat_along + (offset.z + height) * edge.z) / (flat_squared + edge.z * edge.z);
    return v3_add_scaled(from, edge, gait_clamp(along, 0, 1));
}

static inline gait_vec3 toward_axis(gait_vec3 point, gait_axis axis) {
    return v3_sub(v3_with_z(axis.base, gait_clamp(point.z, axis.base.z, axis.base.z + axis.length)), point);
}

static gait_contact closest_edge_contact(const gait_triangle *triangle, gait_axis axis, int edge_count) {
    gait_vec3 best = GAIT_ZERO;
    double best_squared = HUGE_VAL;
    for (int i = 0; i < edge_count; i++) {
        gait_vec3 point = nearest_on_edge(triangle->corner[i], triangle->corner[i == 2 ? 0 : i + 1], axis);
        double squared = v3_length_squared(toward_axis(point, axis));
        if (squared < best_squared) {
            best = point;
            best_squared = squared;
        }
    }
    double distance = sqrt(best_squared);
    gait_vec3 normal = distance > 1e-9 ? v3_scale(toward_axis(best, axis), 1 / distance) : GAIT_ZERO;
    return (gait_contact){v3_add_scaled(best, normal, triangle->rounding), normal, distance - triangle->rounding};
}

gait_contact gait_closest_contact(const gait_triangle *triangle, gait_axis axis) {
    if (v3_is_zero(triangle->normal)) {
        return closest_edge_contact(triangle, axis, 1);
    }
    plane_side side = side_of_plane(triangle, axis);
    if (is_over_face(triangle, side.end)) {
        return (gait_contact){v3_add_scaled(side.end, side.normal, -side.distance), side.normal, side.distance};
    }
    return closest_edge_contact(triangle, axis, 3);
}

/* Newton's method on the distance, which is convex along the sweep: it never overshoots. */
static bool advance_to(const gait_triangle *triangle, gait_axis axis, gait_vec3 delta, double radius,
                       gait_impact *impact) {
    for (int i = 0; i < MOST_ADVANCES; i++) {
        double gap = impact->contact.distance - radius, closing = -v3_dot(impact->contact.normal, delta);
        if (gap < CONVERGED) {
            break;
        }
        if (gap >= closing * (1 - impact->fraction)) {
            return false;
        }
        impact->fraction += gap / closing;
        gait_axis moved = {v3_add_scaled(axis.base, delta, impact->fraction), axis.length};
        impact->contact = gait_closest_contact(triangle, moved);
    }
    return true;
}

static double blocking_distance(double radius, double start_distance) {
    return gait_min(radius - GAIT_GRAZE, start_distance - LEAST_APPROACH);
}

bool gait_sweep_triangle(const gait_triangle *triangle, gait_axis axis, gait_vec3 delta, double radius,
                         gait_impact *impact, double *start_distance) {
    plane_side side = side_of_plane(triangle, axis);
    if (side.distance > 0) {
        double closing = -v3_dot(side.normal, delta);
        bool blocks = side.distance - closing < blocking_distance(radius, side.distance);
        double fraction = blocks && side.distance > radius ? (side.distance - radius) / closing : 0;
        gait_vec3 end = v3_add_scaled(side.end, delta, fraction);
        if ((!blocks && side.distance >= radius) || is_over_face(triangle, end)) {
            double distance = gait_min(side.distance, radius);
            *impact = (gait_impact){{v3_add_scaled(end, side.normal, -distance), side.normal, distance}, fraction};
            *start_distance = side.distance;
            return blocks;
        }
    }
    *impact = (gait_impact){gait_closest_contact(triangle, axis), 0};
    *start_distance = impact->contact.distance;
    gait_impact deeper = *impact;
    return advance_to(triangle, axis, delta, blocking_distance(radius, *start_distance), &deeper) &&
           advance_to(triangle, axis, delta, radius, impact);
}

bool gait_ray_triangle(const gait_triangle *triangle, gait_vec3 from, gait_vec3 delta, double *fraction) {
    double height = v3_dot(triangle->normal, v3_sub(from, triangle->corner[0]));
    double closing = -v3_dot(triangle->normal, delta);
    if (closing == 0 || (height == 0 && closing < 0 && triangle->faces_outward)) {
        return false;
    }
    double crossing = height / closing;
    if (crossing < 0 || crossing > *fraction || !is_over_face(triangle, v3_add_scaled(from, delta, crossing))) {
        return false;
    }
    *fraction = fabs(crossing);
    return true;
}
