local dkjson = require "dkjson"
local lu = require "luaunit"
local support = require "tests.cli.support"

local folder = support.folder {
  ["formula.lua"] = [[
local floor = level { box { min = { -500, -500, -100 }, max = { 500, 500, 0 } } }
scenario "product" { level = floor, run = function(s)
  local params = s:spawn().params
  s:measure("product", params.mass * params.jump_max_count)
  s:measure("count", params.jump_max_count)
  s:measure("shared", 1)
end }
scenario "picky" { level = floor, run = function(s)
  local mass = s:spawn().params.mass
  s:measure("mass", mass)
  s:measure("shared", 1)
  assert(math.abs(mass - 777) < 1, "too far")
end }]],
}
folder:run("new", "scenario", "jump")
folder:run("new", "mode", "hover")

local JUMP =
  "jump.lua --vary jump_z_velocity=200:1500 --vary gravity_scale=0.5:5 --target apex=150 --target air_time=0.8"

---@param line string
local function tune(line)
  local words = {}
  for word in line:gmatch "%S+" do
    words[#words + 1] = word
  end
  return folder:run("tune", table.unpack(words))
end

local function solved(line, status)
  local result = tune(line .. " --json")
  support.expect(result, status or 0)
  return dkjson.decode(result.stdout)
end

TestTune = {}

function TestTune.test_a_jump_matches_the_closed_form()
  local params = solved(JUMP).params
  lu.assertAlmostEquals(params.jump_z_velocity / (4 * 150 / 0.8), 1, 0.01)
  lu.assertAlmostEquals(params.gravity_scale / (8 * 150 / 0.8 ^ 2 / 980), 1, 0.01)
end

local COUNTED_JUMP = [[
scenario "jump" { level = level { box { min = { -500, -500, -100 }, max = { 500, 500, 0 } } }, run = function(s)
  local hero, apex = s:spawn(), 0
  local rest = hero.position.z
  hero:tap "jump"
  local function has_landed()
    apex = math.max(apex, hero.position.z - rest)
    return hero:events("landed")[1]
  end
  %s
  s:measure("apex", apex)
end }]]

for name, timing in pairs {
  seconds = 's:measure("air_time", s:wait_until(has_landed, 20))',
  ticks_rounded_down = 's:wait_until(has_landed, 20) s:measure("air_time", (s.tick - 1) / 60)',
  a_bounded_loop = 'repeat s:step() until has_landed() or s.tick == 300 s:measure("air_time", s.tick / 60)',
} do
  TestTune["test_the_closed_form_at_60_hz_from_" .. name] = function()
    folder:write("counted.lua", COUNTED_JUMP:format(timing))
    local result = solved((JUMP:gsub("jump.lua", "counted.lua")))
    lu.assertAlmostEquals(result.params.jump_z_velocity / (4 * 150 / 0.8), 1, 0.01)
    lu.assertAlmostEquals(result.params.gravity_scale / (8 * 150 / 0.8 ^ 2 / 980), 1, 0.01)
    lu.assertAlmostEquals(result.measures.air_time, 0.8, 1e-9)
  end
end

function TestTune.test_a_scenario_that_fails_with_shorter_ticks_is_still_tuned()
  folder:write("counted.lua", COUNTED_JUMP:format 's:measure("air_time", s:wait_until(has_landed)) assert(s.tick < 60)')
  lu.assertAlmostEquals(solved((JUMP:gsub("jump.lua", "counted.lua"))).measures.air_time, 0.8, 1e-9)
end

function TestTune.test_what_it_prints_can_be_pasted()
  local printed = tune(JUMP).stdout
  local apex = printed:match "apex = %S+"
  folder:write("tuned.ini", printed:match "; ini.*")
  support.expect(folder:run("run", "jump.lua", "--ini", "tuned.ini"), 0, apex)
  folder:write("tuned.lua", (folder:read("jump.lua"):gsub("  run =", printed:match "params = [^\n]*" .. "%0")))
  support.expect(folder:run("run", "tuned.lua"), 0, apex)
end

function TestTune.test_a_parameter_of_a_lua_mode()
  local speed = solved("hover_test.lua --vary hover.speed=100:2000 --target distance=900").params["hover.speed"]
  local rerun = folder:run("run", "hover_test.lua", "--set", "hover.speed=" .. speed)
  lu.assertAlmostEquals(tonumber(rerun.stdout:match "distance = (%S+)"), 900, 1)
end

function TestTune.test_whole_and_continuous_parameters_together()
  local params =
    solved("formula.lua --vary mass=1:500 --vary jump_max_count=1:9 --target product=700 --target count=7").params
  lu.assertEquals(params.jump_max_count, 7)
  lu.assertAlmostEquals(params.mass, 100, 1)
end

function TestTune.test_the_scenario_has_to_pass()
  lu.assertAlmostEquals(solved("formula.lua --vary mass=1:5000 --target mass=777").params.mass, 777, 1)
  support.expect(tune "formula.lua --vary mass=1:500 --target mass=100", 1, "cannot be met", "too far")
end

function TestTune.test_gives_the_nearest_to_what_cannot_be_met()
  local line = "jump.lua --vary jump_z_velocity=200:600 --target apex=500"
  support.expect(
    tune(line),
    1,
    "cannot be met",
    "(target 500)",
    "params = { jump_z_velocity = 600 }",
    "at the high end"
  )
  support.expect(tune "jump.lua --vary air_control=0:1 --target apex=500", 1, "apex was the same in every run")
  local result = solved(line, 1)
  lu.assertEquals({ result.met, result.params.jump_z_velocity }, { false, 600 })
end

function TestTune.test_refusals()
  support.expect(tune "jump.lua --vary mass=1:2 --target apx=1", 2, "unknown measure 'apx'; did you mean 'apex'?")
  support.expect(tune "jump.lua --vary mas=1:2 --target apex=1", 2, "did you mean 'mass'?")
  support.expect(tune "jump.lua --vary mass=2:2 --target apex=1", 2, "the range is empty")
  support.expect(tune "jump.lua --vary mass=1:2 --target apex", 2, "--target takes MEASURE=VALUE")
  support.expect(tune "formula.lua --vary mass=1:2 --target shared=1", 2, "choose one with --filter")
  support.expect(tune "none.lua --vary mass=1:2 --target apex=1", 2, "no such file")
end

support.main()
