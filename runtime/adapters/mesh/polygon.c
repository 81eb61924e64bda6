/* Ear clipping: a convex corner whose triangle holds no other corner can be cut off. */
#include "adapters/mesh/polygon.h"

#include <string.h>

#include "gait/vectors.h"

typedef struct outline {
    const gait_vec3 *points;
    uint32_t *corners;
    uint32_t count;
    gait_vec3 normal; /* of any length */
    uint64_t steps;
} outline;

static gait_vec3 corner_at(const outline *polygon, uint32_t index) {
    return polygon->points[polygon->corners[index % polygon->count]];
}

/* Positive when a, b, c turn the way that the polygon does. */
static double turn(const outline *polygon, gait_vec3 a, gait_vec3 b, gait_vec3 c) {
    return v3_dot(v3_cross(v3_sub(b, a), v3_sub(c, a)), polygon->normal);
}

static double turn_at(const outline *polygon, uint32_t tip) {
    return turn(polygon, corner_at(polygon, tip + polygon->count - 1), corner_at(polygon, tip),
                corner_at(polygon, tip + 1));
}

static bool same_point(gait_vec3 a, gait_vec3 b) {
    return v3_is_zero(v3_sub(a, b));
}

static bool is_ear(outline *polygon, uint32_t tip) {
    gait_vec3 a = corner_at(polygon, tip + polygon->count - 1), b = corner_at(polygon, tip);
    gait_vec3 c = corner_at(polygon, tip + 1);
    double area = turn(polygon, a, b, c);
    double outside = -1e-6 * area; /* a corner on the cut itself counts as inside, however it was rounded */
    for (uint32_t i = 2; area > 0 && i + 1 < polygon->count; i++) {
        gait_vec3 other = corner_at(polygon, tip + i);
        polygon->steps++;
        if (turn(polygon, c, a, other) >= outside && turn(polygon, a, b, other) >= outside &&
            turn(polygon, b, c, other) >= outside && !same_point(other, a) && !same_point(other, b) &&
            !same_point(other, c)) {
            return false;
        }
    }
    return area > 0;
}

/* A polygon that is flat or crosses itself may have no ear; then the corner that matters least goes. */
static uint32_t choose_tip(outline *polygon, uint32_t first) {
    uint32_t flattest = first % polygon->count;
    for (uint32_t i = 0; i < polygon->count && polygon->steps++ < GAIT_MAX_POLYGON_STEPS; i++) {
        uint32_t tip = (first + i) % polygon->count;
        if (is_ear(polygon, tip)) {
            return tip;
        }
        flattest = fabs(turn_at(polygon, tip)) < fabs(turn_at(polygon, flattest)) ? tip : flattest;
    }
    return flattest;
}

/* A fan will do for a polygon that is convex, or has no area. */
static bool needs_search(const outline *polygon) {
    bool is_convex = true;
    for (uint32_t tip = 0; is_convex && tip < polygon->count; tip++) {
        is_convex = turn_at(polygon, tip) > 0;
    }
    return !is_convex && !v3_is_zero(polygon->normal);
}

uint64_t gait_triangulate(const gait_vec3 *points, uint32_t *corners, uint32_t corner_count, uint32_t *triangles) {
    outline polygon = {.points = points, .corners = corners, .count = corner_count};
    for (uint32_t i = 2; i < corner_count; i++) {
        gait_vec3 first = points[corners[0]];
        gait_vec3 area = v3_cross(v3_sub(points[corners[i - 1]], first), v3_sub(points[corners[i]], first));
        polygon.normal = v3_add(polygon.normal, area);
    }
    if (corner_count == 3 || !needs_search(&polygon)) {
        for (uint32_t i = 2; i < corner_count; i++, triangles += 3) {
            triangles[0] = corners[0];
            triangles[1] = corners[i - 1];
            triangles[2] = corners[i];
        }
        return 0;
    }
    for (uint32_t tip = 1; polygon.count > 3; polygon.count--) {
        tip = choose_tip(&polygon, tip);
        *triangles++ = corners[(tip + polygon.count - 1) % polygon.count];
        *triangles++ = corners[tip];
        *triangles++ = corners[(tip + 1) % polygon.count];
        memmove(corners + tip, corners + tip + 1, (polygon.count - tip - 1) * sizeof *corners);
    }
    memcpy(triangles, corners, 3 * sizeof *corners);
    return polygon.steps;
}
