-- A world of a game in JavaScript. bindings/web/module/world.js is the other half, and its calls are the methods here.
local native = require "gait.native"
local parts = require "loader.settings.parts"
local schema = require "loader.schema"
local spawning = require "tools.spawning"
local values = require "tools.web.values"

---@class web.World
---@field world native.World
---@field level native.Level
---@field library native.Library
---@field moving integer[] the solids that need a pose
---@field buttons string[]
---@field spawned integer characters so far, for their default names
---@field heroes table<integer, Hero> by id
---@field saves table<integer, { state: userdata, heroes: table<integer, Hero> }>
local World = {}
World.__index = World

---@generic T
---@param result T?
---@param problem? string
---@return T
local function succeed(result, problem)
  return result or error(problem, 0)
end

---@param heroes table<integer, Hero>
---@return table<integer, Hero>
local function copy_of(heroes)
  local copy = {}
  for id, hero in pairs(heroes) do
    copy[id] = hero
  end
  return copy
end

local check_options = schema.record {
  tickRate = schema.integer(1, 1000),
  seed = schema.integer(math.mininteger, math.maxinteger),
}

---@param level native.Level
---@param library native.Library
---@param options table
---@return web.World
function World.new(level, library, options)
  options = check_options(options, schema.here "a world")
  local def = { level = level, library = library, tick_rate = options.tickRate or 60, seed = options.seed or 1 }
  local world = succeed(require("tools.worlds").create(def))
  local self = { world = world, level = level, library = library, heroes = {}, saves = {}, spawned = 0 }
  self.moving, self.buttons = native.moving_solids(level), library:buttons()
  return setmetatable(self, World)
end

-- Actors --------------------------------------------------------------------------------------------------------------

---@param id string
---@return any # a Hero, a Prop or nil
function World:actor_or_nil(id)
  local number = math.tointeger(tonumber(id)) or 0
  return self.heroes[number] or number > 65535 and self.world:prop(number) or nil
end

---@param id string
---@return any
function World:actor(id)
  return self:actor_or_nil(id) or error("this character or prop was removed", 0)
end

---@param value any
---@return any
function World:inward(value)
  return values.inward(value, function(id)
    return self:actor(id)
  end)
end

local check_spawn = spawning.checker {}

---@param options table
---@return table
function World:spawn(options)
  local place = schema.here "spawn"
  local def = check_spawn(self:inward(options), place)
  local at, yaw = spawning.find_start(self.level, def.at, place)
  def.at, def.yaw = at, def.yaw or yaw
  def.params, def.methods = parts.merged(self.library, def.params or {}), {}
  def.name = def.name or (self.spawned == 0 and "hero" or "hero" .. self.spawned + 1)
  local hero = succeed(self.world:spawn(def))
  self.spawned = self.spawned + 1
  self.heroes[hero.id] = hero
  return values.reference(hero)
end

---@param id string
function World:remove(id)
  local actor = self:actor(id)
  if actor.kind == "character" then
    self.heroes[actor.id] = nil
    self.world:remove(actor)
  else
    actor:remove()
  end
end

---@param id string
---@return boolean
function World:exists(id)
  return self:actor_or_nil(id) ~= nil
end

---@param filter { name?: string, kind?: string }
---@return table[]
function World:find(filter)
  if filter.kind then
    schema.one_of((self.library:props()))(filter.kind, schema.here "the kind of prop")
  end
  return values.outward(self.world:props(filter))
end

---@param id string
---@param method string one that the actor has in a scenario
---@param first any
---@param second any
---@return any
function World:perform(id, method, first, second)
  local actor = self:actor(id)
  return actor[method](actor, self:inward(first), self:inward(second))
end

---@param id string
---@param method "teleport"|"launch"
---@param vector any
function World:move(id, method, vector)
  self:perform(id, method, schema.vector(self:inward(vector), schema.here("the vector of " .. method)))
end

local CONTROLS = { "steer", "look", "hold", "release", "tap" } -- as link.js numbers them
local FIRST_WITH_BUTTON = 3

---@param rows string four doubles each: a character's id, a control, and its two numbers or its button's place
function World:control(rows)
  for at = 1, #rows, 32 do
    local id, control, first, second = string.unpack("dddd", rows, at)
    local hero = self.heroes[id]
    hero[CONTROLS[control]](hero, control >= FIRST_WITH_BUTTON and self.buttons[first] or first, second)
  end
end

---@param actor any
---@param block "params"|"state"
---@param name string dotted
---@return any owner, string key
local function locate(actor, block, name)
  local scope, key = schema.string(name, schema.here "the name"):match "^(.-)%.(.*)"
  return scope and actor[block][scope] or actor[block], key or name
end

---@param id string
---@param block "params"|"state"
---@param name string
---@return any
function World:read(id, block, name)
  local owner, key = locate(self:actor(id), block, name)
  local value = owner[key]
  local is_group = not name:find(".", 1, true) and type(value) == "userdata" and not native.to_vec3(value)
  succeed(not is_group, ("'%s' is a script; name one of its fields, as in '%s.speed'"):format(name, name))
  return values.outward(value)
end

---@param id string
---@param name string
---@param value any
function World:set_state(id, name, value)
  local owner, key = locate(self:actor(id), "state", name)
  owner[key] = self:inward(value)
end

---@param id string
---@return table
function World:prop_status(id)
  local prop = self:actor(id)
  return {
    position = prop.position,
    velocity = prop.velocity,
    yaw = prop.yaw,
    radius = prop.radius,
    solid = prop.solid,
    moving = prop.moving or prop.turning,
  }
end

-- Time ----------------------------------------------------------------------------------------------------------------

---All that a frame draws.
---@param share number of the last tick
---@return table
function World:view(share)
  return {
    statuses = native.bytes(native.statuses(self.world, share)),
    poses = native.bytes(native.solid_poses(self.world, self.moving, share)),
  }
end

---It stops after a tick in which a script fails.
---@param ticks integer
---@param share number
---@return table
function World:step(ticks, share)
  local events, problem = {}, nil
  while ticks > 0 and not problem do
    ticks, problem = ticks - 1, select(2, self.world:step(1))
    for _, event in ipairs(self.world:take_events()) do
      local id = tostring(event.character)
      local actor = self:actor_or_nil(id)
      events[#events + 1] = {
        name = event.name,
        tick = event.tick,
        actor = actor and values.reference(actor) or { [values.ACTOR] = id },
        payload = values.outward(event.payload),
      }
    end
  end
  return { events = events, problem = problem, view = self:view(share) }
end

---@return integer
function World:tick()
  return self.world:tick()
end

---@param from any
---@param to any
---@return table?
function World:ray(from, to)
  local start = schema.vector(self:inward(from), schema.here "the start of a ray")
  return native.cast_ray(self.world, start, schema.vector(self:inward(to), schema.here "the end of a ray"))
end

-- State ---------------------------------------------------------------------------------------------------------------

---@return string
function World:hash()
  return self.world:hash()
end

---@param key integer
function World:save(key)
  self.saves[key] = { state = self.world:save(), heroes = copy_of(self.heroes) }
end

---@param key integer
function World:restore(key)
  local saved = self.saves[key]
  succeed(self.world:restore(saved.state))
  self.heroes = copy_of(saved.heroes)
end

---@param key integer
function World:forget(key)
  self.saves[key] = nil
end

return World
