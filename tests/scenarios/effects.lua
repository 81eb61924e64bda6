-- Impulses, forces, layered moves and parameter modifiers.
local check = require "support.check"
local frames = require "support.frames"
local lu = require "luaunit"
local model = require "support.model"
local shapes = require "support.shapes"

local FLAT = frames.level { shapes.FLOOR }

scenario "an impulse adds its size over the mass to the velocity" {
  level = level {},
  params = { gravity_scale = 0, mass = 50 },
  run = function(s)
    local hero = s:spawn { velocity = { 100, 0, 0 } }
    hero:add_impulse { 5000, 10000, 0 }
    hero:add_impulse { 0, 0, -2500 }
    s:step(10)
    check.vector(hero.velocity, { 200, 200, -50 }, 1e-6, "the velocity")
  end,
}

scenario "an upward impulse lifts a character off the ground, and a level one does not" {
  level = FLAT,
  run = function(s)
    local hero = s:spawn()
    hero:add_impulse { 60000, 0, 0 }
    s:wait(1)
    check.event_count(hero, "mode_changed", 0)
    check.near(hero.position.x, 15.62, 0.005, "the way to stop from 600 cm/s")
    hero:add_impulse { 0, 0, 60000 }
    check.near(check.flight(s, hero), model.APEX, 0.01, "the apex")
  end,
}

for _, tick_rate in ipairs { 30, 240 } do
  scenario(("a force acts for one tick, at %d Hz"):format(tick_rate)) {
    level = level {},
    params = { gravity_scale = 0 },
    tick_rate = tick_rate,
    run = function(s)
      local hero = s:spawn()
      for _ = 1, tick_rate do
        hero:add_force { 20000, 0, 0 }
        hero:add_force { 10000, 0, 5000 }
        s:step()
      end
      s:wait(0.5)
      check.vector(hero.velocity, { 300, 0, 50 }, 1e-6, "the velocity")
    end,
  }

  scenario(("an upward force lifts off only if it exceeds the weight, at %d Hz"):format(tick_rate)) {
    level = FLAT,
    tick_rate = tick_rate,
    net = false,
    run = function(s)
      check.trials(s, { 0.9, 1.5 }, function(weights)
        local hero = s:spawn()
        for _ = 1, tick_rate do
          hero:add_force { 0, 0, weights * 100 * model.GRAVITY }
          s:step()
        end
        lu.assertEquals(hero.grounded, weights < 1)
        check.near(hero.velocity.z, math.max(weights - 1, 0) * model.GRAVITY, 1e-6, "the vertical speed")
      end)
    end,
  }

  scenario(("a move to a point arrives on time and stops there, at %d Hz"):format(tick_rate)) {
    level = FLAT,
    tick_rate = tick_rate,
    run = function(s)
      local hero = s:spawn()
      local target = hero.position + vec3(300, -400, 0)
      hero:add_move { to = target, duration = 0.5 }
      s:wait(0.5)
      check.vector(hero.position, target, 0.01, "the position on time")
      s:wait(0.5)
      check.vector(hero.position, target, 0.01, "the position later")
    end,
  }
end

scenario "a constant move overrides the input for its duration, and leaves its exit speed" {
  level = FLAT,
  run = function(s)
    local hero = frames.walker(s, { 0, 0, 0 }, 600)
    hero:add_move { name = "dash", velocity = { 0, 1500, 0 }, duration = 0.2, exit_speed = 100 }
    s:step(11)
    lu.assertTrue(hero:has_move "dash")
    s:step()
    lu.assertFalse(hero:has_move "dash")
    check.vector(hero.position:with_z(0), { 0, 300, 0 }, 1e-6, "the position")
    check.vector(hero.velocity, { 0, 100, 0 }, 1e-6, "the velocity")
  end,
}

scenario "in the air a move replaces gravity, unless it keeps it" {
  level = level {},
  net = false,
  run = function(s)
    check.trials(s, { false, true }, function(has_gravity)
      local hero = s:spawn()
      hero:add_move { velocity = { 1000, 0, 0 }, duration = 0.5, gravity = has_gravity }
      s:wait(0.5)
      check.vector(hero.position, { 500, 0, has_gravity and -model.GRAVITY / 8 or 0 }, 1e-6, "the position")
    end)
  end,
}

scenario "an arc follows its parabola onto a platform" {
  level = frames.level { shapes.FLOOR, shapes.box { min = { 500, -200, 0 }, max = { 900, 200, 100 } } },
  run = function(s)
    local hero = s:spawn()
    local start, way = hero.position, vec3(600, 0, 100)
    hero:add_move { to = start + way, height = 200, duration = 1 }
    check.each_tick(s, 60, function(tick)
      local share = tick / 60
      check.vector(hero.position - start, way * share + vec3(0, 0, 800 * share * (1 - share)), 0.01, "the way")
    end)
    s:wait(0.5)
    check.stands_at(hero, 100)
    check.near(hero.position.x, 600, 0.01, "x")
  end,
}

scenario "additive moves add to walking and to each other, and leave no speed behind" {
  level = FLAT,
  run = function(s)
    local hero = frames.walker(s, { 0, 0, 0 }, 600)
    hero:add_move { velocity = { 0, 200, 0 }, duration = 0.5, additive = true }
    hero:add_move { velocity = { -100, 100, 0 }, duration = 0.25, additive = true }
    s:wait(1)
    check.vector(hero.position:with_z(0), { 575, 125, 0 }, 1e-6, "the position")
    check.vector(hero.velocity, { 600, 0, 0 }, 1e-6, "the velocity")
  end,
}

scenario "the latest overriding move wins, until it is removed" {
  level = FLAT,
  run = function(s)
    local hero = s:spawn()
    hero:add_move { velocity = { 600, 0, 0 }, duration = 1 }
    hero:add_move { name = "dodge", velocity = { 0, 600, 0 }, duration = 1 }
    s:wait(0.25)
    lu.assertTrue(hero:remove_move "dodge")
    lu.assertFalse(hero:remove_move "dodge")
    s:wait(0.75)
    check.vector(hero.position:with_z(0), { 450, 150, 0 }, 1e-6, "the position")
  end,
}

scenario "a wall stops a move, overriding or additive" {
  level = frames.level { shapes.FLOOR, shapes.box { min = { 200, -500, 0 }, max = { 201, 500, 400 } } },
  net = false,
  run = function(s)
    check.trials(s, { false, true }, function(is_additive)
      local hero = s:spawn()
      hero:add_move { velocity = { 9000, 0, 0 }, duration = 0.5, additive = is_additive }
      s:wait(1)
      check.between(hero.position.x, 165.5, 166, "x")
      check.stands_at(hero, 0)
    end)
  end,
}

scenario "modifiers stack as the value set, plus the sums, times the factors" {
  level = FLAT,
  run = function(s)
    local hero, other = s:spawn(), s:spawn { at = { 0, 500, 0 } }
    hero:add_modifier("max_walk_speed", { multiply = 0.5, name = "mud" })
    hero:add_modifier("max_walk_speed", { add = 200 })
    lu.assertEquals(hero.params.max_walk_speed, 400)
    hero:add_modifier("max_walk_speed", { multiply = 1.5 })
    hero:add_modifier("max_walk_speed", { set = 400 })
    hero:steer(1, 0)
    s:wait(1)
    check.near(hero.velocity.x, 450, 1e-6, "the speed")
    lu.assertTrue(hero:remove_modifier "mud")
    lu.assertEquals({ hero.params.max_walk_speed, other.params.max_walk_speed }, { 900, 600 })
  end,
}

scenario "a timed modifier lasts its duration, and one of the same name renews it" {
  level = FLAT,
  run = function(s)
    local hero = s:spawn()
    for _ = 1, 2 do
      hero:add_modifier("max_walk_speed", { multiply = 2, duration = 0.5, name = "haste" })
      s:step(29)
      lu.assertEquals(hero.params.max_walk_speed, 1200)
    end
    s:step()
    lu.assertEquals(hero.params.max_walk_speed, 600)
  end,
}

scenario "modifiers change counts and switches too, and keep a value in its range" {
  level = frames.level { shapes.LEDGE },
  run = function(s)
    local hero = frames.walker(s, { -100, 0, 0 }, 600)
    hero:add_modifier("can_walk_off_ledges", { set = false })
    hero:add_modifier("jump_max_count", { add = 1 })
    hero:add_modifier("jump_z_velocity", { add = -1000 })
    s:wait(1)
    lu.assertTrue(hero.grounded)
    lu.assertEquals({ hero.params.jump_max_count, hero.params.jump_z_velocity }, { 2, 0 })
  end,
}

scenario "moves, modifiers and a waiting force roll back" {
  level = FLAT,
  net = false,
  run = function(s)
    local hero = frames.walker(s, { 0, 0, 0 }, 600)
    hero:add_move { name = "wind", velocity = { 0, 300, 0 }, duration = 0.5, additive = true }
    hero:add_modifier("max_walk_speed", { multiply = 0.5, duration = 0.5 })
    s:step(10)
    hero:add_force { 0, 0, 3e6 }
    local saved = s:save()
    s:wait(1)
    local position, hash = hero.position, s:hash()
    s:restore(saved)
    lu.assertEquals({ hero:has_move "wind", hero.params.max_walk_speed }, { true, 300 })
    s:wait(1)
    lu.assertEquals({ hero.position, s:hash() }, { position, hash })
  end,
}
