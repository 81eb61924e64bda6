-- Runs cases, each within limits, and hands the results to a report in order.
local definition = require "tools.scenario.definition"
local libraries = require "tools.libraries"
local native = require "gait.native"
local parts = require "loader.settings.parts"
local printed = require "tools.scenario.printed"
local sandbox = require "loader.sandbox"
local schema = require "loader.schema"
local session = require "tools.scenario.session"
local sharing = require "tools.scenario.sharing"
local unit_tests = require "tools.scenario.unit_tests"
local worlds = require "tools.worlds"

local runner = {}

local LIMITS = { instructions = sandbox.INSTRUCTIONS, per_tick = 1000 }
local MOST_CHARACTERS_SHOWN = 20

---@alias scenario.Status "passed"|"skipped"|"failed"|"broken" the last when it could not be loaded

local EXIT_STATUS = { passed = 0, skipped = 0, failed = 1, broken = 2 }

---@class scenario.Outcome
---@field status scenario.Status
---@field message? string
---@field line? string "file:line" in the case's own file, where it ended early
---@field net? string the link's summary
---@field measures? { name: string, value: number }[]

---@class scenario.Result: scenario.Outcome
---@field name string
---@field file string
---@field printed string
---@field seconds number

---@class scenario.Report
---@field start? fun(count: integer)
---@field result? fun(result: scenario.Result, number: integer, previous: scenario.Result?)
---@field finish fun(counts: table<scenario.Status, integer>, results: scenario.Result[])

---@param file string
---@return string? # "file:line" of the innermost line of that file that is running
local function running_line(file)
  for level = 2, 200 do
    local frame = debug.getinfo(level, "Sl")
    if not frame or frame.source == "@" .. file then
      return frame and ("%s:%d"):format(file, frame.currentline)
    end
  end
end

---@param file string
---@param fn function a designer's
---@param s? Scenario
---@param on_error? fun(message: string)
---@return scenario.Outcome
local function attempt(file, fn, s, on_error)
  local line, callers
  local ok, problem = native.limited(LIMITS, fn, function(raised)
    line = running_line(file)
    local message = sandbox.locate(raised)
    if on_error then
      on_error(select(2, unit_tests.verdict(message)) or message)
    end
    callers = sandbox.callers(message, line)
    return message
  end, s)
  if ok then
    return { status = "passed" }
  end
  local status, message = unit_tests.verdict(tostring(problem))
  return {
    status = status,
    message = status ~= "passed" and message .. (status == "failed" and callers or "") or nil,
    line = line,
  }
end

---@param vector vec3
---@return string
local function shown(vector)
  return (("(%.2f, %.2f, %.2f)"):format(vector.x, vector.y, vector.z):gsub("%-0%.00", "0.00"))
end

---@param running scenario.Session
---@param outcome scenario.Outcome
---@return string
local function situation(running, outcome)
  local is_of_prop = (outcome.message or ""):find " %(in the prop '[^\n]*%)$" -- it has said where that is
  local place, members, line = running.scenario.place, is_of_prop and {} or running.members, outcome.line
  local lines = { ("at %s, tick %d"):format(line or place.file .. ":" .. place.line, running.world:tick()) }
  for id = 1, math.min(#members, MOST_CHARACTERS_SHOWN) do
    local name, hero = members[id].name, members[id].hero
    lines[id + 1] = members[id].is_removed and name .. ": removed"
      or ("%s: %s, position %s, velocity %s"):format(name, hero.mode, shown(hero.position), shown(hero.velocity))
  end
  lines[#lines + 1] = #members > MOST_CHARACTERS_SHOWN and ("and %d more"):format(#members - MOST_CHARACTERS_SHOWN)
    or nil
  return table.concat(lines, "\n")
end

---No client can foresee another player's input, so the corrections that this causes do not count.
---@param running scenario.Session
---@param options scenario.Options
---@return string?
local function excess_corrections(running, options)
  local most = running.scenario.max_corrections or options.max_corrections
  local counts = most and native.net_counts(running.world)
  local count = counts and counts.corrections - counts.by_others
  return most and count > most and ("%d corrections, over the limit of %d"):format(count, most) or nil
end

---@param case scenario.Case
---@param options scenario.Options
---@return scenario.Outcome
function runner.run_scenario(case, options)
  local scenario = assert(case.scenario)
  if scenario.net == false and (options.net or options.connect) then
    return { status = "skipped", message = "it has net = false, so it runs only offline" }
  end
  local ok, opened = pcall(session.open, scenario, options)
  if not ok then
    return { status = "broken", message = tostring(opened) }
  end
  local running <close> = opened
  running.file = case.file
  if options.prepare then
    options.prepare(running)
  end
  native.seed_random(scenario.seed)
  local outcome = attempt(case.file, scenario.run, running:interface(), options.on_error)
  if running:failed_to_connect() then
    return { status = "broken", message = outcome.message or "a character could not join the server" }
  end
  local excess = outcome.status == "passed" and excess_corrections(running, options)
  outcome = excess and { status = "failed", message = excess } or outcome
  if outcome.status == "failed" then
    local has_timed_out = running.awaited and outcome.message:find("s:wait_until timed out", 1, true)
    local hints = has_timed_out and running:inquire():hints_for(running.awaited.condition, running.awaited.ticks) or ""
    outcome.message = worlds.explain(outcome.message) .. hints .. "\n" .. situation(running, outcome)
  end
  if options.observer and options.observer.after_run then
    options.observer:after_run(running)
  end
  outcome.measures, outcome.net = running.measures, running:net_summary()
  return outcome
end

---@param case? scenario.Case
---@param depth integer
---@return scenario.Fixture?
local function fixture_of(case, depth)
  return case and case.fixtures and case.fixtures[depth]
end

---A fixture is set up before the first of the neighboring tests that share it, and torn down after the last.
---@param case scenario.Case
---@param previous? scenario.Case
---@param following? scenario.Case
---@return scenario.Outcome
local function run_test(case, previous, following)
  native.seed_random(1)
  local fixtures, outcome = assert(case.fixtures), nil
  for depth, fixture in ipairs(fixtures) do
    if not outcome and fixture.setup and fixture ~= fixture_of(previous, depth) then
      local setup = attempt(case.file, fixture.setup)
      fixture.failure = setup.status ~= "passed" and setup or nil
    end
    outcome = outcome or fixture.failure
  end
  outcome = outcome or attempt(case.file, assert(case.test))
  for depth = #fixtures, 1, -1 do
    if fixtures[depth].teardown and fixtures[depth] ~= fixture_of(following, depth) then
      local teardown = attempt(case.file, fixtures[depth].teardown)
      outcome = outcome.status == "passed" and teardown or outcome
    end
  end
  return outcome
end

---@param cases scenario.Case[]
---@param number integer
---@param options scenario.Options
---@return scenario.Result # without what was printed while it loaded
function runner.run_case(cases, number, options)
  local case, started = cases[number], native.clock()
  local output <close> = printed.capture()
  local outcome = case.scenario and runner.run_scenario(case, options)
    or case.test and run_test(case, cases[number - 1], cases[number + 1])
    or { status = "broken", message = case.problem }
  return {
    name = case.name,
    file = case.file,
    status = outcome.status,
    message = outcome.message,
    line = outcome.line,
    measures = outcome.measures,
    net = outcome.net,
    printed = output:text(),
    seconds = native.clock() - started,
  }
end

---Raises unless each prop that --set names is in the level of some scenario.
---@param cases scenario.Case[]
---@param settings loader.Settings
function runner.check_named_props(cases, settings)
  local lacks, is_found = {}, {}
  for _, case in ipairs(cases) do
    local library = case.scenario and libraries.load(case.scenario.use)
    for _, part in ipairs(library and parts.of_named_props(library, settings.assigned) or {}) do
      local loads, level = pcall(definition.load_level, case.scenario, library)
      local def = { level = level, library = library, tick_rate = 60, seed = 1, physics = "kinematic" }
      local world = not is_found[part.name] and loads and native.world(def)
      local lack = world and worlds.lacks(world, part) -- a level that is broken says so when it runs
      lacks[part.name], is_found[part.name] = lacks[part.name] or lack, not lack
      if world then
        world:close()
      end
    end
  end
  for _, name in ipairs(schema.sorted_names(lacks)) do
    if not is_found[name] then
      error("--set: " .. lacks[name], 0)
    end
  end
end

---Raises, before anything runs, when a parameter from the command line suits none of the scenarios.
---@param cases scenario.Case[]
---@param settings loader.Settings
function runner.check_settings(cases, settings)
  if not settings:has_params() then
    return
  end
  local used, seen, is_incomplete = {}, {}, false
  for _, case in ipairs(cases) do
    local library = libraries.load(case.scenario and case.scenario.use or {})
    is_incomplete = is_incomplete or case.problem ~= nil or not library
    if library and not seen[library] then
      used[#used + 1], seen[library] = library, true
    end
  end
  settings:check(#used > 0 and used or { (libraries.load {}) }, is_incomplete)
  runner.check_named_props(cases, settings)
end

---@param cases scenario.Case[]
---@param report scenario.Report
---@param options scenario.Options
---@param jobs? integer processes to use. An observer has to see every tick, so with one there is only this process
---@param recipe? workers.Recipe by which each of those loads the same cases
---@return integer status for the program's exit
---@return scenario.Result[] results
function runner.run(cases, report, options, jobs, recipe)
  local results, counts, status = {}, { passed = 0, skipped = 0, failed = 0, broken = 0 }, 0
  if report.start then
    report.start(#cases)
  end
  sharing.each(
    cases,
    not options.observer and jobs or 1,
    function(number)
      return runner.run_case(cases, number, options)
    end,
    recipe,
    function(result, number)
      result.printed = (cases[number].printed or "") .. result.printed
      results[number], counts[result.status] = result, counts[result.status] + 1
      status = math.max(status, EXIT_STATUS[result.status])
      if report.result then
        report.result(result, number, results[number - 1])
        io.stdout:flush()
      end
    end
  )
  report.finish(counts, results)
  return status, results
end

return runner
