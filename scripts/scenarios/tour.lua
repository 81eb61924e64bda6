-- A first look at Gait: a character at each of a few stations of the gym. Change a number and run it again.
local lu = require "luaunit"

---@param format string
---@param ... any
local function say(format, ...)
  print("  " .. format:format(...))
end

---@param s Scenario
---@param hero Hero
---@param name string
---@return number seconds
local function wait_for_mode(s, hero, name)
  return s:wait_until(function()
    return hero.mode == name
  end, 15)
end

---Spawns a character that runs toward a station.
---@param s Scenario
---@param station string
---@return Hero
local function run_from(s, station)
  local hero = s:spawn { at = station }
  hero:steer(1, 0)
  return hero
end

---@param s Scenario
local function walk_and_jump(s)
  local hero = run_from(s, "origin")
  s:wait(1)
  lu.assertAlmostEquals(hero.velocity.x, hero.params.max_walk_speed, 1)
  say("Walked %.0f cm in the first second, reaching %.0f cm/s.", hero.position.x, hero.velocity.x)

  local start, apex = hero.position, 0
  hero:tap "jump"
  repeat
    s:step()
    apex = math.max(apex, hero.position.z - start.z)
  until hero.grounded
  lu.assertEquals(#hero:events "jumped", 1)
  say("Jumped %.0f cm high and %.0f cm far.", apex, hero.position.x - start.x)
  s:measure("jump height", apex)
end

---@param s Scenario
local function wall_run(s)
  local hero = run_from(s, "wall_run_left")
  s:wait(1)
  hero:tap "jump"
  s:wait(0.2)
  hero:hold "wall_run"
  wait_for_mode(s, hero, "wall_run")
  local start = hero.position
  s:wait(1.5)
  lu.assertEquals(hero.mode, "wall_run")
  say("Ran %.0f cm along a wall, %.0f cm above the floor by then.", hero.position.x - start.x, hero.position.z)
end

---@param s Scenario
local function glide(s)
  local hero = run_from(s, "glide")
  hero:hold "glide"
  wait_for_mode(s, hero, "glide")
  local start = hero.position
  local seconds = wait_for_mode(s, hero, "walking")
  lu.assertEquals(hero.floor.name, "glide_landing")
  say("Glided %.0f cm in %.1f s, in a mode written in Lua.", hero.position.x - start.x, seconds)
  s:measure("glide distance", hero.position.x - start.x)
end

---@param s Scenario
local function swim(s)
  local hero = run_from(s, "pool")
  wait_for_mode(s, hero, "swimming")
  local start = hero.position
  local seconds = wait_for_mode(s, hero, "walking")
  lu.assertEquals(hero.floor.name, "pool_bank")
  say("Swam %.0f cm in %.1f s and waded out.", hero.position.x - start.x, seconds)
end

---@param s Scenario
local function ride(s)
  local hero = run_from(s, "disc")
  s:wait(0.8)
  hero:steer(0, 0)
  s:wait(0.2)
  local yaw = hero.yaw
  s:wait(2)
  lu.assertEquals(hero.floor.name, "disc")
  lu.assertAlmostEquals(hero.yaw - yaw, 90, 0.1)
  say("Rode a spinning disc, which turned it by %.0f degrees.", hero.yaw - yaw)
end

scenario "a tour of the gym" {
  level = "../../levels/gym.lua",
  use = { "glide" },
  run = function(s)
    walk_and_jump(s)
    wall_run(s)
    glide(s)
    swim(s)
    ride(s)
  end,
}
