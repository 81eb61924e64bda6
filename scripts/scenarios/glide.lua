local lu = require "luaunit"

local GYM = "../../levels/gym.lua"

---Runs off the glide tower with the button held.
---@param s Scenario
---@return Hero
local function take_off(s)
  local hero = s:spawn { at = "glide" }
  hero:steer(1, 0)
  hero:hold "glide"
  s:wait_until(function()
    return hero.mode == "glide"
  end, 2)
  return hero
end

scenario "glides across the gap" {
  level = GYM,
  use = { "glide" },
  run = function(s)
    local hero = take_off(s)
    local start = hero.position
    lu.assertEquals(hero.velocity, vec3(900, 0, -150))
    local seconds = s:wait_until(function()
      return hero.grounded
    end, 5)
    lu.assertEquals(hero.floor.name, "glide_landing")
    lu.assertEquals(hero.mode, "walking")
    lu.assertEquals(hero.state.glide.stamina, 3)
    lu.assertEquals(#hero:events "wings_opened", 1)
    s:measure("distance", hero.position.x - start.x)
    s:measure("seconds", seconds)
  end,
}

scenario "falls when the stamina runs out" {
  level = GYM,
  use = { "glide" },
  params = { glide = { sink_speed = 50 } },
  run = function(s)
    local hero = take_off(s)
    local seconds = s:wait_until(function()
      return hero.mode == "falling"
    end, 4)
    lu.assertAlmostEquals(seconds, 3, 0.05)
    s:wait(0.3)
    lu.assertEquals(hero.mode, "falling")
  end,
}
