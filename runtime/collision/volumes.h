/* Questions about the insides of solids: what encloses a capsule, water, triggers and tagged solids. */
#pragma once

#include "collision/collider.h"

/* `pose` is NULL for a solid that stands still. */
typedef void gait_hull_visitor(void *context, const gait_plane *planes, uint32_t count, const gait_pose *pose);
gait_plane gait_posed_plane(gait_plane plane, const gait_pose *pose);
/* Visits the blocking hulls that some part of the axis is inside. */
void gait_visit_enclosing_hulls(const gait_collider *collider, gait_axis axis, gait_hull_visitor *visit, void *context);

/* The share of a capsule's height that is in water, and the height of that water's surface. */
double gait_immersion(const gait_level *level, gait_vec3 feet, double half_height, double *surface_z);

/* Whether a capsule touches a volume anywhere along a move. */
bool gait_touches_volume(const gait_level *level, const gait_solid *volume, gait_axis axis, double radius,
                         gait_vec3 delta);

/* The point of a solid or a volume that is nearest to `from`, if one is within `radius`. Inside, that is `from`. */
bool gait_nearest_point(const gait_scene *scene, gait_owner owner, gait_vec3 from, double radius, gait_hit *nearest);
/* Whether the bounds of a solid with this tag overlap the box. */
bool gait_has_tagged_in(const gait_scene *scene, gait_box box, const char *tag);
/* Whether the bounds of a mover, or of a triangle that blocks, do. */
bool gait_has_surface_in(const gait_scene *scene, gait_box box);
