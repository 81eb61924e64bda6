-- Checks a `scenario { ... }` table and loads what it names.
local levels = require "tools.level"
local libraries = require "tools.libraries"
local native = require "gait.native"
local parts = require "loader.settings.parts"
local paths = require "loader.paths"
local schema = require "loader.schema"

local definition = {}

local VERSION = 1

---@class scenario.Definition
---@field name string
---@field place schema.Place
---@field level any a path from the working folder, or an inline level
---@field use string[] bare names, and paths from the working folder
---@field tick_rate integer
---@field seed integer
---@field audit? boolean
---@field physics? "ode"|"kinematic"
---@field snapshots? table<string, any> over the ini files' network settings
---@field net? false|table<string, number>
---@field max_corrections? integer
---@field params table<string, any> by dotted name
---@field run fun(s: Scenario)

local check_level = schema.check("a file name or level { ... }", function(value)
  return type(value) == "string" or levels.is_inline(value)
end)

local check_fields = schema.record({
  version = schema.integer(1, VERSION),
  level = function(value, place)
    local is_path = type(check_level(value, place)) == "string" and value ~= levels.BENCHMARK
    return is_path and paths.resolve(place.file, value) or value
  end,
  use = schema.list(function(value, place)
    return paths.is_path(schema.string(value, place)) and paths.resolve(place.file, value) or value
  end),
  tick_rate = schema.integer(1, 1000),
  seed = schema.integer(math.mininteger, math.maxinteger),
  params = schema.params,
  audit = schema.boolean,
  physics = schema.one_of { "ode", "kinematic" },
  snapshots = require("loader.settings.net").check,
  net = function(value, place)
    return value ~= false and require("tools.scenario.network").check_conditions(value, place)
  end,
  max_corrections = schema.integer(0, math.maxinteger),
  run = schema.callback,
}, { "level", "run" })

---Raises "file:line: cause".
---@param name string
---@param fields any
---@param place schema.Place
---@return scenario.Definition
function definition.check(name, fields, place)
  -- First, since a newer file is likely to have keys that would be called unknown.
  local version = schema.table(fields, place).version
  if schema.is_finite(version) and version > VERSION then
    local message = "%s is of version %s, but Gait %s reads only version %d; it needs a newer Gait"
    schema.fail(schema.inside(place, "version"), message, place.title, version, native.version, VERSION)
  end
  local checked = check_fields(fields, place)
  checked.name, checked.place = name, place
  checked.use, checked.params = checked.use or {}, checked.params or {}
  checked.tick_rate, checked.seed = checked.tick_rate or 60, checked.seed or 1
  return checked
end

---@param scenario scenario.Definition
---@param key string the one that names what could not be loaded
---@param message any
---@return string # "file:line: cause", at the key's line when the cause has none of its own
function definition.locate(scenario, key, message)
  local cause = tostring(message)
  return cause:find "^[^\n]-:%d+: " and cause or schema.located(schema.inside(scenario.place, key), cause)
end

---Raises "file:line: cause", at the scenario's line when the cause has none of its own.
---@param scenario scenario.Definition
---@return native.Library
function definition.load_library(scenario)
  local library, message = libraries.load(scenario.use)
  if not library then
    error(definition.locate(scenario, "use", message), 0)
  end
  ---@cast library -nil
  local place, fits, params = schema.inside(scenario.place, "params"), pcall(parts.merged, library, scenario.params)
  schema.succeed(place, fits, params)
  schema.succeed(place, library:check_params(params))
  return library
end

---Raises in the same way.
---@param scenario scenario.Definition
---@param library? native.Library
---@return native.Level
function definition.load_level(scenario, library)
  local ok, level = pcall(levels.load, scenario.level, library)
  if not ok then
    error(definition.locate(scenario, "level", level), 0)
  end
  return level
end

---@param scenario scenario.Definition
---@return native.Level level, native.Library library
function definition.load(scenario)
  local library = definition.load_library(scenario)
  return definition.load_level(scenario, library), library
end

return definition
