-- The shipped `ledge_hang` mode.
local check = require "support.check"
local climber = require "support.climber"
local lu = require "luaunit"
local model = require "support.model"

local block, press = climber.block, climber.press
local RADIUS, LIP = model.RADIUS, 260
local HANGING = LIP - climber.EYE - 20

local function case(name, items, run, options)
  items.use = { "ledge_hang" }
  climber.case(name, items, run, options)
end

local function jump_at_wall(s, y, yaw)
  local hero = s:spawn { at = { -80, y or 0, 0 }, yaw = yaw }
  hero:steer(1, 0)
  press(s, hero, "jump")
  return hero
end

local function hang(s, y, yaw)
  local hero = jump_at_wall(s, y, yaw)
  climber.until_mode(s, hero, "ledge_hang", 1)
  hero:steer(0, 0)
  s:wait(0.3)
  return hero
end

local function check_hangs(hero)
  lu.assertEquals(hero.mode, "ledge_hang")
  check.vector(hero.position, { -RADIUS - 1, hero.position.y, HANGING }, 0.1, "the position")
  check.near(hero.yaw, 0, 0.01, "the yaw")
end

for _, rate in ipairs { 30, 60, 120 } do
  case(
    ("catches a lip from a jump, hangs and pulls up, at %d Hz"):format(rate),
    { block(LIP), tick_rate = rate },
    function(s)
      check.trials(s, { -40, 0, 25 }, function(yaw)
        local hero = hang(s, 0, yaw)
        check_hangs(hero)
        local start = hero.position
        s:wait(1)
        check.vector(hero.position, start, 0.01, "the position")
        press(s, hero, "jump")
        lu.assertEquals(hero.montage, "climb_to_top")
        climber.until_mode(s, hero, "walking", 2)
        check.stands_at(hero, LIP)
      end)
    end,
    { net = false }
  )
end

case("holding forward pulls up after the delay", { block(LIP) }, function(s)
  local hero = jump_at_wall(s)
  climber.until_mode(s, hero, "ledge_hang", 1)
  check.near(climber.until_montage(s, hero, "climb_to_top", 1), 0.4, 1.5 * model.DT, "the delay")
end)

case("catches a lip from a wall-run, when it steers toward it", { block(LIP) }, function(s)
  local hero = s:spawn { at = { -RADIUS - 5, -900, 100 }, yaw = 90, velocity = { 0, 600, 0 } }
  hero:hold "wall_run"
  hero:steer(1, 0)
  s:wait(0.2)
  lu.assertEquals(hero.mode, "wall_run")
  hero:steer(1, -1)
  s:step()
  hero:steer(0, 0)
  s:wait(0.3)
  check_hangs(hero)
end)

case("shimmies, and stops where the ledge ends", { block(LIP) }, function(s)
  local hero = hang(s, 700)
  hero:steer(0, 1)
  s:wait(1)
  check.near(hero.position.y, 700 + 120, 0.1, "y")
  s:wait(3)
  check.between(hero.position.y, 1000 - RADIUS, 1000, "y")
  check_hangs(hero)
end)

case("drops, and does not catch the same lip at once", { block(LIP) }, function(s)
  local hero = hang(s)
  press(s, hero, "crouch")
  hero:steer(1, 0)
  climber.until_mode(s, hero, "walking", 1)
  check.stands_at(hero, 0)
end)

case("hangs from a ledge that moves", { block(LIP, { motion = { velocity = { 20, 100, 10 } } }) }, function(s)
  local hero = hang(s)
  local start = hero.position
  s:wait(2)
  check.vector(hero.position - start, { 40, 200, 20 }, 0.1, "the way")
  press(s, hero, "jump")
  climber.until_mode(s, hero, "walking", 2)
  lu.assertEquals(hero.floor.name, "block")
end)

for name, wall in pairs {
  ["out of reach"] = block(math.ceil(model.APEX) + climber.EYE + 51),
  ["that may not be climbed"] = block(LIP, { tags = { "Surface.NoClimb" } }),
} do
  case("does not catch a lip " .. name, { wall }, function(s)
    local hero = jump_at_wall(s)
    climber.until_mode(s, hero, "walking", 1)
    check.event_count(hero, "mode_changed", 2)
  end)
end

case("set with no lip at hand, it falls", {}, function(s)
  local hero = s:spawn { at = { 0, 0, 500 }, mode = "ledge_hang" }
  s:step()
  lu.assertEquals(hero.mode, "falling")
end)
