-- Divides cases among shards and worker processes.
local definition = require "tools.scenario.definition"
local printed = require "tools.scenario.printed"
local workers = require "tools.workers"

local sharing = {}

---A file's LuaUnit tests share fixtures and globals, so they stay together. Any other case stands alone.
---@param cases scenario.Case[]
---@return { first: integer, last: integer }[]
local function groups_of(cases)
  local groups = {}
  for number, case in ipairs(cases) do
    local previous = cases[number - 1]
    if case.test and previous and previous.test and previous.file == case.file then
      groups[#groups].last = number
    else
      groups[#groups + 1] = { first = number, last = number }
    end
  end
  return groups
end

---Deals the cases out in turn, since neighbors tend to cost alike.
---@param cases scenario.Case[]
---@param shard tools.Shard
---@return scenario.Case[]
function sharing.shard(cases, shard)
  local groups, chosen = groups_of(cases), {}
  for index = shard.index, #groups, shard.count do
    table.move(cases, groups[index].first, groups[index].last, #chosen + 1, chosen)
  end
  return chosen
end

---Keeps what loading prints apart from what running does. What fails to load is left for the scenario's run to report.
---@param case scenario.Case
local function preload(case)
  local output <close> = printed.capture()
  if case.scenario and pcall(definition.load, case.scenario) then
    case.printed = (case.printed or "") .. output:text()
  end
end

---@param cases scenario.Case[]
---@param run fun(number: integer): scenario.Result
---@return fun(group: integer): scenario.Result[]
function sharing.group_runner(cases, run)
  local groups = groups_of(cases)
  return function(index)
    local results = {}
    for number = groups[index].first, groups[index].last do
      workers.quietly(preload, cases[number])
      results[#results + 1] = run(number)
    end
    return results
  end
end

---Calls `receive` for each case in order.
---@param cases scenario.Case[]
---@param jobs integer
---@param run fun(number: integer): scenario.Result
---@param recipe? workers.Recipe for a `group_runner` of the same
---@param receive fun(result: scenario.Result, number: integer)
function sharing.each(cases, jobs, run, recipe, receive)
  if jobs == 1 then
    return workers.each(1, #cases, 1, run, nil, receive)
  end
  -- Here, so that each file's warnings and prints come once and in order, whichever workers need it.
  for _, case in ipairs(cases) do
    preload(case)
  end
  local groups = groups_of(cases)
  workers.each(1, #groups, jobs, sharing.group_runner(cases, run), recipe, function(results, index)
    for place, result in ipairs(results) do
      receive(result, groups[index].first + place - 1)
    end
  end)
end

return sharing
