local lu = require "luaunit"

scenario "template_name patrols, and stops to listen" {
  level = level { box { min = { -5000, -5000, -100 }, max = { 5000, 5000, 0 } } },
  use = { "template_name.lua" },
  run = function(s)
    local hero = s:spawn { tree = "template_name" }
    local seconds = s:wait_until(function()
      return hero.active_states[2] == "back"
    end)
    s:measure("seconds_out", seconds)
    lu.assertTrue(hero.position.x > 500)
    hero:send "Noise.Heard"
    s:wait(0.1)
    lu.assertEquals(hero.active_states, { "listen" })
  end,
}
