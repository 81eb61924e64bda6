local lu = require "luaunit"

scenario "template_name turns, and then succeeds" {
  level = level { box { min = { -5000, -5000, -100 }, max = { 5000, 5000, 0 } } },
  use = { "template_name.lua" },
  run = function(s)
    local hero = s:spawn { tree = "template_name_alone" }
    local seconds = s:wait_until(function()
      return hero.active_states[1] == "done"
    end)
    s:measure("seconds", seconds)
    lu.assertAlmostEquals(hero.yaw, 90, 1)
  end,
}
