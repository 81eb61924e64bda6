/* Counts the triangles of a mesh, or prints why it cannot. */
#include <stdio.h>

#include "gait.h"

static bool count_part(void *count, const gait_mesh_part *part, gait_error *error) {
    (void)error;
    *(unsigned *)count += part->triangle_count;
    return true;
}

int main(int argc, char **argv) {
    gait_mesh_def def = gait_default_mesh_def();
    def.path = argc > 1 ? argv[1] : NULL;
    unsigned count = 0;
    gait_error error;
    if (gait_read_mesh(NULL, &def, count_part, &count, &error)) {
        printf("%u triangle%s\n", count, count == 1 ? "" : "s");
    } else {
        puts(error.message);
    }
    return 0;
}
