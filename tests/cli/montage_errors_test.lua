-- A bad montage, or a bad call about one, gives a message with its file, line and cause.
local lu = require "luaunit"
local support = require "tests.cli.support"

local SCENARIO = [[
scenario "plays" {
  level = level { box { min = { -900, -900, -100 }, max = { 900, 900, 0 } } }, use = { "roll.lua" },
  run = function(s) local hero = s:spawn(); %s; s:step() end,
}
]]
local ROOT = "root = { { frame = 0 }, { frame = 30, at = { 300, 0, 0 } } }"
local ROLL = ROOT
  .. [[, sections = { { frame = 0, name = "dive" }, { frame = 20, name = "rise" } },
  warps = { { frame = 0, to = 10, target = "gap" }, { frame = 10, to = 30, target = "mat" } },
  points = { hand = { { frame = 0 } } }]]

local folder = support.folder {
  ["walk.bvh"] = table.concat({
    "HIERARCHY\nROOT Root\n{\nOFFSET 0 0 0\nJOINT Hips\n{\nOFFSET 0 1 0",
    "CHANNELS 3 Xposition Yposition Zposition\nEnd Site\n{\nOFFSET 0 0.5 0\n}\n}\n}",
    "MOTION\nFrames: 3\nFrame Time: 0.1\n0 1 0\n0 1 1\n0 1 2\n",
  }, "\n"),
}

---@param script string
---@param calls string what the scenario does with `hero`
---@param status integer
---@param ... string pieces of the message
local function fails(script, calls, status, ...)
  folder:write("roll.lua", script)
  folder:write("test.lua", SCENARIO:format(calls))
  local result = folder:run("run", "test.lua")
  support.expect(result, status, ...)
  lu.assertNotStrContains(result.output, "scripts/")
end

local function refuses(body, ...)
  fails('\nmontage "roll" { ' .. body .. " }", "", 2, "roll.lua:2: ", ...)
end

local function refuses_call(calls, ...)
  fails('montage "roll" { ' .. ROLL .. " }", calls, 1, "test.lua:3: ", ...)
end

---@param count integer
---@param pattern string of one item, with its number twice
local function many(count, pattern)
  local items = {}
  for index = 1, count do
    items[index] = pattern:format(index, index)
  end
  return "{ " .. table.concat(items, ", ") .. " }"
end

TestDefinitions = {}

function TestDefinitions.test_unknown_keys()
  refuses(ROOT .. ", blendin = 1", "did you mean 'blend_in'?")
  refuses("root = { { frame = 0, yaww = 1 } }", "did you mean 'yaw'?")
  refuses(ROLL:gsub("\n", " ") .. ", additive = { hnad = {} }", "'hnad'", "'hand'")
end

function TestDefinitions.test_keys_out_of_order()
  refuses("root = { { frame = 10 }, { frame = 5 } }", "keys are out of order", "frame 5, after frame 10")
  refuses("root = { { frame = 5 }, { frame = 5 } }", "keys are out of order")
  refuses(ROOT .. ", points = { hand = { { frame = 2 }, { frame = 1 } } }", "keys are out of order", "hand")
  refuses(ROOT .. ", additive = { root = { { frame = 2 }, { frame = 1 } } }", "keys are out of order", "additive")
end

function TestDefinitions.test_zero_length()
  refuses("", "has zero length")
  refuses("root = { { frame = 0, at = { 100, 0, 0 } } }", "has zero length")
  refuses(ROOT .. ", frames = 0", "has zero length")
  refuses(ROOT .. ', sections = { { frame = 30, name = "end" } }', "section 'end' has zero length")
end

function TestDefinitions.test_bad_numbers()
  refuses(ROOT .. ", fps = 0", "fps")
  refuses(ROOT .. ", rate = -1", "above 0 and at most 100")
  refuses("root = { { frame = 1, at = { 0 / 0, 0, 0 } } }", "root[1].at")
  refuses("root = { { frame = 1, at = { 1e9, 0, 0 } } }", "over the limit of 1,000,000")
end

function TestDefinitions.test_bad_marks()
  refuses(ROOT .. ', notifies = { { frame = 31, name = "dust" } }', "lies past the last frame, 30")
  refuses(ROOT .. ', notifies = { { frame = 9, to = 9, name = "dust" } }', "must end after it begins")
  refuses(ROOT .. ', sections = { { frame = 0, name = "a" }, { frame = 5, name = "a" } }', "two sections 'a'")
  refuses(ROOT .. ', sections = { { frame = 5, name = "a", next = "b" } }', "no section 'b'", "has 'default', 'a'")
  refuses(ROOT .. ', sections = { { frame = 5, name = "a", next = false, loop = true } }', "'loop' or 'next'")
  refuses('frames = 9, warps = { { frame = 0, to = 9, target = "a" } }', "a warp needs root motion")
  refuses(ROOT .. ", warps = " .. many(2, '{ frame = %d, to = 9, target = "t%d" }'), "must not overlap")
end

function TestDefinitions.test_limits()
  refuses("notifies = " .. many(65, '{ frame = %d, name = "n%d" }'), "over the limit of 64 notifies")
  refuses(ROOT .. ", sections = " .. many(15, '{ frame = %d, name = "s%d" }'), "over the limit of 15 sections")
end

function TestDefinitions.test_keys_that_exclude_each_other()
  refuses(ROOT .. ", gravity = true, airborne = true", "both 'gravity' and 'airborne'")
  refuses(ROOT .. ', clip = { file = "walk.bvh" }', "'root' or 'clip', not both")
end

function TestDefinitions.test_bad_clips()
  refuses('clip = { file = "run.bvh" }', "run.bvh")
  refuses('clip = { file = "walk.bvh", name = "Roll" }', "'Roll'", "Motion")
  refuses('clip = { file = "walk.bvh", bone = "Spine" }', "'Spine'", "Root", "Hips")
  refuses('clip = { file = "walk.bvh", points = { hand = "Hand" } }', "'Hand'", "Root", "Hips")
  refuses('clip = { file = "walk.bvh", bone = "Root" }', "'Root'", "'Hips'")
  refuses('clip = { file = "walk.bvh", frames = { 1, 1 } }', "the first before the last")
end

function TestDefinitions.test_bad_hooks()
  local roll = 'montage "roll" { ' .. ROOT .. " }\n"
  fails(roll .. 'hook "rol" { on_end = function() end }', "", 2, "roll.lua:2: ", "did you mean 'roll'?")
  fails(roll .. 'hook "roll" { tick = function() end }', "", 2, "roll.lua:2: ", "is a montage, which has no 'tick'")
  fails(roll .. 'hook "climbing" { on_end = function() end }', "", 2, "is a mode, which has no 'on_end'")
end

TestCalls = {}

local PLAY = 'hero:play_montage "roll"; '

function TestCalls.test_unknown_names_list_those_that_exist()
  refuses_call('hero:play_montage "rol"', "did you mean 'roll'?")
  refuses_call('hero:play_montage("roll", { rat = 1 })', "did you mean 'rate'?")
  refuses_call('hero:play_montage("roll", { section = "x" })', "no section 'x'", "has 'dive', 'rise'")
  refuses_call(PLAY .. 'hero:jump_to_section "x"', "no section 'x'", "has 'dive', 'rise'")
  refuses_call(PLAY .. 'hero:link_section("dive", "x")', "no section 'x'", "has 'dive', 'rise'")
  refuses_call('hero:play_montage("roll", { targets = { x = hero.eye } })', "no warp target 'x'", "has 'gap', 'mat'")
  refuses_call(PLAY .. 'hero:set_warp_target("x", hero.eye)', "no warp target 'x'", "has 'gap', 'mat'")
  refuses_call(PLAY .. 'hero:montage_point "foot"', "no point track 'foot'", "has 'hand'")
  refuses_call('hero:last_trace "can_valt"', "did you mean 'can_vault'?")
  refuses_call('hero:can_hop "left"', "'left'")
end

function TestCalls.test_bad_values()
  refuses_call('hero:play_montage("roll", 3)', "table")
  refuses_call('hero:play_montage("roll", { rate = 0 / 0 })', "a play rate must be from 0 to 100")
  refuses_call('hero:play_montage("roll", { targets = 3 })', "table")
  refuses_call('hero:play_montage("roll", { targets = { hero.eye } })', "no warp target '1'", "has 'gap', 'mat'")
  refuses_call(PLAY .. "hero:set_play_rate(-1)", "a play rate must be from 0 to 100")
  refuses_call(PLAY .. 'hero:set_warp_target("gap", "there")', "a warp target is a point")
  refuses_call(PLAY .. 'hero:set_warp_target("gap", { yaw = 90 })', "a warp target is a point")
  refuses_call(PLAY .. 'hero:set_warp_target("gap", { 1e9, 0, 0 })', "within 100 km")
  refuses_call(PLAY .. 'hero:set_warp_target("gap", { at = hero.eye, yaw = 0 / 0 })', "yaw")
  refuses_call('hero:jump_to_section "dive"', "no montage is playing")
end

function TestCalls.test_montages_that_restart_each_other_forever()
  local roll = 'montage "roll" { frames = 9, %s = function(_, c) c:play_montage "roll" end }'
  fails(roll:format "on_end", PLAY .. PLAY:sub(1, -3), 1, "roll")
  fails(roll:format "on_start", PLAY:sub(1, -3), 1, "roll")
end

function TestCalls.test_a_script_may_not_read_an_old_trace()
  fails('behavior "peek" { tick = function(_, c) c:last_trace "can_vault" end }', "", 1, "only a scenario")
end

support.main()
