#include "geometry/triangle.h"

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

enum { OVER_FACE = -1 };

/* The edge that the point is farthest outside, or OVER_FACE. The tolerance closes the crack between neighbors. */
static inline int edge_passed(const gait_triangle *triangle, gait_vec3 point) {
    const gait_vec3 *corner = triangle->corner;
    const double first = inside_edge(corner[0], corner[1], triangle->normal, point);
    const double second = inside_edge(corner[1], corner[2], triangle->normal, point);
    const double third = inside_edge(corner[2], corner[0], triangle->normal, point);
    const double least = gait_min(gait_min(first, second), third);
    return least >= -1e-7 ? OVER_FACE : (first > least) + ((first > least) & (second > least));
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

static const int NEXT_CORNER[] = {1, 2, 0}, OPPOSITE_CORNER[] = {2, 0, 1};

/* Returns whether no other part of the triangle is nearer, which holds when the third corner lies behind the contact.
 */
static bool touch_edge(const gait_triangle *triangle, const gait_axis *axis, int edge, gait_contact *contact) {
    const gait_vec3 point = nearest_on_edge(triangle->corner[edge], triangle->corner[NEXT_CORNER[edge]], *axis);
    const gait_vec3 toward = toward_axis(point, *axis);
    const double distance = v3_length(toward);
    const gait_vec3 normal = v3_scale(toward, distance > 1e-9 ? 1 / distance : 0);
    *contact = (gait_contact){v3_add_scaled(point, normal, triangle->rounding), normal, distance - triangle->rounding};
    return v3_dot(toward, v3_sub(triangle->corner[OPPOSITE_CORNER[edge]], point)) <= 1e-9 * distance;
}

/* Returns the edge that has the contact; or, for one on the face, any edge. */
static int touch_anywhere(const gait_triangle *triangle, const gait_axis *axis, gait_contact *contact) {
    if (v3_is_zero(triangle->normal)) {
        touch_edge(triangle, axis, 0, contact);
        return 0;
    }
    const plane_side side = side_of_plane(triangle, *axis);
    const int likeliest = edge_passed(triangle, side.end);
    if (likeliest == OVER_FACE) {
        *contact = (gait_contact){v3_add_scaled(side.end, side.normal, -side.distance), side.normal, side.distance};
        return 0;
    }
    int nearest = likeliest;
    bool is_settled = touch_edge(triangle, axis, likeliest, contact);
    for (int edge = NEXT_CORNER[likeliest]; !is_settled && edge != likeliest; edge = NEXT_CORNER[edge]) {
        gait_contact other;
        is_settled = touch_edge(triangle, axis, edge, &other);
        if (other.distance < contact->distance) {
            *contact = other;
            nearest = edge;
        }
    }
    return nearest;
}

gait_contact gait_closest_contact(const gait_triangle *triangle, gait_axis axis) {
    gait_contact contact;
    touch_anywhere(triangle, &axis, &contact);
    return contact;
}

typedef struct approach {
    const gait_triangle *triangle;
    const gait_axis_sweep *sweep;
    int edge; /* where the last contact was, and the next most likely is */
} approach;

static inline void move_to_fraction(approach *job, double fraction, gait_impact *impact) {
    const gait_axis moved = {v3_add_scaled(job->sweep->axis.base, job->sweep->delta, fraction),
                             job->sweep->axis.length};
    impact->fraction = fraction;
    if (!touch_edge(job->triangle, &moved, job->edge, &impact->contact)) {
        job->edge = touch_anywhere(job->triangle, &moved, &impact->contact);
    }
}

static inline double closing_on(const approach *job, const gait_impact *impact) {
    return -v3_dot(impact->contact.normal, job->sweep->delta);
}

/* Whether the rest of the sweep passes this near the contact's own point, and so at least as near the triangle. */
static inline bool passes_within(const approach *job, const gait_impact *impact, double closing, double distance) {
    const double from = impact->contact.distance + job->triangle->rounding, to = distance + job->triangle->rounding;
    const double speed_squared = v3_length_squared(job->sweep->delta);
    const double time = gait_min(from * closing / speed_squared, 1 - impact->fraction);
    return time * (2 * from * closing - time * speed_squared) > (from - to) * (from + to);
}

/* These two use Newton's method on the distance, which is convex along the sweep: it never overshoots. The first takes
 * `outside` along for as long as that stays out of the radius. */
static inline bool comes_within(approach *job, double distance, gait_impact *outside) {
    gait_impact now = *outside;
    for (int i = 0; i < MOST_ADVANCES; i++) {
        const double gap = now.contact.distance - distance, closing = closing_on(job, &now);
        if (gap >= closing * (1 - now.fraction)) {
            return gap < CONVERGED;
        }
        if (gap < CONVERGED || passes_within(job, &now, closing, distance)) {
            break;
        }
        move_to_fraction(job, now.fraction + gap / closing, &now);
        if (now.contact.distance >= job->sweep->radius) {
            *outside = now;
        }
    }
    return true;
}

static inline bool advance_to_radius(approach *job, gait_impact *impact) {
    for (int i = 0; i < MOST_ADVANCES && impact->contact.distance - job->sweep->radius >= CONVERGED; i++) {
        const double gap = impact->contact.distance - job->sweep->radius, closing = closing_on(job, impact);
        if (gap >= closing * (job->sweep->latest - impact->fraction)) {
            return false;
        }
        move_to_fraction(job, impact->fraction + gap / closing, impact);
    }
    return true;
}

static double blocking_distance(double radius, double start_distance) {
    return gait_min(radius - GAIT_GRAZE, start_distance - LEAST_APPROACH);
}

bool gait_sweep_triangle(const gait_triangle *triangle, const gait_axis_sweep *sweep, gait_impact *impact,
                         double *start_distance) {
    const plane_side side = side_of_plane(triangle, sweep->axis);
    const double radius = sweep->radius;
    approach job = {triangle, sweep, 0};
    double fraction = 0; /* at which it touches the plane; nothing is touched before */
    if (side.distance > 0) {
        const double closing = -v3_dot(side.normal, sweep->delta);
        const bool blocks = side.distance - closing < blocking_distance(radius, side.distance);
        *start_distance = side.distance;
        if (!blocks && side.distance >= radius) {
            return false;
        }
        fraction = blocks && side.distance > radius ? (side.distance - radius) / closing : 0;
        const gait_vec3 end = v3_add_scaled(side.end, sweep->delta, fraction);
        job.edge = edge_passed(triangle, end);
        if (job.edge == OVER_FACE) {
            const double distance = gait_min(side.distance, radius);
            *impact = (gait_impact){{v3_add_scaled(end, side.normal, -distance), side.normal, distance}, fraction};
            return blocks;
        }
    }
    move_to_fraction(&job, fraction, impact);
    *start_distance = fraction > 0 ? side.distance : impact->contact.distance;
    return comes_within(&job, blocking_distance(radius, *start_distance), impact) && advance_to_radius(&job, impact);
}

bool gait_ray_triangle(const gait_triangle *triangle, gait_vec3 from, gait_vec3 delta, double *fraction) {
    double height = v3_dot(triangle->normal, v3_sub(from, triangle->corner[0]));
    double closing = -v3_dot(triangle->normal, delta);
    if (closing == 0 || (height == 0 && closing < 0 && triangle->faces_outward)) {
        return false;
    }
    double crossing = height / closing;
    if (crossing < 0 || crossing > *fraction ||
        edge_passed(triangle, v3_add_scaled(from, delta, crossing)) != OVER_FACE) {
        return false;
    }
    *fraction = fabs(crossing);
    return true;
}
