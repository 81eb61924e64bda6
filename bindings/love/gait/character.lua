-- A character, by its id: a pointer would last only until the next spawn.
local here = (...):match "^.*%."
local arguments = require(here .. "arguments")
local c = require(here .. "c")
local ffi = require "ffi"
local values = require(here .. "values")

jit.off(true, true) -- compiled code must not call C that calls back, as a script's print does

local C = c.C

---@class gait.Character
---@field kind "character"
---@field name string
---@field world gait.World
---@field id ffi.cdata* a gait_character_id
---@field actor_id integer
---@field controller ffi.cdata* a gait_controller
local Character = { kind = "character" }
Character.__index = Character

---@return boolean
function Character:exists()
  return self.world.handle.resource ~= nil and self.world.members[self.actor_id] == self
end

---@return ffi.cdata* # lasts until a character is added, removed or restored
function Character:pointer()
  if getmetatable(self) ~= Character then
    error("expected a character; a method is called with a colon", 0)
  end
  local character = C.gait_world_character(self.world:pointer(), self.id)
  return character ~= nil and self:exists() and character or error("this character was removed", 0)
end
local pointer = Character.pointer

function Character:remove()
  pointer(self)
  C.gait_world_remove_character(self.world:pointer(), self.id)
  self.world.members[self.actor_id] = nil
  c.check(true)
end

-- Controls ------------------------------------------------------------------------------------------------------------

---@param self gait.Character
---@return ffi.cdata*
local function controller_of(self)
  return pointer(self) and self.controller
end

---@param self gait.Character
---@param property integer
---@return ffi.cdata* # a gait_value
local function property_of(self, property)
  return C.gait_sight_property(C.gait_character_sight(pointer(self)), property)
end

---@param self gait.Character
---@param name any
---@return ffi.cdata* # a uint64_t
local function bit_of(self, name)
  local buttons = self.world.library.buttons
  local index =
    C.gait_find_name(buttons.items, buttons.count, arguments.typed(name, "string", "a button"), "button", c.error)
  c.check(index >= 0)
  return bit.lshift(ffi.new("uint64_t", 1), index)
end

---@param forward number from -1 to 1, relative to the look yaw
---@param right? number
function Character:steer(forward, right)
  C.gait_controller_steer(
    controller_of(self),
    arguments.number(forward, "forward"),
    arguments.number(right or 0, "right")
  )
end

---@param yaw number degrees
---@param pitch? number degrees, which stop at -90 and 90
function Character:look(yaw, pitch)
  local controller, turn = controller_of(self), property_of(self, C.GAIT_PROPERTY_VIEW_TURN).number
  controller.yaw, controller.pitch = arguments.number(yaw, "the yaw") - turn, arguments.number(pitch or 0, "the pitch")
end

---Holds the button for the next tick only.
---@param button string
function Character:tap(button)
  local controller = controller_of(self)
  controller.tapped = bit.bor(controller.tapped, bit.band(bit_of(self, button), bit.bnot(controller.held)))
end

---@param button string
---@param is_down? boolean false releases it
function Character:hold(button, is_down)
  if is_down == false then
    return Character.release(self, button)
  end
  Character.tap(self, button) -- so that a press between two ticks is never lost
  self.controller.held = bit.bor(self.controller.held, bit_of(self, button))
end

---@param button string
function Character:release(button)
  local controller = controller_of(self)
  controller.held = bit.band(controller.held, bit.bnot(bit_of(self, button)))
end

-- Reading -------------------------------------------------------------------------------------------------------------

---@return table # see docs/love.md
function Character:status()
  local character, world = pointer(self), self.world
  local report, posture = C.gait_character_status(character), C.gait_sight_posture(C.gait_character_sight(character))
  local forward = property_of(self, C.GAIT_PROPERTY_FORWARD)
  local drawn = C.gait_smoother_position(world.smoother.handle.resource.pointer, self.id, world.share)
  return {
    position = values.vector(report.position),
    drawn_position = values.vector(drawn),
    velocity = values.vector(report.velocity),
    forward = values.vector(forward.vector),
    up = values.vector(posture.up),
    axis = values.vector(posture.axis),
    yaw = report.yaw,
    look_yaw = report.look_yaw,
    look_pitch = report.look_pitch,
    radius = report.radius,
    half_height = report.half_height,
    lying = posture.shape.lying,
    mode = ffi.string(report.mode),
    grounded = report.grounded,
    crouched = report.crouched,
    montage = values.text(report.montage),
    montage_frame = report.montage ~= nil and report.montage_frame or nil,
  }
end

---@param self gait.Character
---@param block "params"|"state"
---@param name string
---@param what string
---@return any
local function read(self, block, name, what)
  local sight = C.gait_character_sight(pointer(self))
  return values.field(self.world, self.world.library[block], sight[block], name, what)
end

---@param name string such as "max_walk_speed" or "glide.sink_speed"
---@return any # with modifiers applied
function Character:param(name)
  return read(self, "params", name, "parameter")
end

---@param name string such as "glide.stamina"
---@return any
function Character:state(name)
  return read(self, "state", name, "state")
end

---@param tag string
---@return boolean
function Character:has_tag(tag)
  return C.gait_character_has_tag(pointer(self), arguments.typed(tag, "string", "the tag"))
end

-- Changing ------------------------------------------------------------------------------------------------------------

---@param name string
---@param value number|boolean
function Character:set_param(name, value)
  c.check(C.gait_character_set_param(pointer(self), values.entry(name, value), c.error))
end

---@param name string
---@param value number|boolean|string|gait.Vector
function Character:set_state(name, value)
  c.check(C.gait_character_set_value(pointer(self), values.entry(name, value), c.error))
end

---@param mode string
function Character:set_mode(mode)
  c.check(C.gait_character_set_mode(pointer(self), arguments.typed(mode, "string", "the mode"), c.error))
end

---@param position gait.Vector
function Character:teleport(position)
  c.check(C.gait_character_teleport(pointer(self), arguments.vector(position, "the position"), c.error))
end

---@param velocity gait.Vector
function Character:launch(velocity)
  c.check(C.gait_character_launch(pointer(self), arguments.vector(velocity, "the velocity"), c.error))
end

---@param name string
---@param payload? table
function Character:send(name, payload)
  local event, bytes = arguments.typed(name, "string", "the event's name"), values.pack(payload)
  c.check(C.gait_character_send_bytes(pointer(self), 0, event, bytes, c.error))
end

-- Spawning ------------------------------------------------------------------------------------------------------------

---@param starts { name?: string, at: gait.Vector, yaw: number }[]
---@param at any a point, the name of a start, or nil for the first
---@return any at, number yaw
local function find_start(starts, at)
  if type(at) == "string" then
    local named, names = {}, {}
    for _, start in ipairs(starts) do
      named[#named + 1], names[#names + 1] = start.name and start, start.name
    end
    local start = named[arguments.one_of(names, at, "start")]
    return start.at, start.yaw
  elseif at == nil and starts[1] then
    return starts[1].at, starts[1].yaw
  end
  return at == nil and { 0, 0, 0 } or at, 0
end

---@param params table a script's may be nested under its name
---@param prefix string
---@param flat table<string, any> gains them, by dotted name
---@return table<string, any> flat
local function flatten(params, prefix, flat)
  for key, value in pairs(params) do
    local is_group = prefix == "" and type(value) == "table" and not (value[1] or value.x and value.y and value.z)
    if is_group then
      flatten(value, key .. ".", flat)
    else
      flat[prefix .. key] = value
    end
  end
  return flat
end

---@param world gait.World
---@param options? table
---@return gait.Character
function Character.spawn(world, options)
  options = arguments.options(options, { "at", "yaw", "up", "velocity", "mode", "tree", "name", "params" })
  local def, at, yaw = C.gait_default_character_def(), find_start(world.starts, options.at)
  def.position, def.yaw = arguments.vector(at, "'at'"), arguments.number(options.yaw or yaw, "'yaw'")
  def.velocity = arguments.vector(options.velocity or { 0, 0, 0 }, "'velocity'")
  def.extras.up = arguments.vector(options.up or { 0, 0, 0 }, "'up'")
  for _, key in ipairs { "mode", "tree" } do
    def[key] = arguments.optional_text(options[key], ("'%s'"):format(key))
  end
  local name = arguments.optional_text(options.name, "'name'")
    or (world.spawned == 0 and "hero" or "hero" .. world.spawned + 1)
  def.name, world.spawned = name, world.spawned + 1
  local params, list = flatten(arguments.typed(options.params or {}, "table", "'params'"), "", {}), {}
  for key, value in pairs(params) do
    list[#list + 1] = values.entry(key, value)
  end
  local entries = ffi.new("gait_entry[?]", #list + 1, list)
  def.params, def.param_count = entries, #list
  local id = C.gait_world_add_character(world:pointer(), def, c.error)
  local self = { world = world, id = id, actor_id = id.number, name = name }
  self.controller = ffi.new("gait_controller", { yaw = def.yaw })
  world.members[id.number] = id.number ~= 0 and setmetatable(self, Character) or nil
  c.check(id.number ~= 0)
  return self
end

return Character
