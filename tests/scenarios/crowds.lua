-- Characters among each other.
local check = require "support.check"
local frames = require "support.frames"
local lu = require "luaunit"
local model = require "support.model"
local shapes = require "support.shapes"

local FLAT = frames.level { shapes.FLOOR }
local TOUCHING = 2 * model.RADIUS

frames.everywhere "a character blocks another, and is not pushed by it" {
  level = { shapes.FLOOR },
  run = function(s)
    local walker, blocker = frames.walker(s, { -300, 0, 0 }, 600), s:spawn { at = { 0, 0, 0 } }
    s:wait(0.75)
    check.between(walker.position.x, -TOUCHING - 0.5, -TOUCHING, "x")
    check.vector(blocker.position:with_z(0), { 0, 0, 0 }, 0.01, "the blocker")
  end,
}

frames.everywhere "a glancing character slides around another" {
  level = { shapes.FLOOR },
  run = function(s)
    local walker, blocker = frames.walker(s, { -300, 30, 0 }, 600), s:spawn { at = { 0, 0, 0 } }
    check.each_tick(s, 90, function()
      check.at_least((walker.position - blocker.position):length(), TOUCHING - 0.1, "the distance")
      check.stands_at(walker, 0)
    end)
    check.at_least(walker.position.x, 200, "x")
  end,
}

for _, meeting in ipairs { { 600, 60 }, { 3000, 60 }, { 3000, 30 }, { 9000, 60 } } do
  local speed, tick_rate = table.unpack(meeting)
  scenario(("two characters that meet head-on at %d cm/s and %d Hz stay on their sides"):format(speed, tick_rate)) {
    level = FLAT,
    tick_rate = tick_rate,
    net = false,
    run = function(s)
      check.trials(s, { 200, 215, 230, 245, 260, 275, 290 }, function(x)
        local left, right = frames.walker(s, { -x, 0, 0 }, speed), frames.walker(s, { x, 0, 0 }, speed, 180)
        check.each_tick(s, 40, function()
          check.at_least(right.position.x - left.position.x, TOUCHING - 0.1, "the distance")
        end)
        check.near(left.position.x + right.position.x, 0, 0.01, "the lopsidedness")
      end)
    end,
  }
end

scenario "a character that does not collide with others neither blocks nor is blocked" {
  level = FLAT,
  run = function(s)
    local ghost =
      s:spawn { at = { 300, 0, 0 }, velocity = { -600, 0, 0 }, params = { collides_with_characters = false } }
    local walker = frames.walker(s, { -300, 0, 0 }, 600)
    ghost:steer(-1, 0)
    s:wait(1)
    lu.assertAlmostEquals({ ghost.position.x, walker.position.x }, { -300, 300 }, 1e-6)
  end,
}

frames.everywhere "characters spawned in each other are parted, and not into a wall" {
  level = { shapes.FLOOR, shapes.step(400) },
  net = false,
  run = function(s)
    check.trials(s, { -35, -55 }, function(x)
      local first, second = s:spawn { at = { -35, 0, 0 } }, s:spawn { at = { x, 0, 0 } }
      s:wait(0.5)
      check.at_least((first.position - second.position):length(), TOUCHING - 0.1, "the distance")
      for _, hero in ipairs { first, second } do
        check.stands_at(hero, 0)
        check.at_most(hero.position.x, -model.RADIUS, "x")
      end
    end)
  end,
}

scenario "a character is carried on another's head, and falls when that one is gone" {
  level = FLAT,
  run = function(s)
    local lower, upper = s:spawn(), s:spawn { at = { 0, 0, 200 } }
    s:wait(0.5)
    lower:steer(0.5, 0)
    s:wait(1)
    lower:steer(0, 0)
    s:wait(0.5)
    check.at_least(lower.position.x, 250, "the way walked")
    check.vector(upper.position - lower.position, { 0, 0, model.HEIGHT }, 0.5, "the rider's offset")
    lower:teleport { 2000, 0, 0 }
    s:wait(1)
    check.stands_at(upper, 0)
  end,
}

scenario "the paths through a crowd do not depend on the order of spawning" {
  level = FLAT,
  net = false,
  run = function(s)
    local bearings, first_ends = { 0, 70, 155, 200, 290 }, {}
    check.trials(s, { { 1, 2, 3, 4, 5 }, { 5, 4, 3, 2, 1 }, { 3, 1, 5, 2, 4 } }, function(order)
      local heroes = {}
      for _, index in ipairs(order) do
        local at = model.heading(bearings[index]) * (200 + 10 * index)
        heroes[index] = frames.walker(s, at, 600, bearings[index] + 180)
      end
      s:wait(1.5)
      for index, hero in ipairs(heroes) do
        first_ends[index] = first_ends[index] or hero.position
        check.vector(hero.position, first_ends[index], 0.01, "the end of path " .. index)
      end
    end)
  end,
}

scenario "nearby gives the other characters in reach, nearest first" {
  level = FLAT,
  run = function(s)
    local hero = s:spawn()
    local far, near = s:spawn { at = { 300, 400, 0 } }, s:spawn { at = { -100, 0, 0 } }
    lu.assertEquals(hero:nearby(99), {})
    lu.assertEquals(hero:nearby(499), { near })
    lu.assertEquals(hero:nearby(501), { near, far })
    near:teleport { -3000, 0, 0 }
    s:step()
    lu.assertEquals(hero:nearby(501), { far })
  end,
}

for _, velocity in ipairs { vec3(50, 0, 0), vec3(600, 0, 0), vec3(-600, 200, 0), vec3(6000, 0, 0) } do
  scenario("riders block each other as on still ground, on a deck that moves at " .. tostring(velocity)) {
    level = level { box { min = { -1000, -500, -20 }, max = { 1000, 500, 0 }, motion = { velocity = velocity } } },
    net = false,
    run = function(s)
      local idle, walker = s:spawn { at = { 0, 0, 0 } }, s:spawn { at = { 100, 0, 0 } }
      walker:steer(-1, 0)
      s:wait(1)
      check.vector((idle.position - velocity):with_z(0), { 0, 0, 0 }, 0.01, "the idle one, on the deck")
      check.between(walker.position.x - velocity.x, TOUCHING, TOUCHING + 0.5, "the walker, on the deck")
    end,
  }
end

for _, rise in ipairs { 600, -600 } do
  scenario(("a stack of three keeps its height in a lift at %d cm/s"):format(rise)) {
    level = level { box { min = { -300, -300, -20 }, max = { 300, 300, 0 }, motion = { velocity = { 0, 0, rise } } } },
    net = false,
    run = function(s)
      local stack, height = {}, 176
      for place = 0, 2 do
        stack[place] = s:spawn { at = { 0, 0, place * (height + 0.2) } }
      end
      check.each_tick(s, 60, function()
        for place = 1, 2 do
          check.between(stack[place].position.z - stack[place - 1].position.z, height, height + 0.5, "the height")
        end
      end)
    end,
  }
end

scenario "a ceiling that holds a rider down stops the jump of the one under it" {
  level = level {
    box { min = { -500, -500, -100 }, max = { 500, 500, 0 } },
    box { min = { -500, -500, 380 }, max = { 500, 500, 400 } },
  },
  net = false,
  run = function(s)
    local lower, upper = s:spawn { at = { 0, 0, 0 } }, s:spawn { at = { 0, 0, 176.1 } }
    s:step(5)
    lower:tap "jump"
    local apex = check.flight(s, lower)
    s:step(5)
    check.near(apex, 380 - 2 * 176, 1, "the height of the jump")
    check.vector(lower.position, { 0, 0, 0 }, 0.1, "the lower one")
    check.vector(upper.position, { 0, 0, 176 }, 0.2, "the upper one")
  end,
}

---Has a stack jump on one tick, and checks that none sinks into the next.
---@param s Scenario
---@param places integer[] in the stack, from 0, in the order of spawning
---@return number apex of the lowest
local function jump_together(s, places)
  local stack, apex = {}, 0
  for _, place in ipairs(places) do
    stack[place + 1] = s:spawn { at = { 0, 0, place * (model.HEIGHT + 0.2) } }
  end
  s:step(5)
  for _, hero in ipairs(stack) do
    hero:tap "jump"
  end
  check.each_tick(s, 60, function()
    apex = math.max(apex, stack[1].position.z)
    for place = 2, #stack do
      check.at_least(stack[place].position.z - stack[place - 1].position.z, model.HEIGHT - 0.1, "the height")
    end
  end)
  return apex
end

for _, places in ipairs { { 0, 1 }, { 1, 0 }, { 1, 2, 0 } } do
  scenario(("a stack that jumps on one tick rises freely, spawned as %s"):format(table.concat(places, ", "))) {
    level = FLAT,
    net = false,
    run = function(s)
      check.near(jump_together(s, places), model.APEX, 0.1, "the height of the jump")
    end,
  }
end

scenario "a ceiling stops both of two that jump on one tick" {
  level = level {
    box { min = { -500, -500, -100 }, max = { 500, 500, 0 } },
    box { min = { -500, -500, 400 }, max = { 500, 500, 420 } },
  },
  net = false,
  run = function(s)
    check.near(jump_together(s, { 0, 1 }), 400 - 2 * model.HEIGHT, 1, "the height of the jump")
  end,
}
