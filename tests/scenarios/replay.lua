-- Rewinding and replaying, as a predicting client does.
local check = require "support.check"
local frames = require "support.frames"
local lu = require "luaunit"
local shapes = require "support.shapes"

---Steps to the tick `last`, tapping the button on tick 100 each time that tick is played.
local function play_to(s, last, hero, button)
  while s.tick < last do
    if s.tick + 1 == 100 then
      hero:tap(button)
    end
    s:step()
  end
end

scenario "a script's anchor and cooldown roll back with the rest" {
  level = frames.level {
    shapes.FLOOR,
    shapes.box { min = { 200, -30, 0 }, max = { 210, 30, 500 }, tags = { "Ladder" } },
  },
  use = { "support/grab.lua" },
  net = false,
  run = function(s)
    local hero = frames.walker(s, { -850, 0, 0 }, 600)
    local function outcome()
      play_to(s, 106, hero, "grab")
      check.event_count(hero, "grabbed", 1)
      lu.assertEquals(hero:events("grabbed")[1].tick, 100)
      local grab = hero.state.grab
      return { grip = grab.grip.point, cooldown = grab.cooldown, mode = hero.mode, at = hero.position, hash = s:hash() }
    end
    play_to(s, 95, hero, "grab")
    local saved = s:save()
    local first = outcome()
    lu.assertEquals({ first.mode, first.cooldown }, { "grab", 30 - 7 })
    s:restore(saved)
    lu.assertNil(hero.state.grab.grip)
    lu.assertEquals({ hero.mode, hero.state.grab.cooldown }, { "walking", 0 })
    lu.assertEquals(outcome(), first)
  end,
}

scenario "replaying 8 ticks on every tick repeats no event" {
  level = frames.level { shapes.FLOOR },
  params = { jump_z_velocity = 700 },
  net = false,
  run = function(s)
    local hero, saves = s:spawn(), {}
    for tick = 1, 170 do
      play_to(s, tick, hero, "jump")
      if tick >= 100 then
        s:restore(saves[tick - 8])
        play_to(s, tick, hero, "jump")
      end
      saves[tick] = s:save()
    end
    check.event_count(hero, "jumped", 1)
    check.event_count(hero, "landed", 1)
    lu.assertEquals(hero:events("jumped")[1].tick, 100)
    check.near(hero:events("landed")[1].tick, 149, 1, "the tick of the landing")
  end,
}
