local lu = require "luaunit"

scenario "template_name moves 3 m forward" {
  level = level { box { min = { -5000, -5000, -100 }, max = { 5000, 5000, 0 } } },
  use = { "template_name.lua" },
  run = function(s)
    local hero = s:spawn()
    hero:play_montage "template_name"
    s:wait_until(function()
      return hero.montage == nil
    end)
    s:measure("distance", hero.position.x)
    lu.assertAlmostEquals(hero.position.x, 300, 1)
    lu.assertEquals(hero:events("notify")[1].notify, "dust")
  end,
}
