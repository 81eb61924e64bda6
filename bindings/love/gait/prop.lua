-- A prop, by its id: a pointer would last only until the next tick.
local here = (...):match "^.*%."
local arguments = require(here .. "arguments")
local c = require(here .. "c")
local ffi = require "ffi"
local values = require(here .. "values")

jit.off(true, true) -- compiled code must not call C that calls back, as a script's print does

local C = c.C

---@class gait.Prop
---@field kind? string nil if it was gone before the game heard of it
---@field name? string
---@field world gait.World
---@field actor_id ffi.cdata*
local Prop = {}
Prop.__index = Prop

---@param world gait.World
---@param id ffi.cdata*
---@return gait.Prop
function Prop.new(world, id)
  local report = C.gait_prop_status(C.gait_world_prop(world:pointer(), id))
  local self = { world = world, actor_id = id, kind = values.text(report.kind), name = values.text(report.name) }
  return setmetatable(self, Prop)
end

---@return boolean
function Prop:exists()
  return self.world.handle.resource ~= nil and C.gait_world_prop(self.world:pointer(), self.actor_id) ~= nil
end

---@return ffi.cdata* # lasts until the world is stepped or restored
function Prop:pointer()
  local prop = C.gait_world_prop(self.world:pointer(), self.actor_id)
  return prop ~= nil and prop or error("this prop was removed", 0)
end

---@return table # see docs/love.md
function Prop:status()
  local report = C.gait_prop_status(self:pointer())
  return {
    position = values.vector(report.position),
    velocity = values.vector(report.velocity),
    yaw = report.yaw,
    radius = report.radius,
    solid = report.is_solid,
    moving = report.is_moving or report.is_turning,
  }
end

---@param self gait.Prop
---@param block "params"|"state"
---@param name string
---@param what string
---@return any
local function read(self, block, name, what)
  local prop, library = self:pointer(), C.gait_world_library(self.world:pointer())
  local kind = C.gait_prop_status(prop).kind
  local kinds = self.world.library.props
  local report = C.gait_library_prop_kind(library, C.gait_find_name(kinds.items, kinds.count, kind, "prop", nil))
  local value = values.field(self.world, report[block], C.gait_prop_blocks_of(prop)[block], name, what)
  return value -- no tail call, which would let go of `report`
end

---@param name string such as "door.seconds"
---@return any
function Prop:param(name)
  return read(self, "params", name, "parameter")
end

---@param name string such as "door.is_open"
---@return any
function Prop:state(name)
  return read(self, "state", name, "state")
end

---@param name string
---@param payload? table
function Prop:send(name, payload)
  local event, bytes = arguments.typed(name, "string", "the event's name"), values.pack(payload)
  c.check(C.gait_actor_send(C.gait_prop_actor(self:pointer()), self.actor_id, event, bytes, c.error))
end

function Prop:remove()
  local effect = ffi.new("gait_effect", { kind = C.GAIT_EFFECT_REMOVE })
  c.check(C.gait_actor_affect(C.gait_prop_actor(self:pointer()), self.actor_id, effect, c.error))
end

return Prop
