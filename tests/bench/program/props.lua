-- What props cost: waiting among a crowd, in a saved state, and flying. Each workload takes turns with its peer.
local crowd = require "tools.bench.crowd"
local native = require "gait.native"

local SCRIPTS = { "door", "switch", "rocket" }
local LUA_WALKING = "<gait>/scripts/tools/bench/lua_walking.lua"
local TICKS_A_TURN = 10
local SPAN = 19000 -- cm of the level over which the props are spread
local ROCKETS = 1000
local ROLLBACKS = 200

---Doors and the volumes of switches on a grid, all over the level. They lie under the terrain, so that the crowd goes
---the same way as without.
---@param depth number cm from the terrain down to their tops
---@param count integer
---@return fun(level: native.Level, terrain_height: fun(x: number, y: number): number)
local function waiting_props(depth, count)
  return function(level, terrain_height)
    local side = math.ceil(math.sqrt(count))
    for index = 0, count - 1 do
      local x, y = (index % side / side - 0.5) * SPAN, (index // side / side - 0.5) * SPAN
      local low, is_door = vec3(x, y, terrain_height(x, y) - depth - 100), index % 2 == 0
      local prop = { kind = is_door and "door" or "switch" }
      assert(level:add_solid { kind = is_door and "blocking" or "trigger", prop = prop })
      assert(level:add_box(low, low + vec3(50, 50, 100)))
    end
  end
end

---@param worlds native.World[] two
---@param ticks integer
---@param inputs (string|false)[] for each
---@return { us: number, distance: number }[] # the median of a tick, and the whole way
local function take_turns(worlds, ticks, inputs)
  local results, seconds = { { distance = 0 }, { distance = 0 } }, { {}, {} }
  for done = 0, ticks - TICKS_A_TURN, TICKS_A_TURN do
    for index, world in ipairs(worlds) do
      local input = inputs[index]
      local size = input and #input // ticks
      local part = input and input:sub(done * size + 1, (done + TICKS_A_TURN) * size) or nil
      local timing = assert(native.time_ticks(world, TICKS_A_TURN, part))
      table.move(timing.seconds, 1, TICKS_A_TURN, done + 1, seconds[index])
      results[index].distance = results[index].distance + timing.distance
    end
  end
  for index, result in ipairs(results) do
    result.us = 1e6 * crowd.percentile(seconds[index], 0.5)
  end
  return results
end

---@param world native.World
---@return number # microseconds to save and restore it
local function rollback_us(world)
  return 1e6 * native.time_rollbacks(world, ROLLBACKS) / ROLLBACKS
end

---@param options table
---@param figures table<string, number>
local function measure_waiting(options, figures)
  local prepared = crowd.prepare(options, SCRIPTS)
  local bare, input = prepared:spawn {}, prepared:wandering_input(options.ticks)
  prepared.level = require "tools.bench.level"(options.triangles, 0, waiting_props(options.depth, options.props))
  local full = prepared:spawn {}
  local results = take_turns({ full, bare }, options.ticks, { input, input })
  figures.waiting_tick_us, figures.bare_tick_us = results[1].us, results[2].us
  figures.waiting_distance_cm = results[1].distance / options.characters
  figures.bare_distance_cm = results[2].distance / options.characters
  figures.bare_rollback_us, figures.rollback_us_0 = rollback_us(bare), rollback_us(full)

  local props = full:props {}
  for _, changed in ipairs { 100, 1000 } do
    for index = 1, math.min(changed, #props) do
      props[index]:set_timer("wake", 1000)
    end
    figures["rollback_us_" .. changed] = rollback_us(full)
  end
  full:close()
  bare:close()
end

---Rockets cross the level slowly enough to last, 6 m above its floors.
---@param options table
---@param figures table<string, number>
local function measure_flying(options, figures)
  local ticks = 240
  local prepared =
    crowd.prepare(setmetatable({ characters = ROCKETS }, { __index = options }), { LUA_WALKING, "rocket" })
  local walkers, input, places =
    prepared:spawn { mode = "lua_walking" }, prepared:wandering_input(ticks), prepared.places
  prepared.places = {}
  local sky = prepared:spawn {}
  for _, place in ipairs(places) do
    sky:add_prop("rocket", { at = place + vec3(0, 0, 600), velocity = -place:with_z(0):normalized() * 2000 })
  end
  local results = take_turns({ sky, walkers }, ticks, { false, input })
  figures.rockets_tick_us, figures.walkers_tick_us, figures.rockets_left = results[1].us, results[2].us, #sky:props {}
  sky:close()
  walkers:close()
end

---@type tools.Command
return {
  summary = "Time waiting props among a crowd, saving them, and 1,000 rockets beside 1,000 characters in Lua.",

  declare = function(command)
    local options = require "tools.bench.options"
    options.declare(command)
    options.declare_count(command, "--props", "How many waiting props.", { default = "10k", low = 1, high = 100000 })
    local depth = { default = "1000", low = 50, high = 100000 }
    options.declare_count(command, "--depth", "Centimeters from the floor down to them.", depth)
  end,

  run = function(options)
    local runs, rows = {}, {}
    for run = 1, options.runs do
      runs[run] = {}
      measure_waiting(options, runs[run])
      measure_flying(options, runs[run])
    end
    for index, name in ipairs(require("loader.schema").sorted_names(runs[1])) do
      rows[index] = { name, "%.1f" }
    end
    crowd.print(crowd.medians(runs, {}), options.json, rows)
    return 0
  end,
}
