local lu = require "luaunit"

scenario "template_name" {
  level = level { box { min = { -5000, -5000, -100 }, max = { 5000, 5000, 0 } } },
  run = function(s)
    local hero = s:spawn()
    local floor_z, apex = hero.position.z, 0.0
    hero:tap "jump"
    local air_time = s:wait_until(function()
      apex = math.max(apex, hero.position.z - floor_z)
      return s.tick > 0 and hero.grounded
    end)
    s:measure("apex", apex)
    s:measure("air_time", air_time)
    lu.assertEquals(#hero:events "landed", 1)
  end,
}
