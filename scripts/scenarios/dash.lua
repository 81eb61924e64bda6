local lu = require "luaunit"

local GYM = "../../levels/gym.lua"

---@param s Scenario
---@param hero Hero
---@param forward number
---@param right number
local function tap_direction(s, hero, forward, right)
  hero:steer(forward, right)
  s:wait(0.1)
  hero:steer(0, 0)
  s:wait(0.1)
end

scenario "dashes on a double tap" {
  level = GYM,
  use = { "dash" },
  run = function(s)
    local hero = s:spawn()
    tap_direction(s, hero, 0, 1)
    local start = hero.position
    tap_direction(s, hero, 0, 1)
    lu.assertEquals(#hero:events "dashed", 1)
    lu.assertAlmostEquals(hero.position.y - start.y, 1800 * 0.2, 0.01)
    lu.assertAlmostEquals(hero.velocity.y, 600, 0.01)
    s:measure("distance", hero.position.y - start.y)
  end,
}

scenario "dashes on a double tap of a smoothed key" {
  level = GYM,
  use = { "dash" },
  run = function(s)
    local hero = s:spawn()
    for _, key in ipairs { 1, 0, 1, 0 } do
      hero:keys(key, 0)
      s:wait(0.1)
    end
    lu.assertEquals(#hero:events "dashed", 1)
  end,
}

scenario "does not dash on slow taps or on two directions" {
  level = GYM,
  use = { "dash" },
  run = function(s)
    local hero = s:spawn()
    tap_direction(s, hero, 1, 0)
    s:wait(0.2)
    tap_direction(s, hero, 1, 0)
    tap_direction(s, hero, 0, 1)
    lu.assertEquals(#hero:events "dashed", 0)
  end,
}

scenario "dashes level through the air on the button, then cools down" {
  level = GYM,
  use = { "dash" },
  run = function(s)
    local hero = s:spawn { at = { 0, 0, 500 } }
    hero:tap "dash"
    s:wait(0.2)
    lu.assertAlmostEquals({ hero.position.x, hero.position.z }, { 360, 500 }, 0.01)
    hero:tap "dash"
    s:wait(0.7)
    lu.assertEquals(#hero:events "dashed", 1)
    hero:tap "dash"
    s:step()
    lu.assertEquals(#hero:events "dashed", 2)
  end,
}

scenario "ends when another mode takes over" {
  level = GYM,
  use = { "dash", "ladder" },
  run = function(s)
    local hero = s:spawn { at = "ladder" }
    hero:steer(1, 0)
    s:wait(0.6)
    hero:tap "dash"
    s:wait(0.15)
    lu.assertEquals({ #hero:events "dashed", hero.mode, hero:has_move "dash" }, { 1, "ladder", false })
  end,
}
