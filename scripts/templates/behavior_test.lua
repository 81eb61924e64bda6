local lu = require "luaunit"

scenario "template_name kicks forward, and is ready again on landing" {
  level = level { box { min = { -5000, -5000, -100 }, max = { 5000, 5000, 0 } } },
  use = { "template_name.lua" },
  run = function(s)
    local hero = s:spawn()
    hero:tap "template_name"
    s:step()
    lu.assertFalse(hero.state.template_name.is_ready)
    s:wait_until(function()
      return hero.grounded
    end)
    s:measure("distance", hero.position.x)
    lu.assertTrue(hero.position.x > 0)
    lu.assertTrue(hero.state.template_name.is_ready)
  end,
}
