/* The functions of ODE that Gait calls. It is loaded on first use. */
#pragma once

#include <ode/ode.h>

#include "adapters/common/late_library.h"

#define GAIT_ODE_FUNCTIONS(X)                                                                                          \
    X(dAllocateODEDataForThread)                                                                                       \
    X(dAreConnectedExcluding)                                                                                          \
    X(dBodyCreate)                                                                                                     \
    X(dBodyDisable)                                                                                                    \
    X(dBodyEnable)                                                                                                     \
    X(dBodyGetAngularVel)                                                                                              \
    X(dBodyGetFirstGeom)                                                                                               \
    X(dBodyGetLinearVel)                                                                                               \
    X(dBodyGetMass)                                                                                                    \
    X(dBodyGetPosition)                                                                                                \
    X(dBodyGetQuaternion)                                                                                              \
    X(dBodyIsEnabled)                                                                                                  \
    X(dBodySetAngularVel)                                                                                              \
    X(dBodySetForce)                                                                                                   \
    X(dBodySetLinearVel)                                                                                               \
    X(dBodySetMass)                                                                                                    \
    X(dBodySetPosition)                                                                                                \
    X(dBodySetQuaternion)                                                                                              \
    X(dBodySetTorque)                                                                                                  \
    X(dCloseODE)                                                                                                       \
    X(dCollide)                                                                                                        \
    X(dCreateBox)                                                                                                      \
    X(dCreateCapsule)                                                                                                  \
    X(dCreateSphere)                                                                                                   \
    X(dCreateTriMesh)                                                                                                  \
    X(dGeomDestroy)                                                                                                    \
    X(dGeomGetBody)                                                                                                    \
    X(dGeomGetData)                                                                                                    \
    X(dGeomSetBody)                                                                                                    \
    X(dGeomSetData)                                                                                                    \
    X(dGeomTriMeshDataBuildDouble)                                                                                     \
    X(dGeomTriMeshDataCreate)                                                                                          \
    X(dGeomTriMeshDataDestroy)                                                                                         \
    X(dInitODE2)                                                                                                       \
    X(dJointAttach)                                                                                                    \
    X(dJointCreateBall)                                                                                                \
    X(dJointCreateContact)                                                                                             \
    X(dJointCreateFixed)                                                                                               \
    X(dJointCreateHinge)                                                                                               \
    X(dJointGroupCreate)                                                                                               \
    X(dJointGroupDestroy)                                                                                              \
    X(dJointGroupEmpty)                                                                                                \
    X(dJointSetBallAnchor)                                                                                             \
    X(dJointSetFixed)                                                                                                  \
    X(dJointSetHingeAnchor)                                                                                            \
    X(dJointSetHingeAxis)                                                                                              \
    X(dJointSetHingeParam)                                                                                             \
    X(dMassSetBoxTotal)                                                                                                \
    X(dMassSetCapsuleTotal)                                                                                            \
    X(dMassSetSphereTotal)                                                                                             \
    X(dRandGetSeed)                                                                                                    \
    X(dRandSetSeed)                                                                                                    \
    X(dSpaceCollide)                                                                                                   \
    X(dSpaceDestroy)                                                                                                   \
    X(dSweepAndPruneSpaceCreate)                                                                                       \
    X(dWorldCreate)                                                                                                    \
    X(dWorldDestroy)                                                                                                   \
    X(dWorldQuickStep)                                                                                                 \
    X(dWorldSetAngularDamping)                                                                                         \
    X(dWorldSetAutoDisableAngularThreshold)                                                                            \
    X(dWorldSetAutoDisableFlag)                                                                                        \
    X(dWorldSetAutoDisableLinearThreshold)                                                                             \
    X(dWorldSetAutoDisableSteps)                                                                                       \
    X(dWorldSetCFM)                                                                                                    \
    X(dWorldSetContactMaxCorrectingVel)                                                                                \
    X(dWorldSetContactSurfaceLayer)                                                                                    \
    X(dWorldSetGravity)                                                                                                \
    X(dWorldSetMaxAngularSpeed)                                                                                        \
    X(dWorldSetQuickStepNumIterations)

typedef struct gait_ode_functions {
    GAIT_ODE_FUNCTIONS(GAIT_FUNCTION_POINTER)
} gait_ode_functions;

/* Set once gait_load_ode has succeeded. */
extern gait_ode_functions gait_ode;

bool gait_load_ode(gait_error *error);
