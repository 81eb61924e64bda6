---@meta
-- Assemblies of rigid bodies, and the snapshots that show them and other players to a client. See docs/assemblies.md.

---@alias Tier "critical"|"normal"|"low"
---@alias RemotePhysicsMode "RemoteDynamic"|"SnapshotPlayback"
---@alias Rotation { x: number, y: number, z: number, w: number }

---@class BodyDefinition
---@field shape "box"|"sphere"|"capsule"
---@field at LevelPoint its center
---@field name? string by default the assembly's, followed by the body's place in the list
---@field size? LevelPoint a box's
---@field radius? number a sphere's or a capsule's
---@field length? number a capsule's, from tip to tip; it stands upright until turned
---@field yaw? number
---@field pitch? number raises the +X end
---@field roll? number lowers the +Y side
---@field mass? number kg; 20 by default
---@field friction? number 0.6 by default; a contact has the lower of its two
---@field tags? string[]

---@class JointDefinition
---@field kind "fixed"|"hinge"|"ball"
---@field body string
---@field to? string another body of the assembly; the world if omitted
---@field name? string for `set_motor`
---@field at? LevelPoint the pivot of a hinge or a ball; by default the center of `body`
---@field axis? LevelPoint a hinge's
---@field motor? { torque: number, speed?: number } a hinge's, in kg cm^2/s^2 and degrees a second
---@field limits? [number, number] a hinge's, in degrees from where it is written

---@class AssemblyDefinition
---@field name string
---@field bodies BodyDefinition[]
---@field joints? JointDefinition[]
---@field tier? Tier "normal" by default

---A group of rigid bodies, joined or not, that the server owns.
---@param definition AssemblyDefinition
---@return LevelItem
function assembly(definition) end

---@class BodyState
---@field name string
---@field shape "box"|"sphere"|"capsule"
---@field size vec3 of its bounds before rotation; a capsule is `z` long
---@field position vec3 of its center
---@field rotation Rotation
---@field velocity vec3
---@field spin vec3 degrees a second about each axis
---@field asleep boolean

---@class BodyPlacing
---@field at LevelPoint
---@field yaw? number
---@field pitch? number
---@field roll? number
---@field velocity? LevelPoint
---@field spin? LevelPoint

---A body of the server's, or of the only world. Its fields are always those of the present.
---@class Body: BodyState
local Body = {}

---Acts during the next tick. The kinematic backend ignores it.
---@param impulse LevelPoint kg cm/s
---@param at? LevelPoint its center by default
function Body:add_impulse(impulse, at) end

---What is left out is 0.
---@param placing BodyPlacing
function Body:place(placing) end

---@class Assembly
---@field name string
---@field bodies Body[]
local Assembly = {}

---@param name string
---@return Body
function Assembly:body(name) end

---@param joint string a hinge that has a motor
---@param speed number degrees a second
function Assembly:set_motor(joint, speed) end

---@class SnapshotPolicy
---@field sync_mode? "FullOnly"|"AccumulatedDirtyBodyDelta"|"AckedDelta"
---@field target_snapshot_rate_hz? number clamped to 1 to 60
---@field delta_to_full_fallback_cost_ratio? number clamped to 0 to 1; 0 turns the rule off
---@field safety_full_snapshot_interval? number seconds; 0 turns the rule off
---@field passive_smoothing_time? number seconds, clamped to 0 to 1
---@field enable_sleep_suppression? boolean

---@class SnapshotSettings
---@field remote_physics_mode? RemotePhysicsMode
---@field assembly_collision_channel_name? string
---@field bandwidth? number bytes a second to each client; 0, the default, for no cap
---@field tiers? table<Tier, SnapshotPolicy>

---@class Scenario
local Scenario = {}

---@param name string
---@return Assembly
function Scenario:assembly(name) end

---@param subject Assembly|Hero
---@return Tier
function Scenario:tier(subject) end

---@param subject Assembly|Hero
---@param tier Tier
function Scenario:set_tier(subject, tier) end

---@param subject Assembly|Hero
---@return SnapshotPolicy # that of its tier, with every field
function Scenario:policy(subject) end

---A body or another character, as a client has it.
---@class RemoteView
---@field tick integer the server's, of the snapshot
---@field position vec3
---@field rotation? Rotation a body's
---@field asleep? boolean a body's
---@field yaw? number this and the rest are a character's
---@field mode? string
---@field grounded? boolean
---@field crouched? boolean
---@field montage? string
---@field frame? number of the montage
---@field tags? string[]

---@class SnapshotCounts
---@field fulls integer
---@field deltas integer
---@field items integer bodies or characters written
---@field bytes integer without the packets' headers
---@field reasons { mode: integer, no_baseline: integer, cost_ratio: integer, safety: integer } of the full ones

---@class Net
---@field remote_physics_mode RemotePhysicsMode the one in use, after any fallback
local Net = {}

---@param client Hero
---@param subject Body|Hero|integer with a real server, another player is its number there
---@return RemoteView # in the newest snapshot that has reached the client; nil before the first
function Net:newest(client, subject) end

---@param client Hero
---@param subject Body|Hero|integer with a real server, another player is its number there
---@return RemoteView # as the client would draw it; nil before the first snapshot
function Net:shown(client, subject) end

---@param client Hero
---@param subject Assembly|Hero
---@return SnapshotCounts # what the server has sent to the client so far, lost or not
function Net:sent(client, subject) end
