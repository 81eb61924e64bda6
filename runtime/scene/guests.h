/* The solids that a host adds to a scene, moves and removes while the world runs. */
#pragma once

#include "scene/scene.h"

gait_guest *gait_add_guest(gait_scene *scene, const gait_instance_def *def, gait_error *error);
/* NULL, with an error, for a stale id. */
gait_guest *gait_find_guest(const gait_scene *scene, gait_instance_id id, gait_error *error);
gait_instance_id gait_guest_id(const gait_scene *scene, const gait_guest *guest);
/* It is there from this tick on, whatever it was told for later ones. */
bool gait_move_guest(gait_scene *scene, gait_guest *guest, int64_t tick, gait_transform to, gait_error *error);
void gait_remove_guest(gait_scene *scene, gait_guest *guest);

/* The guests' part of a saved world: where the host had moved them. Its size is 0 while it has moved none. */
size_t gait_saved_guests_size(const gait_scene *scene);
/* What that would be if the host moved them all. */
size_t gait_most_saved_guests_size(const gait_scene *scene);
void gait_save_guests(const gait_scene *scene, int64_t tick, void *memory);
/* Of those that are still there. It changes nothing if memory runs out. */
bool gait_restore_guests(gait_scene *scene, int64_t tick, const void *memory, size_t size);
