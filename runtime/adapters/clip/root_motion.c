#include "adapters/clip/root_motion.h"

#include "adapters/clip/moments.h"
#include "adapters/clip/pose.h"
#include "core/text.h"
#include "gait/base.h"
#include "gait/math.h"
#include "scene/level.h"

#define LEAST_TRAVEL 0.1  /* cm */
#define LEAST_TURN 0.1    /* degrees */
#define ON_THE_GROUND 1.0 /* cm */

enum { MOST_POSES_SEARCHED = 20000000 }; /* of one bone at one moment, to find the one that moves */

/* The bone that carries the character. */
typedef struct carrier {
    const gait_clip_request *request;
    gait_affine at_start; /* at the clip's first key */
    double height;        /* above the feet */
    bool turns;
} carrier;

/* The file is right-handed, so the character's right is forward x up. */
static gait_vec3 in_character_axes(const gait_clip_request *request, gait_vec3 v) {
    return v3(v3_dot(v, request->forward), v3_dot(v, v3_cross(request->forward, request->up)), v3_dot(v, request->up));
}

/* In the character's axes and centimeters, with axes of unit length. */
static gait_affine pose_at(const gait_clip_request *request, int32_t bone, double time) {
    const gait_affine pose = gait_bone_pose(request->file, request->clip, bone, time);
    return (gait_affine){v3_normalized(in_character_axes(request, pose.x)),
                         v3_normalized(in_character_axes(request, pose.y)),
                         v3_normalized(in_character_axes(request, pose.z)),
                         v3_scale(in_character_axes(request, pose.origin), request->scale)};
}

static bool mentions(const char *name, const char *word) {
    while (*name && !gait_after_prefix(name, word)) {
        name++;
    }
    return *name != '\0';
}

static carrier carrier_of(const gait_clip_request *request) {
    const char *name = request->file->bones.items[request->bone].name;
    const gait_affine at_start = pose_at(request, request->bone, request->clip->start);
    const bool is_root = !mentions(name, "hips") && !mentions(name, "pelvis") &&
                         (mentions(name, "root") || fabs(at_start.origin.z) < ON_THE_GROUND);
    return (carrier){request, at_start, is_root ? 0 : at_start.origin.z - request->floor,
                     request->turn == GAIT_TURN_IF_ROOT ? is_root : request->turn == GAIT_TURN_ALWAYS};
}

/* The twist about the vertical since the clip's first key, unwrapped to lie near `previous`. Following one axis would
 * read a somersault as two half turns. The twist does not, but is unsteady upside down, so there `previous` holds. */
static double heading_of(const carrier *root, const gait_affine *pose, double previous) {
    const gait_vec3 from[] = {root->at_start.x, root->at_start.y, root->at_start.z}, to[] = {pose->x, pose->y, pose->z};
    gait_vec3 twist = GAIT_ZERO; /* its length is 1 + the cosine of the tilt */
    for (int axis = 0; axis < 3; axis++) {
        twist = v3_add(twist, v3_unturned(v3_flat(to[axis]), from[axis]));
    }
    return root->turns && v3_length(twist) > 0.5 ? previous + gait_wrap_degrees(gait_yaw_of(twist) - previous)
                                                 : previous;
}

/* Gathers the keys of all that places the bone, and refuses a flawed curve among those. */
static bool gather_moments(const gait_allocator *allocator, const gait_clip_request *request, int32_t bone,
                           bool needs_rotation, gait_moments *moments, gait_error *error) {
    static const char *const KIND_NAMES[GAIT_CURVE_KINDS] = {"translation", "rotation", "scale"};
    const gait_clip_file *file = request->file;
    gait_curve_kind last_kind = needs_rotation ? GAIT_ROTATION : GAIT_TRANSLATION;
    for (; bone != GAIT_NO_BONE; bone = file->bones.items[bone].parent, last_kind = GAIT_SCALING) {
        for (gait_curve_kind kind = 0; request->clip->curves[bone] && kind <= last_kind; kind++) {
            const gait_curve *curve = &request->clip->curves[bone]->of[kind];
            if (curve->flaw) {
                return gait_fail(error, "%s: in clip '%.80s', the %s of bone '%.80s' %s", file->path,
                                 request->clip->name, KIND_NAMES[kind], file->bones.items[bone].name, curve->flaw);
            }
            if (!gait_add_key_moments(allocator, request, curve, moments)) {
                return gait_fail_memory(error);
            }
        }
    }
    return true;
}

static bool sample_keys(const carrier *root, int32_t point, const gait_moments *moments, gait_clip_keys *keys,
                        gait_error *error) {
    const gait_clip_request *request = root->request;
    const gait_affine first = pose_at(request, request->bone, moments->items[0].time);
    const double first_heading = heading_of(root, &first, 0);
    double heading = first_heading;
    for (keys->count = 0; keys->count < moments->count; keys->count++) {
        const gait_moment *moment = &moments->items[keys->count];
        const gait_affine pose = pose_at(request, request->bone, moment->time);
        heading = keys->count > 0 ? heading_of(root, &pose, heading) : heading;
        gait_clip_key *key = &keys->items[keys->count];
        *key = (gait_clip_key){.frame = moment->frame - moments->items[0].frame, .yaw = heading - first_heading};
        if (point == GAIT_NO_BONE) {
            key->at = v3_unturned(v3_sub(pose.origin, first.origin), gait_heading(first_heading));
        } else {
            const gait_vec3 feet = v3_raised(pose.origin, -root->height);
            key->at = v3_unturned(v3_sub(pose_at(request, point, moment->time).origin, feet), gait_heading(heading));
        }
        if (!(v3_length(key->at) <= GAIT_MAX_COORDINATE)) {
            return gait_fail(error, "%s: clip '%.80s' goes past the limit of 20 km; is the scale right?",
                             request->file->path, request->clip->name);
        }
    }
    return true;
}

static bool check_range(const gait_clip_request *request, gait_error *error) {
    if (!(request->first >= 0 && request->first <= request->last && request->last <= GAIT_MAX_CLIP_FRAMES)) {
        return gait_fail(error, "%s: clip '%.80s' can be read from frame 0 to the limit of %d frames",
                         request->file->path, request->clip->name, GAIT_MAX_CLIP_FRAMES);
    }
    return true;
}

/* With no point, the root's own keys. */
bool gait_extract_point(const gait_allocator *allocator, const gait_clip_request *request, int32_t point,
                        gait_clip_keys *keys, gait_error *error) {
    const carrier root = carrier_of(request);
    gait_moments moments = {0};
    const bool ok = check_range(request, error) &&
                    gather_moments(allocator, request, request->bone, root.turns, &moments, error) &&
                    gather_moments(allocator, request, point, false, &moments, error) &&
                    (gait_finish_moments(allocator, request, &moments) && GAIT_RESERVE(allocator, *keys, moments.count)
                         ? sample_keys(&root, point, &moments, keys, error)
                         : gait_fail_memory(error));
    gait_free(allocator, moments.items);
    return ok;
}

bool gait_extract_root(const gait_allocator *allocator, const gait_clip_request *request, gait_clip_keys *keys,
                       gait_error *error) {
    return gait_extract_point(allocator, request, GAIT_NO_BONE, keys, error);
}

bool gait_keys_move(const gait_clip_keys *keys) {
    for (uint32_t i = 0; i < keys->count; i++) {
        if (v3_length(keys->items[i].at) > LEAST_TRAVEL || fabs(keys->items[i].yaw) > LEAST_TURN) {
            return true;
        }
    }
    return false;
}

/* Lower is nearer the top. A bone with no children, such as a camera, ranks below every bone that has some. */
static int rank_of(const gait_clip_file *file, int32_t bone) {
    const gait_bone *bones = file->bones.items;
    const bool has_children = bone + 1 < (int32_t)file->bones.count && bones[bone + 1].parent == bone;
    int rank = has_children ? 0 : GAIT_MAX_BONE_DEPTH;
    for (; bone != GAIT_NO_BONE; bone = bones[bone].parent) {
        rank += !bones[bone].is_hidden;
    }
    return rank;
}

static bool count_poses(const gait_clip_request *request, uint32_t moment_count, size_t *count, gait_error *error) {
    for (int32_t bone = request->bone; bone != GAIT_NO_BONE; bone = request->file->bones.items[bone].parent) {
        *count += moment_count;
    }
    return *count <= MOST_POSES_SEARCHED ||
           gait_fail(error, "%s: no bone of clip '%.80s' moves within the limit of %d million poses searched; name one",
                     request->file->path, request->clip->name, MOST_POSES_SEARCHED / 1000000);
}

bool gait_find_first_moving(const gait_allocator *allocator, gait_clip_request request, const int32_t *candidates,
                            uint32_t candidate_count, int32_t *bone, gait_error *error) {
    gait_clip_keys keys = {0};
    size_t pose_count = 0;
    bool ok = true;
    *bone = GAIT_NO_BONE;
    for (uint32_t i = 0; ok && *bone == GAIT_NO_BONE && i < candidate_count; i++) {
        request.bone = candidates[i];
        ok = gait_extract_root(allocator, &request, &keys, error);
        *bone = ok && gait_keys_move(&keys) ? request.bone : GAIT_NO_BONE;
        ok = ok && (*bone != GAIT_NO_BONE || count_poses(&request, keys.count, &pose_count, error));
    }
    gait_free(allocator, keys.items);
    return ok;
}

bool gait_find_moving_bone(const gait_allocator *allocator, gait_clip_request request, int32_t *bone,
                           gait_error *error) {
    const gait_clip_file *file = request.file;
    int32_t *ranks = gait_allocate(allocator, file->bones.count, 2 * sizeof *ranks);
    if (!ranks) {
        return gait_fail_memory(error);
    }
    for (int32_t i = 0; i < (int32_t)file->bones.count; i++) {
        ranks[i] = file->bones.items[i].is_hidden ? 0 : rank_of(file, i);
    }
    int32_t *by_rank = ranks + file->bones.count;
    uint32_t count = 0;
    for (int rank = 1; rank <= 2 * GAIT_MAX_BONE_DEPTH; rank++) {
        for (int32_t i = 0; i < (int32_t)file->bones.count; i++) {
            if (ranks[i] == rank) {
                by_rank[count++] = i;
            }
        }
    }
    const bool ok = gait_find_first_moving(allocator, request, by_rank, count, bone, error);
    gait_free(allocator, ranks);
    return ok;
}
