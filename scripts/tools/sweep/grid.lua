-- Numbers a sweep's runs: the scenarios change fastest, then the last axis, and the first axis slowest.
local experiment = require "tools.experiment"
local text = require "tools.text"

local grid = {}

local MOST_RUNS = 10000000
local DEFAULT_STEPS = 11
local DIGITS = 12
local MOST_PROBES = 32 -- points tried in search of a passing run

---@class sweep.Row
---@field run integer
---@field status scenario.Status
---@field measures table<string, number>
---@field order? string[] the measures' names, as first given
---@field scenario? string
---@field values? number[] one for each axis
---@field message? string

---@class sweep.Grid
---@field experiment experiment.Experiment
---@field count integer of runs
---@field known_measures? string[] once `measure_names` has found them
local Grid = {}
Grid.__index = Grid

---@param axis experiment.Axis
---@param step integer from 0
---@return number
function grid.value(axis, step)
  return experiment.value_at(axis, step / math.max(axis.steps - 1, 1), DIGITS)
end

---@param run integer
---@return scenario.Case case
---@return integer[] steps along each axis, from 0
function Grid:locate(run)
  local cases, axes = self.experiment.cases, self.experiment.axes
  local point, steps = (run - 1) // #cases, {}
  for index = #axes, 1, -1 do
    steps[index], point = point % axes[index].steps, point // axes[index].steps
  end
  return cases[(run - 1) % #cases + 1], steps
end

---@param run integer
---@return sweep.Row
function Grid:run(run)
  local case, steps = self:locate(run)
  local row = { run = run, scenario = case.name, values = {}, measures = {}, order = {} }
  for index, axis in ipairs(self.experiment.axes) do
    row.values[index] = grid.value(axis, steps[index])
  end
  local outcome = self.experiment:run(case, row.values)
  -- A failure ends with every character's situation, which is too much for a row.
  local cause = outcome.message and outcome.message:match "^(.*)\nat [^\n]*, tick %d+"
  row.status, row.message = outcome.status, cause or outcome.message
  for index, measure in ipairs(outcome.measures or {}) do
    row.measures[measure.name], row.order[index] = measure.value, measure.name
  end
  return row
end

---The measures that each scenario gives on its way to passing. Every shard tries the same runs, and so agrees.
---@return string[]
function Grid:measure_names()
  if self.known_measures then
    return self.known_measures
  end
  local names, seen, scenarios = {}, {}, #self.experiment.cases
  local points = self.count // scenarios
  local probes = math.min(points, MOST_PROBES)
  for scenario = 1, scenarios do
    for probe = 0, probes - 1 do
      local row = self:run(probe * (points - 1) // math.max(probes - 1, 1) * scenarios + scenario)
      for _, name in ipairs(row.order) do
        names[#names + 1], seen[name] = not seen[name] and name or nil, true
      end
      if row.status == "passed" then
        break
      end
    end
  end
  self.known_measures = names
  return names
end

---A shard is a block of neighboring runs, so that the shards' rows join end to end.
---@param shard? tools.Shard
---@return integer first, integer last
function Grid:range(shard)
  local index, count = shard and shard.index or 1, shard and shard.count or 1
  return self.count * (index - 1) // count + 1, self.count * index // count
end

---Raises when the grid is too large.
---@param loaded experiment.Experiment
---@return sweep.Grid
function grid.new(loaded)
  local count = #loaded.cases * 1.0 -- a float cannot wrap around
  for _, axis in ipairs(loaded.axes) do
    local available = axis.is_whole and axis.high - axis.low + 1 or math.huge
    axis.steps = math.floor(axis.steps or math.min(DEFAULT_STEPS, available))
    if axis.steps > available then
      error(("--vary: %s has only %s whole values in that range"):format(axis.name, text.rounded(available)), 0)
    end
    count = count * axis.steps
  end
  if count > MOST_RUNS then
    error(("the grid has %s runs, over the limit of 10 million; use fewer steps"):format(text.rounded(count)), 0)
  end
  return setmetatable({ experiment = loaded, count = math.floor(count) }, Grid)
end

return grid
