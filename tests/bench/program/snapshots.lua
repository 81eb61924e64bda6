-- The size and speed of snapshots in each sync mode, beside raw floats and zstd.
local native = require "gait.native"

local RTT_MS = 100
local CODERS = { "FullOnly", "AccumulatedDirtyBodyDelta", "AckedDelta", "raw_floats", "zstd", "zstd_of_changes" }
local SETUP =
  { "items", "rate_hz", "rtt_ms", "mean_changed", "mean_awake", "most_awake", "largest_packet", "quantize_ns" }
local COLUMNS = { "bytes_per_snapshot", "bytes_per_item", "kbit_per_s", "encode_ns", "decode_ns" }

---@param ticks integer
---@param rate_hz integer
---@param world? native.World
---@param input? string
---@return table
local function measure(ticks, rate_hz, world, input)
  local tick_rate = require("tools.bench.crowd").TICK_RATE
  local request = { ticks = ticks, period = tick_rate // rate_hz, rtt_ms = RTT_MS }
  local timing, message = native.time_snapshots(request, world, input)
  if not timing then
    error(message, 0)
  end
  local coders = {}
  for name, cost in pairs(timing.coders) do
    coders[name] = {
      bytes_per_snapshot = cost.bytes / timing.snapshots,
      bytes_per_item = cost.bytes / timing.snapshots / timing.items,
      kbit_per_s = cost.bytes / timing.snapshots * rate_hz * 8 / 1000,
      encode_ns = 1e9 * cost.encode_seconds / math.max(timing.changed, 1),
      decode_ns = 1e9 * cost.decode_seconds / math.max(timing.changed, 1),
    }
  end
  return {
    items = timing.items,
    rate_hz = rate_hz,
    rtt_ms = RTT_MS,
    mean_changed = timing.changed / timing.snapshots,
    mean_awake = timing.awake / timing.snapshots,
    most_awake = timing.most_awake,
    largest_packet = timing.largest_packet,
    quantize_ns = 1e9 * timing.capture_seconds / timing.items,
    coders = coders,
  }
end

---@param options bench.Options
---@return table
local function measure_characters(options)
  local crowd = require "tools.bench.crowd"
  local prepared = crowd.prepare(options, {})
  local world = prepared:spawn {}
  local result = measure(options.ticks, 30, world, prepared:wandering_input(options.ticks))
  world:close()
  return result
end

---@param title string
---@param result table
local function print_workload(title, result)
  io.stdout:write(title, "\n")
  for _, name in ipairs(SETUP) do
    io.stdout:write(("  %-26s%.4g\n"):format(name, result[name]))
  end
  io.stdout:write(("\n  %-26s%18s%16s%12s%11s%11s\n"):format("coder", table.unpack(COLUMNS)))
  for _, name in ipairs(CODERS) do
    local row = {}
    for i, column in ipairs(COLUMNS) do
      row[i] = result.coders[name][column]
    end
    io.stdout:write(("  %-26s%18.1f%16.2f%12.1f%11.1f%11.1f\n"):format(name, table.unpack(row)))
  end
  io.stdout:write "\n"
end

---@type tools.Command
return {
  summary = "Measure snapshots of a wandering crowd and of 900 cubes, beside raw floats and zstd.",

  declare = function(command)
    local declare_count = require("tools.bench.options").declare_count
    declare_count(command, "--characters", "How many characters.", { default = "64", low = 1, high = 1024 })
    declare_count(command, "--ticks", "How many ticks, at 60 a second.", { default = "1200", low = 1, high = 36000 })
    command:flag("--json", "Print the figures as JSON.")
  end,

  run = function(options)
    options.triangles = 100000
    local result = { characters = measure_characters(options), cubes = measure(options.ticks, 60) }
    if options.json then
      io.stdout:write(require("tools.json").encode(result, ""), "\n")
    else
      print_workload("characters", result.characters)
      print_workload("cubes", result.cubes)
      io.stdout:write "encode_ns and decode_ns are for each changed item; quantize_ns is for each item and tick.\n"
    end
    return 0
  end,
}
