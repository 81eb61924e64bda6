local lu = require "luaunit"

local GYM = "../../levels/gym.lua"

---Waits until the character is in that mode, with no montage playing.
---@param s Scenario
---@param hero Hero
---@param name string
---@return number seconds
local function wait_for_mode(s, hero, name)
  return s:wait_until(function()
    return hero.mode == name and not hero.montage
  end)
end

---Walks on until a trace passes, and presses "climb".
---@param s Scenario
---@param hero Hero
---@param trace fun(hero: Hero): Hit?
local function climb_when(s, hero, trace)
  hero:steer(1, 0)
  s:wait_until(function()
    return trace(hero)
  end)
  hero:tap "climb"
  s:step()
end

scenario "climbs a wall, crosses its top and climbs down" {
  level = GYM,
  use = { "climbing" },
  run = function(s)
    local hero = s:spawn { at = "climb_300" }
    climb_when(s, hero, hero.can_start_climbing)
    s:measure("seconds_up", wait_for_mode(s, hero, "walking"))
    lu.assertEquals(hero.floor.name, "climb_300")
    climb_when(s, hero, hero.can_climb_down)
    hero:steer(-1, 0)
    s:measure("seconds_down", wait_for_mode(s, hero, "walking"))
    lu.assertEquals(hero.floor.name, "floor")
  end,
}

scenario "hops up a wall" {
  level = GYM,
  use = { "climbing" },
  run = function(s)
    local hero = s:spawn { at = "climb_500" }
    climb_when(s, hero, hero.can_start_climbing)
    hero:steer(0, 0)
    for _ = 1, 3 do
      wait_for_mode(s, hero, "climbing")
      hero:tap "jump"
      s:step()
    end
    wait_for_mode(s, hero, "climbing")
    lu.assertAlmostEquals(hero.position.z, 300, 0.5)
  end,
}

scenario "vaults three boxes" {
  level = GYM,
  use = { "climbing" },
  run = function(s)
    local hero = s:spawn { at = "vault" }
    local start = hero.position
    for _ = 1, 3 do
      climb_when(s, hero, hero.can_vault)
      lu.assertEquals(hero.montage, "vault")
      wait_for_mode(s, hero, "walking")
    end
    lu.assertEquals(hero.floor.name, "floor")
    lu.assertTrue(hero.position.x - start.x > 2160)
  end,
}

scenario "asks why it has not topped out yet" {
  level = GYM,
  use = { "climbing" },
  run = function(s)
    local hero = s:spawn { at = "climb_500" }
    climb_when(s, hero, hero.can_start_climbing)
    s:wait(1)
    local trace = assert(hero:last_trace "has_reached_ledge")
    lu.assertEquals(trace.reason, "the wall goes on above")
    lu.assertTrue(trace.rays[1].hit)
  end,
}

scenario "jumps to a lip, shimmies along it and pulls up" {
  level = GYM,
  use = { "ledge_hang" },
  run = function(s)
    local hero = s:spawn { at = "climb_300" }
    hero:steer(1, 0)
    s:wait(1)
    hero:tap "jump"
    wait_for_mode(s, hero, "ledge_hang")
    local start = hero.position
    hero:steer(0, 1)
    s:wait(1)
    lu.assertAlmostEquals(hero.position.y - start.y, 120, 0.5)
    hero:steer(1, 0)
    wait_for_mode(s, hero, "walking")
    lu.assertEquals(hero.floor.name, "climb_300")
  end,
}
