-- Assemblies' settings and messages.
local lu = require "luaunit"
local support = require "tests.cli.support"

local CRATE = '{ shape = "box", name = "crate", at = { 200, 0, 50 }, size = { 100, 100, 100 }, mass = 5000 }'

local SCENARIO = [[
local lu = require "luaunit"
scenario "it" {
  level = level { box { min = { -900, -900, -9 }, max = { 2000, 900, 0 } }, assembly { name = "pile", %s } },
  %s
  run = function(s)
    local hero, pile = s:spawn(), s:assembly "pile"
    %s
  end,
}
]]

---@param parts { assembly?: string, keys?: string, run?: string, ini?: string }
---@return support.Result
local function run(parts)
  local folder = support.folder {
    ["it.lua"] = SCENARIO:format(
      parts.assembly or ("bodies = { %s }"):format(CRATE),
      parts.keys or "",
      parts.run or ""
    ),
    ["it.ini"] = parts.ini or "",
  }
  return folder:run("run", "--ini", "it.ini", "it.lua")
end

function test_the_sample_ini_changes_two_settings_and_a_scenario_wins_over_it()
  local ini = support.read "scripts/scenarios/DefaultGame.ini"
  local body = [[
    s:set_tier(pile, "critical")
    s:wait(0.4)
    local policy = s:policy(pile)
    print(s.net.remote_physics_mode, policy.sync_mode, policy.target_snapshot_rate_hz, s:policy(hero).sync_mode)
    lu.assertTrue(s.net:sent(hero, pile).reasons.mode > 0)]]
  local result = run { ini = ini, keys = "net = {},", run = body }
  support.expect(result, 0, "SnapshotPlayback\tFullOnly\t30\tAccumulatedDirtyBodyDelta")
  local keys = [[net = {}, snapshots = {
    remote_physics_mode = "RemoteDynamic", tiers = { critical = { target_snapshot_rate_hz = 20 } } },]]
  support.expect(run { ini = ini, keys = keys, run = body }, 0, "RemoteDynamic\tFullOnly\t20\t")
end

function test_remote_dynamic_falls_back_without_dynamics_and_says_so()
  local result = run { keys = 'net = {}, physics = "kinematic",', run = "print('using', s.net.remote_physics_mode)" }
  support.expect(result, 0, "it.lua:4: note: the kinematic backend has no dynamics", "using\tSnapshotPlayback")
  lu.assertNotStrContains(run({ keys = "net = {}," }).output, "note:")
end

function test_values_out_of_range_are_clamped_with_a_warning()
  local result = run {
    keys = [[snapshots = { tiers = { normal = {
      target_snapshot_rate_hz = 500, delta_to_full_fallback_cost_ratio = -1, passive_smoothing_time = 3 } } },]],
    run = "lu.assertEquals(s:policy(pile).target_snapshot_rate_hz, 60)",
  }
  support.expect(
    result,
    0,
    "it.lua:5: warning:",
    "clamped to 60",
    "is -1, outside 0 to 1; clamped to 0",
    "clamped to 1"
  )
end

function test_an_unknown_name_lists_the_valid_ones()
  for settings, choices in pairs {
    ['remote_physics_mode = "RemoteDynamics"'] = "RemoteDynamic, SnapshotPlayback",
    ["tiers = { high = {} }"] = "critical, normal, low",
    ['tiers = { low = { sync_mode = "Full" } }'] = "FullOnly, AccumulatedDirtyBodyDelta, AckedDelta",
  } do
    support.expect(run { keys = ("snapshots = { %s },"):format(settings) }, 2, "it.lua:4:", choices)
  end
end

function test_a_bad_assembly_is_refused_at_its_line()
  local function with_joint(joint)
    return ("bodies = { %s }, joints = { { %s } }"):format(CRATE, joint)
  end
  for assembly, message in pairs {
    ["bodies = {}"] = "at least one body",
    ['tier = "top", bodies = {}'] = "critical, normal, low",
    ["bodies = { { at = { 0, 0, 0 } } }"] = "needs 'shape'; the choices are box, capsule, sphere",
    ['bodies = { { shape = "sphere", at = { 0, 0, 0 } } }'] = "needs 'radius'",
    ['bodies = { { shape = "sphere", at = { 0, 0, 0 }, radius = 0.1 } }'] = "from 1 cm to 1 km",
    ['bodies = { { shape = "capsule", at = { 0, 0, 0 }, radius = 9, length = 9 } }'] = "as long as it is wide",
    [("bodies = { %s, %s }"):format(CRATE, CRATE)] = "two named 'crate'",
    [with_joint 'kind = "ball", body = "crat"'] = "did you mean 'crate'?",
    [with_joint 'kind = "fixed", body = "crate", to = "crate"'] = "two different bodies",
    [with_joint 'kind = "hinge", body = "crate", axis = { 0, 0, 0 }'] = "needs an axis",
    [with_joint 'kind = "hinge", body = "crate", axis = { 0, 0, 1 }, limits = { 9, 1 }'] = "the lower one first",
  } do
    support.expect(run { assembly = assembly }, 2, "it.lua:3:", message)
  end
end

function test_the_collision_channel_applies_only_when_it_is_configured()
  local walk = 'hero:steer(1, 0); s:wait(1); print(hero.position.x > 300 and "went through" or "was stopped")'
  local function channel(name, response)
    local line = '+DefaultChannelResponses=(Channel=ECC_GameTraceChannel1,DefaultResponse=%s,Name="%s")'
    return "[/Script/Engine.CollisionProfile]\n" .. line:format(response, name)
  end
  local ignored, blocking = channel("CATAssembly", "ECR_Ignore"), channel("CATAssembly", "ECR_Block")
  support.expect(run { run = walk }, 0, "was stopped")
  support.expect(run { run = walk, ini = channel("Props", "ECR_Ignore") }, 0, "was stopped")
  support.expect(run { run = walk, ini = blocking }, 0, "was stopped")
  support.expect(run { run = walk, ini = ignored }, 0, "went through")
  support.expect(run { run = walk, ini = ignored, keys = "net = {}, max_corrections = 0," }, 0, "went through")
  support.expect(run { run = 'hero:ignore_channel "CATAssembly"; ' .. walk, ini = blocking }, 0, "went through")
  local renamed = 'snapshots = { assembly_collision_channel_name = "Props" },'
  support.expect(run { run = walk, ini = channel("Props", "ECR_Ignore"), keys = renamed }, 0, "went through")
end

support.main()
