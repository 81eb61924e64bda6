-- From keys, sticks and the look direction to the move input and the facing.
local check = require "support.check"
local frames = require "support.frames"
local lu = require "luaunit"
local model = require "support.model"
local shapes = require "support.shapes"

local FLAT = frames.level { shapes.FLOOR }
local QUANTUM = 1e-4 -- allows for the quantization of an axis

scenario "the move input is relative to the look yaw, and clamped but not normalized" {
  level = FLAT,
  run = function(s)
    local hero = s:spawn { yaw = 90 }
    hero:steer(0.3, 0.4)
    s:step()
    check.vector(hero.move_input, { -0.4, 0.3, 0 }, QUANTUM, "a short input")
    hero:steer(1, -1)
    s:step()
    check.vector(hero.move_input, model.heading(45), QUANTUM, "a long input")
    check.at_most(hero.move_input:length(), 1, "its length")
  end,
}

scenario "quantized input keeps halves exactly and headings to a hundredth of a degree" {
  level = FLAT,
  run = function(s)
    local hero = s:spawn()
    hero:steer(0.5, -0.5)
    hero:look(12.3449, -45.678)
    s:step()
    lu.assertEquals({ hero.input_forward, hero.input_right }, { 0.5, -0.5 })
    lu.assertAlmostEquals({ hero.look_yaw, hero.look_pitch }, { 12.34, -45.68 }, 1e-9)
  end,
}

scenario "a key rises by 3 a second, and restarts from 0 on reversal" {
  level = FLAT,
  run = function(s)
    local hero = s:spawn()
    hero:keys(1, 0)
    check.each_tick(s, 30, function(tick)
      check.near(hero.input_forward, math.min(3 * tick * model.DT, 1), QUANTUM, "the rising axis")
    end)
    hero:keys(-1, 0)
    s:step()
    check.near(hero.input_forward, -3 * model.DT, QUANTUM, "the reversed axis")
  end,
}

scenario "without snap a reversed key passes through every value" {
  level = FLAT,
  run = function(s)
    local hero = s:spawn()
    hero:keys(0, 1, { snap = false })
    s:wait(1)
    hero:keys(0, -1, { snap = false })
    check.each_tick(s, 40, function(tick)
      check.near(hero.input_right, 1 - 3 * tick * model.DT, QUANTUM, "the axis")
    end)
  end,
}

scenario "a stick's dead zone is round, and the travel beyond it spans 0 to 1" {
  level = FLAT,
  run = function(s)
    local hero = s:spawn()
    for _, tilt in ipairs { 0.18, 0.2, 0.595, 1 } do
      for _, angle in ipairs { 0, 45, 200 } do
        local direction = model.heading(angle)
        hero:stick(direction.x * tilt, direction.y * tilt)
        s:step()
        check.vector(hero.move_input, direction * math.max((tilt - 0.19) / 0.81, 0), QUANTUM, "the move input")
      end
    end
  end,
}

scenario "a character faces the look yaw, whichever way it walks" {
  level = FLAT,
  run = function(s)
    local hero = s:spawn()
    hero:look(135, 30)
    hero:steer(0, 1)
    s:step()
    check.vector(hero.forward, model.heading(135), 1e-9, "the facing")
  end,
}

frames.everywhere "oriented to movement, it turns the short way at 360 degrees a second" {
  level = { shapes.FLOOR },
  params = { orient_rotation_to_movement = true },
  run = function(s)
    local hero = s:spawn { at = { 0, 0, 0 }, yaw = 150 }
    hero:steer(0, 1)
    check.each_tick(s, 30, function(tick)
      check.vector(hero.forward, model.heading(150 + math.min(6 * tick, 90)), 1e-6, "the facing")
    end)
    hero:steer(0, 0)
    s:wait(0.5)
    check.vector(hero.forward, model.heading(240), 1e-6, "the facing without input")
  end,
}
