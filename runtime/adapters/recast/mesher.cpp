// This file needs no C++ library, so that only a run which asks for a path loads one, along with Recast.
#include "adapters/recast/mesher.h"

#include <cstdlib>
#include <cstring>
#include <recastnavigation/Recast.h>

#include "adapters/recast/outline.h"
#include "gait/memory.h"

#define RECAST_FUNCTIONS(X)                                                                                            \
    X(rcAddSpan)                                                                                                       \
    X(rcAllocCompactHeightfield)                                                                                       \
    X(rcAllocContourSet)                                                                                               \
    X(rcAllocHeightfield)                                                                                              \
    X(rcAllocPolyMesh)                                                                                                 \
    X(rcBuildCompactHeightfield)                                                                                       \
    X(rcBuildContours)                                                                                                 \
    X(rcBuildPolyMesh)                                                                                                 \
    X(rcBuildRegionsMonotone)                                                                                          \
    X(rcCreateHeightfield)                                                                                             \
    X(rcErodeWalkableArea)                                                                                             \
    X(rcFilterLowHangingWalkableObstacles)                                                                             \
    X(rcFilterWalkableLowHeightSpans)                                                                                  \
    X(rcFreeCompactHeightfield)                                                                                        \
    X(rcFreeContourSet)                                                                                                \
    X(rcFreeHeightField)                                                                                               \
    X(rcFreePolyMesh)

// The build generates these: the functions' mangled names in the library.
#define DECLARE_SYMBOL(name) extern "C" const char gait_symbol_of_##name[];
RECAST_FUNCTIONS(DECLARE_SYMBOL)

namespace {

#define DECLARE_POINTER(name) decltype(&::name) name;
struct {
    RECAST_FUNCTIONS(DECLARE_POINTER)
} recast;

#define LISTED(name) GAIT_LATE_FUNCTION(gait_symbol_of_##name, name, recast.name)
const gait_late_function FUNCTIONS[] = {RECAST_FUNCTIONS(LISTED)};

// All zeros is a context with its log and its timers off, so its virtual functions are never called. Constructing one
// would link this file to them.
alignas(rcContext) unsigned char silent_context[sizeof(rcContext)];

rcContext *context() {
    return reinterpret_cast<rcContext *>(silent_context);
}

// In cells. Far below any corner's distance from a chord, so every corner is kept however that distance is rounded.
constexpr float EXACT_OUTLINES = 0.1F;
constexpr int MOST_VERTICES = 16384; // so that a polygon's index stays below GAIT_BEYOND_TILE

// Recast's Y is up, and its Z is our Y.
struct stages {
    rcCompactHeightfield *floors = recast.rcAllocCompactHeightfield();
    rcContourSet *outlines = recast.rcAllocContourSet();
    rcPolyMesh *mesh = recast.rcAllocPolyMesh();

    ~stages() {
        recast.rcFreePolyMesh(mesh);
        recast.rcFreeContourSet(outlines);
        recast.rcFreeCompactHeightfield(floors);
    }
};

const rcCompactCell &column_of(const rcCompactHeightfield &floors, int border, int x, int y) {
    return floors.cells[x + border + (y + border) * floors.width];
}

// A span, and its column.
struct spot {
    int x, y;
    rcCompactSpan *span; // or null
};

spot beside(const rcCompactHeightfield &floors, spot from, int direction) {
    const int index = rcGetCon(*from.span, direction);
    const int x = from.x + GAIT_TOWARD_SIDE[direction][0], y = from.y + GAIT_TOWARD_SIDE[direction][1];
    return {x, y, index == RC_NOT_CONNECTED ? nullptr : &floors.spans[column_of(floors, 0, x, y).index + index]};
}

// A capsule that meets a step stands about a radius from it. On a ramp that is lower, and the step is so much higher.
void part_if_too_high(rcCompactHeightfield &floors, const gait_nav_grid &grid, spot foot, int direction) {
    const spot top = beside(floors, foot, direction);
    if (!top.span || top.span->y - foot.span->y <= grid.ramp) {
        return;
    }
    const int back = (direction + 2) % 4;
    spot stand = foot;
    for (int cells = 1; cells < grid.radius; cells++) {
        const spot next = beside(floors, stand, back);
        stand = next.span && std::abs(next.span->y - stand.span->y) <= grid.ramp ? next : stand;
    }
    if (top.span->y - stand.span->y > grid.step) {
        rcSetCon(*foot.span, direction, RC_NOT_CONNECTED);
        rcSetCon(*top.span, back, RC_NOT_CONNECTED);
    }
}

bool find_floors(rcHeightfield &voxels, const gait_nav_grid &grid, rcCompactHeightfield &floors) {
    recast.rcFilterLowHangingWalkableObstacles(context(), grid.step, voxels);
    recast.rcFilterWalkableLowHeightSpans(context(), grid.height, voxels);
    if (!recast.rcBuildCompactHeightfield(context(), grid.height, grid.step, voxels, floors)) {
        return false;
    }
    for (int y = 0; y < floors.height; y++) {
        for (int x = 0; x < floors.width; x++) {
            const rcCompactCell &column = column_of(floors, 0, x, y);
            for (unsigned i = column.index, end = i + column.count; i < end; i++) {
                for (int direction = 0; direction < 4; direction++) {
                    part_if_too_high(floors, grid, {x, y, &floors.spans[i]}, direction);
                }
            }
        }
    }
    return recast.rcErodeWalkableArea(context(), grid.radius, floors);
}

// rcBuildRegionsMonotone writes past an array if a row has as many separate stretches of floor as it has columns.
bool has_crowded_row(const rcCompactHeightfield &floors, int border) {
    for (int y = 0; y < GAIT_TILE_CELLS; y++) {
        int stretches = 0;
        for (int x = 0; x < GAIT_TILE_CELLS; x++) {
            const rcCompactCell &column = column_of(floors, border, x, y);
            for (unsigned i = column.index, end = i + column.count; i < end; i++) {
                const int west = rcGetCon(floors.spans[i], 0);
                const bool goes_on = x > 0 && west != RC_NOT_CONNECTED &&
                                     floors.areas[column_of(floors, border, x - 1, y).index + west] != RC_NULL_AREA;
                stretches += floors.areas[i] != RC_NULL_AREA && !goes_on;
            }
        }
        if (stretches > GAIT_TILE_CELLS) {
            return true;
        }
    }
    return false;
}

// Returns the number of vertices that are left.
int smooth_outlines(rcContourSet &outlines) {
    int total = 0;
    for (int i = 0; i < outlines.nconts; i++) {
        rcContour &outline = outlines.conts[i];
        auto *vertices = reinterpret_cast<gait_outline_vertex *>(outline.verts);
        for (int at = 0; at < outline.nverts; at++) { // without RC_BORDER_VERTEX, each polygon stays in one region
            vertices[at].neighbor &= RC_CONTOUR_REG_MASK;
        }
        outline.nverts = gait_smooth_outline(vertices, outline.nverts);
        total += outline.nverts;
    }
    return total;
}

void copy_polygon(const rcPolyMesh &mesh, int index, gait_nav_polygon &polygon) {
    const unsigned short *indices = &mesh.polys[index * 2 * GAIT_POLYGON_SIDES];
    polygon.region = mesh.regs[index];
    for (int i = 0; i < GAIT_POLYGON_SIDES && indices[i] != RC_MESH_NULL_IDX; i++) {
        const unsigned short *vertex = &mesh.verts[indices[i] * 3];
        polygon.vertices[i] = {static_cast<uint8_t>(vertex[0]), static_cast<uint8_t>(vertex[2]), vertex[1]};
        polygon.neighbors[i] = indices[GAIT_POLYGON_SIDES + i];
        polygon.side_count++;
    }
}

// Whether the span is part of a run that begins at this height, in this region.
bool continues(const rcCompactSpan &span, const gait_nav_run &run) {
    return span.reg == run.region && std::abs(span.y - run.z) <= GAIT_RUN_TOLERANCE;
}

// Appends those of a row. `runs` has room for one for each span.
uint32_t list_runs(const rcCompactHeightfield &floors, int border, int y, gait_nav_run *runs, uint32_t count) {
    uint32_t last_column[UINT8_MAX + 1], this_column[UINT8_MAX + 1]; // the run of each span
    for (int x = 0; x < GAIT_TILE_CELLS; x++) {
        const rcCompactCell &column = column_of(floors, border, x, y);
        for (unsigned i = 0; i < column.count; i++) {
            const rcCompactSpan &span = floors.spans[column.index + i];
            const int west = x > 0 ? rcGetCon(span, 0) : RC_NOT_CONNECTED;
            uint32_t run = west == RC_NOT_CONNECTED ? UINT32_MAX : last_column[west];
            if (span.reg == 0) {
                run = UINT32_MAX;
            } else if (run != UINT32_MAX && continues(span, runs[run])) {
                runs[run].last_x = static_cast<uint8_t>(x);
            } else {
                runs[run = count++] = {static_cast<uint8_t>(x), static_cast<uint8_t>(x), span.y, span.reg};
            }
            this_column[i] = run;
        }
        for (unsigned i = 0; i < column.count; i++) {
            last_column[i] = this_column[i];
        }
    }
    return count;
}

gait_nav_tile *allocate_tile(size_t polygon_count, size_t run_count) {
    const size_t size =
        sizeof(gait_nav_tile) + polygon_count * sizeof(gait_nav_polygon) + run_count * sizeof(gait_nav_run);
    auto *tile = static_cast<gait_nav_tile *>(gait_allocate(nullptr, 1, size));
    if (tile) {
        tile->size = static_cast<uint32_t>(size);
        tile->polygon_count = static_cast<uint32_t>(polygon_count);
        tile->polygons = reinterpret_cast<gait_nav_polygon *>(tile + 1);
        tile->runs = reinterpret_cast<gait_nav_run *>(tile->polygons + polygon_count);
    }
    return tile;
}

gait_nav_tile *dense_tile() {
    gait_nav_tile *tile = allocate_tile(0, 0);
    if (tile) {
        tile->is_too_dense = true;
    }
    return tile;
}

gait_nav_tile *pack_tile(const rcPolyMesh &mesh, const rcCompactHeightfield &floors, int border) {
    auto *runs = static_cast<gait_nav_run *>(gait_resize(nullptr, nullptr, floors.spanCount * sizeof(gait_nav_run)));
    uint32_t row_starts[GAIT_TILE_CELLS + 1] = {};
    for (int y = 0; runs && y < GAIT_TILE_CELLS; y++) {
        row_starts[y + 1] = list_runs(floors, border, y, runs, row_starts[y]);
    }
    gait_nav_tile *tile = runs ? allocate_tile(mesh.npolys, row_starts[GAIT_TILE_CELLS]) : nullptr;
    if (tile) {
        std::memcpy(tile->row_starts, row_starts, sizeof row_starts);
        std::memcpy(tile->runs, runs, row_starts[GAIT_TILE_CELLS] * sizeof *runs);
        for (int i = 0; i < mesh.npolys; i++) {
            copy_polygon(mesh, i, tile->polygons[i]);
        }
    }
    gait_free(nullptr, runs);
    return tile;
}

} // namespace

gait_late_library gait_recast_library = {GAIT_SONAME(Recast), FUNCTIONS, GAIT_COUNT_OF(FUNCTIONS), false};

gait_voxels *gait_voxels_create(const gait_nav_grid *grid) {
    const int width = GAIT_TILE_CELLS + 2 * grid->border;
    const float low[3] = {}, high[3] = {static_cast<float>(width), GAIT_TILE_LAYERS, static_cast<float>(width)};
    rcHeightfield *voxels = recast.rcAllocHeightfield();
    if (voxels && !recast.rcCreateHeightfield(context(), *voxels, width, width, low, high, 1, 1)) {
        recast.rcFreeHeightField(voxels);
        return nullptr;
    }
    return voxels;
}

void gait_voxels_destroy(gait_voxels *voxels) {
    recast.rcFreeHeightField(voxels);
}

bool gait_voxels_add(gait_voxels *voxels, const gait_nav_grid *grid, int x, int y, int low, int high,
                     bool is_walkable) {
    return recast.rcAddSpan(context(), *voxels, x, y, static_cast<uint16_t>(low), static_cast<uint16_t>(high),
                            is_walkable ? RC_WALKABLE_AREA : RC_NULL_AREA, grid->step);
}

// Monotone regions have no holes, which Recast would join to their outlines in an order that is up to qsort.
gait_nav_tile *gait_mesh_voxels(gait_voxels *voxels, const gait_nav_grid *grid) {
    if (!voxels) {
        return dense_tile();
    }
    const stages built;
    if (!built.floors || !built.outlines || !built.mesh || !find_floors(*voxels, *grid, *built.floors)) {
        return nullptr;
    }
    if (has_crowded_row(*built.floors, grid->border)) {
        return dense_tile();
    }
    if (!recast.rcBuildRegionsMonotone(context(), *built.floors, grid->border, 0, 0) ||
        !recast.rcBuildContours(context(), *built.floors, EXACT_OUTLINES, 0, *built.outlines, 0)) {
        return nullptr;
    }
    const int vertex_count = smooth_outlines(*built.outlines);
    if (vertex_count == 0 || vertex_count > MOST_VERTICES) {
        return vertex_count == 0 ? allocate_tile(0, 0) : dense_tile();
    }
    return recast.rcBuildPolyMesh(context(), *built.outlines, GAIT_POLYGON_SIDES, *built.mesh)
               ? pack_tile(*built.mesh, *built.floors, grid->border)
               : nullptr;
}
