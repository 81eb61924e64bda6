-- What rewinding and replaying costs, beside stepping the same ticks plainly.
local crowd = require "tools.bench.crowd"
local native = require "gait.native"

local DEPTH = 18 -- ticks

local ROWS = {
  { "replays", "%d" },
  { "replay_us", "%.1f" },
  { "plain_us", "%.1f" },
  { "ratio", "%.3f" },
  { "hash", "%s" },
  { "plain_hash", "%s" },
}

---@param prepared bench.Crowd
---@param input string
---@param side "server"|"client"
---@return native.ReplayTiming
local function time_once(prepared, input, side)
  local plain, server, places = prepared:spawn {}, prepared:spawn {}, prepared.places
  prepared.places = { places[1] }
  local client = prepared:spawn {}
  prepared.places = places
  local timing, message = native.time_replays(plain, server, client, input, DEPTH, side == "client")
  plain:close()
  server:close()
  client:close()
  return timing or error(message, 0)
end

---@param prepared bench.Crowd
---@param input string
---@param side "server"|"client"
---@return table<string, number|string>
local function measure(prepared, input, side)
  local runs, hashes = {}, {}
  for run = 1, prepared.options.runs do
    local timing, replays = time_once(prepared, input, side), {}
    if #timing.replays == 0 then
      error(("the %s never replayed %d ticks of all; give more --ticks, or fewer --characters"):format(side, DEPTH), 0)
    end
    -- A server's step that rewinds also does what any other step does.
    local steady = side == "server" and crowd.percentile(timing.steady_steps, 0.5) or 0
    for index, seconds in ipairs(timing.replays) do
      local replay, plain = seconds - steady, timing.plain_runs[index]
      replays[index] = { replay_us = 1e6 * replay, plain_us = 1e6 * plain, ratio = replay / plain }
    end
    runs[run] = crowd.medians(replays, { replays = #replays })
    hashes.hash, hashes.plain_hash = ("%016x"):format(timing.hash), ("%016x"):format(timing.plain_hash)
  end
  return crowd.medians(runs, hashes)
end

---@type tools.Command
return {
  summary = "Time a server and a client that rewind and replay 18 ticks, beside stepping those ticks plainly.",

  declare = function(command)
    require("tools.bench.options").declare(command, { characters = "16", ticks = "2400" })
    command:option("--use", "Load a shipped script, or a file of modes."):argname("SCRIPT"):count "*"
    command:option("--only", "Time one end. A client predicts at most 33 characters."):choices { "server", "client" }
  end,

  run = function(options)
    local prepared = crowd.prepare(options, options.use)
    local input = prepared:wandering_input(options.ticks)
    local result = { characters = options.characters, replayed_ticks = DEPTH } ---@type table<string, any>
    local rows = { { "characters", "%d" }, { "replayed_ticks", "%d" } }
    for _, side in ipairs(options.only and { options.only } or { "server", "client" }) do
      local figures, prefix = measure(prepared, input, side), side == "client" and "client_" or ""
      for _, row in ipairs(ROWS) do
        result[prefix .. row[1]] = figures[row[1]]
        rows[#rows + 1] = { prefix .. row[1], row[2] }
      end
    end
    crowd.print(result, options.json, rows)
    return 0
  end,
}
