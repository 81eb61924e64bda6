-- A character's timers.
local lu = require "luaunit"
local story = require "support.story"

local function rule(name, run)
  scenario(name) {
    level = story.FLOOR,
    run = function(s)
      run(s, s:spawn())
    end,
  }
end

rule("a timer's event comes once, that many seconds later", function(s, hero)
  hero:set_timer("ring", 0.5)
  s:step(29)
  lu.assertEquals(#hero:events "ring", 0)
  s:step(1)
  lu.assertEquals(#hero:events "ring", 1)
  s:step(60)
  lu.assertEquals(#hero:events "ring", 1)
end)

rule("setting a timer again replaces it, and no time cancels it", function(s, hero)
  hero:set_timer("ring", 0.1)
  hero:set_timer("ring", 0.5)
  hero:set_timer("knock", 0.1)
  hero:set_timer "knock"
  s:step(29)
  lu.assertEquals(#hero:events "ring", 0)
  s:step(30)
  lu.assertEquals({ #hero:events "ring", #hero:events "knock" }, { 1, 0 })
end)

rule("timers have limits, which an error names", function(_, hero)
  for index = 1, 16 do
    hero:set_timer("t" .. index, 1)
  end
  lu.assertErrorMsgContains("limit of 16 timers", hero.set_timer, hero, "more", 1)
  lu.assertErrorMsgContains("1 to 32 characters", hero.set_timer, hero, ("x"):rep(33), 1)
  lu.assertErrorMsgContains("must be from 0", hero.set_timer, hero, "t1", -1)
end)
