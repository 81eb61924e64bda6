local lu = require "luaunit"

---@param name string
---@param run fun(s: Scenario, fighter: Hero, partner: Hero)
local function sparring(name, run)
  scenario(name) {
    level = "../../levels/gym.lua",
    use = { "trees/sparring.lua" },
    run = function(s)
      local fighter, partner = s:spawn { tree = "sparring" }, s:spawn { at = { 130, 0, 0 } }
      run(s, fighter, partner)
      lu.assertFalse(fighter:has_tag "State.Combat.Attacking")
      lu.assertNotEquals(fighter.montage, "attack")
    end,
  }
end

sparring("starts on entry, and succeeds when its montage ends", function(s, fighter, partner)
  local bystander = s:spawn { at = { -80, 0, 0 } }
  s:step()
  lu.assertEquals(fighter.montage, "attack")
  lu.assertTrue(fighter:has_tag "State.Combat.Attacking")
  s:wait_until(function()
    return fighter.montage == nil
  end, 1)
  lu.assertEquals(fighter.active_states, { "attacking" })
  s:step()
  lu.assertEquals(fighter.active_states, { "done" })
  lu.assertEquals(partner:events("Combat.Hit")[1].by.id, fighter.id)
  lu.assertEquals(#bystander:events "Combat.Hit", 0)
end)

sparring("cleans up when its state is left in mid-swing", function(s, fighter, partner)
  s:step(5)
  fighter:send "Order.Stop"
  s:step()
  lu.assertEquals(fighter.active_states, { "stopped" })
  lu.assertTrue(fighter:events("montage_ended")[1].interrupted)
  s:wait(1)
  lu.assertEquals(fighter:fsm_state "character", "idle")
  lu.assertEquals(#partner:events "Combat.Hit", 0)
end)

sparring("fails when a stun cuts it short", function(s, fighter)
  s:step(5)
  fighter:try_transition("character", "stun")
  s:step()
  lu.assertEquals({ fighter.active_states[1], fighter.montage }, { "thwarted", "stun" })
end)

sparring("fails when the ability is refused", function(s, fighter)
  fighter:add_tag "State.Status.Stunned"
  s:step()
  lu.assertEquals(fighter.active_states, { "thwarted" })
  lu.assertStrContains(fighter:events("ability_refused")[1].reason, "State.Status.Stunned")
end)
