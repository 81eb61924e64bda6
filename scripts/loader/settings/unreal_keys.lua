-- What Gait knows of Unreal's keys besides those that it reads.
local values = require "loader.settings.values"

local unreal_keys = {}

---@param names string
---@return table<string, true> # by folded name
local function set_of(names)
  local set = {}
  for name in names:gmatch "%S+" do
    set[values.folded(name)] = true
  end
  return set
end

---Properties of Unreal's character and its movement component that have no parameter.
local NOT_SIMULATED = set_of [[
  AvoidanceConsiderationRadius AvoidanceGroup AvoidanceWeight BrakingSubStepTime CrouchedEyeHeight
  DefaultLandMovementMode DefaultWaterMovementMode FixedPathBrakingDistance GravityDirection GroupsToAvoid
  GroupsToIgnore InitialPushForceFactor JumpOffJumpZFactor JumpOutOfWaterPitch LedgeCheckThreshold
  ListenServerNetworkSimulatedSmoothLocationTime ListenServerNetworkSimulatedSmoothRotationTime MaxCustomMovementSpeed
  MaxDepenetrationWithGeometry MaxDepenetrationWithGeometryAsProxy MaxDepenetrationWithPawn
  MaxDepenetrationWithPawnAsProxy MaxJumpApexAttemptsPerSimulation MaxOutOfWaterStepHeight MaxSimulationIterations
  MaxSimulationTimeStep MaxTouchForce MinTouchForce NavAgentProps NavMeshProjectionHeightScaleDown
  NavMeshProjectionHeightScaleUp NavMeshProjectionInterpSpeed NavMeshProjectionInterval NavWalkingFloorDistTolerance
  NetProxyShrinkHalfHeight NetProxyShrinkRadius NetworkLargeClientCorrectionDistance
  NetworkMinTimeBetweenClientAckGoodMoves NetworkMinTimeBetweenClientAdjustments
  NetworkMinTimeBetweenClientAdjustmentsLargeCorrection NetworkSimulatedSmoothRotationTime OutofWaterZ
  PlaneConstraintAxisSetting PlaneConstraintNormal PlaneConstraintOrigin PushForceFactor PushForcePointZOffsetFactor
  RepulsionForce StandingDownwardForceScale TouchForceFactor WalkableFloorZ
  bAllowPhysicsRotationDuringAnimRootMotion bAlwaysCheckFloor bApplyGravityWhileJumping bConstrainToPlane
  bCrouchMaintainsBaseLocation bEnablePhysicsInteraction bEnableScopedMovementUpdates bIgnoreBaseRotation
  bIgnoreClientMovementErrorChecksAndCorrection bImpartBaseAngularVelocity bImpartBaseVelocityX bImpartBaseVelocityY
  bImpartBaseVelocityZ bMaintainHorizontalGroundVelocity bNetworkAlwaysReplicateTransformUpdateTimestamp
  bNetworkSkipProxyPredictionOnNetUpdate bProjectNavMeshWalking bPushForceScaledToMass bPushForceUsingZOffset
  bRequestedMoveUseAcceleration bRunPhysicsWithNoController bScalePushForceToVelocity
  bServerAcceptClientAuthoritativePosition bSnapToPlaneAtStart bSweepWhileNavWalking bTouchForceScaledToMass
  bUseAccelerationForPaths bUseControllerDesiredRotation bUseControllerRotationPitch bUseControllerRotationRoll
  bUseControllerRotationYaw bUseFixedBrakingDistanceForPaths bUseFlatBaseForFloorChecks bUseRVOAvoidance
]]

---Parameters whose names a grenade, a vehicle or a volume may have too.
local COMMON = set_of [[
  Buoyancy CapsuleHalfHeight CapsuleRadius FluidFriction GravityScale GravityZ Mass MaxAcceleration PushForce
  RotationRate TerminalVelocity
]]

---@param key string
---@return boolean
function unreal_keys.is_not_simulated(key)
  return NOT_SIMULATED[values.folded(key)] or false
end

---@param key string
---@return boolean
function unreal_keys.is_common(key)
  return COMMON[values.folded(key)] or false
end

return unreal_keys
