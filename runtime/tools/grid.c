#include "tools/grid.h"

enum { NARROWEST_COLUMN = 64 /* cm */, MOST_COLUMNS_A_SIDE = 1024, SPARE_ENTRIES = 1 << 22, ENTRIES_A_BOX = 8 };

typedef struct column_range {
    int32_t first[2], last[2];
} column_range;

static int32_t whole(double coordinate) {
    return (int32_t)gait_clamp(coordinate, -1e9, 1e9);
}

static gait_grid_box rounded_outward(gait_box box) {
    box = box_grown(box, 1);
    return (gait_grid_box){{whole(box.min.x), whole(box.min.y), whole(box.min.z)},
                           {whole(box.max.x), whole(box.max.y), whole(box.max.z)}};
}

static int32_t lesser(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static int32_t greater(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static bool overlap(const gait_grid_box *a, const gait_grid_box *b) {
    return a->min[2] <= b->max[2] && a->max[2] >= b->min[2] && a->min[0] <= b->max[0] && a->max[0] >= b->min[0] &&
           a->min[1] <= b->max[1] && a->max[1] >= b->min[1];
}

static column_range columns_of(const gait_grid *grid, const gait_grid_box *box) {
    column_range range;
    for (int axis = 0; axis < 2; axis++) {
        const int32_t low = grid->bounds.min[axis], high = grid->bounds.max[axis];
        range.first[axis] = (greater(box->min[axis], low) - low) / grid->column_width;
        range.last[axis] = (lesser(box->max[axis], high) - low) / grid->column_width;
    }
    return range;
}

bool gait_grid_add(const gait_allocator *allocator, gait_grid *grid, gait_box box) {
    gait_grid_box added = rounded_outward(box);
    for (int axis = 0; axis < 3; axis++) {
        grid->bounds.min[axis] = grid->boxes.count ? lesser(grid->bounds.min[axis], added.min[axis]) : added.min[axis];
        grid->bounds.max[axis] = grid->boxes.count ? greater(grid->bounds.max[axis], added.max[axis]) : added.max[axis];
    }
    return GAIT_PUSH(allocator, grid->boxes, added);
}

static uint64_t count_entries(const gait_grid *grid) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < grid->boxes.count; i++) {
        column_range range = columns_of(grid, &grid->boxes.items[i]);
        count += (uint64_t)(range.last[0] - range.first[0] + 1) * (range.last[1] - range.first[1] + 1);
    }
    return count;
}

/* The narrowest columns that keep the memory in proportion to the number of boxes. */
static void choose_columns(gait_grid *grid) {
    for (grid->column_width = NARROWEST_COLUMN;; grid->column_width *= 2) {
        column_range all = columns_of(grid, &grid->bounds);
        grid->columns[0] = all.last[0] + 1;
        grid->columns[1] = all.last[1] + 1;
        if (greater(grid->columns[0], grid->columns[1]) <= MOST_COLUMNS_A_SIDE &&
            count_entries(grid) <= SPARE_ENTRIES + (uint64_t)grid->boxes.count * ENTRIES_A_BOX) {
            return;
        }
    }
}

/* Counting raises each column's mark, and filling lowers it again. */
static void enter_boxes(gait_grid *grid, bool fills) {
    for (uint32_t i = 0; i < grid->boxes.count; i++) {
        column_range range = columns_of(grid, &grid->boxes.items[i]);
        for (int32_t y = range.first[1]; y <= range.last[1]; y++) {
            for (int32_t x = range.first[0]; x <= range.last[0]; x++) {
                uint32_t *mark = &grid->first_entry[y * grid->columns[0] + x];
                if (fills) {
                    grid->entries[--*mark] = i;
                } else {
                    ++*mark;
                }
            }
        }
    }
}

bool gait_grid_finish(const gait_allocator *allocator, gait_grid *grid) {
    choose_columns(grid);
    const size_t column_count = (size_t)grid->columns[0] * grid->columns[1];
    grid->first_entry = gait_allocate(allocator, column_count + 1, sizeof *grid->first_entry);
    grid->entries = gait_allocate(allocator, count_entries(grid), sizeof *grid->entries);
    if (!grid->first_entry || !grid->entries) {
        return false;
    }
    enter_boxes(grid, false);
    for (size_t i = 0; i < column_count; i++) {
        grid->first_entry[i + 1] += grid->first_entry[i];
    }
    enter_boxes(grid, true);
    return true;
}

void gait_grid_free(const gait_allocator *allocator, gait_grid *grid) {
    gait_free(allocator, grid->boxes.items);
    gait_free(allocator, grid->first_entry);
    gait_free(allocator, grid->entries);
}

void gait_grid_visit(const gait_grid *grid, gait_box box, gait_grid_visitor *visit, void *context) {
    const gait_grid_box wanted = rounded_outward(box);
    if (!overlap(&wanted, &grid->bounds)) {
        return;
    }
    const column_range range = columns_of(grid, &wanted);
    for (int32_t y = range.first[1]; y <= range.last[1]; y++) {
        for (int32_t x = range.first[0]; x <= range.last[0]; x++) {
            const uint32_t *first = &grid->first_entry[y * grid->columns[0] + x];
            for (uint32_t entry = first[0]; entry < first[1]; entry++) {
                const gait_grid_box *other = &grid->boxes.items[grid->entries[entry]];
                if (!overlap(other, &wanted)) {
                    continue;
                }
                column_range own = columns_of(grid, other); /* it is visited in the first column that they share */
                if (x == greater(own.first[0], range.first[0]) && y == greater(own.first[1], range.first[1])) {
                    visit(context, grid->entries[entry]);
                }
            }
        }
    }
}
