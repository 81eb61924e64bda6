-- The handles through which a scenario reads and moves assemblies. scripts/meta/assemblies.lua describes them.
local checks = require "loader.level.checks"
local level_assemblies = require "loader.level.assemblies"
local native = require "gait.native"
local sandbox = require "loader.sandbox"
local schema = require "loader.schema"

local assemblies = {}

local FASTEST = 20000 -- cm/s; also in degrees a second

---@class scenario.Assemblies
---@field catalog level.Catalog
---@field owner native.World the server's, or the only one
---@field shown native.World the clients', or the only one
---@field is_real boolean the server is in another process, so `owner` holds only the clients' copy
---@field handles Assembly[] those asked for so far, by number
---@field assembly_numbers table<any, integer> by handle
---@field body_numbers table<any, integer> by handle
local Assemblies = {}
Assemblies.__index = Assemblies

---@param title string
---@param methods table<string, function> called without the handle
---@param read fun(): table the fields, as they are now
---@return any
local function new_handle(title, methods, read)
  local handle, bound = {}, {}
  for name, method in pairs(methods) do
    bound[name] = function(receiver, ...)
      if receiver ~= handle then
        sandbox.fail("write %s:%s(...), with a colon", title, name)
      end
      return method(...)
    end
  end
  return setmetatable(handle, {
    __index = function(_, key)
      local value = bound[key] or read()[key]
      if value == nil then
        local names = schema.sorted_names(read())
        table.move(schema.sorted_names(bound), 1, #schema.sorted_names(bound), #names + 1, names)
        sandbox.fail("no field '%s' in the %s%s", tostring(key), title, native.suggest(tostring(key), names))
      end
      return value
    end,
    __newindex = function(_, key)
      sandbox.fail("cannot write '%s'; the %s's fields are read-only", tostring(key), title)
    end,
    __metatable = false,
    __name = title,
  })
end

---@param limit number
---@return schema.Check
local function vector_within(limit)
  return function(value, place)
    local vector = schema.vector(value, place)
    if vector:length() > limit then
      schema.fail(place, "%s is past the limit of %g", schema.describe(place), limit)
    end
    return vector
  end
end

---@param self scenario.Assemblies
local function require_ownership(self)
  if self.is_real then
    sandbox.fail "a real server takes only input, so a scenario cannot move its assemblies"
  end
end

local check_impulse = vector_within(1e12)
local check_placing = schema.record({
  at = checks.point,
  yaw = schema.number,
  pitch = schema.number,
  roll = schema.number,
  velocity = vector_within(FASTEST),
  spin = vector_within(FASTEST),
}, { "at" })

---@param self scenario.Assemblies
---@param number integer in the level
---@return Body
local function body_handle(self, number)
  local methods = {}
  local function read()
    return native.read_body(self.owner, number)
  end
  function methods.add_impulse(impulse, at)
    require_ownership(self)
    impulse = check_impulse(impulse, schema.here "the impulse of body:add_impulse")
    at = at == nil and read().position or checks.point(at, schema.here "the point of body:add_impulse")
    native.add_body_impulse(self.owner, number, impulse, at)
  end
  function methods.place(placing)
    require_ownership(self)
    native.place_body(self.owner, number, check_placing(placing, schema.here "body:place"))
  end
  local handle = new_handle("body", methods, read)
  self.body_numbers[handle] = number
  return handle
end

---@param names string[]
---@param name any
---@param problem string a format that takes the name
---@return integer
local function find_name(names, name, problem)
  for index, candidate in ipairs(names) do
    if candidate == name then
      return index
    end
  end
  sandbox.fail("%s%s", problem:format(tostring(name)), native.suggest(tostring(name), names))
  return 0
end

---@param self scenario.Assemblies
---@param entry level.Assembly
---@return Assembly
local function assembly_handle(self, entry)
  local methods, fields = {}, { name = entry.name, bodies = {} }
  for index = 1, #entry.bodies do
    fields.bodies[index] = body_handle(self, entry.bodies_before + index)
  end
  function methods.body(name)
    return fields.bodies[find_name(entry.bodies, name, "the assembly has no body '%s'")]
  end
  function methods.set_motor(joint, speed)
    require_ownership(self)
    find_name(schema.sorted_names(entry.motors), joint, "the assembly has no hinge '%s' with a motor")
    level_assemblies.check_motor_speed(speed, schema.here "the speed of assembly:set_motor")
    native.set_motor(self.owner, entry.motors[joint], speed)
    native.set_motor(self.shown, entry.motors[joint], speed) -- or a client's own motor would fight the snapshots
  end
  return new_handle("assembly", methods, function()
    return fields
  end)
end

---@param name any
---@return Assembly
function Assemblies:find(name)
  local names = {}
  for number, entry in ipairs(self.catalog) do
    names[number] = entry.name
  end
  local number = find_name(names, name, "the level has no assembly '%s'")
  self.handles[number] = self.handles[number] or assembly_handle(self, self.catalog[number])
  self.assembly_numbers[self.handles[number]] = number
  return self.handles[number]
end

---@param level native.Level
---@param world native.World
---@param server? native.World
---@param is_real boolean
---@return scenario.Assemblies
function assemblies.new(level, world, server, is_real)
  return setmetatable({
    catalog = level_assemblies.of(level),
    owner = server or world,
    shown = world,
    is_real = is_real,
    handles = {},
    assembly_numbers = {},
    body_numbers = {},
  }, Assemblies)
end

return assemblies
