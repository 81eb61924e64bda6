-- The figures that the movement formulas give at 60 Hz with the default parameters.
local check = require "support.check"
local frames = require "support.frames"
local lu = require "luaunit"
local shapes = require "support.shapes"

local FLAT = frames.level { shapes.FLOOR }
local ROUNDED = 0.005 -- the figures have two decimals

local function ticks_to_speed(s, hero, speed)
  return check.ticks_until(s, function()
    return math.abs(hero.velocity.x - speed) < 1e-6
  end)
end

scenario "from rest to 600 cm/s takes 18 ticks and 97.04 cm" {
  level = FLAT,
  run = function(s)
    local hero = s:spawn()
    hero:steer(1, 0)
    lu.assertEquals(ticks_to_speed(s, hero, 600), 18)
    check.near(hero.position.x, 97.04, ROUNDED, "x")
  end,
}

scenario "one second from rest covers 517.04 cm, and no more on a diagonal" {
  level = FLAT,
  params = { collides_with_characters = false },
  run = function(s)
    local straight, diagonal = s:spawn(), s:spawn()
    straight:steer(1, 0)
    diagonal:steer(1, 1)
    s:wait(1)
    check.near(straight.position.x, 517.04, ROUNDED, "straight x")
    check.near(diagonal.position.x, 365.60, ROUNDED, "diagonal x")
    check.near(diagonal.position.y, 365.60, ROUNDED, "diagonal y")
  end,
}

scenario "half input reaches 300 cm/s in 18 ticks and 48.52 cm" {
  level = FLAT,
  run = function(s)
    local hero = s:spawn()
    hero:steer(0.5, 0)
    lu.assertEquals(ticks_to_speed(s, hero, 300), 18)
    check.near(hero.position.x, 48.52, ROUNDED, "x")
    s:wait(1)
    check.near(hero.velocity.x, 300, 1e-6, "the lasting speed")
  end,
}

scenario "a stop from 600 cm/s takes 6 ticks and 15.62 cm" {
  level = FLAT,
  run = function(s)
    local hero = s:spawn { velocity = { 600, 0, 0 } }
    s:step()
    check.near(hero.velocity.x, 405.87, ROUNDED, "the speed after one tick")
    lu.assertEquals(1 + ticks_to_speed(s, hero, 0), 6)
    check.near(hero.position.x, 15.62, ROUNDED, "x")
  end,
}

scenario "reversing from 600 to -600 cm/s takes 24 ticks" {
  level = FLAT,
  run = function(s)
    local hero = s:spawn { velocity = { 600, 0, 0 } }
    hero:steer(-1, 0)
    lu.assertEquals(ticks_to_speed(s, hero, -600), 24)
  end,
}

scenario "a jump rises 104.96 cm and lasts 42 or 43 ticks" {
  level = FLAT,
  run = function(s)
    local hero = s:spawn()
    hero:tap "jump"
    local apex, ticks = check.flight(s, hero)
    check.near(apex, 104.96, ROUNDED, "the apex")
    check.between(ticks, 42, 43, "the ticks in the air")
  end,
}

scenario "a running jump covers 420 to 430 cm" {
  level = FLAT,
  run = function(s)
    local hero = frames.walker(s, { 0, 0, 0 }, 600)
    hero:tap "jump"
    check.flight(s, hero)
    check.between(hero.position.x, 420, 430, "x")
  end,
}

scenario "a standing jump, steered forward, touches down after 191.79 cm" {
  level = FLAT,
  run = function(s)
    local hero = s:spawn()
    hero:steer(1, 0)
    hero:tap "jump"
    check.flight(s, hero)
    check.near(hero:events("landed")[1].position.x, 191.79, ROUNDED, "x at touchdown")
  end,
}

scenario "a jump held for 12 ticks rises 212.34 cm, whether the limit or the release ends it" {
  level = FLAT,
  net = false,
  run = function(s)
    check.trials(s, { { limit = 0.2, held_ticks = 20 }, { limit = 1, held_ticks = 12 } }, function(trial)
      local hero = s:spawn { params = { jump_max_hold_time = trial.limit } }
      local start_z = hero.position.z
      hero:hold "jump"
      s:step(trial.held_ticks)
      hero:release "jump"
      local risen = hero.position.z - start_z
      check.near(risen + check.flight(s, hero), 212.34, ROUNDED, "the apex")
    end)
  end,
}

scenario "a fall of 1000 cm takes 65 ticks" {
  level = FLAT,
  run = function(s)
    local _, ticks = check.flight(s, s:spawn { at = { 0, 0, 1000 } })
    lu.assertEquals(ticks, 65)
  end,
}

scenario "a level wall-run sinks at 200 cm/s from tick 49, and by 118.37 cm in a second" {
  level = level { box { min = { -100, 35, 0 }, max = { 2000, 135, 2000 } } },
  run = function(s)
    local hero = s:spawn { at = { 0, 0, 1000 }, velocity = { 800, 0, 0 } }
    hero:hold "wall_run"
    local ticks = check.ticks_until(s, function()
      return hero.velocity.z <= -200
    end)
    lu.assertEquals(ticks, 49)
    s:step(60 - ticks)
    check.near(hero.velocity.z, -200, 1e-6, "the vertical speed")
    check.near(1000 - hero.position.z, 118.37, ROUNDED, "the drop")
  end,
}

scenario "a smoothed key reads 0 after 20 ticks of release" {
  level = FLAT,
  run = function(s)
    local hero = s:spawn()
    hero:keys(1, 0)
    s:wait(1)
    hero:keys(0, 0)
    local ticks = check.ticks_until(s, function()
      return hero.input_forward == 0
    end)
    lu.assertEquals(ticks, 20)
  end,
}
