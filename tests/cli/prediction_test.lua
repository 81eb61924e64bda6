-- Prediction from the command line: its options, its summary, its benchmark, and the same bits in every process.
local json = require "dkjson"
local lu = require "luaunit"
local support = require "tests.cli.support"

local SURPRISE = [[
scenario "surprise" {
  level = level { box { min = { -900, -900, -100 }, max = { 900, 900, 0 } } },
  %s
  run = function(s)
    local hero = s:spawn()
    %s
    s:wait(1)
    hero.server:teleport(hero.server.position + { 25, 0, 0 })
    s:wait(1)
  end,
}
]]

local folder = support.folder {
  ["alone.lua"] = SURPRISE:format("", ""),
  ["expected.lua"] = SURPRISE:format("max_corrections = 1,", ""),
  ["pair.lua"] = SURPRISE:format("", "s:spawn { at = { 500, 0, 0 } }"),
  ["linear.ini"] = "[/Script/Engine.CharacterMovementComponent]\nNetworkSmoothingMode=Linear\n",
  ["orbit.lua"] = [[
mode "orbit" {
  button = "orbit",
  tick = function(_, c, dt)
    local inward = math.atan(-c.position.y, -c.position.x)
    local heading = inward + 1.4 * math.sin(c.tick / 50) * c.input_right
    local speed = 200 + (c.position:length() + 1) ^ 0.7
    c.velocity = vec3(math.cos(heading) * speed, math.sin(heading) * speed, c.grounded and 0 or -300)
    c:slide(dt)
    return not c:held "orbit" and "falling" or nil
  end,
}
]],
  ["long.lua"] = [[
scenario "ten minutes around a turning disc" {
  level = level {
    box { min = { -9000, -9000, -100 }, max = { 9000, 9000, 0 } },
    cylinder { at = { 0, 0, 0 }, radius = 300, height = 20, motion = { spin = 47 } },
    ramp { at = { 310, 0, 0 }, length = 400, width = 600, height = 150 },
  },
  use = { "orbit.lua" },
  run = function(s)
    local hero = s:spawn { at = { 100, 0, 20 } }
    for tick = 1, 36000 do
      if tick % 60 == 1 then
        hero:steer(2 * math.random() - 1, 2 * math.random() - 1)
        hero[tick % 240 == 1 and "release" or "hold"](hero, "orbit")
      end
      s:step()
      print("hash " .. s:hash())
    end
    assert(#hero:events "mode_changed" >= 299)
  end,
}
]],
}

local function run_limited(file, limit)
  return folder:run("run", file, "--net", "rtt_ms=100", "--max-corrections", limit)
end

function test_the_summary_explains_a_correction()
  support.expect(
    folder:run("run", "alone.lua", "--net", "rtt_ms=100"),
    0,
    "net: 1 corrections, largest error 25.00 cm",
    "B/s up",
    "'position' was (0, 0, ",
    "but (25, 0, "
  )
end

function test_too_many_corrections_fail_a_scenario_with_any_number_of_characters()
  support.expect(run_limited("alone.lua", "0"), 1, "1 corrections, over the limit of 0", "was corrected on tick")
  support.expect(run_limited("alone.lua", "1"), 0)
  support.expect(run_limited("expected.lua", "0"), 0)
  support.expect(run_limited("pair.lua", "0"), 1, "1 corrections, over the limit of 0")
end

function test_bad_options_are_refused()
  support.expect(run_limited("alone.lua", "few"), 2, "--max-corrections must be a whole number")
  support.expect(folder:run("run", "alone.lua", "--net", "los=0.1"), 2, "los", "loss")
  support.expect(folder:run("run", "alone.lua", "--net", "loss=10"), 2, "from 0 to 1")
  support.expect(folder:run("run", "alone.lua", "--net", "200"), 2, "NAME=VALUE")
end

function test_the_smoothing_mode_is_a_setting()
  local function mode_with(...)
    return json.decode(folder:run("settings", "--json", ...).stdout).params.network_smoothing_mode
  end
  lu.assertEquals(mode_with(), "Exponential")
  lu.assertEquals(mode_with("--ini", "linear.ini"), "Linear")
  lu.assertEquals(mode_with("--ini", "linear.ini", "--set", "network_smoothing_mode=disabled"), "Disabled")
  support.expect(folder:run("settings", "--set", "network_smoothing_mode=cubic"), 2, "Disabled, Linear, Exponential")
end

function test_a_scenario_that_is_only_for_offline_is_skipped_with_the_reason()
  local reason = "it has net = false, so it runs only offline"
  folder:write("offline.lua", SURPRISE:format("net = false,", 'error "it ran"'))
  support.expect(folder:run("run", "offline.lua"), 1, "it ran")
  local function run(...)
    return folder:run("run", "offline.lua", "--net", "rtt_ms=100", ...)
  end
  support.expect(run("--report", "page.html"), 0, "skip  surprise", reason, "0 passed, 0 failed, 1 skipped")
  lu.assertStrContains(folder:read "page.html", '"status":"skipped"')
  lu.assertStrContains(folder:read "page.html", reason)
  support.expect(run("--output", "tap"), 0, "ok 1 - surprise # SKIP " .. reason)
  support.expect(run("--output", "junit"), 0, 'skipped="1"', ('<skipped message="%s">'):format(reason))
  local swept = folder:run("sweep", "offline.lua", "--net", "rtt_ms=100", "--vary", "max_walk_speed=100:200:2")
  support.expect(swept, 0, "skipped", reason)
end

function test_trigonometry_gives_the_same_bits_in_every_process_and_simd_path()
  local function hashes(simd, ...)
    local result = support.run(
      { "run", "long.lua", ... },
      { directory = folder.path, environment = { GAIT_SIMD = simd } }
    )
    local found = {}
    for hash in result.stdout:gmatch "hash (%x+)" do
      found[#found + 1] = hash
    end
    lu.assertEquals({ result.status, #found }, { 0, 36000 }, result.output:sub(-500))
    return table.concat(found)
  end
  local reference = hashes ""
  lu.assertTrue(hashes "" == reference, "another process")
  lu.assertTrue(hashes "portable" == reference, "the portable path")
  lu.assertTrue(hashes("", "--net", "rtt_ms=200,loss=0.1", "--max-corrections", "0") == reference, "predicted")
end

function test_64_steering_clients_each_send_at_most_2_kb_a_second()
  local result = folder:bench("net", "--triangles", "10k", "--ticks", "600", "--json")
  support.expect(result, 0)
  local figures = json.decode(result.stdout)
  lu.assertEquals({ figures.characters, figures.corrections, figures.forced_ticks }, { 64, 0, 0 })
  lu.assertAlmostEquals(figures.bytes_up_per_second, 1500, 500)
  lu.assertAlmostEquals(figures.bytes_down_per_second, 8000, 4000) -- mostly snapshots of the other 63
  lu.assertTrue(figures.median_tick_us > 0)
end

function test_the_benchmark_counts_the_corrections_of_a_hopeless_link()
  local result = folder:bench("net", "--triangles", "10k", "--characters", "4", "--net", "loss=0.5,burst=60")
  support.expect(result, 0, "bytes_up_per_second")
  lu.assertTrue(tonumber(result.stdout:match "corrections +(%d+)") > 0)
end

support.main()
