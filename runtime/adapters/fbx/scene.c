#include "adapters/fbx/scene.h"

#include <stdlib.h>

#include "gait/base.h"

#define TICKS_PER_SECOND 46186158000.0
#define NEW_TICKS_PER_SECOND 141120000.0 /* a file of FBX 2020 or later may choose these */

enum { FIRST_PROPERTY_VALUE = 4, CUSTOM_TIME_MODE = 14, OLD_TIME_CODE = 127 };

/* Objects --------------------------------------------------------------------------------------------------------- */

gait_fbx_text gait_fbx_subclass(const gait_fbx_scene *scene, const gait_fbx_object *object) {
    return gait_fbx_value_at(&scene->document, object->record, 2).text;
}

bool gait_fbx_is_a(gait_fbx_scene *scene, const gait_fbx_object *object, const char *class_name, const char *subclass) {
    scene->document.work++;
    return gait_fbx_is(object->record->name, class_name) &&
           (!subclass || gait_fbx_is(gait_fbx_subclass(scene, object), subclass));
}

/* The text form has "Class::name", with &quot; for a quote. The binary form has the name, a zero, and the class. */
const char *gait_fbx_name(const gait_fbx_scene *scene, const gait_fbx_object *object, gait_arena *arena) {
    const gait_fbx_text whole = gait_fbx_value_at(&scene->document, object->record, 1).text;
    char *name = gait_arena_allocate(arena, (size_t)whole.length + 1, 1);
    if (!name) {
        gait_fail_memory(scene->document.error);
        return NULL;
    }
    if (whole.length > 0) {
        memcpy(name, whole.start, whole.length);
    }
    if (!scene->document.is_binary) {
        const char *separator = strstr(name, "::");
        char *out = name;
        for (const char *in = separator ? separator + 2 : name; *in;) {
            const bool is_quote = strncmp(in, "&quot;", 6) == 0;
            *out++ = (char)(is_quote ? '"' : *in);
            in += is_quote ? 6 : 1;
        }
        *out = '\0';
    }
    return name;
}

/* The child whose first value is `label`. */
static const gait_fbx_record *labelled_child(gait_fbx_document *document, const gait_fbx_record *parent,
                                             const char *label) {
    const gait_fbx_record *child = NULL;
    do {
        child = gait_fbx_next_child(document, parent, child, NULL);
    } while (child && !gait_fbx_is(gait_fbx_value_at(document, child, 0).text, label));
    return child;
}

static const gait_fbx_record *find_property(gait_fbx_document *document, const gait_fbx_object *object,
                                            const char *name) {
    const gait_fbx_record *own =
        labelled_child(document, gait_fbx_child(document, object->record, "Properties70"), name);
    return own ? own : labelled_child(document, gait_fbx_child(document, object->defaults, "Properties70"), name);
}

/* NaN for what is there but is no number, such as the 1.#INF that Windows prints. */
static double property_value(const gait_fbx_document *document, const gait_fbx_record *property, uint32_t index,
                             double fallback) {
    const bool is_there = property && FIRST_PROPERTY_VALUE + index < property->value_count;
    return is_there ? gait_fbx_number_at(document, property, FIRST_PROPERTY_VALUE + index, NAN) : fallback;
}

double gait_fbx_number(gait_fbx_scene *scene, const gait_fbx_object *object, const char *name, double fallback) {
    return property_value(&scene->document, find_property(&scene->document, object, name), 0, fallback);
}

gait_vec3 gait_fbx_vector(gait_fbx_scene *scene, const gait_fbx_object *object, const char *name, gait_vec3 fallback) {
    const gait_fbx_record *property = find_property(&scene->document, object, name);
    return v3(property_value(&scene->document, property, 0, fallback.x),
              property_value(&scene->document, property, 1, fallback.y),
              property_value(&scene->document, property, 2, fallback.z));
}

static uint32_t count_children(gait_fbx_document *document, const gait_fbx_record *parent) {
    uint32_t count = 0;
    for (const gait_fbx_record *child = NULL; (child = gait_fbx_next_child(document, parent, child, NULL));) {
        count++;
    }
    return count;
}

static void apply_template(gait_fbx_scene *scene, const char *class_name) {
    gait_fbx_document *document = &scene->document;
    const gait_fbx_record *definitions = gait_fbx_child(document, scene->root.record, "Definitions");
    const gait_fbx_record *defaults =
        gait_fbx_child(document, labelled_child(document, definitions, class_name), "PropertyTemplate");
    for (uint32_t i = 0; i < scene->object_count; i++) {
        if (gait_fbx_is_a(scene, &scene->objects[i], class_name, NULL)) {
            scene->objects[i].defaults = defaults;
        }
    }
}

static bool read_objects(gait_fbx_scene *scene, const gait_fbx_record *list) {
    gait_fbx_document *document = &scene->document;
    scene->objects = gait_arena_allocate(&scene->arena, count_children(document, list), sizeof *scene->objects);
    if (!scene->objects) {
        return gait_fail_memory(document->error);
    }
    for (const gait_fbx_record *record = NULL; (record = gait_fbx_next_child(document, list, record, NULL));) {
        const gait_fbx_value id = gait_fbx_value_at(document, record, 0);
        if (id.kind != GAIT_FBX_INTEGER) {
            return gait_fbx_damaged(document, record->place, "an object has no id");
        }
        scene->objects[scene->object_count++] = (gait_fbx_object){.id = id.integer, .record = record, .node = -1};
    }
    apply_template(scene, "Model");
    apply_template(scene, "AnimationStack");
    apply_template(scene, "AnimationLayer");
    return true;
}

/* Links ----------------------------------------------------------------------------------------------------------- */

typedef struct id_entry {
    int64_t id;
    gait_fbx_object *object;
} id_entry;

/* Of two objects with one id, the later comes first, and wins. */
static int compare_ids(const void *first, const void *second) {
    const id_entry *a = first, *b = second;
    return a->id != b->id ? (a->id > b->id) - (a->id < b->id) : (a->object < b->object) - (a->object > b->object);
}

static gait_fbx_object *find_object(gait_fbx_scene *scene, const id_entry *sorted, int64_t id) {
    if (id == 0) {
        return &scene->root;
    }
    uint32_t first = 0;
    for (uint32_t end = scene->object_count; first < end;) {
        const uint32_t middle = first + (end - first) / 2;
        if (sorted[middle].id < id) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first < scene->object_count && sorted[first].id == id ? sorted[first].object : NULL;
}

/* "OO" links two objects and "OP" an object to a property. Those that start from a property mean nothing here. */
static bool read_link(gait_fbx_scene *scene, const id_entry *sorted, const gait_fbx_record *record,
                      gait_fbx_link *link) {
    const gait_fbx_document *document = &scene->document;
    if (gait_fbx_starts_with(gait_fbx_value_at(document, record, 0).text, "P")) {
        return true;
    }
    const gait_fbx_value child = gait_fbx_value_at(document, record, 1),
                         parent = gait_fbx_value_at(document, record, 2);
    if (child.kind != GAIT_FBX_INTEGER || parent.kind != GAIT_FBX_INTEGER) {
        return gait_fbx_damaged(document, record->place, "a connection needs two ids");
    }
    link->child = find_object(scene, sorted, child.integer);
    link->parent = find_object(scene, sorted, parent.integer);
    link->property = gait_fbx_value_at(document, record, 3).text;
    return true;
}

static bool read_links(gait_fbx_scene *scene, const gait_fbx_record *list) {
    gait_fbx_document *document = &scene->document;
    id_entry *sorted = gait_arena_allocate(&scene->arena, scene->object_count, sizeof *sorted);
    gait_fbx_link *links = gait_arena_allocate(&scene->arena, count_children(document, list), sizeof *links);
    if (!sorted || !links) {
        return gait_fail_memory(document->error);
    }
    for (uint32_t i = 0; i < scene->object_count; i++) {
        sorted[i] = (id_entry){scene->objects[i].id, &scene->objects[i]};
    }
    qsort(sorted, scene->object_count, sizeof *sorted, compare_ids);
    uint32_t count = 0;
    for (const gait_fbx_record *record = NULL; (record = gait_fbx_next_child(document, list, record, NULL));) {
        if (!read_link(scene, sorted, record, &links[count++])) {
            return false;
        }
    }
    while (count > 0) {
        gait_fbx_link *link = &links[--count];
        if (link->child && link->parent) { /* exporters leave links to what they did not write */
            link->next_child = link->parent->children;
            link->next_parent = link->child->parents;
            link->parent->children = link->child->parents = link;
        }
    }
    return true;
}

/* Settings -------------------------------------------------------------------------------------------------------- */

/* Zero when the file does not give it. */
static gait_vec3 read_axis(gait_fbx_scene *scene, const gait_fbx_object *settings, const char *name,
                           const char *sign_name, double fallback) {
    const double axis = gait_fbx_number(scene, settings, name, fallback);
    const double sign = gait_fbx_number(scene, settings, sign_name, 1) < 0 ? -1 : 1;
    return v3(axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0);
}

/* "Front" points at one who looks at a character's face, and "coord" points to that viewer's right. */
static void read_axes(gait_fbx_scene *scene, const gait_fbx_object *settings) {
    const gait_vec3 front = read_axis(scene, settings, "FrontAxis", "FrontAxisSign", -1);
    const gait_vec3 coord = read_axis(scene, settings, "CoordAxis", "CoordAxisSign", -1);
    scene->up = read_axis(scene, settings, "UpAxis", "UpAxisSign", 1);
    const gait_vec3 usual_coord = scene->up.x != 0 ? v3(0, 1, 0) : v3(1, 0, 0), right = v3_cross(scene->up, front);
    scene->names_forward = !v3_is_zero(right);
    scene->forward = scene->names_forward ? front : v3_cross(usual_coord, scene->up);
    scene->is_left_handed = v3_dot(right, coord) < 0;
    scene->to_right_handed = GAIT_IDENTITY;
    if (scene->is_left_handed) {
        scene->to_right_handed.x.x = coord.x != 0 ? -1 : 1;
        scene->to_right_handed.y.y = coord.y != 0 ? -1 : 1;
        scene->to_right_handed.z.z = coord.z != 0 ? -1 : 1;
    }
}

static bool read_settings(gait_fbx_scene *scene) {
    gait_fbx_document *document = &scene->document;
    const gait_fbx_object settings = {.record = gait_fbx_child(document, scene->root.record, "GlobalSettings")};
    const uint32_t place = settings.record ? settings.record->place : 0;
    read_axes(scene, &settings);
    if (v3_is_zero(scene->up)) {
        return gait_fbx_damaged(document, place, "its UpAxis is not 0, 1 or 2");
    }
    scene->scale = gait_fbx_number(scene, &settings, "UnitScaleFactor", 1);
    if (!(scene->scale > 0 && isfinite(scene->scale))) {
        return gait_fbx_damaged(document, place, "its UnitScaleFactor is not above 0");
    }
    if (gait_fbx_number(scene, &settings, "TimeMode", 0) == CUSTOM_TIME_MODE) {
        scene->custom_frame_rate = gait_max(gait_fbx_number(scene, &settings, "CustomFrameRate", 0), 0);
    }
    const gait_fbx_record *header = gait_fbx_child(document, scene->root.record, "FBXHeaderExtension");
    const gait_fbx_record *code =
        gait_fbx_child(document, gait_fbx_child(document, header, "OtherFlags"), "TCDefinition");
    const bool has_old_ticks = gait_fbx_number_at(document, code, 0, OLD_TIME_CODE) == OLD_TIME_CODE;
    scene->ticks_per_second = has_old_ticks ? TICKS_PER_SECOND : NEW_TICKS_PER_SECOND;
    return true;
}

bool gait_fbx_read_scene(const gait_allocator *allocator, const char *path, gait_fbx_scene *scene, gait_error *error) {
    *scene = (gait_fbx_scene){.document = {.allocator = allocator, .path = path, .error = error},
                              .arena = {.allocator = allocator}};
    gait_fbx_document *document = &scene->document;
    if (!gait_fbx_read_document(document)) {
        return false;
    }
    scene->root = (gait_fbx_object){.record = document->records.items, .node = -1};
    const gait_fbx_record *objects = gait_fbx_child(document, scene->root.record, "Objects");
    const gait_fbx_record *links = gait_fbx_child(document, scene->root.record, "Connections");
    if (!objects || !links || (!document->is_binary && !strchr(links->name.start, '}'))) {
        return gait_fbx_damaged(document, document->records.items[document->records.count - 1].place,
                                objects ? "it ends with no Connections" : "it ends with no Objects");
    }
    return read_settings(scene) && read_objects(scene, objects) && read_links(scene, links);
}

void gait_fbx_free_scene(gait_fbx_scene *scene) {
    gait_fbx_free_document(&scene->document);
    gait_arena_free(&scene->arena);
}
