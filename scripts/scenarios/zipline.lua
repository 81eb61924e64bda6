local lu = require "luaunit"

local GYM = "../../levels/gym.lua"

---@param s Scenario
---@return Hero
local function grab(s)
  local hero = s:spawn { at = "zipline" }
  hero:steer(1, 0)
  hero:hold "zipline"
  s:wait_until(function()
    return hero.mode == "zipline"
  end, 1)
  hero:steer(0, 0)
  return hero
end

scenario "rides the line to its lower end" {
  level = GYM,
  use = { "zipline" },
  run = function(s)
    local hero = grab(s)
    local finish, first_speed = hero:find_tagged("Zipline", 200)[1].to, hero.state.zipline.speed
    local seconds = s:wait_until(function()
      return hero.mode ~= "zipline"
    end, 5)
    lu.assertTrue((hero.center + vec3(0, 0, 100) - finish):length() < 25) -- a tick's travel
    lu.assertTrue(hero.velocity:length() > 2 * first_speed)
    s:measure("seconds", seconds)
    s:measure("final speed", hero.velocity:length())
    s:wait(1)
    lu.assertEquals(hero.mode, "walking")
  end,
}

scenario "drops when the button is released" {
  level = GYM,
  use = { "zipline" },
  run = function(s)
    local hero = grab(s)
    s:wait(1)
    hero:release "zipline"
    s:step()
    lu.assertEquals(hero.mode, "falling")
    lu.assertTrue(hero.velocity.x > 700)
  end,
}

scenario "rides a level line the way it faces, and drops at a wall" {
  level = level {
    box { min = { -2000, -500, -100 }, max = { 2000, 500, 0 } },
    box { min = { -900, -500, 0 }, max = { -800, 500, 400 } },
    line { tags = { "Zipline" }, from = { -1500, 0, 230 }, to = { 1500, 0, 230 } },
  },
  use = { "zipline" },
  run = function(s)
    local hero = s:spawn { yaw = 180 }
    hero:hold "zipline"
    s:wait(1)
    lu.assertAlmostEquals(hero.position.x, -400, 1)
    s:wait_until(function()
      return hero.mode == "falling"
    end, 2)
    lu.assertAlmostEquals(hero.position.x, -800 + 34, 1)
  end,
}
