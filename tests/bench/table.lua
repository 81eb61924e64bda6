-- Usage: GAIT=PROGRAM GAIT_BENCH=PROGRAM BENCH_BULLET=PROGRAM lua5.4 tests/bench/table.lua
-- Prints the table of docs/performance.md; `make bench` builds the programs and calls this.
-- RUNS is how many rounds give a median, LEVELS lists level files, and ROWS keeps the rows whose name holds that text.
-- GAIT_WEB is the folder of the runtime for WebAssembly. PEER is NAME=PROGRAM, for another such as bullet.cpp.
local GAIT, BULLET = assert(os.getenv "GAIT", "set GAIT"), assert(os.getenv "BENCH_BULLET", "set BENCH_BULLET")
local GAIT_BENCH, GAIT_WEB = assert(os.getenv "GAIT_BENCH", "set GAIT_BENCH"), os.getenv "GAIT_WEB" or ""
local PEER_NAME, PEER = (os.getenv "PEER" or ""):match "^(.-)=(.+)$"
local RUNS = math.tointeger(tonumber(os.getenv "RUNS" or "3"))
-- These need no button, and so are at work whenever the crowd walks or falls.
local NEVER_WAITING = "air_strafe ledge_hang planets recall side_on surf surfaces wall_chain"
local PROCESS_RUNS = 20

local function quote(word)
  return "'" .. word:gsub("'", "'\\''") .. "'"
end

---Gives the option --use for each script in these folders of scripts/, but those named in `except`.
local function use_all(folders, except)
  local options, listing = {}, assert(io.popen("cd scripts && ls " .. folders))
  for name in listing:read("a"):gmatch "([%w_]+)%.lua" do
    options[#options + 1] = not (except or ""):find("%f[%w_]" .. name .. "%f[^%w_]") and "--use " .. name or nil
  end
  assert(listing:close())
  return table.concat(options, " ")
end

-- The programs print lines of "name value". Gives a function that waits for those.
local function start(command)
  local pipe = assert(io.popen(command))
  return function()
    local figures = {}
    for name, value in pipe:read("a"):gmatch "(%S+) +(%S+)" do
      figures[name] = not name:find "hash$" and tonumber(value) or value
    end
    assert(pipe:close(), "failed: " .. command)
    return figures
  end
end

local function start_movement(options)
  return start(("%s bench movement %s"):format(quote(GAIT), options))
end

local function gait(options)
  return start_movement(options)()
end

local function run_peer(program, options)
  local workload = os.tmpname()
  gait(options .. " --export " .. workload)
  local figures = start(quote(program) .. " " .. workload)()
  os.remove(workload)
  return figures
end

-- Bullet takes so long that it runs once a round on each level.
local bullet_figures = {}

local function bullet(options)
  bullet_figures[options] = bullet_figures[options] or run_peer(BULLET, options)
  return bullet_figures[options]
end

local function work_of(own, peer)
  return {
    own = own.us_per_character_tick,
    peer = peer.us_per_character_tick,
    median = own.median_tick_us / 1000,
    slowest = own.p999_tick_us / 1000,
    distance = own.mean_distance_cm / 100,
    peer_distance = peer.mean_distance_cm / 100,
    grounded = 100 * own.grounded_share,
    peer_grounded = 100 * peer.grounded_share,
  }
end

local rows = {}

-- `result` words the ratio of the peer's figure to Gait's. A round measures it `pairs_a_round` times, each beside its
-- peer, since the speed of a shared machine changes within seconds.
local function row(name, peer, unit, result, pairs_a_round, measure)
  if name:find(os.getenv "ROWS" or "", 1, true) then
    rows[#rows + 1] = {
      name = name,
      peer = peer,
      unit = unit,
      result = result,
      pairs_a_round = pairs_a_round,
      measure = measure,
      samples = {},
    }
  end
end

local function times_as_fast(ratio)
  return ("%.1f times as fast"):format(ratio)
end

local function times_the_cost(ratio)
  return ("%.2f times the cost"):format(1 / ratio)
end

local function against_bullet(name, level)
  row(name, "Bullet", "us", times_as_fast, 5, function()
    return work_of(gait(level), bullet(level))
  end)
end

local function against_gait(name, peer, options, peer_options, pairs_a_round)
  row(name, peer, "us", times_the_cost, pairs_a_round or 7, function()
    return work_of(gait(options), gait(peer_options))
  end)
end

local function on_two_threads(name, options)
  row(
    name,
    "two processes",
    "us",
    function(ratio)
      return ("%.0f%% of the throughput"):format(100 * ratio)
    end,
    3,
    function()
      local wait_for_first, wait_for_second = start_movement(options), start_movement(options)
      local first, second = wait_for_first(), wait_for_second()
      local shared = gait(options .. " --threads 2")
      assert(shared.hash == first.hash, "two threads gave another hash than one")
      first.us_per_character_tick = 1 / (1 / first.us_per_character_tick + 1 / second.us_per_character_tick)
      return work_of(shared, first)
    end
  )
end

local PLAIN, CROWD = "--triangles 100k", "--characters 10k --collide --ticks 300"

against_bullet("Walking, 100k triangles", PLAIN)
if PEER then
  row("Walking, beside " .. PEER_NAME, PEER_NAME, "us", times_as_fast, 5, function()
    return work_of(gait(PLAIN), run_peer(PEER, PLAIN))
  end)
end
against_bullet("Walking, 10k triangles", "--triangles 10k")
against_bullet("Walking, 1M triangles", "--triangles 1M")
for file in (os.getenv "LEVELS" or ""):gmatch "%S+" do
  against_bullet("Walking, " .. file:match "[^/]*$", "--level " .. quote(file))
end
against_gait("1M triangles", "100k", "--triangles 1M", PLAIN)
against_gait("Walking in Lua", "native", PLAIN .. " --lua", PLAIN)
if GAIT_WEB ~= "" then
  row("Walking in WebAssembly", "native", "us", times_the_cost, 5, function()
    local web = start(("node tests/web/gait.mjs %s bench movement --runs 3 %s"):format(quote(GAIT_WEB), PLAIN))()
    local native = gait(PLAIN)
    assert(web.hash == native.hash, "WebAssembly gave another hash")
    return work_of(web, native)
  end)
end
against_gait("Every shipped move that waits", "none", PLAIN .. " " .. use_all("modes moves", NEVER_WAITING), PLAIN)
against_gait("Every shipped move", "none", PLAIN .. " " .. use_all "modes moves", PLAIN)
against_gait("Tilted by 50 degrees", "upright", PLAIN .. " --tilt 50", PLAIN)
against_gait("At rest", "moving", PLAIN .. " --idle", PLAIN)
against_gait("1,000 distant movers", "none", PLAIN .. " --movers 1k", PLAIN)
against_gait("10,000 that collide", "1,000", CROWD, "--characters 1k --collide --ticks 300", 3)
on_two_threads("The same on two threads", CROWD)
on_two_threads("The same in Lua, on two threads", CROWD .. " --lua")

row("Save and restore", "two memcpy calls", "ns", times_the_cost, 7, function()
  local library = use_all "modes" .. " --use character --use attack_task --use guard"
  local figures = start(("%s costs --triangles 10k %s"):format(quote(GAIT_BENCH), library))()
  return { own = figures.rollback_ns, peer = figures.memcpy_ns, note = ("%d bytes"):format(figures.state_bytes) }
end)

for _, side in ipairs { "server", "client" } do
  row(("A %s replays 18 ticks of 16 players"):format(side), "those ticks", "us", times_the_cost, 7, function()
    local figures, prefix =
      start(quote(GAIT_BENCH) .. " replay --only " .. side)(), side == "client" and "client_" or ""
    return { own = figures[prefix .. "replay_us"], peer = figures[prefix .. "plain_us"], note = "the same hash" }
  end)
end

row("900 cubes at 60 Hz", "zstd of changes", "kbit", times_the_cost, 1, function()
  local pipe = assert(io.popen(quote(GAIT_BENCH) .. " snapshots --json"))
  local cubes = require("dkjson").decode(pipe:read "a").cubes
  assert(pipe:close(), "the benchmark of snapshots failed")
  local note = ("%.0f awake"):format(cubes.mean_awake)
  return { own = cubes.coders.AckedDelta.kbit_per_s, peer = cubes.coders.zstd_of_changes.kbit_per_s, note = note }
end)

row("Tree for 1M triangles", "Bullet", "ms", times_as_fast, 1, function()
  local figures = start(quote(GAIT_BENCH) .. " costs --triangles 1M")()
  local peer = bullet_figures["--triangles 1M"] or bullet "--triangles 1M --ticks 1"
  return { own = figures.tree_ms, peer = peer.tree_ms, note = ("%.1f MB kept"):format(figures.tree_mb) }
end)

local function share_of_the_memory(ratio)
  return ("%.1f%% of the memory"):format(100 / ratio)
end

row("10,000 placings of one mesh", "flattened", "MB", share_of_the_memory, 1, function()
  local figures = start(quote(GAIT_BENCH) .. " placings --placings 10k")()
  local note = ("%d triangles each"):format(figures.mesh_triangles)
  return { own = figures.instances_mb, peer = figures.flattened_mb, note = note }
end)

local function props_row(name, peer, own_figure, peer_figure)
  row(name, peer, "us", times_the_cost, 3, function()
    local figures = start(quote(GAIT_BENCH) .. " props")()
    return { own = figures[own_figure], peer = figures[peer_figure] }
  end)
end

props_row("A tick of 256, with 10,000 waiting props", "none", "waiting_tick_us", "bare_tick_us")
props_row("A tick of 1,000 rockets", "1,000 that walk in Lua", "rockets_tick_us", "walkers_tick_us")

row("A tick of gait explore", "of the crowd", "us", times_the_cost, 1, function()
  local figures = start(quote(GAIT_BENCH) .. " explore --level benchmark")()
  return { own = figures.search_us, peer = figures.plain_us }
end)

row("A server's tick, 800 players", "80 players", "us", times_the_cost, 1, function()
  local figures = start(quote(GAIT_BENCH) .. " players --spread 80 800 | tail -n 4")()
  local note = ("%.1f times the memory"):format(figures.memory_ratio)
  return { own = figures.to_tick_us, peer = figures.from_tick_us, note = note }
end)

local function process_ms(arguments)
  local loop =
    "start=$(date +%%s%%N); for i in $(seq %d); do %s %s >/dev/null || exit; done; echo ns $(($(date +%%s%%N) - start))"
  return start(loop:format(PROCESS_RUNS, quote(GAIT), arguments))().ns / 1e6 / PROCESS_RUNS
end

row("gait run, one second in the gym", "gait --version", "ms", times_the_cost, 3, function()
  return { own = process_ms "run tests/bench/one_second.lua", peer = process_ms "--version" }
end)

for round = 1, RUNS do
  bullet_figures = {}
  for _, each in ipairs(rows) do
    io.stderr:write(("round %d of %d: %s\n"):format(round, RUNS, each.name))
    for _ = 1, each.pairs_a_round do
      local figures = each.measure()
      figures.ratio = figures.peer / figures.own
      table.insert(each.samples, figures)
    end
  end
end

local function median(samples, name)
  local values = {}
  for index, figures in ipairs(samples) do
    values[index] = figures[name]
  end
  table.sort(values)
  return values[(#values + 1) // 2]
end

local function pair(samples, format, first, second)
  return samples[1][first] and format:format(median(samples, first), median(samples, second)) or ""
end

local FORMATS = { us = "%.2f us", ns = "%.0f ns", ms = "%.0f ms", MB = "%.1f MB", kbit = "%.0f kbit/s" }

print "| Work | Gait | Peer | Result | Tick, ms: median, 99.9% | Distance, m | Grounded, % |"
print "|---|---|---|---|---|---|---|"
for _, each in ipairs(rows) do
  local samples, amount = each.samples, FORMATS[each.unit]
  local cells = {
    each.name,
    amount:format(median(samples, "own")) .. (samples[1].note and ", " .. samples[1].note or ""),
    each.peer .. ": " .. amount:format(median(samples, "peer")),
    each.result(median(samples, "ratio")),
    pair(samples, "%.2f, %.2f", "median", "slowest"),
    pair(samples, "%.1f, %.1f", "distance", "peer_distance"),
    pair(samples, "%.1f, %.1f", "grounded", "peer_grounded"),
  }
  print("| " .. table.concat(cells, " | ") .. " |")
end
