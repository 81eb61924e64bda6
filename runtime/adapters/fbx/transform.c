#include "adapters/fbx/transform.h"

#include "adapters/clip/pose.h"
#include "gait/math.h"

const char *const gait_fbx_property_names[GAIT_FBX_PROPERTY_COUNT] = {
    "Lcl Translation", "Lcl Rotation",  "Lcl Scaling",   "PreRotation", "PostRotation",
    "RotationOffset",  "RotationPivot", "ScalingOffset", "ScalingPivot"};

gait_quad gait_fbx_euler_rotation(gait_vec3 degrees, int order) {
    static const char AXES_IN_TURN[GAIT_FBX_ORDER_COUNT][4] = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    const double angles[] = {degrees.x, degrees.y, degrees.z};
    gait_quad rotation = {.w = 1};
    for (const char *letter = AXES_IN_TURN[order]; *letter; letter++) {
        const int axis = *letter - 'x';
        if (angles[axis] != 0) {
            const gait_vec3 half = gait_heading(angles[axis] / 2);
            const gait_quad turn = {axis == 0 ? half.y : 0, axis == 1 ? half.y : 0, axis == 2 ? half.y : 0, half.x};
            rotation = gait_quaternion_product(turn, rotation);
        }
    }
    return rotation;
}

gait_quad gait_fbx_rotation_between(gait_quad from, gait_quad to, double fraction) {
    const gait_quad whole = gait_quaternion_product(gait_fbx_inverse_rotation(from), to);
    const gait_vec3 axis = v3_scale(gait_quad_vector(whole), whole.w < 0 ? -1 : 1);
    const double half_angle = fraction * gait_atan2(v3_length(axis), fabs(whole.w));
    const gait_vec3 part = v3_scale(v3_normalized(axis), gait_sin(half_angle));
    return gait_quaternion_product(from, (gait_quad){part.x, part.y, part.z, gait_cos(half_angle)});
}

/* Autodesk's chain is T Roff Rp Rpre R Rpost^-1 Rp^-1 Soff Sp S Sp^-1, with the last acting first. */
gait_fbx_pose gait_fbx_pose_of(const gait_fbx_transform *transform) {
    const gait_vec3 *of = transform->of;
    gait_quad rotation = transform->is_composed
                             ? transform->composed_rotation
                             : gait_fbx_euler_rotation(of[GAIT_FBX_ROTATION], transform->rotation_order);
    if (transform->has_rotation_space) {
        const gait_quad before = gait_fbx_euler_rotation(of[GAIT_FBX_PRE_ROTATION], GAIT_FBX_ORDER_XYZ);
        const gait_quad after = gait_fbx_euler_rotation(of[GAIT_FBX_POST_ROTATION], GAIT_FBX_ORDER_XYZ);
        rotation = gait_quaternion_product(before, gait_quaternion_product(rotation, gait_fbx_inverse_rotation(after)));
    }
    const gait_vec3 scaling = of[GAIT_FBX_SCALING], scaling_pivot = of[GAIT_FBX_SCALING_PIVOT];
    const gait_vec3 pivot = of[GAIT_FBX_ROTATION_PIVOT];
    gait_vec3 origin = v3_sub(scaling_pivot, gait_fbx_scaled(scaling_pivot, scaling));
    origin = v3_sub(v3_add(origin, of[GAIT_FBX_SCALING_OFFSET]), pivot);
    origin = v3_add(gait_quad_rotated(origin, rotation), v3_add(pivot, of[GAIT_FBX_ROTATION_OFFSET]));
    return (gait_fbx_pose){v3_add(origin, of[GAIT_FBX_TRANSLATION]), rotation, scaling};
}
