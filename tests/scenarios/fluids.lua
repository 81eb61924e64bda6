-- Swimming and flying.
local check = require "support.check"
local frames = require "support.frames"
local lu = require "luaunit"
local model = require "support.model"
local shapes = require "support.shapes"

local WATER = shapes.water { min = { -3000, -3000, -2000 }, max = { 3000, 3000, 0 } }
local POOL = frames.level { WATER, shapes.floor(-2000) }

-- Half of the fluid friction acts twice in a tick without input: doubled as braking, then as drag.
local KEPT_A_TICK = (1 - 2 * 0.15 * model.DT) * (1 - 0.15 * model.DT)

for _, fluid in ipairs {
  { mode = "swimming", level = POOL, speed = 300 },
  { mode = "flying", level = level {}, speed = 600 },
} do
  scenario(fluid.mode .. " hovers, goes where it looks at top speed, and coasts under friction") {
    level = fluid.level,
    run = function(s)
      local hero = s:spawn { at = { 0, 0, -1500 }, mode = fluid.mode }
      s:wait(1)
      check.vector(hero.position, { 0, 0, -1500 }, 1e-9, "the position at rest")
      hero:look(90, 30)
      hero:steer(1, 0)
      s:wait(1)
      local velocity = vec3(0, math.sqrt(3) / 2, 0.5) * fluid.speed
      check.vector(hero.velocity, velocity, 1e-6, "the top velocity")
      hero:steer(0, 0)
      s:step(60)
      check.vector(hero.velocity, velocity * KEPT_A_TICK ^ 60, 1e-6, "the coasting velocity")
      lu.assertEquals(hero.mode, fluid.mode)
    end,
  }
end

scenario "under water, gravity is scaled by one less the buoyancy" {
  level = POOL,
  params = { fluid_friction = 0 },
  net = false,
  run = function(s)
    check.trials(s, { 0, 0.5, 1.5 }, function(buoyancy)
      local hero = s:spawn { at = { 0, 0, -1000 }, params = { buoyancy = buoyancy } }
      s:step(6)
      lu.assertEquals(hero.mode, "swimming")
      check.near(hero.velocity.z, -model.GRAVITY * (1 - buoyancy) * 0.1, 1e-6, "the vertical speed")
    end)
  end,
}

frames.everywhere "a buoyant swimmer floats where buoyancy times immersion is 1" {
  level = { WATER },
  net = false,
  run = function(s)
    check.trials(s, { 1.1, 1.25, 1.6 }, function(buoyancy)
      local hero = s:spawn { at = { 0, 0, -400 }, params = { buoyancy = buoyancy } }
      s:wait(15)
      lu.assertEquals(hero.mode, "swimming")
      check.near(hero.immersion, 1 / buoyancy, 0.005, "the immersion")
      check.near(hero.position.z, -model.HEIGHT / buoyancy, 1, "z")
    end)
  end,
}

scenario "a heavy swimmer sinks to the bottom and stays a swimmer" {
  level = POOL,
  params = { buoyancy = 0.5 },
  run = function(s)
    local hero = s:spawn { at = { 0, 0, -1500 } }
    s:wait(5)
    check.stands_at(hero, -2000)
    lu.assertEquals(hero.mode, "swimming")
  end,
}

local function swim_at_bank(s)
  local hero = s:spawn { at = { -300, 0, -model.HEIGHT } }
  hero:steer(1, 0)
  s:wait(4)
  return hero
end

local function bank(height)
  return shapes.box { min = { 0, -3000, -2000 }, max = { 3000, 3000, height } }
end

for _, height in ipairs { 0, 30, 60 } do
  frames.everywhere(("a swimmer gets out onto a bank %d cm above the water"):format(height)) {
    level = { WATER, bank(height) },
    run = function(s)
      local hero = swim_at_bank(s)
      check.stands_at(hero, height)
      lu.assertEquals(hero.mode, "walking")
    end,
  }
end

frames.everywhere "a swimmer does not get out onto a bank that is too high" {
  level = { WATER, bank(65) },
  run = function(s)
    local hero = swim_at_bank(s)
    lu.assertEquals(hero.mode, "swimming")
    check.event_count(hero, "jumped", 0)
    check.between(hero.position.x, -34.5, -34, "x")
  end,
}

frames.everywhere "a beach leads into the water and out again, with one change of mode each way" {
  level = { WATER, shapes.ramp { at = { -2000, 0, -500 }, length = 6000, width = 1000, height = 1500 } },
  run = function(s)
    local hero = frames.walker(s, { 200, 0, 52 }, 600, 180)
    s:wait(3)
    lu.assertEquals(hero.mode, "swimming")
    check.event_count(hero, "mode_changed", 1)
    hero:steer(-1, 0)
    s:wait_until(function()
      return hero.position.x > 200
    end)
    lu.assertEquals(hero.mode, "walking")
    check.event_count(hero, "mode_changed", 2)
  end,
}

scenario "shallow water is walked through" {
  level = frames.level { WATER, shapes.floor(-50) },
  run = function(s)
    local hero = frames.walker(s, { 0, 0, -50 }, 600)
    s:wait(1)
    check.event_count(hero, "mode_changed", 0)
    check.near(hero.position.x, 600, 1e-6, "x")
  end,
}

frames.everywhere "a flier slides along the floor and a wall, and keeps flying" {
  level = { shapes.FLOOR, shapes.step(1000) },
  run = function(s)
    local hero = s:spawn { at = { -200, 0, 100 }, yaw = 45, velocity = { 300, 300, -400 }, mode = "flying" }
    hero:steer(1, 0)
    s:wait(2)
    lu.assertEquals(hero.mode, "flying")
    check.between(hero.position.x, -34.5, -34, "x")
    check.between(hero.position.z, 0, 0.5, "z")
    check.at_least(hero.position.y, 600, "y")
  end,
}

-- Crouched it is 80 cm high and standing 176, so these are more than half of the one and about 40% of the other.
for _, shallows in ipairs { { depth = 45, changes = 0 }, { depth = 70, changes = 0 }, { depth = 72, changes = 1 } } do
  scenario(("crouching in %d cm of water does not flicker between modes"):format(shallows.depth)) {
    level = level {
      box { min = { -500, -500, -100 }, max = { 500, 500, 0 } },
      water { min = { -500, -500, 0 }, max = { 500, 500, shallows.depth } },
    },
    run = function(s)
      local hero = s:spawn { at = { 0, 0, 0 } }
      hero:hold "crouch"
      s:wait(1)
      lu.assertEquals(#hero:events "mode_changed", shallows.changes)
      lu.assertEquals(hero.crouched, shallows.changes == 0)
    end,
  }
end
