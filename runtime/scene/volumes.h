/* Questions about the insides of solids: what encloses a capsule, water, triggers and tagged solids. */
#pragma once

#include "scene/collider.h"

/* `pose` is NULL for the still chunk. */
typedef void gait_hull_visitor(void *context, const gait_plane *planes, uint32_t count, const gait_pose *pose);
gait_plane gait_posed_plane(gait_plane plane, const gait_pose *pose);
/* Visits the blocking hulls that some part of the axis is inside. */
void gait_visit_enclosing_hulls(const gait_collider *collider, gait_axis axis, gait_hull_visitor *visit, void *context);

/* Visits at least the water and triggers whose bounds overlap the box within two ticks of this one. */
void gait_visit_volumes(const gait_scene *scene, gait_box box, gait_index_visitor *visit, void *context);
/* The same for whatever has tags, in no fixed order. */
void gait_visit_tagged(const gait_scene *scene, gait_box box, gait_index_visitor *visit, void *context);

typedef struct gait_immersion {
    double share;     /* of a capsule's height that is in water */
    double surface_z; /* of that water */
    gait_owner water; /* or 0 */
} gait_immersion;

/* With the water where it is `seconds` into the run. */
gait_immersion gait_immersion_then(const gait_scene *scene, double seconds, gait_vec3 feet, double half_height);

static inline gait_immersion gait_immersion_at(const gait_scene *scene, gait_vec3 feet, double half_height) {
    return gait_immersion_then(scene, (double)scene->tick / scene->tick_rate, feet, half_height);
}

/* These two are in the coordinates of the volume's chunk. The second gives the share of the move before the first
 * touch. */
bool gait_touches_volume(const gait_solid *volume, gait_axis axis, double radius);
bool gait_sweep_volume(const gait_solid *volume, const gait_axis_sweep *sweep, double *fraction);

/* The point of a solid or a volume that is nearest to `from`, if one is within `radius`. Inside, that is `from`. */
bool gait_nearest_point(const gait_scene *scene, gait_owner owner, gait_vec3 from, double radius, gait_hit *nearest);
/* Whether the bounds of a solid with this tag overlap the box. */
bool gait_has_tagged_in(const gait_scene *scene, gait_box box, const char *tag);
/* Whether the bounds of a mover, or of a triangle that blocks, do. */
bool gait_has_surface_in(const gait_scene *scene, gait_box box);
