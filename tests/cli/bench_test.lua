-- The work that the benchmark does. Its times depend on the machine, so they are only checked to be there.
local json = require "dkjson"
local lu = require "luaunit"
local support = require "tests.cli.support"

local SMALL = { "bench", "movement", "--triangles", "10k", "--characters", "64", "--ticks", "600" }
local FULL_SPEED_DISTANCE = 6000 -- cm in those ten seconds

local folder = support.folder {
  ["island.obj"] = "v -3 0 -3\nv 3 0 -3\nv 3 0 3\nv -3 0 3\nf 1 2 3 4\n",
}

local function run(...)
  return folder:run(table.unpack(table.move({ ... }, 1, select("#", ...), #SMALL + 1, { table.unpack(SMALL) })))
end

local function figures(...)
  local result = run("--json", ...)
  support.expect(result, 0)
  return json.decode(result.stdout)
end

local function assert_wanders(result)
  lu.assertAlmostEquals(result.mean_distance_cm / FULL_SPEED_DISTANCE, 0.82, 0.1)
  lu.assertAlmostEquals(result.grounded_share, 0.86, 0.05)
end

function test_the_crowd_wanders_and_jumps()
  local result = figures()
  assert_wanders(result)
  lu.assertAlmostEquals(result.triangles, 10000, 200)
  lu.assertTrue(result.events > 64 * 4, "each jump has four events")
  lu.assertTrue(result.us_per_character_tick > 0)
  lu.assertTrue(result.p999_tick_us >= result.median_tick_us)
end

function test_the_lua_mode_does_the_same_work()
  local native, scripted = figures(), figures "--lua"
  assert_wanders(scripted)
  lu.assertAlmostEquals(scripted.mean_distance_cm / native.mean_distance_cm, 1, 0.03)
  lu.assertNotEquals(scripted.hash, native.hash)
end

function test_runs_end_in_the_same_state()
  lu.assertEquals(figures("--runs", "2").hash, figures().hash)
end

function test_threads_end_in_the_same_state()
  lu.assertEquals(figures("--collide", "--lua", "--threads", "2").hash, figures("--collide", "--lua").hash)
end

function test_the_costs_count_the_state_and_the_tree()
  local function costs(...)
    return json.decode(folder:bench("costs", "--triangles", "10k", "--json", ...).stdout)
  end
  local plain, gliding = costs(), costs("--use", "glide")
  lu.assertEquals(gliding.state_bytes - plain.state_bytes, 8) -- its stamina
  lu.assertAlmostEquals(1e6 * plain.tree_mb / plain.triangles, 50, 10) -- 40 for a triangle, and its share of the nodes
  lu.assertTrue(plain.rollback_ns > 0 and plain.tree_ms > 0)
end

function test_a_placing_takes_under_a_kilobyte()
  local result = json.decode(folder:bench("placings", "--placings", "1k", "--json").stdout)
  lu.assertTrue(result.instances_mb > 0 and result.instances_mb < 1)
  lu.assertAlmostEquals(1e6 * result.flattened_mb / (1000 * result.mesh_triangles), 50, 10) -- as in the tree above
end

function test_players_are_measured_in_the_rows_that_were_chosen()
  local result = json.decode(folder:bench("players", "--spread", "2", "8", "--room", "3", "--json").stdout)
  local few, many, room = table.unpack(result.rows)
  lu.assertEquals({ #result.rows, few.players, many.players, room.players, room.place }, { 3, 2, 8, 3, "room" })
  for _, row in ipairs(result.rows) do
    lu.assertTrue(row.server_tick_us > 0 and row.server_p99_us > 0 and row.client_tick_us > 0)
    local least = 10 * 4 -- a checksum's bytes, every 0.1 s
    lu.assertTrue(row.bytes_up_per_second > least and row.bytes_down_per_second > least)
  end
  lu.assertTrue(many.server_mb > few.server_mb)
  lu.assertAlmostEquals(result.growth.memory_ratio, many.server_mb / few.server_mb, 1e-6)
  lu.assertAlmostEquals(result.growth.time_ratio, many.server_tick_us / few.server_tick_us, 1e-6)
end

function test_both_ends_replay_to_the_hash_of_plain_steps()
  local result = json.decode(folder:bench("replay", "--triangles", "10k", "--ticks", "200", "--json").stdout)
  lu.assertEquals({ result.hash, result.client_hash }, { result.plain_hash, result.client_plain_hash })
  lu.assertTrue(result.replays >= 6 and result.replays <= 200 / 18 and result.client_replays > 0)
  lu.assertTrue(result.plain_us > 0 and result.client_replay_us > 0)
  support.expect(folder:bench("replay", "--triangles", "10k", "--ticks", "5"), 2, "the server never replayed 18 ticks")
end

function test_an_idle_crowd_stays_on_its_floor()
  local result = figures "--idle"
  lu.assertAlmostEquals(result.mean_distance_cm, 0, 1)
  lu.assertTrue(result.grounded_share > 0.98)
end

function test_colliding_characters_push_each_other_apart()
  lu.assertAlmostEquals(figures("--level", "island.obj", "--idle").mean_distance_cm, 0, 1)
  lu.assertTrue(figures("--level", "island.obj", "--idle", "--collide").mean_distance_cm > 5)
end

function test_characters_that_fall_out_respawn()
  local result = figures("--level", "island.obj")
  lu.assertEquals(result.triangles, 2)
  lu.assertTrue(result.respawns >= 64)
end

function test_a_mesh_takes_up_and_scale()
  lu.assertTrue(figures("--level", "island.obj", "--scale", "100000").grounded_share > 0.8)
  support.expect(run("--level", "island.obj", "--up", "z"), 2, "island.obj: found no floor")
  support.expect(run("--up", "z"), 2, "--up and --scale need a --level")
end

function test_the_export_holds_the_level_the_places_and_the_input()
  support.expect(run("--level", "island.obj", "--export", "workload"), 0)
  local bytes = assert(folder:read "workload")
  lu.assertEquals({ ("=c8I4I4I4I4f"):unpack(bytes) }, { "GAITBEN1", 2, 64, 600, 60, 34, 29 })
  lu.assertEquals(#bytes, 60 + 2 * 36 + 64 * 12 + 64 * 600 * 12)
end

function test_a_tree_and_its_replay_cover_the_same_ground()
  local arguments = { "trees", "--triangles", "10k", "--characters", "64", "--ticks", "605" }
  support.expect(folder:bench(table.unpack(arguments)), 0, "us_above_movement")
  table.insert(arguments, "--json")
  local result = json.decode(folder:bench(table.unpack(arguments)).stdout)
  for _, tasks in ipairs { result.native, result.lua } do
    lu.assertEquals(tasks.replay_mean_distance_cm, tasks.mean_distance_cm)
    lu.assertAlmostEquals(tasks.mean_distance_cm / FULL_SPEED_DISTANCE, 0.55, 0.15)
    lu.assertAlmostEquals(tasks.state_changes / 64, 13, 3)
    local difference = tasks.us_per_character_tick - tasks.replay_us_per_character_tick
    lu.assertAlmostEquals(tasks.us_above_movement, difference, 1e-6)
  end
  lu.assertAlmostEquals(result.lua.mean_distance_cm / result.native.mean_distance_cm, 1, 0.05)
end

function test_bad_usage_names_the_cause()
  support.expect(run("--runs", "0"), 2, "--runs must be a whole number from 1 to 1000, not '0'")
  support.expect(run("--level", "missing.obj"), 2, "missing.obj")
  support.expect(run("--export", "no/folder"), 2, "cannot write no/folder")
  support.expect(folder:run("bench", "movement", "--characters", "60k"), 2, "over the limit of 40 million")
end

function test_each_program_lists_the_benchmarks_that_it_has()
  for _, name in ipairs { "costs", "explore", "net", "placings", "players", "replay", "snapshots", "trees" } do
    support.expect(folder:run("bench", name), 2, ("unknown command '%s'"):format(name), "gait bench [-h] movement")
    support.expect(folder:bench(name, "--help"), 0, "Usage: gait-bench " .. name, "--json")
  end
  support.expect(
    folder:bench "movement",
    2,
    "unknown command 'movement'",
    "{costs,explore,net,placings,players,props,replay,snapshots,trees}"
  )
  support.expect(folder:bench("net", "--runs", "0"), 2, "--runs must be a whole number", "Usage: gait-bench net")
end

support.main()
