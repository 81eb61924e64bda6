#include "collision/pack.h"

#include <float.h>
#include <string.h>

/* Float error allowed for: a fixed part in cm, and a share of the largest coordinate. */
#define FLOAT_SLACK 5e-4
#define FLOAT_SHARE 2e-6

typedef struct gathering {
    gait_pack *pack;
    const gait_scene *scene;
    const gait_stored_triangle *source;
    const gait_pose *pose;
    int32_t low[3], high[3]; /* the region on the source's grid */
    gait_owner self;
} gathering;

void gait_pack_free(gait_pack *pack, const gait_allocator *allocator) {
    gait_free(allocator, pack->blocks);
}

static bool grow(gait_pack *pack, const gait_allocator *allocator) {
    size_t capacity = pack->capacity ? (size_t)pack->capacity * 2 : GAIT_BLOCK;
    size_t block_count = capacity / GAIT_BLOCK;
    gait_triangle_block *blocks = gait_resize(
        allocator, NULL, block_count * sizeof *blocks + capacity * (sizeof(gait_triangle) + sizeof(gait_candidate)));
    if (!blocks) {
        return false;
    }
    gait_triangle *triangles = (void *)(blocks + block_count);
    if (pack->count > 0) {
        memcpy(blocks, pack->blocks, pack->count / GAIT_BLOCK * sizeof *blocks);
        memcpy(triangles, pack->triangles, pack->count * sizeof *triangles);
    }
    gait_free(allocator, pack->blocks);
    pack->blocks = blocks;
    pack->triangles = triangles;
    pack->candidates = (void *)(triangles + capacity);
    pack->capacity = (uint32_t)capacity;
    return true;
}

static inline void set_lane(float rows[3][GAIT_BLOCK], uint32_t lane, gait_vec3 value) {
    rows[0][lane] = (float)value.x;
    rows[1][lane] = (float)value.y;
    rows[2][lane] = (float)value.z;
}

static inline double largest_coordinate(gait_box box) {
    gait_vec3 reach = v3_max(box.max, v3_negate(box.min));
    return gait_max(reach.x, gait_max(reach.y, reach.z));
}

static void add(gait_pack *pack, const gait_allocator *allocator, const gait_triangle *triangle) {
    if (pack->count == pack->capacity && !grow(pack, allocator)) {
        pack->is_complete = false;
        return;
    }
    gait_triangle_block *block = &pack->blocks[pack->count / GAIT_BLOCK];
    uint32_t lane = pack->count % GAIT_BLOCK;
    if (lane == 0) {
        memset(block, 0, sizeof *block);
        for (int unused = 0; unused < GAIT_BLOCK; unused++) {
            block->min[0][unused] = FLT_MAX;
        }
    }
    gait_box box = GAIT_EMPTY_BOX;
    for (int i = 0; i < 3; i++) {
        gait_vec3 corner = v3_sub(triangle->corner[i], pack->origin);
        set_lane(block->corner[i], lane, corner);
        box = box_including(box, corner);
    }
    block->padding[lane] = (float)(triangle->rounding + FLOAT_SHARE * largest_coordinate(box));
    box = box_grown(box, triangle->rounding);
    set_lane(block->min, lane, box.min);
    set_lane(block->max, lane, box.max);
    set_lane(block->normal, lane, triangle->normal);
    block->offset[lane] = (float)v3_dot(triangle->normal, v3_sub(triangle->corner[0], pack->origin));
    pack->triangles[pack->count++] = *triangle;
}

static inline bool touches_region(const gathering *job, const gait_stored_triangle *stored) {
    bool outside = false;
    for (int axis = 0; axis < 3; axis++) {
        int32_t a = stored->corner[0][axis], b = stored->corner[1][axis], c = stored->corner[2][axis];
        outside |= (a < job->low[axis]) & (b < job->low[axis]) & (c < job->low[axis]);
        outside |= (a > job->high[axis]) & (b > job->high[axis]) & (c > job->high[axis]);
    }
    return !outside;
}

static void add_leaf(void *context, uint32_t first, uint32_t count) {
    gathering *job = context;
    for (uint32_t i = first; i < first + count; i++) {
        if (touches_region(job, &job->source[i])) {
            gait_triangle triangle = gait_unpack_triangle(&job->source[i], i);
            if (job->pose) {
                gait_pose_apply_triangle(job->pose, &triangle);
            }
            add(job->pack, job->scene->allocator, &triangle);
        }
    }
}

static void to_grid(gait_vec3 point, double outward, int32_t grid[3]) {
    const double coordinates[3] = {point.x, point.y, point.z};
    for (int axis = 0; axis < 3; axis++) {
        grid[axis] = (int32_t)gait_clamp(coordinates[axis] * GAIT_GRID + outward, INT32_MIN, INT32_MAX);
    }
}

static void add_tree(gathering *job, const gait_bvh *tree, gait_box region) {
    to_grid(region.min, -1, job->low);
    to_grid(region.max, 1, job->high);
    job->scene->level->kernels->visit_box(tree, gait_round_outward(region), add_leaf, job);
}

static void begin(gait_pack *pack, gait_box region) {
    pack->region = region;
    pack->origin = box_center(region);
    pack->count = 0;
    pack->is_complete = true;
}

void gait_pack_still(gait_pack *pack, const gait_scene *scene, gait_box region) {
    begin(pack, region);
    gathering job = {.pack = pack, .scene = scene, .source = scene->level->triangles.items};
    add_tree(&job, &scene->level->tree, region);
}

static void add_body(void *context, uint32_t id) {
    gathering *job = context;
    const gait_body *body = &job->scene->crowd.bodies.items[id - 1];
    if (body->blocks && -(gait_owner)id != job->self && body->base != job->self) {
        gait_triangle triangle = gait_body_triangle(&job->scene->crowd, id);
        add(job->pack, job->scene->allocator, &triangle);
    }
}

void gait_pack_moving(gait_pack *pack, const gait_scene *scene, gait_box region, gait_owner self) {
    begin(pack, region);
    gathering job = {.pack = pack, .scene = scene, .self = self};
    for (uint32_t i = 0; i < scene->level->movers.count; i++) {
        if (box_overlaps(scene->movers[i].bounds, region)) {
            const gait_solid *solid = gait_solid_of(scene->level, scene->level->movers.items[i]);
            job.source = solid->triangles.items;
            job.pose = &scene->movers[i].now;
            add_tree(&job, &solid->tree, gait_pose_undo_box(job.pose, region));
        }
    }
    if (scene->crowd.blocking_count > 0) {
        gait_crowd_visit(&scene->crowd, region, add_body, &job);
    }
}

uint32_t gait_pack_candidates(const gait_pack *pack, const gait_kernels *kernels, gait_axis axis, gait_vec3 delta,
                              double radius) {
    if (pack->count == 0) {
        return 0;
    }
    gait_vec3 base = v3_sub(axis.base, pack->origin), size = v3_sub(pack->region.max, pack->origin);
    double padded = radius + FLOAT_SLACK + FLOAT_SHARE * (size.x + size.y + size.z);
    gait_sweep_query query = {.base = {(float)base.x, (float)base.y, (float)base.z},
                              .axis_length = (float)axis.length,
                              .delta = {(float)delta.x, (float)delta.y, (float)delta.z},
                              .touch_radius = (float)padded,
                              .block_radius = (float)(padded - GAIT_GRAZE)};
    return kernels->find_candidates(pack->blocks, (pack->count + GAIT_BLOCK - 1) / GAIT_BLOCK, &query,
                                    pack->candidates);
}
