-- What every benchmark does: stand a crowd in a level, time its ticks, and print the figures.
local files = require "loader.level.files"
local json = require "tools.json"
local native = require "gait.native"

local crowd = {}

crowd.TICK_RATE, crowd.SEED = 60, 1
local WARM_UP_PARTS = 10 -- one of so many is left out of the median and the percentile

---@class bench.Crowd
---@field options bench.Options
---@field level native.Level
---@field library native.Library
---@field params table<string, any> the defaults, by name
---@field places vec3[] one for each character
---@field up? vec3
local Crowd = {}
Crowd.__index = Crowd

---@generic T
---@param result T?
---@param message? string
---@return T
local function succeed(result, message)
  return result or error(message, 0)
end

---@param options bench.Options
---@param library native.Library
---@return native.Level
local function load_level(options, library)
  local path = options.level
  if not (options.up or options.scale) then
    return path and require("tools.level").load(path, library)
      or require "tools.bench.level"(options.triangles, options.movers)
  elseif not (path and files.is_geometry(path)) then
    error(("--up and --scale need a --level that ends in %s"):format(files.EXTENSIONS), 0)
  end
  local level = succeed(native.level((select(2, library:props()))))
  succeed(files.add(level, path, { up = options.up, scale = options.scale }, {}))
  local ok, message = level:finish()
  return ok and level or error(("%s: %s"):format(path, message), 0)
end

---@param options bench.Options
---@param scripts string[] to load, as `use` names them
---@return bench.Crowd
function crowd.prepare(options, scripts)
  local library, params = succeed(require("tools.libraries").load(scripts)), {}
  for _, param in ipairs(library:params()) do
    params[param.name] = param.default
  end
  local level = load_level(options, library)
  local places = succeed(native.standing_places(level, {
    count = options.characters,
    radius = params.capsule_radius,
    half_height = params.capsule_half_height,
    seed = crowd.SEED,
  }, library))
  if #places < options.characters then
    error(("%s: found no floor with room to stand on; are --up and --scale right?"):format(options.level), 0)
  end
  return setmetatable({ options = options, level = level, library = library, params = params, places = places }, Crowd)
end

---@param values number[] gets sorted
---@param share number
---@return number # the least value that this share of them does not exceed
local function percentile(values, share)
  table.sort(values)
  return values[math.ceil(#values * share)]
end
crowd.percentile = percentile

---Turns the generated level and the crowd with it, about a horizontal diagonal.
---@param degrees number
function Crowd:tilt(degrees)
  local function turn(point)
    return vec3(point):rotate(degrees, { 1, 1, 0 })
  end
  self.level = require "tools.bench.level"(self.options.triangles, self.options.movers, nil, turn)
  self.up = turn { 0, 0, 1 }
  for index, place in ipairs(self.places) do
    self.places[index] = turn(place)
  end
end

---@param ticks integer
---@return string # for each character on each tick
function Crowd:wandering_input(ticks)
  local seed = crowd.SEED + 1 -- not the stream that chose the places
  return native.wandering_input { characters = #self.places, ticks = ticks, tick_rate = crowd.TICK_RATE, seed = seed }
end

---What sets one benchmark apart.
---@class bench.Workload
---@field mode? string to spawn in
---@field tree? string to spawn with
---@field input? string from `wandering_input`
---@field library? native.Library in place of the crowd's
---@field params_at? fun(place: vec3, id: integer): table<string, any> a character's own parameters

---@param workload bench.Workload
---@return native.World
function Crowd:spawn(workload)
  local library = workload.library or self.library
  local world = succeed(native.world {
    level = self.level,
    library = library,
    tick_rate = crowd.TICK_RATE,
    seed = crowd.SEED,
    threads = self.options.threads,
  })
  for id, place in ipairs(self.places) do
    local params = workload.params_at and workload.params_at(place, id) or {}
    params.collides_with_characters = self.options.collide or false
    local def = { at = place, yaw = 0, name = tostring(id), params = params, methods = {} } ---@type native.SpawnDef
    def.mode, def.tree, def.up = workload.mode, workload.tree, self.up
    succeed(world:spawn(def))
  end
  return world
end

---@param workload bench.Workload
---@return table<string, number> figures, string hash
function Crowd:run_once(workload)
  local options, world = self.options, self:spawn(workload)
  local timing = succeed(native.time_ticks(world, options.ticks, workload.input))
  local hash, seconds, character_ticks = world:hash(), 0, options.characters * options.ticks
  world:close()
  for _, tick_seconds in ipairs(timing.seconds) do
    seconds = seconds + tick_seconds
  end
  -- The first ticks fill the caches and grow the arrays.
  local steady = table.move(timing.seconds, #timing.seconds // WARM_UP_PARTS + 1, #timing.seconds, 1, {})
  local figures = {
    us_per_character_tick = 1e6 * seconds / character_ticks,
    median_tick_us = 1e6 * percentile(steady, 0.5),
    p999_tick_us = 1e6 * percentile(steady, 0.999),
    mean_distance_cm = timing.distance / options.characters,
    grounded_share = timing.grounded_ticks / character_ticks,
    events = timing.events,
    respawns = timing.respawns,
  }
  return figures, hash
end

---@return table<string, any> # what was measured, to go with the figures
function Crowd:setup()
  local options = self.options
  return {
    triangles = self.level:triangle_count(),
    characters = options.characters,
    ticks = options.ticks,
    runs = options.runs,
    simd = native.simd_path(),
  }
end

---@param runs table<string, number>[]
---@param result table<string, any> gets each figure's median
---@return table<string, any> result
function crowd.medians(runs, result)
  for name in pairs(runs[1]) do
    local values = {}
    for run, figures in ipairs(runs) do
      values[run] = figures[name]
    end
    result[name] = percentile(values, 0.5)
  end
  return result
end

---@param workload bench.Workload
---@return table<string, number|string> # each figure's median over the runs
function Crowd:measure(workload)
  local result, runs = self:setup(), {}
  for run = 1, self.options.runs do
    local figures, hash = self:run_once(workload)
    if run > 1 and hash ~= result.hash then
      error(("run %d ended with the hash %s, and the first with %s"):format(run, hash, result.hash), 0)
    end
    runs[run], result.hash = figures, hash
  end
  return crowd.medians(runs, result)
end

---@param result table<string, any>
---@param as_json? boolean
---@param rows string[][] each figure's name and format
function crowd.print(result, as_json, rows)
  if as_json then
    io.stdout:write(json.encode(result, ""), "\n")
    return
  end
  for _, row in ipairs(rows) do
    io.stdout:write(("%-23s" .. row[2] .. "\n"):format(row[1], result[row[1]]))
  end
end

local ROWS = {
  { "triangles", "%d" },
  { "characters", "%d" },
  { "ticks", "%d" },
  { "runs", "%d" },
  { "simd", "%s" },
  { "us_per_character_tick", "%.3f" },
  { "median_tick_us", "%.1f" },
  { "p999_tick_us", "%.1f" },
  { "mean_distance_cm", "%.0f" },
  { "grounded_share", "%.3f" },
  { "events", "%.0f" },
  { "respawns", "%.0f" },
  { "hash", "%s" },
}

---Measures, and prints the figures.
---@param workload bench.Workload
function Crowd:report(workload)
  crowd.print(self:measure(workload), self.options.json, ROWS)
end

return crowd
