-- The outcome of tuning, for people and as JSON.
local json = require "tools.json"
local schema = require "loader.schema"
local settings_formats = require "tools.settings_formats"
local text = require "tools.text"

---@class tune.Outcome
---@field axes experiment.Axis[]
---@field class? settings.Section
---@field targets tune.Target[]
---@field best tune.Result
---@field runs integer
---@field is_met boolean

---@type table<string, fun(outcome: tune.Outcome): string>
local formats = {}

function formats.json(outcome)
  local params = {}
  for index, axis in ipairs(outcome.axes) do
    params[axis.name] = outcome.best.values[index]
  end
  local best = outcome.best
  return json.encode { params = params, measures = best.measures, met = outcome.is_met, failure = best.failure } .. "\n"
end

---@param fields table<string, any> numbers, and tables like it
---@return string # a table constructor
local function lua_table(fields)
  local items = {}
  for index, name in ipairs(schema.sorted_names(fields)) do
    local value, key = fields[name], name:find "^[%a_][%w_]*$" and name or ("[%q]"):format(name)
    items[index] = key .. " = " .. (type(value) == "table" and lua_table(value) or text.exact(value))
  end
  return "{ " .. table.concat(items, ", ") .. " }"
end

---@param outcome tune.Outcome
---@return string
local function pasteable(outcome)
  local keys, ini = {}, {}
  for index, axis in ipairs(outcome.axes) do
    local value, key = outcome.best.values[index], axis.param and "params" or "net"
    local script, name = axis.name:match "^(.-)%.(.*)$"
    keys[key] = keys[key] or {}
    if script then
      keys[key][script] = keys[key][script] or {}
      keys[key][script][name] = value
    else
      keys[key][axis.name] = value
      ini[#ini + 1] = axis.param and { param = axis.param, value = value }
    end
  end
  local lines = { "\n-- Lua, in a scenario\n" }
  for _, key in ipairs(schema.sorted_names(keys)) do
    lines[#lines + 1] = ("%s = %s,\n"):format(key, lua_table(keys[key]))
  end
  lines[#lines + 1] = ini[1] and "\n; ini\n" .. settings_formats.ini_of_params(ini, outcome.class) or nil
  return table.concat(lines)
end

---@param outcome tune.Outcome
---@return string # what may be why the targets were not met
local function advice(outcome)
  local lines = {}
  for index, name in ipairs(outcome.best.unmoved) do
    lines[index] = ("%s was the same in every run; vary something else.\n"):format(text.one_line(name))
  end
  for index, axis in ipairs(#lines < #outcome.targets and outcome.axes or {}) do
    local value = outcome.best.values[index]
    local side = value == axis.low and "low" or value == axis.high and "high"
    lines[#lines + 1] = side and ("%s is at the %s end of its range; try a wider one.\n"):format(axis.name, side) or nil
  end
  return table.concat(lines)
end

function formats.text(outcome)
  local best = outcome.best
  local heading = outcome.is_met and "Met the targets in %d runs.\n"
    or best.errors and "The targets cannot be met: none of %d runs in these ranges did. The nearest:\n"
    or "The targets cannot be met: none of %d runs in these ranges gave their measures.\n"
  local lines = { heading:format(outcome.runs) }
  for _, target in ipairs(best.errors and outcome.targets or {}) do
    local measured, wanted = text.rounded(best.measures[target.name]), text.rounded(target.value)
    lines[#lines + 1] = ("  %s = %s (target %s)\n"):format(text.one_line(target.name), measured, wanted)
  end
  lines[#lines + 1] = best.failure and "The scenario fails:\n" .. text.prefixed("  ", best.failure)
  lines[#lines + 1] = best.errors and not outcome.is_met and advice(outcome) or nil
  lines[#lines + 1] = best.errors and pasteable(outcome)
  return table.concat(lines)
end

return formats
