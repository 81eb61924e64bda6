local options_of = require "tools.options"

local SEEDS_A_SEARCH = 1000003 -- more than there can be shards

---@param options table
---@return explore.Job
local function job_of(options)
  local search, shard = require "tools.explore.search", options.shard
  local place = { file = options.level, line = 0, title = "gait explore", keys = {} }
  local scenario = { name = "explore", place = place, level = options.level, use = options.use, params = {} }
  scenario.tick_rate, scenario.seed, scenario.net = 60, 1, false
  local job = setmetatable({ scenario = scenario }, { __index = options }) --[[@as explore.Job]]
  local library, problem = require("tools.libraries").load(options.use)
  require("tools.level").load(options.level, library or error(problem, 0))
  job.settings = require("loader.settings").load(options.ini, options.set, options.class)
  job.settings:check({ library }, false, true)
  if shard then
    local shared = { options.use, options.set, options.ini, options.class, options.without, options.avoid }
    shared[#shared + 1] = options.start or ""
    job.part = { index = shard.index, count = shard.count, level = require("loader.paths").name(options.level) }
    job.part.options = require "tools.literal"(shared)
    job.ticks = math.max((options.ticks or search.USUAL_TICKS) // shard.count, 1)
    job.seed, job.out = options.seed * SEEDS_A_SEARCH + shard.index, ("%s/shard_%d"):format(options.out, shard.index)
  end
  return job
end

---@param job explore.Job
---@return explore.Result
local function run_search(job)
  local native, summary = require "gait.native", require "tools.explore.summary"
  local shows_progress = native.is_terminal()
  function job.goes_on(status, budget)
    if shows_progress then
      summary.show_progress(status, budget)
    end
    return not native.is_stop_requested()
  end
  native.catch_stop_request()
  local result = require("tools.explore.search").run(job)
  if shows_progress then
    summary.clear_progress()
  end
  result.shard = job.part
  require("tools.explore.folder").write_scenarios(job, result)
  return result
end

---@param job explore.Job
---@return explore.Result
local function merge_shards(job)
  local shards, names = {}, require("gait.native").list_directory(job.out) or {}
  table.sort(names)
  for _, name in ipairs(names) do
    shards[#shards + 1] = name:find "^shard_%d+$" and require("tools.explore.folder").read(job.out .. "/" .. name)
      or nil
  end
  return require("tools.explore.combining").merge(
    shards[1] and shards or error(job.out .. " has no shards to merge", 0),
    job.scenario.level --[[@as string]]
  )
end

---@type tools.Command
return {
  summary = "Search a level for what can be reached, and for traps and falls.",

  declare = function(command)
    command:argument("level", "A level file."):argname "LEVEL"
    command:option("--use", "Load this script."):argname("SCRIPT"):count "*"
    command:option("--start", "Begin at this start of the level."):argname "NAME"
    command
      :option("--ticks", "The budget, in character-ticks; by default 10000000.")
      :argname("N")
      :convert(options_of.count_up_to("--ticks", 1000000000000000))
    command
      :option("--seed", "Another seed gives another search.", "1")
      :argname("N")
      :convert(options_of.count_up_to("--seed", 1000000000))
    command:option("--out", "The folder for the scenarios.", "explored"):argname "DIR"
    command:option("--report", "Draw the findings in one .html file."):argname "FILE"
    command:flag("--json", "Print the findings as JSON.")
    command:option("--without", "Never press this button."):argname("BUTTON"):count "*"
    command:option("--avoid", "Go no further past this trigger or prop."):argname("NAME"):count "*"
    command
      :option("--must-reach", "Fail unless this trigger is reached, or within the seconds.")
      :argname("NAME[:SECONDS]")
      :count "*"
    command:option("--must-not-reach", "Fail if it is, or in under the seconds."):argname("NAME[:SECONDS]"):count "*"
    command:option("--compare", "Say what has changed since the search with this --out."):argname "DIR"
    options_of.declare_settings(command)
    command
      :option("--threads", "By default one for each core.")
      :argname("N")
      :convert(options_of.count_up_to("--threads", 64))
    command
      :option("--megabytes", "Of saved states; by default 256.")
      :argname("N")
      :convert(options_of.count_up_to("--megabytes", 1000000))
    command:mutex(
      options_of.declare_shard(command),
      command:flag("--merge", "Do not search, but merge the shards in --out.")
    )
  end,

  run = function(options)
    local folder, summary = require "tools.explore.folder", require "tools.explore.summary"
    local job, earlier = job_of(options), options.compare and folder.read(options.compare)
    folder.claim(job.out)
    if options.report then
      require("tools.output").claim(options.report, "the report")
    end
    local result = options.merge and merge_shards(job) or run_search(job)
    folder.write_findings(job.out, result)
    if options.report then
      require("tools.explore.report").write(job, result)
    end
    io.stdout:write(options.json and folder.as_json(result) or summary.text(result))
    local remarks, only_in = options.json and io.stderr or io.stdout, require("tools.explore.combining").only_in
    if earlier then
      remarks:write(summary.change("Now reached", only_in(result, earlier)))
      remarks:write(summary.change("No longer reached within the budget", only_in(earlier, result)))
    end
    local broken = require("tools.explore.search").broken_expectations(job, result)
    for _, message in ipairs(broken) do
      remarks:write("FAIL ", message, "\n")
    end
    io.stdout:flush()
    require("gait.native").obey_stop_request()
    return (broken[1] or result.errors[1]) and 1 or 0
  end,
}
