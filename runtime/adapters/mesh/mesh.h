/* OBJ, glTF, GLB and FBX files as plain triangles. */
#pragma once

#include "adapters/common/mesh_data.h"
#include "adapters/common/placement.h"

/* Fills an empty `mesh` with every instance of the file's polygons, in Gait's axes; lines and points are passed over.
 * By default OBJ and glTF are Y up and in meters, and an FBX file says what it is. On failure `mesh` is left empty and
 * the error names the file. The file is read in a child process. */
bool gait_read_mesh(const gait_allocator *allocator, const char *path, gait_placement placement, gait_mesh_data *mesh,
                    gait_error *error);
