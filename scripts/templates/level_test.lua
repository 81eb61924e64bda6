local lu = require "luaunit"

scenario "the goal of template_name can be reached on foot" {
  level = "template_name.lua",
  run = function(s)
    local hero = s:spawn { at = "gate" }
    hero:steer(1, 0)
    local seconds = s:wait_until(function()
      return #hero:events "trigger_entered" > 0
    end)
    s:measure("seconds", seconds)
    lu.assertEquals(hero.floor.name, "terrace")
  end,
}
