-- What a search costs beside plain ticks, and what it covers beside random play. All run on one thread.
local crowd = require "tools.bench.crowd"
local native = require "gait.native"
local search = require "tools.explore.search"

local ROOMY_MEGABYTES = 2000 -- so that neither table gets coarser, and their cells can be compared

---@param options table
---@param plays_at_random boolean
---@return explore.Result, number us of the processor for each tick, from the first round to the last
local function explore(options, plays_at_random)
  local scenario = { name = "explore", level = options.level, use = options.use, params = {}, net = false }
  scenario.place = { file = options.level, line = 0, title = "explore", keys = {} }
  scenario.tick_rate, scenario.seed = crowd.TICK_RATE, crowd.SEED
  local first, last
  local result = search.run {
    scenario = scenario,
    settings = require("loader.settings").load({}, {}),
    ticks = options.characters * options.ticks,
    threads = 1,
    megabytes = ROOMY_MEGABYTES,
    plays_at_random = plays_at_random,
    goes_on = function(status)
      last = { seconds = os.clock(), ticks = status.ticks }
      first = first or last
      return true
    end,
  }
  assert(last ~= first, "the budget is too small to time")
  return result, 1e6 * (last.seconds - first.seconds) / (last.ticks - first.ticks)
end

---@param options table
---@return table<string, number>
local function measure(options)
  local prepared = crowd.prepare(options, options.use)
  local plain = prepared:run_once { input = prepared:wandering_input(options.ticks) }
  local found, search_us = explore(options, false)
  local random = explore(options, true)
  return {
    plain_us = plain.us_per_character_tick,
    search_us = search_us,
    share_of_plain_rate = plain.us_per_character_tick / search_us,
    search_cells = found.cells,
    random_cells = random.cells,
    search_places = #found.places,
    random_places = #random.places,
  }
end

---@type tools.Command
return {
  summary = "Time a search beside a wandering crowd, and count its cells beside random play on the same budget.",

  declare = function(command)
    require("tools.bench.options").declare(command, { characters = "256", ticks = "12000" })
    command:option("--use", "Load this script."):argname("SCRIPT"):count "*"
  end,

  run = function(options)
    options.level = options.level or native.bench_folder .. "/course.lua"
    local runs, rows = {}, {}
    for run = 1, options.runs do
      runs[run] = measure(options)
    end
    for index, name in ipairs(require("loader.schema").sorted_names(runs[1])) do
      rows[index] = { name, "%.2f" }
    end
    crowd.print(crowd.medians(runs, {}), options.json, rows)
    return 0
  end,
}
