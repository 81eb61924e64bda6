local lu = require "luaunit"

local GYM = "../../levels/gym.lua"

---@param s Scenario
---@param hero Hero
---@param name string
---@return number seconds
local function wait_for_mode(s, hero, name)
  return s:wait_until(function()
    return hero.mode == name
  end, 4)
end

---@param s Scenario
---@return Hero
local function grab(s)
  local hero = s:spawn { at = "ladder" }
  hero:steer(1, 0)
  wait_for_mode(s, hero, "ladder")
  return hero
end

scenario "climbs the ladder and tops out" {
  level = GYM,
  use = { "ladder" },
  run = function(s)
    local hero = grab(s)
    local seconds = wait_for_mode(s, hero, "falling")
    hero:steer(0, 0)
    wait_for_mode(s, hero, "walking")
    lu.assertEquals(hero.floor.name, "ladder_tower")
    lu.assertAlmostEquals(seconds, 500 / 250, 0.05)
    s:measure("seconds", seconds)
  end,
}

scenario "hangs still, and climbs back down" {
  level = GYM,
  use = { "ladder" },
  run = function(s)
    local hero = grab(s)
    s:wait(1)
    local height = hero.position.z
    hero:steer(0, 0)
    s:wait(1)
    lu.assertAlmostEquals(hero.position.z, height, 0.01)
    hero:steer(-1, 0)
    lu.assertAlmostEquals(wait_for_mode(s, hero, "walking"), 1, 0.05)
  end,
}

scenario "jumps off backward" {
  level = GYM,
  use = { "ladder" },
  run = function(s)
    local hero = grab(s)
    s:wait(1)
    local start = hero.position
    hero:steer(0, 0)
    hero:tap "jump"
    wait_for_mode(s, hero, "walking")
    lu.assertTrue(start.x - hero.position.x > 300)
    s:measure("distance", start.x - hero.position.x)
  end,
}

scenario "holds on to a ladder that travels and turns" {
  level = level {
    start { name = "ladder", at = { -100, 0, 0 } },
    box { min = { -3000, -3000, -100 }, max = { 3000, 3000, 0 } },
    box {
      name = "mast",
      tags = { "Surface.Ladder" },
      center = { 50, 0, 250 },
      size = { 100, 100, 500 },
      motion = {
        path = { { time = 0 }, { time = 1 }, { time = 4, offset = { 0, 900, 150 }, yaw = 90 } },
        ends = "stop",
      },
    },
  },
  use = { "ladder" },
  run = function(s)
    local hero = grab(s)
    s:wait(0.5)
    local start = hero.position
    hero:steer(0, 0)
    s:wait(4)
    lu.assertEquals(hero.mode, "ladder")
    -- It was 86 cm from the mast's axis toward -X, and a quarter turn makes that -Y.
    lu.assertAlmostEquals({ hero.position.x, hero.position.y, hero.position.z }, { 50, 900 - 86, start.z + 150 }, 0.5)
    lu.assertAlmostEquals(hero.yaw, 90, 0.1)
  end,
}
