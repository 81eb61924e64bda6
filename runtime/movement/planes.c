#include "movement/planes.h"

void gait_planes_add(gait_planes *planes, const gait_character *character, gait_vec3 normal) {
    if (planes->count == GAIT_MAX_PLANES || (character->switched_off & GAIT_WITHOUT_CREASES)) {
        planes->count = 0;
    }
    planes->normals[planes->count++] = normal;
}

static bool is_free(const gait_planes *planes, gait_vec3 motion) {
    double rounding = 1e-9 * (fabs(motion.x) + fabs(motion.y) + fabs(motion.z));
    for (int i = 0; i < planes->count; i++) {
        if (v3_dot(motion, planes->normals[i]) < -rounding) {
            return false;
        }
    }
    return true;
}

static gait_vec3 longer_if_free(const gait_planes *planes, gait_vec3 best, gait_vec3 motion) {
    return v3_length_squared(motion) > v3_length_squared(best) && is_free(planes, motion) ? motion : best;
}

gait_vec3 gait_planes_clip(const gait_planes *planes, gait_vec3 wanted) {
    if (is_free(planes, wanted)) {
        return wanted;
    }
    gait_vec3 best = GAIT_ZERO;
    for (int i = 0; i < planes->count; i++) {
        best = longer_if_free(planes, best, v3_along_plane(wanted, planes->normals[i]));
        for (int j = 0; j < i; j++) {
            gait_vec3 crease = v3_normalized(v3_cross(planes->normals[i], planes->normals[j]));
            best = longer_if_free(planes, best, v3_scale(crease, v3_dot(wanted, crease)));
        }
    }
    return v3_length_squared(best) > 1e-18 * v3_length_squared(wanted) ? best : GAIT_ZERO;
}
