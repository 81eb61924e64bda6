-- Searches an experiment's axes for values at which its measures meet targets.
local experiment = require "tools.experiment"
local native = require "gait.native"
local schema = require "loader.schema"
local search = require "tools.tune.search"
local sharpen = require "tools.tune.sharpen"

local tune = {}

local DIGITS = 6 -- of every value tried, so that what is printed is exactly what was run

---@class tune.Target
---@field name string
---@field value number

---@class tune.Result
---@field point number[] in the unit cube
---@field values number[] one for each axis
---@field measures table<string, number>
---@field errors? number[] relative, one for each target; nil when a measure is missing
---@field cost number
---@field miss number the largest error's size
---@field failure? string the message of a scenario that failed
---@field unmoved? string[] in the final result, the targets whose measures were the same in every run

---@param words string[] each "MEASURE=VALUE"
---@return tune.Target[]
function tune.parse_targets(words)
  local targets, seen = {}, {}
  for index, word in ipairs(words) do
    local name, value = word:match "^%s*(.-)%s*=([^=]*)$"
    if not (name and schema.is_finite(tonumber(value))) then
      error(("--target takes MEASURE=VALUE, such as apex=150, not '%s'"):format(word), 0)
    elseif seen[name] then
      error(("--target: %s is given twice"):format(name), 0)
    end
    targets[index], seen[name] = { name = name, value = tonumber(value) }, true
  end
  return targets
end

---@param axes experiment.Axis[]
---@param point number[]
---@return number[]
local function values_at(axes, point)
  local values = {}
  for index, axis in ipairs(axes) do
    values[index] = experiment.value_at(axis, point[index], DIGITS)
  end
  return values
end

---@param loaded experiment.Experiment
---@param case scenario.Case
---@return table<string, true> names of what it measures on its way to passing
---@return boolean has_passed
local function measures_of(loaded, case)
  local names = {}
  for number = 0, search.sample_count(#loaded.axes) do
    local outcome = loaded:run(case, values_at(loaded.axes, search.sample(number, #loaded.axes)))
    for _, measure in ipairs(outcome.measures or {}) do
      names[measure.name] = true
    end
    if outcome.status == "passed" then
      return names, true
    end
  end
  return names, false
end

---The scenarios that give the targets' measures. Raises when a measure comes from none of them, or from two.
---@param loaded experiment.Experiment
---@param targets tune.Target[]
---@return scenario.Case[]
local function measuring_cases(loaded, targets)
  local cases, known, sources, failing = {}, {}, {}, {}
  for _, case in ipairs(loaded.cases) do
    local names, has_passed = measures_of(loaded, case)
    local is_source = false
    for _, target in ipairs(targets) do
      if names[target.name] and sources[target.name] then
        local message = "--target: both '%s' and '%s' measure %s; choose one with --filter"
        error(message:format(sources[target.name].name, case.name, target.name), 0)
      elseif names[target.name] then
        sources[target.name], is_source = case, true
      end
    end
    for name in pairs(names) do
      known[name] = true
    end
    table.insert(is_source and cases or not has_passed and failing or {}, case)
  end
  for _, target in ipairs(targets) do
    local hint = next(known) and native.suggest(target.name, schema.sorted_names(known)) or "; call s:measure"
    if not sources[target.name] and (not failing[1] or hint:find "did you mean") then
      error(("--target: unknown measure '%s'%s"):format(target.name, hint), 0)
    elseif not sources[target.name] then
      return table.move(failing, 1, #failing, #cases + 1, cases) -- they may fail before they come to measure it
    end
  end
  return cases
end

---@param loaded experiment.Experiment
---@param cases scenario.Case[]
---@param targets tune.Target[]
---@param point number[]
---@return tune.Result
local function evaluate(loaded, cases, targets, point)
  local values = values_at(loaded.axes, point)
  local result = { point = point, values = values, measures = {}, errors = {}, cost = 0, miss = 0 }
  for _, case in ipairs(cases) do
    local outcome = loaded:run(case, values)
    result.failure = result.failure or outcome.status ~= "passed" and (outcome.message or outcome.status) or nil
    for _, measure in ipairs(outcome.measures or {}) do
      result.measures[measure.name] = measure.value
    end
  end
  for index, target in ipairs(targets) do
    local measured = result.measures[target.name]
    if not measured then
      result.errors, result.cost, result.miss = nil, math.huge, math.huge
      break
    end
    local relative = (measured * 1.0 - target.value) / (target.value == 0 and 1 or math.abs(target.value))
    result.errors[index], result.cost = relative, result.cost + relative * relative
    result.miss = math.max(result.miss, math.abs(relative))
  end
  return result
end

---@param result tune.Result
---@param tolerance number
---@return boolean
function tune.is_met(result, tolerance)
  return not result.failure and result.miss <= tolerance
end

---@param result tune.Result
---@param tolerance number
---@return integer # lower is better, whatever the cost
local function rank(result, tolerance)
  return tune.is_met(result, tolerance) and 1 or not result.errors and 4 or result.failure and 3 or 2
end

---@param targets tune.Target[]
---@param tried table<string, tune.Result>
---@param best tune.Result
---@return string[]
local function unmoved_targets(targets, tried, best)
  local names = {}
  for _, target in ipairs(targets) do
    local has_moved = false
    for _, result in pairs(tried) do
      has_moved = has_moved or result.measures[target.name] ~= best.measures[target.name]
    end
    names[#names + 1] = not has_moved and target.name or nil
  end
  return names
end

---@param loaded experiment.Experiment
---@param targets tune.Target[]
---@param tolerance number relative
---@return tune.Result best, integer runs
function tune.solve(loaded, targets, tolerance)
  local cases, grains = measuring_cases(loaded, targets), {}
  for index, axis in ipairs(loaded.axes) do
    grains[index] = axis.is_whole and 1 / math.max(axis.high - axis.low, 1) or 0
  end
  local tried, runs, has_failed = {}, 0, false
  local best ---@type tune.Result
  local function run(chosen, point)
    runs = runs + #chosen
    return evaluate(loaded, chosen, targets, point)
  end
  local function result_at(point)
    local key = table.concat(values_at(loaded.axes, point), " ")
    if not tried[key] then
      local result = run(cases, point)
      local lead = best and rank(best, tolerance) - rank(result, tolerance) or 1
      best = (lead > 0 or (lead == 0 and result.cost < best.cost)) and result or best
      tried[key], has_failed = result, has_failed or result.failure ~= nil
    end
    return tried[key]
  end
  local function is_done(is_polishing)
    return tune.is_met(best, tolerance * (is_polishing and search.POLISH or 1))
  end
  -- Failed runs are avoided at first. Then their measures serve as guides, since an assertion may hold only near the
  -- target.
  for _, follows_failures in ipairs { false, true } do
    local function try(point)
      local result = result_at(point)
      local is_usable = follows_failures or not result.failure
      return is_usable and { point = point, errors = result.errors, cost = result.cost }
        or { point = point, cost = math.huge }
    end
    search.minimize { grains = grains, try = try, is_done = is_done }
    if is_done(false) or not has_failed then
      break
    end
  end
  if is_done(false) then
    best = sharpen({ cases = cases, targets = targets, grains = grains, tolerance = tolerance, evaluate = run }, best)
  end
  best.unmoved = unmoved_targets(targets, tried, best)
  return best, runs
end

return tune
