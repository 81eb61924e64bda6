-- Faults with speed, movers, other characters and water that character controllers are known for.
local check = require "support.check"
local frames = require "support.frames"
local lu = require "luaunit"
local model = require "support.model"
local shapes = require "support.shapes"

---How far a mover has gone that reverses every 120 ticks.
local function shuttled(speed, tick)
  return speed * model.DT * (120 - math.abs(tick % 240 - 120))
end

local function shuttle(offset)
  return { path = { { time = 0 }, { time = 2, offset = offset } }, ends = "ping_pong" }
end

frames.everywhere "at 500 cm a tick, nothing thin is skipped" {
  level = {
    shapes.sheet { { -2000, 0 }, { 2000, 0 } },
    shapes.box { min = { 1000, -500, 0 }, max = { 1001, 500, 500 } },
    shapes.trigger { min = { 700, -500, 0 }, max = { 701, 500, 500 } },
  },
  params = { max_fly_speed = 30000, terminal_velocity = 30000 },
  run = function(s)
    local flier = s:spawn { at = { 0, 0, 100 }, velocity = { 30000, 0, 0 }, mode = "flying" }
    local faller = s:spawn { at = { -500, 0, 1234 }, velocity = { 0, 0, -30000 } }
    flier:steer(1, 0)
    s:step(3)
    check.stands_at(faller, 0)
    s:step(10)
    check.between(flier.position.x, 965.5, 966, "x")
    check.event_count(flier, "trigger_entered", 1)
  end,
}

frames.everywhere "riders do not lag behind a deck, whenever they were spawned" {
  level = { shapes.box { min = { -300, -300, -20 }, max = { 300, 300, 0 }, motion = shuttle { 600, 0, 0 } } },
  params = { collides_with_characters = false },
  run = function(s)
    local first = s:spawn { at = { 0, 0, 0 } }
    s:step(7)
    local second = s:spawn { at = first.position }
    check.each_tick(s, 1200, function()
      check.vector(first.position:with_z(0), { shuttled(300, s.tick), 0, 0 }, 0.05, "the first rider")
      check.vector(second.position, first.position, 1e-6, "the second rider")
    end)
  end,
}

frames.everywhere "a rider stays on a lift that reverses" {
  level = { shapes.box { min = { -200, -200, -10 }, max = { 200, 200, 0 }, motion = shuttle { 0, 0, 800 } } },
  run = function(s)
    local hero = s:spawn { at = { 0, 0, 0 } }
    check.each_tick(s, 1200, function(tick)
      check.stands_at(hero, shuttled(400, tick))
    end)
    check.event_count(hero, "mode_changed", 0)
  end,
}

frames.everywhere "a descending slab crushes once, and moves nobody" {
  level = {
    shapes.FLOOR,
    shapes.box {
      name = "slab",
      min = { -300, -300, 300 },
      max = { 300, 300, 320 },
      motion = { velocity = { 0, 0, -100 } },
    },
  },
  run = function(s)
    local hero = s:spawn { at = { 0, 0, 0 } }
    check.each_tick(s, 150, function()
      check.between(hero.position.z, -0.1, 0.5, "z")
      check.at_most(model.flat_length(hero.position), 0.5, "the drift")
    end)
    check.event_count(hero, "crushed", 1)
    local crushed = hero:events("crushed")[1]
    check.near(crushed.tick, 75, 1, "the tick of the crush")
    lu.assertEquals(crushed.solid, "slab")
  end,
}

frames.everywhere "one character rests on another's head" {
  level = { shapes.FLOOR },
  run = function(s)
    local upper, lower = s:spawn { at = { 0, 0, 200 } }, s:spawn { at = { 0, 0, 0 } }
    local lower_start = lower.position
    s:step(60)
    local rest_z, changes = upper.position.z, #upper:events "mode_changed"
    check.between(rest_z, 176, 177, "z")
    check.each_tick(s, 540, function()
      check.near(upper.position.z, rest_z, 0.01, "z")
      check.vector(lower.position, lower_start, 0.01, "the lower character")
    end)
    lu.assertTrue(upper.grounded, "grounded")
    check.event_count(upper, "mode_changed", changes)
  end,
}

frames.everywhere "a swimmer at the surface neither bobs nor flickers between modes" {
  level = { shapes.floor(-500), shapes.water { min = { -5000, -1000, -500 }, max = { 5000, 1000, 0 } } },
  run = function(s)
    local hero = s:spawn { at = { 0, 0, 100 } }
    s:step(180)
    hero:steer(1, 0)
    s:step(300)
    local lowest, highest = math.huge, -math.huge
    check.each_tick(s, 300, function()
      lowest, highest = math.min(lowest, hero.position.z), math.max(highest, hero.position.z)
    end)
    check.at_most(highest - lowest, 2, "the bobbing")
    check.event_count(hero, "mode_changed", 1)
    local change = hero:events("mode_changed")[1]
    lu.assertEquals({ change.from, change.to }, { "falling", "swimming" })
  end,
}
