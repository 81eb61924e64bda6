/* The functions of ODE that Gait calls. It is loaded on first use. */
#pragma once

#include <ode/ode.h>

#include "platform/late_library.h"

#define GAIT_ODE_FUNCTIONS(X)                                                                                          \
    X(dAllocateODEDataForThread)                                                                                       \
    X(dAreConnected)                                                                                                   \
    X(dBodyCreate)                                                                                                     \
    X(dBodyDestroy)                                                                                                    \
    X(dBodyDisable)                                                                                                    \
    X(dBodyEnable)                                                                                                     \
    X(dBodyGetAngularVel)                                                                                              \
    X(dBodyGetLinearVel)                                                                                               \
    X(dBodySetAngularVel)                                                                                              \
    X(dBodySetLinearVel)                                                                                               \
    X(dBodySetMass)                                                                                                    \
    X(dBodySetPosition)                                                                                                \
    X(dBodySetQuaternion)                                                                                              \
    X(dCloseODE)                                                                                                       \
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
    X(dMassAdjust)                                                                                                     \
    X(dMassSetBoxTotal)                                                                                                \
    X(dMassSetCapsuleTotal)                                                                                            \
    X(dMassSetSphereTotal)                                                                                             \
    X(dRandSetSeed)                                                                                                    \
    X(dWorldCreate)                                                                                                    \
    X(dWorldDestroy)                                                                                                   \
    X(dWorldQuickStep)                                                                                                 \
    X(dWorldSetCFM)                                                                                                    \
    X(dWorldSetQuickStepNumIterations)

typedef struct gait_ode_functions {
    GAIT_ODE_FUNCTIONS(GAIT_FUNCTION_POINTER)
} gait_ode_functions;

/* Set once gait_load_ode has succeeded. */
extern gait_ode_functions gait_ode;

bool gait_load_ode(gait_error *error);
