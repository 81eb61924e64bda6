local lu = require "luaunit"

local YARD = level {
  box { min = { -5000, -5000, -100 }, max = { 5000, 5000, 0 } },
  box { name = "roof", min = { 1500, -400, 0 }, max = { 2300, 400, 300 } },
}

---@param guard Hero
---@return string? # the innermost active state
local function doing(guard)
  local states = guard.active_states
  return states[#states]
end

---@param s Scenario
---@param guard Hero
---@param state string
---@param timeout number seconds
local function wait_for(s, guard, state, timeout)
  s:wait_until(function()
    return doing(guard) == state
  end, timeout)
end

---@param name string
---@param run fun(s: Scenario, guard: Hero)
local function guard_scenario(name, run)
  scenario(name) {
    level = YARD,
    use = { "guard" },
    net = false, -- these count hits, and one that a predicted character sends to another can be told twice
    run = function(s)
      run(s, s:spawn { name = "guard", tree = "guard", params = { guard = { post_a = { 900, 0, 0 } } } })
    end,
  }
end

guard_scenario("patrols between its posts, and pays no heed to another guard", function(s, guard)
  s:spawn { at = { 600, 300, 0 }, tree = "guard", params = { max_walk_speed = 0 } }
  wait_for(s, guard, "to_post_b", 6)
  lu.assertAlmostEquals(guard.position.x, 900, 30)
  wait_for(s, guard, "to_post_a", 6)
  lu.assertAlmostEquals(guard.position.x, 0, 30)
  lu.assertNil(guard.state.guard.target)
end)

guard_scenario("goes to where a noise was, and returns to its patrol", function(s, guard)
  local noise = vec3(-400, 900, 0)
  s:wait(1)
  guard:send("Noise.Heard", { at = noise })
  s:step()
  lu.assertEquals(guard.active_states, { "calm", "investigate" })
  wait_for(s, guard, "to_post_a", 6)
  lu.assertTrue((guard.position - noise):length() < 100)
end)

guard_scenario("chases and hits whom it sees, and gives up on one who gets away", function(s, guard)
  local thief = s:spawn { at = { -600, 0, 0 } }
  s:wait(2)
  lu.assertEquals(doing(guard), "to_post_a", "the thief is behind its back")
  wait_for(s, guard, "chase", 8)
  wait_for(s, guard, "recover", 4)
  lu.assertEquals(#thief:events "Combat.Hit", 1)
  thief:teleport { -4000, 0, 0 }
  wait_for(s, guard, "to_post_a", 0.1)
end)

guard_scenario("climbs after its target", function(s, guard)
  local thief = s:spawn { at = { 1460, 0, 0 } }
  wait_for(s, guard, "chase", 4)
  thief:teleport { 2000, 0, 300 }
  wait_for(s, guard, "climb", 3)
  s:wait(1)
  lu.assertEquals(guard.mode, "climbing")
  wait_for(s, guard, "recover", 8)
  lu.assertEquals(guard.floor.name, "roof")
  lu.assertEquals(#thief:events "Combat.Hit", 1)
end)

guard_scenario("a stun breaks off its attack, and then it hunts again", function(s, guard)
  local thief = s:spawn { at = { 400, 0, 0 } }
  wait_for(s, guard, "attack", 2)
  s:step(3)
  lu.assertTrue(guard:try_transition("character", "stun"))
  s:wait(0.9)
  lu.assertEquals(guard.active_states, { "stunned" })
  lu.assertFalse(guard:has_tag "State.Combat.Attacking")
  lu.assertEquals(#thief:events "Combat.Hit", 0)
  wait_for(s, guard, "recover", 3)
  lu.assertEquals(#thief:events "Combat.Hit", 1)
end)

guard_scenario("a stun makes it lose its grip", function(s, guard)
  local thief = s:spawn { at = { 1460, 0, 0 } }
  wait_for(s, guard, "chase", 4)
  thief:teleport { 2000, 0, 300 }
  wait_for(s, guard, "climb", 3)
  s:wait(1.2)
  lu.assertTrue(guard.position.z > 50)
  lu.assertTrue(guard:try_transition("character", "stun"))
  s:wait(0.8)
  lu.assertEquals(guard.mode, "walking")
  wait_for(s, guard, "recover", 10)
end)

guard_scenario("a dead guard hears nothing", function(s, guard)
  s:wait(1)
  guard:try_transition("character", "dead")
  guard:send("Noise.Heard", { at = vec3(0, 900, 0) })
  s:wait(1)
  lu.assertEquals(guard.active_states, { "dead" })
  lu.assertEquals(guard.velocity:length(), 0)
end)
