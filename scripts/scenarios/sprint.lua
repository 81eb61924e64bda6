local lu = require "luaunit"

local GYM = "../../levels/gym.lua"

---@param s Scenario
---@param hero Hero
---@return number seconds
local function sprint_until_exhausted(s, hero)
  local before = #hero:events "exhausted"
  hero:hold "sprint"
  return s:wait_until(function()
    return #hero:events "exhausted" > before
  end, 4)
end

scenario "sprints until the stamina runs out, and recovers at rest" {
  level = GYM,
  use = { "sprint" },
  run = function(s)
    local hero = s:spawn()
    hero:steer(1, 0)
    lu.assertAlmostEquals(sprint_until_exhausted(s, hero), 3, 0.05)
    lu.assertAlmostEquals(hero.velocity.x, 900, 0.01)
    s:measure("distance", hero.position.x)

    s:wait(1)
    lu.assertAlmostEquals(hero.velocity.x, 600, 6) -- though the button is still held
    hero:release "sprint"
    s:wait(0.5)
    -- Half a second of delay, then one second that gives back a quarter.
    lu.assertAlmostEquals(sprint_until_exhausted(s, hero), 0.75, 0.05)
  end,
}

scenario "spends nothing while standing, and ends on release" {
  level = GYM,
  use = { "sprint" },
  run = function(s)
    local hero = s:spawn()
    hero:hold "sprint"
    s:wait(1)
    lu.assertEquals(hero.state.sprint.stamina, 1)
    hero:steer(1, 0)
    s:step()
    lu.assertEquals(hero.params.max_walk_speed, 900)
    hero:release "sprint"
    s:step()
    lu.assertEquals(hero.params.max_walk_speed, 600)
  end,
}
