-- Runs a move's scenarios for the page, and looks for misspelled names in its script.
local catalog = require "tools.playground.catalog"
local libraries = require "tools.libraries"
local runner = require "tools.scenario.runner"
local test_file = require "tools.scenario.test_file"
local text = require "tools.text"

local checks = {}

local MOST_PRINTED = 4000 -- bytes of each scenario

---@class playground.Work
---@field name string
---@field script string only ever loaded as a simulation script, since it may come from a link
---@field scenario string
---@field is_from_link? boolean

---@param work playground.Work
---@return scenario.Result[] results, scenario.Case[] cases
function checks.run_cases(work)
  local script, scenarios = catalog.paths_of(work.name)
  catalog.write(script, work.script)
  catalog.write(scenarios, work.scenario)
  libraries.forget()
  local cases, options = test_file.load(scenarios), { settings = require("loader.settings").load({}, {}) }
  return select(2, runner.run(cases, { finish = function() end }, options)), cases
end

---@param work playground.Work
---@return table[]
function checks.run(work)
  local shown = {}
  for index, result in ipairs((checks.run_cases(work))) do
    local measures = {}
    for number, measure in ipairs(result.measures or {}) do
      measures[number] = ("%s = %s"):format(text.one_line(measure.name), text.rounded(measure.value))
    end
    shown[index] = {
      name = text.one_line(result.name),
      status = result.status,
      message = text.printable(result.message or ""),
      line = result.line or "",
      printed = text.printable(result.printed:sub(1, MOST_PRINTED)),
      measures = table.concat(measures, ", "),
    }
  end
  collectgarbage()
  return shown
end

---@param name string
---@param source string
---@return string # a "file:line: cause" on each line
function checks.spelling(name, source)
  local path, found = catalog.paths_of(name), {}
  catalog.write(path, source)
  libraries.forget()
  collectgarbage()
  require "tools.check.spelling"({ (libraries.load { path }) }, {}, function()
    return {}
  end, function(_, line)
    found[#found + 1] = text.one_line(line)
  end)
  return table.concat(found, "\n")
end

return checks
