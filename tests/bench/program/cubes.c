#include "cubes.h"

#include "adapters/ode/ode_physics.h"
#include "scene/assembly.h"
#include "world/assemblies.h"

enum { SIDE = 30, HEAVY = SIDE * SIDE /* the last body */ };

#define SPACING 60.0 /* cm */
#define LIGHT_EDGE 40.0
#define HEAVY_EDGE 160.0
#define HEAVY_MASS 500.0 /* kg; a light one weighs 1 */
#define SPEED 300.0      /* cm/s */
#define RESPONSE 8.0     /* a second: the acceleration for each cm/s that it lacks */

static const gait_vec3 START = {-1050, -500, HEAVY_EDGE / 2};
static const gait_vec3 WAYPOINTS[] = {{900, -200, 0}, {-900, 600, 0}, {0, -900, 0}, {500, 900, 0}};

static bool add_cube(gait_level *level, gait_vec3 at, double edge, double mass, double friction, gait_error *error) {
    const gait_body_def cube = {
        .size = {edge, edge, edge},
        .rest = {at, GAIT_NO_TURN},
        .traits = {.mass = mass, .friction = friction},
    };
    return gait_level_add_body(level, &cube, error);
}

static bool build(gait_level *level, gait_error *error) {
    static const gait_vec3 FLOOR[] = {{-2e4, -1e4, 0}, {2e4, -1e4, 0}, {0, 2e4, 0}};
    bool ok = gait_level_add_solid(level, &(gait_solid_def){0}, error) &&
              gait_level_add_triangles(level, FLOOR, 3, (uint32_t[]){0, 1, 2}, 1, error) &&
              gait_level_add_assembly(level, "cubes", GAIT_TIER_NORMAL, error);
    for (int i = 0; ok && i < SIDE * SIDE; i++) {
        const int row = i / SIDE, column = i % SIDE;
        const gait_vec3 at = {(column - (SIDE - 1) / 2.0) * SPACING, (row - (SIDE - 1) / 2.0) * SPACING,
                              LIGHT_EDGE / 2};
        ok = add_cube(level, at, LIGHT_EDGE, 1, 0.6, error);
    }
    return ok && add_cube(level, START, HEAVY_EDGE, HEAVY_MASS, 0.2, error) && gait_level_finish(level, error);
}

bool gait_open_cube_field(gait_cube_field *field, gait_error *error) {
    field->level = gait_level_create(NULL, error);
    field->library = field->level ? gait_library_create(NULL, error) : NULL;
    if (!field->library || !gait_library_finish(field->library, error) || !build(field->level, error)) {
        return false;
    }
    field->world =
        gait_world_create(&(gait_world_def){.level = field->level, .library = field->library, .tick_rate = 60}, error);
    gait_physics *physics = field->world ? gait_ode_physics(NULL, &field->world->scene, -980, error) : NULL;
    for (uint32_t i = 0; physics && i < HEAVY; i++) {
        physics->set(physics, i, &(gait_rigid_state){field->level->bodies.items[i].rest, .is_asleep = true});
    }
    return physics && gait_world_set_physics(field->world, physics, error);
}

void gait_close_cube_field(gait_cube_field *field) {
    gait_world_destroy(field->world);
    gait_library_destroy(field->library);
    gait_level_destroy(field->level);
}

/* It is pushed low down, so it slides and shoves the others along. One that tumbles climbs on top and wakes few. */
void gait_drive_heavy_cube(gait_cube_field *field) {
    gait_physics *physics = field->world->physics;
    const gait_rigid_state heavy = physics->get(physics, HEAVY);
    const gait_vec3 goal = WAYPOINTS[field->waypoints_passed % GAIT_COUNT_OF(WAYPOINTS)];
    const gait_vec3 way = v3_flat(v3_sub(goal, heavy.transform.position));
    const gait_vec3 lacking = v3_sub(v3_scale(v3_normalized(way), SPEED), v3_flat(heavy.velocity));
    physics->add_force(physics, HEAVY, v3_scale(lacking, HEAVY_MASS * RESPONSE),
                       v3_raised(heavy.transform.position, -HEAVY_EDGE / 4));
    field->waypoints_passed += v3_length(way) < HEAVY_EDGE;
}
