local lu = require "luaunit"

scenario "a landing in a scripted mode reports the speed of the impact" {
  level = level { box { min = { -500, -500, -100 }, max = { 500, 500, 0 } } },
  use = { "glide" },
  run = function(s)
    local hero = s:spawn { at = { 0, 0, 100 }, params = { glide = { sink_speed = 90 } } }
    hero:hold "glide"
    s:wait_until(function()
      return hero.grounded
    end)
    lu.assertEquals(hero:events("landed")[1].speed, 90)
    lu.assertAlmostEquals(hero.position, { 0, 0, 0 }, 0.5)
  end,
}
