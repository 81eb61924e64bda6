---@meta
-- Assemblies and their snapshots, as the bindings give them. Bodies, joints and groups are numbered from 1, in the
-- order of the level. A group is an assembly or a character, and the characters come after the assemblies.

---@class gait.native
local native = {}

---@class native.Level
local Level = {}

---Begins an assembly; the bodies added next belong to it.
---@param name string
---@param tier string
---@return true? ok, string? message
function Level:add_assembly(name, tier) end

---@param body BodyDefinition with `size`, `mass` and `friction`, whatever its shape
---@return true? ok, string? message
function Level:add_body(body) end

---@class native.JointDef
---@field kind "fixed"|"hinge"|"ball"
---@field body integer
---@field to? integer the world if omitted
---@field at vec3
---@field axis? vec3
---@field speed? number
---@field torque? number
---@field low? number
---@field high? number

---@param joint native.JointDef
---@return true? ok, string? message
function Level:add_joint(joint) end

---@param world native.World
---@param body integer
---@return BodyState
function native.read_body(world, body) end

---@param world native.World
---@param body integer
---@param placing BodyPlacing
function native.place_body(world, body, placing) end

---@param world native.World
---@param body integer
---@param impulse vec3
---@param at vec3
function native.add_body_impulse(world, body, impulse, at) end

---@param world native.World
---@param joint integer
---@param speed number
function native.set_motor(world, joint, speed) end

-- These take the clients' world. `set_tier` and `snapshot_counts` need a simulated server.

---For playback, the world gets the kinematic backend.
---@param world native.World
---@param def native.WorldDef
---@return RemotePhysicsMode mode, string? notice why it is not the mode asked for
function native.choose_remote_mode(world, def) end

---@param world native.World
---@param group integer
---@param tier string
function native.set_tier(world, group, tier) end

---@param world native.World
---@param client integer its character's id
---@param group integer
---@return SnapshotCounts
function native.snapshot_counts(world, client, group) end

---@param world native.World
---@param client integer
---@param body integer
---@param is_shown boolean
---@return RemoteView?
function native.remote_body(world, client, body, is_shown) end

---@param world native.World
---@param client integer
---@param id integer
---@param is_shown boolean
---@return RemoteView?
function native.remote_character(world, client, id, is_shown) end
