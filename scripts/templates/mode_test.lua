local lu = require "luaunit"

scenario "template_name carries a jump farther" {
  level = level { box { min = { -5000, -5000, -100 }, max = { 5000, 5000, 0 } } },
  use = { "template_name.lua" },
  run = function(s)
    local hero = s:spawn()
    hero:steer(1, 0)
    hero:tap "jump"
    hero:hold "template_name"
    s:wait_until(function()
      return hero.mode == "template_name"
    end, 2)
    s:wait_until(function()
      return hero.grounded
    end)
    s:measure("distance", hero.position.x)
    lu.assertEquals(hero.mode, "walking")
    lu.assertEquals(hero.state.template_name.spent, 0)
  end,
}
