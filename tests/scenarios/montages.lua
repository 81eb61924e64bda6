-- Playing montages: root motion, sections, notifies, rates, blends, warps and tracks.
local check = require "support.check"
local frames = require "support.frames"
local lu = require "luaunit"
local model = require "support.model"
local shapes = require "support.shapes"

local FLOOR = box { min = { -5000, -5000, -100 }, max = { 5000, 5000, 0 } }
local EXACT = 1e-6
local TICK_RATES = { 7, 30, 60, 100, 144 }

---`run` gets a character at the origin. The options are `tick_rate`, `spawn`, and `with`, a level item.
local function case(name, options, run)
  scenario(name) {
    level = level { FLOOR, options.with },
    use = { "support/montages.lua" },
    tick_rate = options.tick_rate,
    run = function(s)
      run(s, s:spawn(options.spawn))
    end,
  }
end

local function ticks_to_end(s, hero)
  return check.ticks_until(s, function()
    return not hero.montage
  end)
end

local function check_place(hero, x, y)
  check.vector(hero.position:with_z(0), { x, y, 0 }, EXACT, "the position")
end

local function calls(hero, with_ticks)
  local texts = {}
  for index, event in ipairs(hero:events "called") do
    texts[index] = with_ticks and event.tick .. ": " .. event.text or event.text
  end
  return texts
end

-- Root motion ---------------------------------------------------------------------------------------------------------

for _, rate in ipairs(TICK_RATES) do
  local options = { tick_rate = rate, spawn = { yaw = 30 } }
  case(("root motion moves and turns in the character's frame at %d Hz"):format(rate), options, function(s, hero)
    hero:steer(-1, 1)
    hero:play_montage "corner"
    lu.assertEquals(ticks_to_end(s, hero), rate)
    local expected = model.heading(30) * 100 + model.heading(120) * 200
    check_place(hero, expected.x, expected.y)
    check.near(hero.yaw, 120, EXACT, "the yaw")
  end)
end

case("root motion collides", { with = box { min = { 150, -500, 0 }, max = { 151, 500, 300 } } }, function(s, hero)
  hero:play_montage "line"
  lu.assertEquals(ticks_to_end(s, hero), 60)
  check.between(hero.position.x, 150 - model.RADIUS - 0.5, 150 - model.RADIUS, "x")
end)

case("a montage without root motion leaves the walk alone", {}, function(s, hero)
  hero:steer(1, 0)
  hero:play_montage "gesture"
  lu.assertEquals(ticks_to_end(s, hero), 60)
  check.near(hero.position.x, 517.04, 0.01, "x")
end)

case("walking drops the vertical part of root motion", {}, function(s, hero)
  hero:play_montage "rise"
  check.each_tick(s, 60, function()
    check.stands_at(hero, 0)
  end)
  check_place(hero, 300, 0)
end)

local HIGH_UP = { spawn = { at = { 0, 0, 2000 } } }

case("in a fall, root motion replaces gravity", HIGH_UP, function(s, hero)
  hero:play_montage "rise"
  s:wait(1)
  check.vector(hero.position, { 300, 0, 2120 }, EXACT, "the position")
  s:step()
  check.near(hero.velocity.z, 120 - model.GRAVITY * model.DT, EXACT, "the vertical speed after the end")
end)

case("with `gravity`, the fall goes on", HIGH_UP, function(s, hero)
  hero:play_montage "rise_with_gravity"
  s:wait(1)
  check.vector(hero.position, { 300, 0, 2000 - model.GRAVITY / 2 }, EXACT, "the position")
end)

case("an airborne montage leaves the ground", {}, function(s, hero)
  local start = hero.position
  hero:play_montage "leap"
  s:wait(1)
  lu.assertEquals(hero.mode, "falling")
  check.vector(hero.position - start, { 300, 0, 120 }, EXACT, "the way")
end)

-- Sections ------------------------------------------------------------------------------------------------------------

for _, rate in ipairs(TICK_RATES) do
  case(("a section loops until it is relinked, at %d Hz"):format(rate), { tick_rate = rate }, function(s, hero)
    hero:play_montage "combo"
    s:step(rate + 1) -- just into the third round
    lu.assertEquals(hero.montage_section, "hold")
    check.near(hero.montage_frame, 10 + 30 / rate, EXACT, "the frame")
    hero:link_section("hold", "strike")
    ticks_to_end(s, hero)
    lu.assertEquals(s.tick, math.ceil(50 / 30 * rate - EXACT))
    check_place(hero, 100 + 3 * 10 + 200, 0)
    local marks = {}
    for index, event in ipairs(hero:events "notify") do
      marks[index] = event.phase or event.notify
    end
    lu.assertEquals(table.concat(marks, " "), "round begin end round begin end round begin end")
  end)
end

case("a link lasts for one play", {}, function(s, hero)
  hero:play_montage "combo"
  hero:link_section("wind_up", false)
  lu.assertEquals(ticks_to_end(s, hero), 20)
  lu.assertFalse(hero:events("montage_ended")[1].interrupted)
  hero:play_montage "combo"
  s:wait(3)
  lu.assertEquals(hero.montage_section, "hold")
end)

case("a jump skips the motion between, and opens the window that it lands in", {}, function(s, hero)
  hero:play_montage "combo"
  s:step(10)
  hero:jump_to_section "strike"
  lu.assertEquals(ticks_to_end(s, hero), 20)
  check_place(hero, 50 + 200, 0)
  local marks = hero:events "notify"
  lu.assertEquals(
    { #marks, marks[1].phase, marks[1].tick, marks[2].phase, marks[2].tick },
    { 2, "begin", 11, "end", 20 }
  )
end)

case("a montage can start at a section", {}, function(s, hero)
  hero:play_montage("combo", { section = "strike" })
  lu.assertEquals(ticks_to_end(s, hero), 20)
  check_place(hero, 200, 0)
end)

-- Callbacks -----------------------------------------------------------------------------------------------------------

local FRAME_A_TICK = { tick_rate = 30 }

case("callbacks run in the order of the timeline", FRAME_A_TICK, function(s, hero)
  hero:play_montage "marks"
  s:wait(1)
  lu.assertEquals(calls(hero, true), {
    "0: start",
    "1: first",
    "2: outer begin",
    "3: point",
    "3: outer tick",
    "4: outer tick",
    "5: outer end",
    "5: next begin",
    "6: next tick",
    "7: next end",
    "10: last",
    "10: finished",
  })
end)

case("one tick over the whole montage skips no notify", { tick_rate = 1 }, function(s, hero)
  hero:play_montage "marks"
  s:step()
  lu.assertEquals(
    table.concat(calls(hero), ", "),
    "start, first, outer begin, point, outer end, next begin, next end, last, finished"
  )
end)

case("an interruption ends the open windows, then the montage, then starts the next", FRAME_A_TICK, function(s, hero)
  hero:play_montage "marks"
  s:step(2)
  hero:play_montage "gesture"
  s:step(20)
  lu.assertEquals(calls(hero), { "start", "first", "outer begin", "outer end", "interrupted", "gesture" })
  local ended = hero:events "montage_ended"
  lu.assertEquals({ #ended, ended[1].montage, ended[1].interrupted }, { 1, "marks", true })
end)

case("stopping ends the open windows, once", FRAME_A_TICK, function(s, hero)
  hero:play_montage "marks"
  s:step(2)
  hero:stop_montage()
  hero:stop_montage()
  s:step(20)
  lu.assertEquals(calls(hero), { "start", "first", "outer begin", "outer end", "interrupted" })
  lu.assertEquals({ hero.montage, hero.montage_section, hero.montage_frame }, {})
end)

case("a notify that plays another montage is its last", FRAME_A_TICK, function(s, hero)
  hero:play_montage "cut_short"
  s:step(2)
  lu.assertEquals(calls(hero), { "open begin", "cut", "open end", "gesture" })
  lu.assertEquals({ hero.montage, hero.montage_frame }, { "gesture", 0 })
end)

case("hooks hear only their own montage, in load order", {}, function(s, hero)
  for _, name in ipairs { "line", "brisk" } do
    hero:play_montage(name)
    ticks_to_end(s, hero)
  end
  lu.assertEquals(calls(hero, true), { "90: one", "90: two" })
end)

-- Rates and blends ----------------------------------------------------------------------------------------------------

case("rates multiply, and keep the distance", {}, function(s, hero)
  hero:play_montage("brisk", { rate = 1.5 })
  lu.assertEquals(ticks_to_end(s, hero), 20)
  check_place(hero, 300, 0)
end)

case("a rate of 0 pauses", {}, function(s, hero)
  hero:play_montage "line"
  s:step(30)
  hero:set_play_rate(0)
  s:wait(2)
  check_place(hero, 150, 0)
  hero:set_play_rate(0.5)
  lu.assertEquals(ticks_to_end(s, hero), 60)
  check_place(hero, 300, 0)
end)

case("a change of rate in the middle of a tick loses no motion", {}, function(s, hero)
  hero:play_montage "hurried"
  lu.assertEquals(ticks_to_end(s, hero), 21 + 39 / 3)
  check_place(hero, 300, 0)
end)

local BRAKING = 600
local SLIPPERY = { spawn = { params = { ground_friction = 0, braking_deceleration_walking = BRAKING } } }

---The velocity is the montage's by its weight, and for the rest what braking leaves of the last tick's.
local function check_blend(s, hero, weight_in)
  local speed = 0
  check.each_tick(s, 60, function(tick)
    local weight = math.min(weight_in(tick), 1)
    speed = weight * 300 + (1 - weight) * math.max(speed - BRAKING * model.DT, 0)
    check.near(hero.velocity.x, speed, EXACT, "the speed in tick " .. tick)
  end)
end

case("root motion blends in", SLIPPERY, function(s, hero)
  hero:play_montage "eased_in"
  check_blend(s, hero, function(tick)
    return tick / 12
  end)
end)

case("root motion blends out", SLIPPERY, function(s, hero)
  hero:play_montage "eased_out"
  check_blend(s, hero, function(tick)
    return (61 - tick) / 12
  end)
end)

-- Warping -------------------------------------------------------------------------------------------------------------

for _, rate in ipairs(TICK_RATES) do
  case(("a warp window ends on its target at %d Hz"):format(rate), { tick_rate = rate }, function(s, hero)
    hero:play_montage("warped", { targets = { goal = { at = { -100, 400, 0 }, yaw = 90 } } })
    ticks_to_end(s, hero)
    check_place(hero, -100, 400 + 60) -- the last 6 frames are plain
    check.near(hero.yaw, 90, EXACT, "the yaw")
  end)
end

case("a warp spreads evenly over its window", {}, function(s, hero)
  hero:play_montage("warped", { targets = { goal = { 420, 180, 0 } } })
  s:step(12)
  check_place(hero, 60, 0)
  check.each_tick(s, 36, function(tick)
    check_place(hero, 60 + 10 * tick, 5 * tick)
  end)
end)

case("a window without a target is not warped", {}, function(s, hero)
  hero:play_montage("warped", { targets = { goal = { 420, 180, 0 } } })
  hero:play_montage "warped"
  ticks_to_end(s, hero)
  check_place(hero, 300, 0)
end)

case("a target can be moved on the way", {}, function(s, hero)
  hero:play_montage("warped", { targets = { goal = { 420, 180, 0 } } })
  s:step(30)
  hero:set_warp_target("goal", { 100, -200, 0 })
  s:step(18)
  check_place(hero, 100, -200)
end)

local DECK = box {
  center = { 600, 0, 50 },
  size = { 400, 400, 100 },
  motion = { velocity = { 0, 150, 0 }, spin = 90 },
}

case("a target on a mover travels and turns with it", { with = DECK }, function(s, hero)
  local spot = hero:trace({ 500, 0, 200 }, { 500, 0, 0 })
  hero:play_montage("leap", { targets = { goal = { at = spot, offset = { 0, 0, 200 }, facing = { 1, 0, 0 } } } })
  s:wait(1)
  check.vector(hero.position, { 600, 150 - 100, 300 }, 0.001, "the position")
  check.near(hero.yaw, 90, 0.001, "the yaw")
end)

scenario "a warp follows the ground" {
  level = frames.level { shapes.FLOOR, shapes.step(30) },
  use = { "support/montages.lua" },
  run = function(s)
    local hero = s:spawn { at = { -200, 0, 0 } }
    hero:play_montage("warped", { targets = { goal = { 200, 0, 500 } } })
    s:step(48)
    check.stands_at(hero, 30)
    check_place(hero, 200, 0)
  end,
}

case("a teleport interrupts a montage that has a target", {}, function(s, hero)
  hero:play_montage("warped", { targets = { goal = { 420, 180, 0 } } })
  s:step(20)
  hero:teleport { 0, 2000, 0 }
  lu.assertNil(hero.montage)
  lu.assertTrue(hero:events("montage_ended")[1].interrupted)
end)

-- Tracks and clips ----------------------------------------------------------------------------------------------------

case("additive keys correct the root and a point", {}, function(s, hero)
  local function check_hand(forward, up)
    local expected = hero.position + hero.forward * forward + hero.right * 10 + hero.up * up
    check.vector(hero:montage_point "hand", expected, EXACT, "the hand")
  end
  hero:play_montage "corrected"
  s:step(20)
  check_place(hero, 100, 0)
  check_hand(30, 120)
  s:step(10)
  check_place(hero, 150, 25)
  check_hand(35, 130 + 8)
  s:step(10)
  check_hand(40, 140)
  s:step(20)
  check_place(hero, 300, 50)
  check.near(hero.yaw, 20, EXACT, "the yaw")
end)

-- The file is in meters, faces +Z and has its right toward -X.
case("a clip's hips carry the character", { spawn = { yaw = 90 } }, function(s, hero)
  hero:play_montage "stride"
  s:step(12)
  check_place(hero, 0, 50)
  check.vector(hero:montage_point "head" - hero.position, { 0, 0, 150 }, EXACT, "the head")
  lu.assertEquals(ticks_to_end(s, hero), 12)
  check_place(hero, -50, 150)
end)

case("a range of a clip's frames starts at zero", {}, function(s, hero)
  hero:play_montage "half_stride"
  lu.assertEquals(ticks_to_end(s, hero), 12)
  check_place(hero, 100, 50)
end)
