---@meta
-- The traces around climbing. See docs/climbing.md.
-- Each gives two hits, or nil and the reason. It looks along `direction`, by default the way the character faces.

---A hit when the trace passed, and a string when it refused. `any` spares each caller a cast.
---@alias HitOrReason Hit|any

---@class Character
local Character = {}

---A climbable wall ahead, from the body up to the eyes.
---@param direction? Vector
---@return Hit? wall at eye height
---@return HitOrReason feet the same, with `point` where the feet would be against it; or the reason
function Character:can_start_climbing(direction) end

---A ledge ahead, near eye height, with a walkable top that has room.
---@param direction? Vector
---@return Hit? top the spot to stand on
---@return HitOrReason lip with the wall's normal; or the reason
function Character:find_ledge(direction) end

---Like `find_ledge`, but only while the character rises.
---@param direction? Vector
---@return Hit? top
---@return HitOrReason lip or the reason
function Character:has_reached_ledge(direction) end

---An edge ahead, with a long drop and a climbable wall under it.
---@param direction? Vector
---@return Hit? lip with the wall's normal
---@return HitOrReason hanging the wall, with `point` where the feet would hang; or the reason
function Character:can_climb_down(direction) end

---A low obstacle ahead, with a place to land beyond it.
---@param direction? Vector
---@return Hit? top at the obstacle's near side, as high as its highest point
---@return HitOrReason landing or the reason
function Character:can_vault(direction) end

---More wall to catch, a hop above or below.
---@param way? "up"|"down" "up" by default
---@param direction? Vector
---@return Hit? wall
---@return HitOrReason feet the same, with `point` where the feet would be; or the reason
function Character:can_hop(way, direction) end

---A floor under the feet, while the character descends.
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

---The last run of a trace, by any script or by the `climbing` mode; nil before the first.
---@param name string the method's, such as "has_reached_ledge"
---@return TraceRecord?
function Hero:last_trace(name) end

---@class Params
---@field climbing_speed number cm/s
---@field climbing_acceleration number cm/s²
---@field climbing_braking number cm/s²
---@field climbing_turn_rate number degrees/s at which it turns to face the wall
---@field climbing_min_angle number degrees; a wall is steeper, and overhangs by less than 90 minus this
---@field climbing_probe_distance number cm from the capsule within which a wall is found and held
---@field climbing_reach number cm; the length of the rays ahead from the eyes
---@field climbing_ledge_height number cm above the eyes at which the wall must have ended
---@field climbing_ledge_depth number cm down from there within which the top must lie
---@field climbing_ledge_rise_speed number cm/s upward, above which it tops out
---@field climbing_floor_distance number cm under the feet within which a floor ends a descent
---@field climbing_hop_distance number cm
---@field climbing_down_ahead number cm; the farthest ahead that it looks for the ground before an edge
---@field climbing_down_beyond number cm from there to where it looks for the drop
---@field climbing_down_ground_depth number cm down from the center within which that ground must lie
---@field climbing_down_drop_depth number cm down from the center that must be empty beyond the edge
---@field climbing_hang_depth number cm from the lip down to the feet, after climbing down
---@field climbing_hand_height number cm from the eyes up to the hand holds
---@field climbing_foot_height number cm from the feet up to the foot holds
---@field climbing_hold_width number cm between the left and right holds
---@field vault_reach number cm from the capsule's axis to the obstacle
---@field vault_max_height number cm
---@field vault_max_depth number cm across the obstacle
---@field vault_max_drop number cm by which the landing may lie below the feet
