-- The stock tasks, and how a task works its character's controls.
local check = require "support.check"
local lu = require "luaunit"
local story = require "support.story"

local YARD = level {
  box { min = { -3000, -3000, -100 }, max = { 3000, 3000, 0 } },
  box { min = { 1000, -3000, 0 }, max = { 1100, 3000, 500 } },
}

local function rule(name, tree, run, options)
  scenario(name) {
    level = YARD,
    use = { "logic/stock_tasks.lua" },
    net = options and options.net,
    run = function(s)
      run(s, s:spawn { tree = tree })
    end,
  }
end

---Steps until the task is over, and asserts how and, if given, in which tick.
local function assert_ends(s, hero, outcome, tick)
  check.ticks_until(s, function()
    return hero.active_states[1] ~= "busy"
  end)
  lu.assertEquals({ hero.active_states[1], s.tick }, { outcome, tick or s.tick })
end

rule("wait succeeds after its time", "wait", function(s, hero)
  assert_ends(s, hero, "succeeded", 30)
end)

rule("steer moves a character exactly as a player's input does", "steer", function(s, hero)
  s:step(60)
  check.near(hero.position.x, 517.04, 0.01, "the distance of one second from rest")
  assert_ends(s, hero, "succeeded", 61)
  check.near(hero.velocity.x, 405.87, 0.01, "the speed after one tick of braking")
end)

rule("move_to arrives and lets go of the stick", "move_to", function(s, hero)
  assert_ends(s, hero, "succeeded")
  check.vector(hero.position, { 0, 900, 0 }, 30.5, "the position")
  s:step(6)
  lu.assertEquals(hero.velocity, vec3(0, 0, 0))
end)

rule("move_to fails when it makes no progress", "stuck", function(s, hero)
  s:wait_until(function()
    return hero.position.x > 965
  end)
  local blocked_at = s.tick
  assert_ends(s, hero, "failed")
  check.near(s.tick - blocked_at, 31, 1, "the ticks at the wall")
end)

rule("move_to follows a character, and fails without one", "follow", function(s, hero)
  local start = s:save()
  assert_ends(s, hero, "failed", 1)
  s:restore(start)
  local other = s:spawn { at = { -500, 0, 0 } }
  hero.state.follow.other = other
  other:steer(0, 0.3)
  assert_ends(s, hero, "succeeded")
  check.near((other.position - hero.position):length(), 100, 15, "the gap")
end, { net = false })

rule("face turns a character on the spot", "face", function(s, hero)
  local slow = s:spawn { tree = "face", at = { 0, 500, 0 }, params = { orient_rotation_to_movement = true } }
  assert_ends(s, hero, "succeeded", 2)
  assert_ends(s, slow, "succeeded", 16) -- 90 degrees at 360 a second, and a tick to see it
  lu.assertAlmostEquals({ hero.yaw, slow.yaw, hero.position.y }, { -90, -90, 0 }, 0.01)
end)

rule("press is down for one tick", "press", function(s, hero)
  assert_ends(s, hero, "succeeded", 2)
  lu.assertEquals(story.events(hero, "jumped", "tick"), { "1" })
  lu.assertFalse(hero:held "jump")
end)

rule("press holds for its seconds", "long_press", function(s, hero)
  check.each_tick(s, 8, function(tick)
    lu.assertEquals(hero.crouched, tick <= 6)
  end)
end)

rule("one press after another lets the button up between them", "twice", function(s, hero)
  check.each_tick(s, 6, function(tick)
    lu.assertEquals(hero:pressed "horn", tick % 2 == 1)
  end)
end)

rule("play_montage ends with its montage, and stops it on exit", "play_montage", function(s, hero)
  s:step(3)
  local playing = s:save()
  assert_ends(s, hero, "succeeded", 11)
  s:restore(playing)
  hero:stop_montage()
  assert_ends(s, hero, "failed", 4)
  s:restore(playing)
  hero:send "Abort"
  assert_ends(s, hero, "aborted", 4)
  lu.assertEquals(story.events(hero, "montage_ended", "tick", "interrupted"), { "4 true" })
end, { net = false })

rule("activate lasts as long as its ability, and cancels it on exit", "activate", function(s, hero)
  s:step(3)
  local active = s:save()
  assert_ends(s, hero, "succeeded", 12) -- the ability ends in tick 11, after the tree has ticked
  s:restore(active)
  hero:send "Abort"
  assert_ends(s, hero, "aborted", 4)
  lu.assertEquals(story.events(hero, "ability_ended", "tick", "cancelled"), { "4 true" })
end, { net = false })

rule("activate fails when its ability is refused or cancelled", "activate", function(s, hero)
  check.trials(s, { 0, 3 }, function(ticks)
    s:step(ticks)
    hero:add_tag "Proud"
    assert_ends(s, hero, "failed", ticks + 1)
  end)
end, { net = false })

rule("wait_for_tag succeeds once the tag is there", "wait_for_tag", function(s, hero)
  s:step(4)
  hero:add_tag "Ready.Now"
  assert_ends(s, hero, "succeeded", 5)
end)

rule("wait_while_tag succeeds once the tag is gone", "wait_while_tag", function(s, hero)
  hero:add_tag("Busy", 0.1)
  assert_ends(s, hero, "succeeded", 7)
end)

rule("wait_for_event succeeds on its event alone", "wait_for_event", function(s, hero)
  hero:send "Whistle"
  s:step(4)
  hero:send "Bell.Small"
  assert_ends(s, hero, "succeeded", 5)
end)

rule("a task's input counts in the same tick, and all but its look ends with its state", "drive", function(s, hero)
  local function controls()
    return { hero.look_yaw, hero.look_pitch, hero.input_forward, hero:held "crouch", hero:held "horn" }
  end
  s:step()
  lu.assertEquals(controls(), { 90, 10, 0.5, true, true })
  s:step()
  lu.assertEquals(controls(), { 90, 10, 0.5, true, false })
  hero:send "Abort"
  s:step()
  lu.assertEquals(controls(), { 90, 10, 0, false, false })
  hero:look(45, 0)
  s:step()
  lu.assertEquals(controls(), { 45, 0, 0, false, false })
end)

rule("a button that an ancestor holds too stays down", "both_hold", function(s, hero)
  s:step(5)
  lu.assertEquals(hero.active_states, { "after" })
  lu.assertTrue(hero:held "crouch")
end)

rule("move_to goes on when its target is moved farther away", "errand", function(s, hero)
  s:wait(1)
  hero.state.errand.goal = vec3(-2500, 0, 0)
  assert_ends(s, hero, "succeeded")
  check.near(hero.position.x, -2500, 30, "x")
end)

rule("move_to fails at a wall, even while its target keeps coming nearer", "errand", function(s, hero)
  for tick = 0, 240 do
    hero.state.errand.goal = vec3(2900 - 5 * tick, 0, 0)
    s:step()
  end
  lu.assertEquals(hero.active_states[1], "failed")
end)

rule("a list in a payload is stored as a vector", "errand", function(s, hero)
  assert_ends(s, hero, "succeeded")
  hero:send("Go", { at = { 100, -200.5, 0 } })
  s:step(2)
  lu.assertEquals(hero.state.errand.goal, vec3(100, -200.5, 0))
end)
