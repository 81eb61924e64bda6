#include "adapters/ode/ode_physics.h"

#include "adapters/ode/ode_functions.h"
#include "collision/triangle.h"
#include "core/error.h"
#include "core/portable_math.h"

#define METERS 0.01 /* ODE's tolerances suit meters */
#define RADIANS (GAIT_PI / 180)
#define LONGEST_STEP (1.0 / 120) /* seconds; stacks and wheels need short ones */
#define FASTEST 200.0            /* m/s, and rad/s; keeps a bad joint from blowing up */

enum { MOST_CONTACTS = 8, SOLVER_ITERATIONS = 24 };

typedef struct ode_body {
    dBodyID id;
    dVector3 force, torque; /* ODE clears its own after each of a step's parts */
    bool is_pushed;
} ode_body;

typedef struct ode_physics {
    gait_physics physics;
    const gait_allocator *allocator;
    const gait_level *level;
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
    dTriMeshDataID mesh;
    dGeomID ground;
    double *vertices;
    dTriIndex *indices;
    dJointID *joints;
    unsigned long random; /* ODE's solver draws on one generator for the whole process */
    ode_body bodies[];
} ode_physics;

static gait_vec3 from_ode(const dReal *v, double scale) {
    return v3_scale(v3(v[0], v[1], v[2]), scale);
}

static bool is_awake(dBodyID body) {
    return body && gait_ode.dBodyIsEnabled(body);
}

static double friction_of(dGeomID shape) {
    const gait_rigid_def *def = gait_ode.dGeomGetData(shape);
    return def ? def->friction : HUGE_VAL;
}

/* Some shapes whose middles coincide get a contact with no direction, on which ODE's solver would abort. */
static bool is_usable(const dContactGeom *point) {
    return fabs(v3_length_squared(from_ode(point->normal, 1)) - 1) < 0.01 && v3_is_finite(from_ode(point->pos, 1)) &&
           isfinite(point->depth);
}

static void collide(void *context, dGeomID a, dGeomID b) {
    ode_physics *self = context;
    dBodyID first = gait_ode.dGeomGetBody(a), second = gait_ode.dGeomGetBody(b);
    if ((!is_awake(first) && !is_awake(second)) ||
        (first && second && gait_ode.dAreConnectedExcluding(first, second, dJointTypeContact))) {
        return;
    }
    dContactGeom points[MOST_CONTACTS];
    const int count = gait_ode.dCollide(a, b, MOST_CONTACTS, points, sizeof points[0]);
    for (int i = 0; i < count; i++) {
        dContact contact = {.surface = {.mode = dContactApprox1, .mu = gait_min(friction_of(a), friction_of(b))},
                            .geom = points[i]};
        if (is_usable(&points[i])) {
            gait_ode.dJointAttach(gait_ode.dJointCreateContact(self->world, self->contacts, &contact), first, second);
        }
    }
}

/* A sleeper that is touched wakes within this step, and must not sink for lack of the contacts that it skipped. */
static void wake_if_touched(void *context, dGeomID a, dGeomID b) {
    (void)context;
    dBodyID first = gait_ode.dGeomGetBody(a), second = gait_ode.dGeomGetBody(b);
    dContactGeom point;
    if (is_awake(first) != is_awake(second) && gait_ode.dCollide(a, b, 1, &point, sizeof point) > 0) {
        gait_ode.dBodyEnable(is_awake(first) ? second : first);
    }
}

/* ODE has no limit on speed, so without this a huge impulse would throw a body beyond what snapshots can say. */
static void limit_push(ode_body *body, double dt) {
    if (!body->is_pushed) {
        return;
    }
    dMass mass;
    gait_ode.dBodyGetMass(body->id, &mass);
    const double gain = dCalcVectorLength3(body->force) / mass.mass * dt;
    if (gain > FASTEST) {
        dScaleVector3(body->force, FASTEST / gain);
        dScaleVector3(body->torque, FASTEST / gain);
    }
}

static bool step(gait_physics *physics, double dt) {
    ode_physics *self = (ode_physics *)physics;
    const ode_body *end = self->bodies + self->level->bodies.count;
    const int parts = (int)ceil(dt / LONGEST_STEP - 1e-6);
    bool ok = true;
    gait_ode.dRandSetSeed(self->random);
    for (ode_body *body = self->bodies; body < end; body++) {
        limit_push(body, dt);
    }
    for (int part = 0; part < parts && ok; part++) {
        gait_ode.dSpaceCollide(self->space, self, wake_if_touched);
        gait_ode.dSpaceCollide(self->space, self, collide);
        for (const ode_body *body = self->bodies; body < end; body++) {
            gait_ode.dBodySetForce(body->id, body->force[0], body->force[1], body->force[2]);
            gait_ode.dBodySetTorque(body->id, body->torque[0], body->torque[1], body->torque[2]);
            if (self->ground && gait_ode.dBodyIsEnabled(body->id)) {
                collide(self, gait_ode.dBodyGetFirstGeom(body->id), self->ground);
            }
        }
        ok = gait_ode.dWorldQuickStep(self->world, dt / parts);
        gait_ode.dJointGroupEmpty(self->contacts);
    }
    self->random = gait_ode.dRandGetSeed();
    for (ode_body *body = self->bodies; body < end; body++) {
        *body = (ode_body){.id = body->id};
        if (gait_ode.dBodyGetPosition(body->id)[2] < self->level->kill_z * METERS) {
            gait_ode.dBodyDisable(body->id);
        }
    }
    return ok;
}

static gait_rigid_state get(const gait_physics *physics, uint32_t index) {
    dBodyID body = ((const ode_physics *)physics)->bodies[index].id;
    const dReal *q = gait_ode.dBodyGetQuaternion(body);
    const double moves = gait_ode.dBodyIsEnabled(body);
    return (gait_rigid_state){{from_ode(gait_ode.dBodyGetPosition(body), 1 / METERS), {q[1], q[2], q[3], q[0]}},
                              from_ode(gait_ode.dBodyGetLinearVel(body), moves / METERS),
                              from_ode(gait_ode.dBodyGetAngularVel(body), moves),
                              !gait_ode.dBodyIsEnabled(body)};
}

static void set(gait_physics *physics, uint32_t index, const gait_rigid_state *state) {
    dBodyID body = ((ode_physics *)physics)->bodies[index].id;
    const gait_vec3 position = v3_scale(state->transform.position, METERS),
                    spin = v3_clamp_length(state->spin, FASTEST);
    const gait_vec3 velocity = v3_clamp_length(v3_scale(state->velocity, METERS), FASTEST);
    const gait_quat q = quat_normalized(state->transform.rotation);
    gait_ode.dBodySetPosition(body, position.x, position.y, position.z);
    gait_ode.dBodySetQuaternion(body, (dQuaternion){q.w, q.x, q.y, q.z});
    gait_ode.dBodySetLinearVel(body, velocity.x, velocity.y, velocity.z);
    gait_ode.dBodySetAngularVel(body, spin.x, spin.y, spin.z);
    (state->is_asleep ? gait_ode.dBodyDisable : gait_ode.dBodyEnable)(body);
}

static void add_force(gait_physics *physics, uint32_t index, gait_vec3 force, gait_vec3 at) {
    ode_body *body = &((ode_physics *)physics)->bodies[index];
    const gait_vec3 newtons = v3_scale(force, METERS);
    const gait_vec3 torque =
        v3_cross(v3_sub(v3_scale(at, METERS), from_ode(gait_ode.dBodyGetPosition(body->id), 1)), newtons);
    dAddVectors3(body->force, body->force, (dVector3){newtons.x, newtons.y, newtons.z});
    dAddVectors3(body->torque, body->torque, (dVector3){torque.x, torque.y, torque.z});
    body->is_pushed = true;
    gait_ode.dBodyEnable(body->id);
}

static void set_motor(gait_physics *physics, uint32_t joint, double speed) {
    ode_physics *self = (ode_physics *)physics;
    if (self->level->joints.items[joint].kind == GAIT_JOINT_HINGE) {
        gait_ode.dJointSetHingeParam(self->joints[joint], dParamVel, speed * RADIANS);
        gait_ode.dBodyEnable(self->bodies[self->level->joints.items[joint].bodies[0]].id);
    }
}

static void destroy(gait_physics *physics) {
    ode_physics *self = (ode_physics *)physics;
    if (self->ground) {
        gait_ode.dGeomDestroy(self->ground);
        gait_ode.dGeomTriMeshDataDestroy(self->mesh);
    }
    gait_ode.dJointGroupDestroy(self->contacts);
    gait_ode.dSpaceDestroy(self->space);
    gait_ode.dWorldDestroy(self->world);
    gait_ode.dCloseODE();
    gait_free(self->allocator, self->vertices);
    gait_free(self->allocator, self->indices);
    gait_free(self->allocator, self->joints);
    gait_free(self->allocator, self);
}

static void add_body(ode_physics *self, uint32_t index) {
    const gait_rigid_def *def = &self->level->bodies.items[index];
    const gait_vec3 size = v3_scale(def->size, METERS);
    dMass mass;
    dGeomID shape;
    if (def->shape == GAIT_SHAPE_BOX) {
        gait_ode.dMassSetBoxTotal(&mass, def->mass, size.x, size.y, size.z);
        shape = gait_ode.dCreateBox(self->space, size.x, size.y, size.z);
    } else if (def->shape == GAIT_SHAPE_SPHERE || size.z <= size.x) {
        gait_ode.dMassSetSphereTotal(&mass, def->mass, size.x / 2);
        shape = gait_ode.dCreateSphere(self->space, size.x / 2);
    } else {
        gait_ode.dMassSetCapsuleTotal(&mass, def->mass, 3, size.x / 2, size.z - size.x);
        shape = gait_ode.dCreateCapsule(self->space, size.x / 2, size.z - size.x);
    }
    self->bodies[index].id = gait_ode.dBodyCreate(self->world);
    gait_ode.dBodySetMass(self->bodies[index].id, &mass);
    gait_ode.dGeomSetBody(shape, self->bodies[index].id);
    gait_ode.dGeomSetData(shape, (void *)def);
    set(&self->physics, index, &(gait_rigid_state){.transform = def->rest});
}

static void add_joint(ode_physics *self, uint32_t index) {
    const gait_joint_def *def = &self->level->joints.items[index];
    const gait_vec3 at = v3_scale(def->at, METERS);
    dJointID joint = (def->kind == GAIT_JOINT_FIXED  ? gait_ode.dJointCreateFixed
                      : def->kind == GAIT_JOINT_BALL ? gait_ode.dJointCreateBall
                                                     : gait_ode.dJointCreateHinge)(self->world, 0);
    self->joints[index] = joint;
    gait_ode.dJointAttach(joint, self->bodies[def->bodies[0]].id,
                          def->bodies[1] < 0 ? 0 : self->bodies[def->bodies[1]].id);
    if (def->kind == GAIT_JOINT_FIXED) {
        gait_ode.dJointSetFixed(joint);
    } else if (def->kind == GAIT_JOINT_BALL) {
        gait_ode.dJointSetBallAnchor(joint, at.x, at.y, at.z);
    } else {
        gait_ode.dJointSetHingeAnchor(joint, at.x, at.y, at.z);
        gait_ode.dJointSetHingeAxis(joint, def->axis.x, def->axis.y, def->axis.z);
        gait_ode.dJointSetHingeParam(joint, dParamFMax, def->motor_torque * METERS * METERS);
        gait_ode.dJointSetHingeParam(joint, dParamVel, def->motor_speed * RADIANS);
        gait_ode.dJointSetHingeParam(joint, dParamLoStop, def->low < def->high ? def->low * RADIANS : -dInfinity);
        gait_ode.dJointSetHingeParam(joint, dParamHiStop, def->low < def->high ? def->high * RADIANS : dInfinity);
    }
}

/* ODE's triangles have one side. A mesh's have two, so they are turned to face up, and its walls are given both. */
static bool add_ground(ode_physics *self) {
    const gait_stored_triangles *triangles = &self->level->triangles;
    self->vertices = gait_allocate(self->allocator, (size_t)triangles->count * 9, sizeof(double));
    self->indices = gait_allocate(self->allocator, (size_t)triangles->count * 6, sizeof(dTriIndex));
    if (!self->vertices || !self->indices || triangles->count == 0) {
        return self->vertices && self->indices;
    }
    int index_count = 0;
    for (uint32_t i = 0; i < triangles->count; i++) {
        const gait_triangle triangle = gait_unpack_triangle(&triangles->items[i], i);
        for (int corner = 0; corner < 3; corner++) {
            ((gait_vec3 *)self->vertices)[3 * i + corner] = v3_scale(triangle.corner[corner], METERS);
        }
        const bool has_side[2] = {triangle.faces_outward || triangle.normal.z > -0.5,
                                  !triangle.faces_outward && triangle.normal.z < 0.5};
        for (int corner = 0; corner < 6; corner++) {
            if (has_side[corner / 3]) {
                self->indices[index_count++] = 3 * i + (corner < 3 ? corner : 5 - corner);
            }
        }
    }
    self->mesh = gait_ode.dGeomTriMeshDataCreate();
    gait_ode.dGeomTriMeshDataBuildDouble(self->mesh, self->vertices, sizeof(gait_vec3), (int)triangles->count * 3,
                                         self->indices, index_count, 3 * sizeof(dTriIndex));
    self->ground = gait_ode.dCreateTriMesh(0, self->mesh, NULL, NULL, NULL);
    return true;
}

static void create_world(ode_physics *self, double gravity_z) {
    self->world = gait_ode.dWorldCreate();
    self->space = gait_ode.dSweepAndPruneSpaceCreate(0, dSAP_AXES_XYZ);
    self->contacts = gait_ode.dJointGroupCreate(0);
    gait_ode.dWorldSetGravity(self->world, 0, 0, gravity_z * METERS);
    gait_ode.dWorldSetCFM(self->world, 1e-6);
    gait_ode.dWorldSetQuickStepNumIterations(self->world, SOLVER_ITERATIONS);
    gait_ode.dWorldSetContactMaxCorrectingVel(self->world, 2);
    gait_ode.dWorldSetContactSurfaceLayer(self->world, 0.001);
    gait_ode.dWorldSetMaxAngularSpeed(self->world, FASTEST);
    gait_ode.dWorldSetAngularDamping(self->world,
                                     0.002); /* in place of rolling friction, or no ball would ever sleep */
    gait_ode.dWorldSetAutoDisableFlag(self->world, 1);
    gait_ode.dWorldSetAutoDisableLinearThreshold(self->world, 0.02);
    gait_ode.dWorldSetAutoDisableAngularThreshold(self->world, 0.06);
    gait_ode.dWorldSetAutoDisableSteps(self->world, 30);
}

gait_physics *gait_ode_physics(const gait_allocator *allocator, const gait_level *level, double gravity_z,
                               gait_error *error) {
    if (!gait_load_ode(error)) {
        return NULL;
    }
    ode_physics *self = gait_allocate(allocator, 1, sizeof *self + level->bodies.count * sizeof(ode_body));
    if (!self || !gait_ode.dInitODE2(0)) {
        gait_free(allocator, self);
        gait_fail_memory(error);
        return NULL;
    }
    self->physics = (gait_physics){"ode", true, step, get, set, add_force, set_motor, destroy};
    self->allocator = allocator;
    self->level = level;
    create_world(self, gravity_z);
    self->joints = gait_allocate(allocator, level->joints.count, sizeof(dJointID));
    if (!self->joints || !gait_ode.dAllocateODEDataForThread(dAllocateMaskAll) || !add_ground(self)) {
        destroy(&self->physics);
        gait_fail_memory(error);
        return NULL;
    }
    for (uint32_t i = 0; i < level->bodies.count; i++) {
        add_body(self, i);
    }
    for (uint32_t i = 0; i < level->joints.count; i++) {
        add_joint(self, i);
    }
    return &self->physics;
}
