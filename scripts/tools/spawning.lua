-- The options of a spawn, and the starts that they name.
local native = require "gait.native"
local schema = require "loader.schema"

local spawning = {}

---@param fields table<string, function> the caller's own options, to which it adds the usual ones
---@return fun(options: any, place: schema.Place): table
function spawning.checker(fields)
  fields.at = function(value, place)
    return type(value) == "string" and value or schema.vector(value, place)
  end
  fields.yaw, fields.up, fields.velocity = schema.number, schema.direction, schema.vector
  fields.mode, fields.tree, fields.name, fields.params = schema.string, schema.string, schema.string, schema.params
  return schema.record(fields)
end

---@param level native.Level
---@param at? string|vec3
---@param place schema.Place
---@return vec3 at, number yaw, tools.Resident? resident if the start is one's
function spawning.find_start(level, at, place)
  if at and type(at) ~= "string" then
    return at, 0
  end
  local names = {}
  for _, start in ipairs(level:starts()) do
    if at == nil or start.name == at then
      return start.at, start.yaw
    end
    names[#names + 1] = start.name ~= "" and start.name or nil
  end
  for _, resident in ipairs(at and require("tools.residents").of(level) or {}) do
    if resident.name == at then
      return resident.at, resident.yaw, resident
    end
    names[#names + 1] = resident.name
  end
  if at then
    schema.fail(schema.inside(place, "at"), "the level has no start '%s'%s", at, native.suggest(tostring(at), names))
  end
  return vec3(0, 0, 0), 0
end

return spawning
