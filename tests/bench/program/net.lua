local DEFAULT_LINK = "rtt_ms=200,jitter_ms=30,loss=0.1"
local JUMP_EVERY = 180 -- ticks, on average

---A player whose mouse and stick never rest: each follows a slow wave of its own, and the hand trembles.
---@param hero Hero
---@return fun(seconds: number)
local function restless_player(hero)
  local phase, pace = 2 * math.pi * math.random(), 0.5 + math.random()
  local function wave(seconds, rate, size, tremble)
    return size * math.sin(phase + rate * pace * seconds) + tremble * (2 * math.random() - 1)
  end
  return function(seconds)
    hero:look(wave(seconds, 1.1, 150, 0.1), wave(seconds, 1.7, 25, 0.1))
    hero:steer(0.6 + wave(seconds, 2.3, 0.35, 0.004), wave(seconds, 1.9, 0.7, 0.004))
    if math.random(JUMP_EVERY) == 1 then
      hero:tap "jump"
    end
  end
end

---@param prepared bench.Crowd
---@param conditions table<string, number>
---@return table<string, number>
local function run_once(prepared, conditions)
  local crowd, native, schema = require "tools.bench.crowd", require "gait.native", require "loader.schema"
  local options = prepared.options
  local def = { level = prepared.level, library = prepared.library, tick_rate = crowd.TICK_RATE, seed = crowd.SEED }
  local world = assert(native.world(def))
  local link, players, ticks = require("tools.scenario.network").simulate(world, def, conditions), {}, {}
  native.seed_random(crowd.SEED)
  for id, place in ipairs(prepared.places) do
    local params = { collides_with_characters = options.collide or false }
    local spawn = { at = place, yaw = 0, name = tostring(id), params = params, methods = {} }
    players[id] = restless_player(link:spawn(spawn, schema.here "a client"))
  end
  for tick = 1, options.ticks do
    for _, play in ipairs(players) do
      play(tick / crowd.TICK_RATE)
    end
    local started = native.clock()
    assert(world:step(1))
    ticks[tick] = native.clock() - started
  end
  local counts, client_seconds = native.net_counts(world), options.characters * options.ticks / crowd.TICK_RATE
  world:close()
  link:close()
  return {
    bytes_up_per_second = counts.bytes_up / client_seconds,
    bytes_down_per_second = counts.bytes_down / client_seconds,
    corrections = counts.corrections,
    largest_error_cm = counts.largest_error,
    forced_ticks = counts.forced,
    rewinds = counts.rewinds,
    replayed_ticks = counts.replayed_ticks,
    median_tick_us = 1e6 * crowd.percentile(ticks, 0.5),
    p999_tick_us = 1e6 * crowd.percentile(ticks, 0.999),
  }
end

local ROWS = {
  { "triangles", "%d" },
  { "characters", "%d" },
  { "ticks", "%d" },
  { "runs", "%d" },
  { "link", "%s" },
  { "bytes_up_per_second", "%.0f" },
  { "bytes_down_per_second", "%.0f" },
  { "corrections", "%d" },
  { "largest_error_cm", "%.2f" },
  { "forced_ticks", "%d" },
  { "rewinds", "%d" },
  { "replayed_ticks", "%d" },
  { "median_tick_us", "%.1f" },
  { "p999_tick_us", "%.1f" },
}

---@type tools.Command
return {
  summary = "Measure the traffic and the time of a server with predicting clients.",

  declare = function(command)
    require("tools.bench.options").declare(command, { characters = "64", ticks = "3600" })
    command:option("--net", "The simulated link.", DEFAULT_LINK):argname "LINK"
  end,

  run = function(options)
    local crowd = require "tools.bench.crowd"
    local conditions = require("tools.scenario.network").parse_conditions(options.net)
    local prepared, runs = crowd.prepare(options, {}), {}
    for run = 1, options.runs do
      runs[run] = run_once(prepared, conditions)
    end
    local result = crowd.medians(runs, prepared:setup())
    result.link = options.net
    crowd.print(result, options.json, ROWS)
    return 0
  end,
}
