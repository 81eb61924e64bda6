#include "scene/geometry.h"

#include <string.h>

#include "gait/base.h"

static bool add_channel(gait_level *level, const char *name, uint32_t *channel, gait_error *error) {
    int known = gait_find_channel(level, name);
    *channel = known >= 0 ? (uint32_t)known : level->channels.count;
    if (known >= 0) {
        return true;
    }
    if (level->channels.count == GAIT_MAX_CHANNELS) {
        return gait_fail(error, "channel '%s' is over the limit of %d collision channels", name, GAIT_MAX_CHANNELS);
    }
    char *copy = gait_copy_text(&level->allocator, name);
    if (!copy || !GAIT_PUSH(&level->allocator, level->channels, copy)) {
        gait_free(&level->allocator, copy);
        return gait_fail_memory(error);
    }
    return true;
}

gait_level *gait_level_create(const gait_allocator *allocator, gait_error *error) {
    gait_level *level = gait_allocate(allocator, 1, sizeof *level);
    if (!level) {
        gait_fail_memory(error);
        return NULL;
    }
    level->allocator = allocator ? *allocator : (gait_allocator){0};
    level->kernels = gait_best_kernels();
    level->bounds = GAIT_EMPTY_BOX;
    uint32_t channel;
    if (!add_channel(level, "WorldStatic", &channel, error) || !add_channel(level, "WorldDynamic", &channel, error) ||
        !add_channel(level, "Pawn", &channel, error)) {
        gait_level_destroy(level);
        return NULL;
    }
    return level;
}

static void free_solid(const gait_allocator *allocator, gait_solid *solid) {
    for (uint32_t i = 0; i < solid->tags.count; i++) {
        gait_free(allocator, solid->tags.items[i]);
    }
    for (uint32_t i = 0; i < solid->parts.count; i++) {
        gait_free(allocator, solid->parts.items[i].name);
    }
    void *blocks[] = {solid->name,       solid->parts.items,         solid->added_as,
                      solid->tags.items, (void *)solid->motion.keys, solid->triangles.items,
                      solid->tree.items};
    for (size_t i = 0; i < GAIT_COUNT_OF(blocks); i++) {
        gait_free(allocator, blocks[i]);
    }
}

void gait_level_destroy(gait_level *level) {
    if (!level) {
        return;
    }
    gait_allocator allocator = level->allocator;
    for (uint32_t i = 0; i < level->solids.count; i++) {
        free_solid(&allocator, &level->solids.items[i]);
    }
    for (uint32_t i = 0; i < level->starts.count; i++) {
        gait_free(&allocator, level->starts.items[i].name);
    }
    for (uint32_t i = 0; i < level->channels.count; i++) {
        gait_free(&allocator, level->channels.items[i]);
    }
    for (uint32_t i = 0; i < level->assemblies.count; i++) {
        gait_free(&allocator, level->assemblies.items[i].name);
    }
    gait_index_tree *trees[] = {&level->still_hulls, &level->volumes, &level->tagged};
    for (size_t i = 0; i < GAIT_COUNT_OF(trees); i++) {
        gait_free(&allocator, trees[i]->indices.items);
        gait_free(&allocator, trees[i]->tree.items);
    }
    void *blocks[] = {level->triangles.items,
                      level->tree.items,
                      level->solids.items,
                      level->hulls.items,
                      level->planes.items,
                      level->movers.items,
                      level->moving_volumes.items,
                      level->starts.items,
                      level->entities.list.items,
                      level->entities.keys.items,
                      level->entities.text.items,
                      level->channels.items,
                      level->assemblies.items,
                      level->bodies.items,
                      level->joints.items,
                      level->added_as,
                      level};
    for (size_t i = 0; i < GAIT_COUNT_OF(blocks); i++) {
        gait_free(&allocator, blocks[i]);
    }
}

static bool check_point(gait_vec3 point, gait_error *error) {
    if (!v3_is_finite(point)) {
        return gait_fail(error, "a point is NaN or infinite");
    }
    if (!box_contains(box_grown((gait_box){0}, GAIT_MAX_COORDINATE), (gait_box){point, point})) {
        return gait_fail(error, "the point (%g, %g, %g) is over the limit of 20 km from the origin", point.x, point.y,
                         point.z);
    }
    return true;
}

static bool check_unfinished(const gait_level *level, gait_error *error) {
    return !level->finished || gait_fail(error, "a finished level cannot change");
}

static bool check_motion(const gait_solid_def *def, gait_error *error) {
    const gait_motion *motion = def->motion;
    if (!(v3_length(motion->velocity) <= 1e6 && fabs(motion->spin) <= 1e6)) {
        return gait_fail(error, "a motion's velocity and spin must be at most 1,000,000");
    }
    for (uint32_t i = 0; i < motion->key_count; i++) {
        const gait_path_key *key = &motion->keys[i];
        bool in_order = i == 0 ? key->time >= 0 : key->time > key[-1].time;
        if (!in_order || !(key->time <= 1e9 && fabs(key->yaw) <= 1e9)) {
            return gait_fail(error, "path key %u is out of order: times must be finite and rise from 0", i + 1);
        }
        if (!check_point(key->offset, error)) {
            return false;
        }
    }
    return check_point(motion->pivot, error);
}

static bool copy_description(gait_level *level, gait_solid *solid, const gait_solid_def *def) {
    const gait_allocator *allocator = &level->allocator;
    solid->name = def->name ? gait_copy_text(allocator, def->name) : NULL;
    if ((def->name && !solid->name) || (def->tag_count && !GAIT_RESERVE(allocator, solid->tags, def->tag_count))) {
        return false;
    }
    for (; solid->tags.count < def->tag_count; solid->tags.count++) {
        solid->tags.items[solid->tags.count] = gait_copy_text(allocator, def->tags[solid->tags.count]);
        if (!solid->tags.items[solid->tags.count]) {
            return false;
        }
    }
    if (!def->motion) {
        return true;
    }
    gait_path_key *keys = gait_allocate(allocator, def->motion->key_count, sizeof *keys);
    for (uint32_t i = 0; keys && i < def->motion->key_count; i++) {
        keys[i] = def->motion->keys[i];
    }
    solid->motion = *def->motion;
    solid->motion.keys = keys;
    solid->mover = (int32_t)level->movers.count; /* a volume is numbered again once all movers are known */
    const gait_owner owner = (gait_owner)level->solids.count + 1;
    return keys && (def->kind == GAIT_SOLID_BLOCKING ? GAIT_PUSH(allocator, level->movers, owner)
                                                     : GAIT_PUSH(allocator, level->moving_volumes, owner));
}

bool gait_level_add_solid(gait_level *level, const gait_solid_def *def, gait_error *error) {
    gait_solid solid = {.kind = def->kind, .bounds = GAIT_EMPTY_BOX, .first_hull = level->hulls.count, .mover = -1};
    solid.channel = def->motion ? GAIT_CHANNEL_DYNAMIC : GAIT_CHANNEL_STATIC;
    if (!check_unfinished(level, error) || (def->motion && !check_motion(def, error)) ||
        (def->channel && !add_channel(level, def->channel, &solid.channel, error))) {
        return false;
    }
    if (!GAIT_RESERVE(&level->allocator, level->solids, level->solids.count + 1) ||
        !copy_description(level, &solid, def)) {
        free_solid(&level->allocator, &solid);
        return gait_fail_memory(error);
    }
    level->solids.items[level->solids.count++] = solid;
    return true;
}

typedef struct part {
    const gait_vec3 *vertices;
    uint32_t vertex_count;
    const uint32_t *indices;
    uint32_t triangle_count;
} part;

static gait_stored_triangles *store_of(gait_level *level, gait_solid *solid) {
    return solid->kind == GAIT_SOLID_BLOCKING && solid->mover < 0 ? &level->triangles : &solid->triangles;
}

/* Checks a part, makes room for it and counts it in the bounds. Returns the solid that it belongs to. */
static gait_solid *begin_part(gait_level *level, part geometry, gait_box *bounds, gait_error *error) {
    bool ok = check_unfinished(level, error);
    ok = ok && (level->solids.count > 0 || gait_fail(error, "geometry needs a solid to belong to"));
    ok = ok && (level->triangles_added + geometry.triangle_count <= GAIT_MAX_TRIANGLES ||
                gait_fail(error, "the level is over the limit of 10 million triangles"));
    *bounds = GAIT_EMPTY_BOX;
    for (uint32_t i = 0; ok && i < geometry.vertex_count; i++) {
        ok = check_point(geometry.vertices[i], error);
        *bounds = box_including(*bounds, geometry.vertices[i]);
    }
    for (uint32_t i = 0; ok && i < geometry.triangle_count * 3; i++) {
        ok = geometry.indices[i] < geometry.vertex_count ||
             gait_fail(error, "triangle %u names a vertex past the last of %u", i / 3 + 1, geometry.vertex_count);
    }
    if (!ok) {
        return NULL;
    }
    gait_solid *solid = &level->solids.items[level->solids.count - 1];
    gait_stored_triangles *store = store_of(level, solid);
    if (!GAIT_RESERVE(&level->allocator, *store, store->count + geometry.triangle_count)) {
        gait_fail_memory(error);
        return NULL;
    }
    level->triangles_added += geometry.triangle_count;
    solid->bounds = box_union(solid->bounds, *bounds);
    level->bounds = box_union(level->bounds, *bounds);
    return solid;
}

static int32_t on_grid(double coordinate) {
    return (int32_t)(coordinate * GAIT_GRID + (coordinate < 0 ? -0.5 : 0.5));
}

static gait_stored_triangle snapped(const gait_level *level, const gait_vec3 corners[3]) {
    gait_stored_triangle triangle = {.owner = level->solids.count & INT32_MAX};
    for (int i = 0; i < 3; i++) {
        triangle.corner[i][0] = on_grid(corners[i].x);
        triangle.corner[i][1] = on_grid(corners[i].y);
        triangle.corner[i][2] = on_grid(corners[i].z);
    }
    return triangle;
}

static void corners_of(part geometry, size_t triangle, gait_vec3 corners[3]) {
    for (int i = 0; i < 3; i++) {
        corners[i] = geometry.vertices[geometry.indices[triangle * 3 + i]];
    }
}

static gait_vec3 area_vector(gait_vec3 a, gait_vec3 b, gait_vec3 c) {
    return v3_cross(v3_sub(b, a), v3_sub(c, a));
}

/* A triangle about as thin as the grid has a normal that is mostly rounding. Its neighbors' edges block in its place.
 */
static void store_unless_degenerate(gait_stored_triangles *store, gait_stored_triangle triangle) {
    gait_vec3 a = gait_stored_corner(&triangle, 0), b = gait_stored_corner(&triangle, 1);
    gait_vec3 c = gait_stored_corner(&triangle, 2);
    double longest_squared = gait_max(v3_length_squared(v3_sub(b, a)), v3_length_squared(v3_sub(c, a)));
    if (v3_length_squared(area_vector(a, b, c)) > longest_squared * 4 / (GAIT_GRID * GAIT_GRID)) {
        store->items[store->count++] = triangle;
    }
}

bool gait_level_add_triangles(gait_level *level, const gait_vec3 *vertices, uint32_t vertex_count,
                              const uint32_t *indices, uint32_t triangle_count, gait_error *error) {
    part geometry = {vertices, vertex_count, indices, triangle_count};
    gait_box bounds;
    gait_solid *solid = begin_part(level, geometry, &bounds, error);
    for (uint32_t i = 0; solid && i < triangle_count; i++) {
        gait_vec3 corners[3];
        corners_of(geometry, i, corners);
        store_unless_degenerate(store_of(level, solid), snapped(level, corners));
        solid->has_loose_triangles = true;
    }
    return solid != NULL;
}

static void add_plane_once(gait_level *level, gait_hull *hull, gait_plane plane) {
    for (uint32_t i = hull->first_plane; i < level->planes.count; i++) {
        if (v3_dot(level->planes.items[i].normal, plane.normal) > 1 - 1e-10) {
            return;
        }
    }
    level->planes.items[level->planes.count++] = plane;
    hull->plane_count++;
}

bool gait_level_add_hull(gait_level *level, const gait_vec3 *vertices, uint32_t vertex_count, const uint32_t *indices,
                         uint32_t triangle_count, gait_error *error) {
    part geometry = {vertices, vertex_count, indices, triangle_count};
    gait_hull hull = {.owner = (gait_owner)level->solids.count, .first_plane = level->planes.count};
    if (!GAIT_RESERVE(&level->allocator, level->planes, (size_t)level->planes.count + triangle_count) ||
        !GAIT_RESERVE(&level->allocator, level->hulls, level->hulls.count + 1)) {
        return gait_fail_memory(error);
    }
    gait_solid *solid = begin_part(level, geometry, &hull.bounds, error);
    if (!solid) {
        return false;
    }
    gait_vec3 middle = GAIT_ZERO;
    for (uint32_t i = 0; i < vertex_count; i++) {
        middle = v3_add_scaled(middle, vertices[i], 1.0 / vertex_count);
    }
    for (uint32_t i = 0; i < triangle_count; i++) {
        gait_vec3 corners[3];
        corners_of(geometry, i, corners);
        gait_vec3 area = area_vector(corners[0], corners[1], corners[2]), normal = v3_normalized(area);
        double depth = v3_dot(normal, v3_sub(corners[0], middle));
        gait_stored_triangle triangle =
            snapped(level, depth < 0 ? (gait_vec3[]){corners[0], corners[2], corners[1]} : corners);
        triangle.faces_outward = fabs(depth) > 1e-4; /* a flat hull has no inside, and blocks like a mesh */
        store_unless_degenerate(store_of(level, solid), triangle);
        if (triangle.faces_outward && v3_length(area) > 1e-4) {
            normal = depth < 0 ? v3_negate(normal) : normal;
            add_plane_once(level, &hull, (gait_plane){normal, v3_dot(normal, corners[0])});
        }
    }
    if (hull.plane_count >= 4) {
        level->hulls.items[level->hulls.count++] = hull;
        solid->hull_count++;
    } else {
        solid->has_loose_triangles = true;
    }
    return true;
}

bool gait_level_add_line(gait_level *level, gait_vec3 from, gait_vec3 to, gait_error *error) {
    gait_vec3 ends[2] = {from, to};
    gait_box bounds;
    gait_solid *solid = begin_part(level, (part){.vertices = ends, .vertex_count = 2}, &bounds, error);
    if (solid) {
        solid->is_line = true;
        memcpy(solid->line, ends, sizeof ends);
    }
    return solid != NULL;
}

bool gait_level_add_start(gait_level *level, const char *name, gait_vec3 at, double yaw, gait_error *error) {
    if (!check_unfinished(level, error) || !check_point(at, error)) {
        return false;
    }
    gait_start start = {name ? gait_copy_text(&level->allocator, name) : NULL, at, yaw};
    if ((name && !start.name) || !GAIT_PUSH(&level->allocator, level->starts, start)) {
        gait_free(&level->allocator, start.name);
        return gait_fail_memory(error);
    }
    return true;
}

void gait_level_set_kill_z(gait_level *level, double z) {
    level->kill_z = z;
    level->has_kill_z = true;
}

bool gait_level_add_cuboid(gait_level *level, const gait_vec3 corners[8], gait_error *error) {
    static const uint32_t FACES[] = {0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                     2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5};
    return gait_level_add_hull(level, corners, 8, FACES, GAIT_COUNT_OF(FACES) / 3, error);
}

bool gait_level_add_box(gait_level *level, gait_vec3 min, gait_vec3 max, gait_error *error) {
    gait_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = v3(i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z);
    }
    return gait_level_add_cuboid(level, corners, error);
}
