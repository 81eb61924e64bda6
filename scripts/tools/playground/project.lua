-- Makes the files of a project from the work on the page.
local catalog = require "tools.playground.catalog"
local checks = require "tools.playground.checks"
local discovery = require "tools.scenario.discovery"
local new = require "tools.new"

local project = {}

local FOLDER = "project"
local GYM = "levels/gym.lua"
local SKIP = '    lu.skip "it expects the shipped move; bring it up to date with yours, and delete this line"\n'

---A shipped scenario asserts the shipped numbers, so one that fails says only that the move has changed.
---@param work playground.Work
---@return string # its scenarios, with those marked as skipped
local function with_failures_skipped(work)
  local is_failing, lines = {}, {}
  local results, cases = checks.run_cases(work)
  for index, result in ipairs(results) do
    if result.status == "failed" and cases[index].scenario then
      is_failing[debug.getinfo(cases[index].scenario.run, "S").linedefined] = true
    end
  end
  for line in work.scenario:gmatch "[^\n]*\n?" do
    lines[#lines + 1] = line .. (is_failing[#lines + 1] and SKIP or "")
  end
  return table.concat(lines)
end

---@param path string
---@return string
local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

---Call it once in a runtime, since it leaves its files behind. Raises.
---@param works playground.Work[]
---@param should_run boolean false for work that cannot be run to its end
---@return { files: table<string, string>, skipped: integer, failed: integer }
function project.build(works, should_run)
  local made, shipped = { files = {}, skipped = 0, failed = 0 }, {}
  for _, file in ipairs(new.create("project", FOLDER)) do
    made.files[file.path:sub(#FOLDER + 2)] = file.text
  end
  for _, entry in ipairs(catalog.list()) do
    shipped[entry.name] = entry.scenario
  end
  for _, work in ipairs(works) do
    local script, scenarios = catalog.paths_of(work.name)
    catalog.write(script, work.script)
    if work.is_from_link and discovery.apparent_kind(script) ~= "script" then -- `gait run` would run it as a scenario
      error("the link's text does not look like a move's script", 0)
    end
    if should_run and work.scenario == shipped[work.name] then
      work.scenario = with_failures_skipped(work)
    end
    for _, result in ipairs(should_run and checks.run_cases(work) or {}) do
      made.skipped = made.skipped + (result.status == "skipped" and 1 or 0)
      made.failed = made.failed + ((result.status == "failed" or result.status == "broken") and 1 or 0)
    end
    made.files[script], made.files[scenarios] = work.script, work.scenario
  end
  for _, path in ipairs { GYM, "levels/park.lua", "levels/park/stations.lua", "levels/park/words.lua" } do
    made.files[path] = read(path)
  end
  return made
end

return project
