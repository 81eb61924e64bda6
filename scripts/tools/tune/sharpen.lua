-- A time that is counted in ticks is the same for a whole band of values: at 60 Hz, 0.8 s in the air leaves gravity
-- free by 4%. This chooses within the band, by running the scenarios with shorter ticks as well.
local search = require "tools.tune.search"

local FACTORS = { 8, 4, 2 } -- a scenario that gives up after so many ticks may not finish with the shortest
local FASTEST_RATE = 1000
local AGREEMENT = 0.1 -- a measure that shorter ticks change by more than this share is not the same time
local SLACK = 0.1 -- of the tolerance: how near the finer times should come, and how much the others may suffer

---@class sharpen.Job
---@field cases scenario.Case[]
---@field targets tune.Target[]
---@field grains number[]
---@field tolerance number
---@field evaluate fun(cases: scenario.Case[], point: number[]): tune.Result

---@param cases scenario.Case[]
---@param factor integer
---@return scenario.Case[]? # nil when that rate is too high
local function with_shorter_ticks(cases, factor)
  local finer = {}
  for index, case in ipairs(cases) do
    local scenario = setmetatable({ tick_rate = case.scenario.tick_rate * factor }, { __index = case.scenario })
    if scenario.tick_rate > FASTEST_RATE then
      return nil
    end
    finer[index] = setmetatable({ scenario = scenario }, { __index = case })
  end
  return finer
end

---@param job sharpen.Job
---@param best tune.Result
---@return table<integer, number> # by target, the measures that are whole numbers of ticks
local function counted_measures(job, best)
  local counted = {}
  for index, target in ipairs(job.targets) do
    for _, case in ipairs(job.cases) do
      local ticks = best.measures[target.name] * 1.0 * case.scenario.tick_rate
      if target.value > 0 and ticks > 0 and math.abs(ticks - (ticks + 0.5) // 1) < 1e-6 then
        counted[index] = best.measures[target.name]
      end
    end
  end
  return counted
end

---Seconds stay as they are with shorter ticks, but `s.tick / 60` grows by the factor.
---@param job sharpen.Job
---@param counted table<integer, number>
---@param finer tune.Result
---@param factor integer
---@return table<integer, number>? # by target, what to divide its finer measure by; nil when one is neither
local function divisors_of(job, counted, finer, factor)
  if finer.failure or not finer.errors then
    return nil
  end
  local divisors = {}
  for index, measured in pairs(counted) do
    local ratio = finer.measures[job.targets[index].name] / measured
    divisors[index] = math.abs(ratio - 1) <= AGREEMENT and 1 or math.abs(ratio / factor - 1) <= AGREEMENT and factor
    if not divisors[index] then
      return nil
    end
  end
  return divisors
end

---@param job sharpen.Job
---@param best tune.Result
---@param finer_cases scenario.Case[]
---@param divisors table<integer, number>
---@return tune.Result
local function search_band(job, best, finer_cases, divisors)
  local sharpest, least_cost, is_done = best, math.huge, false
  local most_miss = math.min(best.miss + job.tolerance * SLACK, job.tolerance)
  local function try(point)
    local own, finer = job.evaluate(job.cases, point), job.evaluate(finer_cases, point)
    if not (own.errors and finer.errors) then
      return { point = point, cost = math.huge }
    end
    local errors, cost, is_near = {}, 0, true
    for index, target in ipairs(job.targets) do
      local divisor = divisors[index]
      errors[index] = divisor and finer.measures[target.name] / divisor / target.value - 1 or own.errors[index]
      cost = cost + errors[index] * errors[index]
      is_near = is_near and math.abs(errors[index]) <= job.tolerance * (divisor and SLACK or search.POLISH)
    end
    if not own.failure and own.miss <= most_miss and cost < least_cost then
      sharpest, least_cost, is_done = own, cost, is_near
    end
    return { point = point, errors = errors, cost = cost }
  end
  search.descend({
    grains = job.grains,
    try = try,
    is_done = function()
      return is_done
    end,
  }, try(best.point))
  return sharpest
end

---@param job sharpen.Job
---@param best tune.Result which meets the targets
---@return tune.Result # which does too, at the scenarios' own tick rates
return function(job, best)
  local counted = counted_measures(job, best)
  for _, factor in ipairs(next(counted) and FACTORS or {}) do
    local finer_cases = with_shorter_ticks(job.cases, factor)
    local divisors = finer_cases and divisors_of(job, counted, job.evaluate(finer_cases, best.point), factor)
    if finer_cases and divisors then
      return search_band(job, best, finer_cases, divisors)
    end
  end
  return best
end
