/* The memory that many placings of one mesh take, as instances and flattened. */
#include <lauxlib.h>

#include "benchmarks.h"
#include "gait.h"
#include "gait/vectors.h"

enum {
    SIDE = 10, /* squares along each edge of the mesh, a mound */
    VERTEX_COUNT = (SIDE + 1) * (SIDE + 1),
    TRIANGLE_COUNT = 2 * SIDE * SIDE,
    PLACINGS_IN_A_ROW = 100,
};

#define SQUARE 30.0   /* cm */
#define SPACING 500.0 /* cm between placings */

typedef struct mound {
    gait_vec3 vertices[VERTEX_COUNT];
    uint32_t indices[3 * TRIANGLE_COUNT];
} mound;

static mound mound_at(gait_transform placement) {
    mound mesh;
    uint32_t index_count = 0;
    for (uint32_t i = 0; i < VERTEX_COUNT; i++) {
        const uint32_t x = i % (SIDE + 1), y = i / (SIDE + 1);
        const double height = x * (SIDE - x) * y * (SIDE - y) / 10.0;
        mesh.vertices[i] = v3_transformed(v3(x * SQUARE, y * SQUARE, height), placement);
        const uint32_t corners[] = {i, i + 1, i + SIDE + 2, i, i + SIDE + 2, i + SIDE + 1};
        for (size_t corner = 0; x < SIDE && y < SIDE && corner < GAIT_COUNT_OF(corners); corner++) {
            mesh.indices[index_count++] = corners[corner];
        }
    }
    return mesh;
}

static gait_transform placement_of(uint32_t index) {
    const uint32_t column = index % PLACINGS_IN_A_ROW, row = index / PLACINGS_IN_A_ROW;
    const gait_vec3 half_turn = gait_heading(index * 7.0);
    return (gait_transform){v3(column * SPACING, row * SPACING, 0), {0, 0, half_turn.y, half_turn.x}};
}

typedef bool level_filler(gait_level *level, const gait_allocator *allocator, uint32_t count, gait_error *error);

static bool add_instances(gait_level *level, const gait_allocator *allocator, uint32_t count, gait_error *error) {
    gait_instance_def def = gait_default_instance_def();
    const mound mesh = mound_at(def.placement);
    gait_chunk *chunk = gait_chunk_create(allocator, error);
    bool ok = chunk &&
              gait_chunk_add_triangles(chunk, mesh.vertices, VERTEX_COUNT, mesh.indices, TRIANGLE_COUNT, error) &&
              gait_chunk_finish(chunk, error);
    def.chunk = chunk;
    for (uint32_t i = 0; ok && i < count; i++) {
        def.placement = placement_of(i);
        ok = gait_level_add_instance(level, &def, error);
    }
    gait_chunk_destroy(chunk);
    return ok;
}

static bool add_flattened(gait_level *level, const gait_allocator *allocator, uint32_t count, gait_error *error) {
    (void)allocator;
    const gait_solid_def solid = gait_default_solid_def();
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        const mound mesh = mound_at(placement_of(i));
        ok = gait_level_add_solid(level, &solid, error) &&
             gait_level_add_triangles(level, mesh.vertices, VERTEX_COUNT, mesh.indices, TRIANGLE_COUNT, error);
    }
    return ok;
}

/* The world counts too, since it holds the instances' poses and the tree over them. */
static void push_bytes_kept(lua_State *L, level_filler *fill, uint32_t count) {
    size_t bytes = 0;
    const gait_allocator allocator = gait_counting_allocator(&bytes);
    gait_error error;
    gait_level *level = gait_level_create(&allocator, &error);
    gait_library *library = gait_library_create(NULL, &error);
    gait_world_def def = gait_default_world_def();
    def.allocator = &allocator;
    def.level = level;
    def.library = library;
    const bool is_ready = level && library && gait_library_finish(library, &error) &&
                          fill(level, &allocator, count, &error) && gait_level_finish(level, &error);
    gait_world *world = is_ready ? gait_world_create(&def, &error) : NULL;
    const bool ok = world && gait_world_step(world, &error);
    const size_t kept = bytes;
    gait_world_destroy(world);
    gait_library_destroy(library);
    gait_level_destroy(level);
    if (!ok) {
        luaL_error(L, "%s", error.message);
    }
    lua_pushinteger(L, (lua_Integer)kept);
}

static int measure_placings(lua_State *L) {
    const uint32_t count = (uint32_t)luaL_checkinteger(L, 1);
    push_bytes_kept(L, add_instances, count);
    push_bytes_kept(L, add_flattened, count);
    lua_pushinteger(L, TRIANGLE_COUNT);
    return 3;
}

void gait_open_bench_placings(lua_State *L) {
    lua_pushcfunction(L, measure_placings);
    lua_setfield(L, -2, "measure_placings");
}
