---@meta
-- The traces around climbing; see docs/climbing.md. Each gives two hits, or nil and the reason. It looks along
-- `direction`, by default the way the character faces. Those that need a wall to climb also refuse with "the surface is
-- not steep enough", "the surface overhangs too far", "the surface is tagged Surface.NoClimb" and "a character is in
-- the way".

---A hit when the trace passed, and a string when it refused. `any` spares each caller a cast.
---@alias HitOrReason Hit|any

---@class Character
local Character = {}

---A climbable wall ahead, from the body up to the eyes. It refuses with "there is no wall ahead" or "the wall does not
---reach eye height".
---@param direction? Vector
---@return Hit? wall at eye height
---@return HitOrReason feet the same, with `point` where the feet would be against it; or the reason
function Character:can_start_climbing(direction) end

---A ledge ahead, near eye height, with a walkable top that has room. It refuses with "the wall goes on above", "there
---is no top to stand on", "the top is not walkable", "there is no wall under the top" or "there is no room above the
---ledge".
---@param direction? Vector
---@return Hit? top the spot to stand on
---@return HitOrReason lip with the wall's normal; or the reason
function Character:find_ledge(direction) end

---Like `find_ledge`, but only while the character rises. Otherwise it refuses with "it is not rising".
---@param direction? Vector
---@return Hit? top
---@return HitOrReason lip or the reason
function Character:has_reached_ledge(direction) end

---An edge ahead, with a long drop and a climbable wall under it. It refuses with "it is not on the ground", "there is
---no ground ahead", "there is no drop ahead that is deep enough", "the way to the edge is blocked", "there is no wall
---under the edge" or "there is no room below the edge".
---@param direction? Vector
---@return Hit? lip with the wall's normal
---@return HitOrReason hanging the wall, with `point` where the feet would hang; or the reason
function Character:can_climb_down(direction) end

---A low obstacle ahead, with a place to land beyond it. It refuses with "it is not on the ground", "there is no
---obstacle ahead", "the obstacle is too high", "the obstacle is too deep", "there is no top to vault over", "there is
---nowhere to land" or "there is no room to vault".
---@param direction? Vector
---@return Hit? top at the obstacle's near side, as high as its highest point
---@return HitOrReason landing or the reason
function Character:can_vault(direction) end

---More wall to catch, a hop above or below. It refuses with "there is no wall to catch" or "there is no room to hop".
---@param way? "up"|"down" "up" by default
---@param direction? Vector
---@return Hit? wall
---@return HitOrReason feet the same, with `point` where the feet would be; or the reason
function Character:can_hop(way, direction) end

---A floor under the feet, while the character descends. It refuses with "there is no floor under the feet" or "it is
---not descending".
---@return Hit? floor
---@return HitOrReason floor again, or the reason
function Character:has_reached_floor() end

---A limb with no wall in reach has none.
---@class Holds
---@field left_hand Hit?
---@field right_hand Hit?
---@field left_foot Hit?
---@field right_foot Hit?

---Targets for the host's IK: on the wall ahead, and never above its lip.
---@return Holds
function Character:find_holds() end

---@class TraceRay
---@field from vec3
---@field to vec3 where it stopped
---@field hit boolean
---@field capsule boolean whether it was the capsule that was cast, between two positions of its feet

---@class TraceRecord
---@field tick integer when it ran
---@field passed boolean
---@field reason string? why it refused
---@field rays TraceRay[] the first 32

---@class Hero
local Hero = {}

---The last run of a trace, by any script or by the `climbing` mode; nil before the first. Records do not roll back, so
---only a scenario can read them.
---@param name string the method's, such as "has_reached_ledge"
---@return TraceRecord?
function Hero:last_trace(name) end
