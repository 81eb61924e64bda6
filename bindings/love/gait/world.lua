-- A world, stepped at its fixed rate from a game's frames.
local here = (...):match "^.*%."
local Character = require(here .. "character")
local Level = require(here .. "level")
local Prop = require(here .. "prop")
local Scripts = require(here .. "scripts")
local arguments = require(here .. "arguments")
local c = require(here .. "c")
local ffi = require "ffi"
local values = require(here .. "values")

jit.off(true, true) -- compiled code must not call C that calls back, as a script's print does

local C = c.C

local LONGEST_FRAME = 0.25 -- seconds; after a stall the game slows down, and does not race to catch up

---@class gait.Event
---@field name string
---@field tick integer
---@field actor gait.Character|gait.Prop
---@field payload table

---@class gait.World
---@field tick_rate integer
---@field share number how far through the last tick things are drawn, from 0 to 1
---@field handle gait.Handle
---@field smoother { handle: gait.Handle }
---@field starts table[] the level's
---@field library ffi.cdata* a gait_library_report
---@field spawned integer characters so far, for their default names
---@field members table<integer, gait.Character> by number
---@field package known_props table<string, gait.Prop> so that a prop is always the same object
---@field package saves table<table, ffi.cdata*> the memory of each that `save` gave
---@field package events gait.Event[] not yet handed over
---@field package owed number ticks that are due
---@field package has_warned? boolean
---@field pointer fun(self: gait.World): ffi.cdata*
local World = {}
c.make_owner(World, "a world")

---@param options { level: gait.Level, scripts?: gait.Scripts, tick_rate?: integer, seed?: integer }
---@return gait.World
function World.create(options)
  options = arguments.options(options, { "level", "scripts", "tick_rate", "seed" })
  local level, scripts, def = options.level, options.scripts or Scripts.load(), C.gait_default_world_def()
  def.level, def.library = Level.pointer(level), Scripts.pointer(scripts)
  def.tick_rate = arguments.whole(options.tick_rate or def.tick_rate, "'tick_rate'", 1, 1000)
  def.seed = ffi.new("int64_t", arguments.whole(options.seed or 1, "'seed'", -2 ^ 53, 2 ^ 53))
  local self = setmetatable({
    tick_rate = def.tick_rate,
    share = 1,
    starts = level.starts,
    library = C.gait_library_status(def.library),
    members = {},
    spawned = 0,
    known_props = setmetatable({}, { __mode = "v" }),
    saves = setmetatable({}, { __mode = "k" }),
    events = {},
    owed = 0,
  }, World)
  c.own(self, C.gait_world_create(def, c.error), C.gait_world_destroy, level.handle, scripts.handle)
  local world = self:pointer()
  self.smoother = c.own({}, C.gait_smoother_create(world, c.error), C.gait_smoother_destroy, self.handle)
  local index = 0
  while C.gait_world_prop_warning(world, index) ~= nil do
    c.say(C.gait_world_prop_warning(world, index))
    index = index + 1
  end
  local params = self.library.params
  local gravity = values.field(self, params, params.defaults, "gravity_z", "parameter")
  c.check(C.gait_level_status(def.level).body_count == 0 or C.gait_world_simulate_bodies(world, gravity, c.error))
  return self
end

function World:destroy()
  c.drop(self.smoother.handle)
  c.drop(self.handle)
end

-- Actors --------------------------------------------------------------------------------------------------------------

World.spawn = Character.spawn

---@param id integer|ffi.cdata* a gait_actor_id
---@return gait.Character|gait.Prop|nil
function World:actor(id)
  if id <= C.GAIT_MAX_CHARACTERS then
    return self.members[tonumber(id)]
  end
  local key = tostring(id) -- a number could not hold all of it
  local prop = self.known_props[key] or Prop.new(self, id)
  self.known_props[key] = prop
  return prop
end

---@param self gait.World
---@param name? string
---@param kind? string
---@return gait.Prop[]
local function find_props(self, name, kind)
  local world, filter, props = World.pointer(self), ffi.new "gait_prop_filter", {}
  filter.name, filter.kind = name, kind
  local count = C.gait_world_find_props(world, filter, nil, 0)
  local ids = ffi.new("gait_actor_id[?]", count)
  C.gait_world_find_props(world, filter, ids, count)
  for index = 1, count do
    props[index] = self:actor(ids[index - 1])
  end
  return props
end

---@param name string
---@return gait.Prop?
function World:find(name)
  return find_props(self, arguments.typed(name, "string", "the name"))[1]
end

---@param kind? string all kinds by default
---@return gait.Prop[]
function World:find_all(kind)
  if World.pointer(self) and kind ~= nil then
    arguments.one_of(values.names(self.library.props), kind, "prop")
  end
  return find_props(self, nil, kind)
end

-- Time ----------------------------------------------------------------------------------------------------------------

local hearer ---@type gait.World? whose events are being taken

local hear = ffi.cast("gait_numbered_event_visitor *", function(_, number, event)
  local self = assert(hearer)
  self.events[#self.events + 1] = {
    name = ffi.string(event.name),
    tick = tonumber(event.tick),
    actor = self:actor(number ~= 0 and number or event.prop),
    payload = values.payload(self, event.payload),
  }
end)

---@param self gait.World
---@param world ffi.cdata*
local function give_input(self, world)
  for _, member in pairs(self.members) do
    local input, controls = C.gait_controller_sample(member.controller, 1 / self.tick_rate), C.gait_default_controls()
    controls.forward, controls.right = input.forward / C.GAIT_AXIS_STEPS, input.right / C.GAIT_AXIS_STEPS
    controls.look_yaw, controls.look_pitch = input.yaw / C.GAIT_STEPS_PER_DEGREE, input.pitch / C.GAIT_STEPS_PER_DEGREE
    controls.wide_buttons = input.buttons
    C.gait_character_control(C.gait_world_character(world, member.id), controls)
  end
end

---@param self gait.World
local function run_tick(self)
  local world = World.pointer(self)
  local smoother = self.smoother.handle.resource.pointer
  c.check(C.gait_smoother_before_step(smoother, c.error))
  give_input(self, world)
  local ok = C.gait_world_step(world, c.error)
  C.gait_smoother_after_step(smoother, nil)
  for _, member in pairs(self.members) do -- the view turns with what it stands on
    local turn = C.gait_character_status(C.gait_world_character(world, member.id)).base_turn
    member.controller.yaw = member.controller.yaw + turn
  end
  hearer = self
  C.gait_world_take_numbered_events(world, hear, nil)
  hearer = nil
  if not self.has_warned and C.gait_world_warning(world) ~= nil then
    self.has_warned = true
    c.say(C.gait_world_warning(world))
  end
  c.check(ok)
end

---After a script's error the tick is done all the same, and the next call gives its events.
---@param ticks? integer 1 by default
---@return gait.Event[]
function World:step(ticks)
  World.pointer(self)
  for _ = 1, arguments.whole(ticks or 1, "the number of ticks", 0, 2 ^ 31) do
    run_tick(self)
  end
  local events = self.events
  self.events, self.share = {}, 1
  return events
end

---Runs the ticks that are due, and sets how far through the last one things are drawn.
---@param dt number seconds since the last frame
---@return gait.Event[]
function World:update(dt)
  World.pointer(self)
  local seconds = math.min(math.max(arguments.number(dt, "dt"), 0), math.max(LONGEST_FRAME, 1 / self.tick_rate))
  local owed = self.owed + seconds * self.tick_rate
  self.owed = owed % 1
  local events = self:step(math.floor(owed))
  self.share = self.owed
  return events
end

---@return integer # how many are done
function World:tick()
  return tonumber(C.gait_world_tick(World.pointer(self)))
end

-- The scene -----------------------------------------------------------------------------------------------------------

---@param solid gait.Solid
---@return gait.Pose? # where to draw it now; nil while it is a prop that is not solid, or is gone
function World:pose(solid)
  local world, number = World.pointer(self), arguments.typed(solid, "table", "the solid").number
  arguments.whole(number, "the solid's number", 1, C.gait_world_highest_solid(world))
  local poses = C.gait_world_solid_poses(world, number)
  return not poses.is_absent and values.pose_between(poses.before, poses.now, self.share) or nil
end

---@param from gait.Vector
---@param to gait.Vector
---@return { point: gait.Vector, normal: gait.Vector, distance: number, walkable: boolean, name?: string }?
function World:ray(from, to)
  local world, ray = World.pointer(self), ffi.new "gait_ray"
  ray.from, ray.to = arguments.vector(from, "'from'"), arguments.vector(to, "'to'")
  local hit = C.gait_world_cast_ray(world, ray)
  if not hit.found then
    return nil
  end
  return {
    point = values.vector(hit.point),
    normal = values.vector(hit.normal),
    distance = hit.distance,
    walkable = hit.walkable,
    name = values.text(C.gait_world_name_at(world, hit.detail.anchor)),
  }
end

-- State ---------------------------------------------------------------------------------------------------------------

---@return string # hexadecimal, as a scenario's `s:hash()`
function World:hash()
  return bit.tohex(C.gait_world_hash(World.pointer(self)), 16)
end

---@return table # for `restore`, with the characters' controls
function World:save()
  local world, saved = World.pointer(self), { members = {}, controllers = {} }
  local words = math.ceil(tonumber(C.gait_world_saved_size(world)) / 8)
  local memory = ffi.new("uint64_t[?]", words)
  C.gait_world_save(world, memory)
  for number, member in pairs(self.members) do
    saved.members[number], saved.controllers[number] = member, ffi.new("gait_controller", member.controller)
  end
  self.saves[saved] = memory
  return saved
end

---@param saved table
function World:restore(saved)
  local world = World.pointer(self)
  local memory = self.saves[saved] or error("restore takes what this world's save gave", 0)
  c.check(C.gait_world_restore(world, memory, c.error))
  C.gait_world_take_events(world, nil, nil)
  self.members, self.events = {}, {}
  for number, member in pairs(saved.members) do
    self.members[number], member.controller = member, ffi.new("gait_controller", saved.controllers[number])
  end
end

return World
