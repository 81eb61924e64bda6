local lu = require "luaunit"

local GYM = "../../levels/gym.lua"

---@param s Scenario
---@return Hero
local function aim_at_first_point(s)
  local hero = s:spawn { at = "grapple" }
  hero:look(0, 40)
  return hero
end

scenario "swings from point to point without touching the ground" {
  level = GYM,
  use = { "grapple" },
  run = function(s)
    local hero = aim_at_first_point(s)
    local start, fastest = hero.position, 0
    hero:steer(1, 0)
    for index = 1, 3 do
      hero:hold "grapple"
      s:wait_until(function()
        return hero.mode == "grapple"
      end, 1)
      local pivot = hero.state.grapple.pivot
      lu.assertEquals(pivot.name, "grapple_" .. index)
      s:wait_until(function()
        fastest = math.max(fastest, hero.velocity:length())
        return hero.position.x > pivot.point.x + 300
      end, 3)
      hero:release "grapple"
      s:wait(0.2)
    end
    lu.assertEquals(#hero:events "landed", 0)
    s:measure("distance", hero.position.x - start.x)
    s:measure("top speed", fastest)
  end,
}

scenario "reels in to the rope's length, and never stretches it" {
  level = GYM,
  use = { "grapple" },
  run = function(s)
    local hero = aim_at_first_point(s)
    hero:hold "grapple"
    s:wait(1.5)
    local pivot, longest = hero:events("grappled")[1].point, 0
    for _ = 1, 300 do
      s:step()
      longest = math.max(longest, (hero.center - pivot):length())
    end
    lu.assertEquals(hero.mode, "grapple")
    lu.assertAlmostEquals(longest, 600, 0.01)
  end,
}

scenario "catches nothing behind it" {
  level = GYM,
  use = { "grapple" },
  run = function(s)
    local hero = s:spawn { at = "grapple", yaw = 180 }
    hero:hold "grapple"
    s:wait(0.5)
    lu.assertEquals(#hero:events "mode_changed", 0)
  end,
}
