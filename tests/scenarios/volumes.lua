-- Triggers, collision channels, surface tags, and finding tagged things.
local check = require "support.check"
local frames = require "support.frames"
local lu = require "luaunit"
local shapes = require "support.shapes"

local GATE = frames.level {
  shapes.FLOOR,
  shapes.trigger { name = "gate", min = { 200, -100, 0 }, max = { 300, 100, 300 } },
}

local function names_of(list)
  local names = {}
  for index, item in ipairs(list) do
    names[index] = item.name
  end
  return names
end

scenario "a trigger tells when the capsule enters and leaves it, and does not block" {
  level = GATE,
  run = function(s)
    local hero = frames.walker(s, { 0, 0, 0 }, 600)
    s:wait(1)
    check.near(hero.position.x, 600, 1e-6, "x")
    lu.assertEquals(hero:events "trigger_entered", { { name = "trigger_entered", trigger = "gate", tick = 17 } })
    lu.assertEquals(hero:events "trigger_left", { { name = "trigger_left", trigger = "gate", tick = 34 } })
  end,
}

scenario "a trigger is met by the round capsule, not by a box around it" {
  level = GATE,
  run = function(s)
    local outside = s:spawn { at = { 200 - 25, -100 - 25, 0 } } -- 35.4 cm from the corner
    local inside = s:spawn { at = { 200 - 23, 100 + 23, 0 } } -- 32.5 cm
    s:step(5)
    check.event_count(outside, "trigger_entered", 0)
    check.event_count(inside, "trigger_entered", 1)
  end,
}

for tick = 1, 2 do
  scenario(("a trigger crossed within a character's tick %d is entered and then left"):format(tick)) {
    level = GATE,
    run = function(s)
      local hero = frames.walker(s, { -500 * (tick - 1), 0, 0 }, 30000)
      s:step(tick)
      lu.assertEquals(names_of(hero:events()), { "trigger_entered", "trigger_left" })
    end,
  }
end

scenario "a teleport meets the triggers at its ends, and none between" {
  level = GATE,
  run = function(s)
    local hero = s:spawn()
    local function events_after_teleport(x)
      s:step()
      hero:teleport { x, 0, 0 }
      s:step()
      return names_of(hero:events())
    end
    lu.assertEquals(events_after_teleport(600), {})
    lu.assertEquals(events_after_teleport(250), { "trigger_entered" })
    lu.assertEquals(events_after_teleport(0), { "trigger_entered", "trigger_left" })
  end,
}

scenario "only the character that ignores a channel passes its solids, and only while it does" {
  level = frames.level {
    shapes.FLOOR,
    shapes.box { min = { 200, -500, 0 }, max = { 220, 500, 300 }, channel = "Glass" },
    shapes.box { min = { 500, -500, 0 }, max = { 520, 500, 300 } },
  },
  run = function(s)
    local ghost, plain = frames.walker(s, { 0, -200, 0 }, 600), frames.walker(s, { 0, 200, 0 }, 600)
    ghost:ignore_channel "Glass"
    check.near(ghost:trace({ 0, 0, 100 }, { 900, 0, 100 }).point.x, 500, 0.01, "where a ray ends")
    s:wait(2)
    check.between(ghost.position.x, 465.5, 466, "x past the glass")
    check.between(plain.position.x, 165.5, 166, "x at the glass")
    ghost:ignore_channel("Glass", false)
    ghost:steer(-1, 0)
    s:wait(2)
    check.between(ghost.position.x, 254, 254.5, "x behind the glass")
  end,
}

scenario "ignoring the channel of the floor drops a character that is at rest" {
  level = frames.level {
    shapes.FLOOR,
    shapes.box { min = { -200, -200, 290 }, max = { 200, 200, 300 }, channel = "Hatch" },
  },
  run = function(s)
    local hero = s:spawn { at = { 0, 0, 300 } }
    s:wait(1)
    check.stands_at(hero, 300)
    hero:ignore_channel "Hatch"
    s:wait(1)
    check.stands_at(hero, 0)
  end,
}

scenario "a surface's tag matches its parents, in any letter case" {
  level = frames.level { shapes.box { min = { -50, -50, -10 }, max = { 50, 50, 0 }, tags = { "Surface.Ice.Thin" } } },
  run = function(s)
    local floor = s:spawn().floor
    for _, tag in ipairs { "Surface.Ice.Thin", "Surface.Ice", "surface.ICE", "Surface" } do
      lu.assertTrue(floor:has_tag(tag), tag)
    end
    for _, tag in ipairs { "Surface.Ic", "Ice", "Surface.Ice.Thin.Cracked", "Surface.Mud" } do
      lu.assertFalse(floor:has_tag(tag), tag)
    end
  end,
}

scenario "find_tagged gives the solids and volumes in reach of the center, nearest first" {
  level = level {
    box { name = "post", min = { 300, -10, 0 }, max = { 320, 10, 200 }, tags = { "Grip.Post" } },
    box { name = "plain", min = { 100, -10, 0 }, max = { 120, 10, 200 } },
    box {
      name = "cart",
      min = { -10, 900, 0 },
      max = { 10, 920, 200 },
      tags = { "Grip" },
      motion = { velocity = { 0, -800, 0 } },
    },
    marker { name = "ring", min = { -220, -10, 0 }, max = { -200, 10, 200 }, tags = { "Grip.Ring" } },
    line { name = "rope", from = { -500, -400, 88 }, to = { 500, -400, 88 }, tags = { "Grip.Rope" } },
  },
  run = function(s)
    local hero = s:spawn { mode = "flying" }
    lu.assertEquals(names_of(hero:find_tagged("Grip", 199)), {})
    lu.assertEquals(names_of(hero:find_tagged("Grip", 399)), { "ring", "post" })
    lu.assertEquals(names_of(hero:find_tagged("Grip.Post", 5000)), { "post" })
    local rope = hero:find_tagged("Grip.Rope", 401)[1]
    check.vector(rope.point, { 0, -400, 88 }, 0.01, "the rope's nearest point")
    check.near(rope.distance, 400, 0.01, "its distance")
    s:wait(1)
    lu.assertEquals(names_of(hero:find_tagged("Grip", 500)), { "cart", "ring", "post", "rope" })
  end,
}
