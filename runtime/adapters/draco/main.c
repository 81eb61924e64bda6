/* The program gait-draco. Draco trusts the sizes that its data declares, so it runs where a crash, an endless loop or a
 * huge allocation harms nothing. */
#include <stdio.h>
#include <stdlib.h>

#include "adapters/draco/decoder.h"
#include "adapters/draco/protocol.h"
#include "platform/program/confinement.h"

static void allow_for(size_t input_bytes) {
    gait_set_allowance(((size_t)GAIT_DRACO_BASE_MIB << 20) + GAIT_DRACO_MEMORY_PER_BYTE * input_bytes,
                       GAIT_DRACO_BASE_SECONDS + GAIT_DRACO_SECONDS_PER_MIB * (uint32_t)(input_bytes >> 20));
}

static bool put(const void *items, size_t item_size, size_t count) {
    return count == 0 || fwrite(items, item_size, count, stdout) == count;
}

static bool put_mesh(const gait_draco_mesh *mesh) {
    const gait_draco_answer answer = {true, mesh->point_count, mesh->corner_count};
    return put(&answer, sizeof answer, 1) && put(mesh->points, sizeof *mesh->points, mesh->point_count) &&
           put(mesh->corners, sizeof *mesh->corners, mesh->corner_count);
}

static bool serve(gait_draco_request request) {
    uint8_t *bytes = malloc((size_t)request.size + 1);
    gait_draco_mesh mesh = {0};
    const bool ok = bytes && fread(bytes, 1, request.size, stdin) == request.size &&
                    (gait_draco_decode(bytes, request.size, request.position_id, &mesh)
                         ? put_mesh(&mesh)
                         : put(&(gait_draco_answer){0}, sizeof(gait_draco_answer), 1));
    gait_draco_free(&mesh);
    free(bytes);
    return ok;
}

int main(void) {
    gait_confine_program();
    allow_for(0);
    bool ok = fputs(GAIT_DRACO_GREETING, stdout) >= 0;
    size_t input_bytes = 0;
    gait_draco_request request;
    while (ok && fflush(stdout) == 0 && fread(&request, sizeof request, 1, stdin) == 1) {
        /* Draco can hold a triangle in a bit or two, so its bytes alone would allow too little. */
        input_bytes += request.size + 2 * (size_t)request.triangle_count;
        allow_for(input_bytes);
        ok = serve(request);
    }
    _Exit(ok ? EXIT_SUCCESS : EXIT_FAILURE); /* the reader waits, and there is nothing to tidy */
}
