-- Players among each other over a link: one timeline on the server, and neighbors predicted on each client.
local check = require "support.check"
local link = require "support.link"
local lu = require "luaunit"

local COMPANY = "support/company.lua"

---On a link that `--net` does not change, and with no correction but those that other players cause.
local function together(name, definition)
  local run, conditions = definition.run, definition.net
  definition.level, definition.net = definition.level or link.FLOOR, {}
  definition.max_corrections = definition.max_corrections or 0
  function definition.run(s)
    s.net:set { rtt_ms = 100, jitter_ms = 0, loss = 0 }
    s.net:set(conditions or {})
    run(s)
  end
  scenario(name)(definition)
end

-- Touching ------------------------------------------------------------------------------------------------------------

for seed = 1, 3 do
  together(("one who runs 85 cm behind another is never slowed (seed %d)"):format(seed), {
    net = { rtt_ms = 200, jitter_ms = 30 },
    seed = seed,
    run = function(s)
      local chaser, leader = s:spawn { at = { 0, 0, 0 } }, s:spawn { at = { 85, 0, 0 } }
      s:wait(1)
      chaser:steer(1, 0)
      leader:steer(1, 0)
      s:wait(8)
      check.near(leader.position.x - chaser.position.x, 85, 1e-6, "the gap")
    end,
  })
end

for _, rtt_ms in ipairs { 200, 300 } do
  together(("one who joins 80 cm behind a runner touches nobody, at %d ms"):format(rtt_ms), {
    net = { rtt_ms = rtt_ms },
    run = function(s)
      local runner = s:spawn()
      runner:steer(1, 0)
      s:wait(1)
      local from = runner.position
      local newcomer = s:spawn { at = from - vec3(80, 0, 0) }
      s:wait(2)
      check.near(runner.position.x - from.x, 1200, 1e-6, "the run since the other joined")
      check.near(newcomer.server.position.x - from.x, -80, 1e-6, "the newcomer's place")
    end,
  })
end

for _, jitter_ms in ipairs { 0, 30 } do
  together(("one who hops under another is not corrected, with %d ms of jitter"):format(jitter_ms), {
    net = { rtt_ms = 200, jitter_ms = jitter_ms },
    run = function(s)
      local lower, upper, apex = s:spawn(), s:spawn { at = { 0, 0, 180 } }, 0
      s:wait(1)
      for _ = 1, 5 do
        lower:tap "jump"
        check.each_tick(s, 60, function()
          apex = math.max(apex, lower.position.z)
        end)
      end
      check.near(apex, 600 ^ 2 / (2 * 1715), 1, "the jump")
      check.event_count(lower, "corrected", 0)
      lu.assertTrue(upper:events("corrected")[1].by_others)
    end,
  })
end

together("a tower of five at rest is predicted, down to the one at the bottom", {
  net = { rtt_ms = 300 },
  run = function(s)
    for floor = 0, 4 do
      s:spawn { at = { 0, 0, 177 * floor } }
    end
    s:wait(2)
    local corrections = s.net.corrections
    s:wait(3)
    lu.assertEquals(s.net.corrections, corrections)
  end,
})

together("a client stops at a player who stands still, with no correction", {
  net = link.BAD,
  run = function(s)
    local runner = s:spawn()
    s:spawn { at = { 3000, 0, 0 } }
    runner:steer(1, 0)
    s:wait(7)
    check.near(runner.position.x, 3000 - 2 * 34, 0.1, "the runner's x")
    lu.assertEquals(s.net.corrections, 0)
  end,
})

together("a correction that the server causes counts, also beside another player", {
  max_corrections = 1,
  run = function(s)
    local hero = s:spawn()
    s:spawn { at = { 0, 100, 0 } }
    s:wait(1)
    hero.server:launch { 0, 0, 600 }
    lu.assertFalse(link.next_correction(s, hero).by_others)
    lu.assertEquals({ s.net.corrections, s.net.by_others }, { 1, 0 })
  end,
})

-- Late input ----------------------------------------------------------------------------------------------------------

together("a jump that comes late is made on its own tick, and told once it is final", {
  run = function(s)
    local hero = s:spawn()
    s:wait(1)
    s.net:set { loss = 1 }
    hero:tap "jump"
    s:step(20)
    lu.assertEquals({ hero.server.mode, s.net.final_tick }, { "walking", 60 })
    s.net:set { loss = 0 }
    s:step(10)
    lu.assertEquals({ hero.server.mode, s.net.rewinds, s.net.corrections }, { "falling", 1, 0 })
    lu.assertEquals(link.ticks_of(hero.server, "jumped"), { 61 })
  end,
})

together("a rewind repeats what was done on the server meanwhile, and keeps its events", {
  max_corrections = math.maxinteger,
  run = function(s)
    local late, other = s:spawn(), s:spawn { at = { 0, 3000, 0 } }
    s:wait(1)
    s.net:set { loss = 1 }
    late:tap "jump"
    s:step(10)
    other.server:teleport { 500, 3000, 0 }
    other.server:emit "moved"
    s:step(10)
    s.net:set { loss = 0 }
    s:wait(1)
    lu.assertEquals({ s.net.rewinds, other.server.position.x, other.position.x }, { 1, 500, 500 })
    check.event_count(other.server, "moved", 1)
    check.event_count(other, "moved", 1)
  end,
})

together("the margin grows on a bad link until few ticks are run again, and shrinks on a good one", {
  run = function(s)
    local hero = s:spawn()
    local function play(seconds)
      check.each_tick(s, seconds * 60, function()
        hero:look(s.tick)
      end)
      return hero.tick - hero.server.tick
    end
    local calm = play(2)
    s.net:set { jitter_ms = 50, loss = 0.3 }
    check.at_least(play(8), calm + 3, "the lead in ticks")
    local rewinds = s.net.rewinds
    play(10)
    check.at_most(s.net.rewinds - rewinds, 600 / 20, "the rewinds in 600 ticks")
    s.net:set { jitter_ms = 0, loss = 0 }
    check.at_most(play(15), calm + 3, "the lead afterwards")
  end,
})

together("mouse look at 1,000 Hz over a clean link starves nobody", {
  tick_rate = 1000,
  net = { rtt_ms = 200 },
  run = function(s)
    local hero = s:spawn()
    hero:steer(1, 0)
    for tick = 1, 5000 do
      hero:look(tick * 0.37 + math.random(), math.random() * 5)
      s:step()
    end
    lu.assertEquals(s.net.forced, 0)
  end,
})

-- Scripts -------------------------------------------------------------------------------------------------------------

for seed = 1, 4 do
  together(("another's presses and greetings are each heard once at both ends (seed %d)"):format(seed), {
    use = { COMPANY },
    net = { rtt_ms = 150, jitter_ms = 30, loss = 0.1 },
    seed = seed,
    run = function(s)
      s:spawn { at = { 0, 9000, 0 } } -- so that no number on a client is the server's
      local watcher, waver = s:spawn(), s:spawn { at = { 300, 0, 0 } }
      s:wait(1)
      for _ = 1, 20 do
        waver:tap "wave"
        waver:tap "greet"
        s:step(7)
      end
      s:wait(2)
      lu.assertEquals({ watcher.server.state.company.waves, watcher.state.company.waves }, { 20, 20 })
      check.event_count(watcher.server, "Hello", 20)
      check.event_count(watcher, "Hello", 20)
      lu.assertEquals({ watcher:events("Hello")[20].from, waver.state.company.friend }, { waver, watcher })
    end,
  })
end

together("a leaver's last input counts, and nobody refers to it afterwards or is blamed for that", {
  use = { COMPANY },
  net = { rtt_ms = 300 },
  run = function(s)
    local stayer, leaver = s:spawn(), s:spawn { at = { 300, 0, 0 } }
    s:wait(1)
    stayer:tap "greet"
    s:step(4)
    leaver:tap "greet"
    s:step(2)
    lu.assertEquals(stayer.state.company.friend, leaver)
    leaver:remove()
    s:wait(2)
    check.event_count(stayer.server, "Hello", 1)
    check.event_count(stayer, "Hello", 1)
    lu.assertNil(stayer.server.state.company.friend or stayer.state.company.friend)
  end,
})

together("a private field never reaches another player's client", {
  use = { COMPANY },
  max_corrections = math.maxinteger,
  net = { rtt_ms = 400 },
  run = function(s)
    local watcher, holder = s:spawn(), s:spawn { at = { 300, 0, 0 } }
    holder.state.company.card, holder.state.company.shown = 7, 5
    s:wait(1)
    local seen = {}
    check.each_tick(s, 240, function()
      if s.tick % 17 == 0 then
        holder:tap "wave"
      end
      for _, event in ipairs(watcher:events "peeked") do
        seen[event.card .. " " .. event.shown] = true
      end
    end)
    -- The watcher's own script on the server may tell what it has read; its client's cannot read it.
    lu.assertEquals(seen, { ["0 5"] = true, ["7 5"] = true })
    lu.assertEquals(holder.state.company.card, 7)
  end,
})

-- Showing -------------------------------------------------------------------------------------------------------------

for _, speed in ipairs { 300, -300 } do
  together(("a played-back player stays on a lift that goes %d cm/s"):format(speed), {
    level = level { box { min = { -900, -300, -50 }, max = { 900, 300, 0 }, motion = { velocity = { 0, 0, speed } } } },
    run = function(s)
      local watcher, other = s:spawn { at = { -800, 0, 0 } }, s:spawn { at = { 800, 0, 0 } }
      s:wait(1)
      check.each_tick(s, 60, function()
        lu.assertFalse(s.net:shown(watcher, other).predicted)
        check.near(s.net:shown(watcher, other).position.z, watcher.position.z, 0.2, "its height")
      end)
    end,
  })
end

for _, to in ipairs { vec3(3000, 500, 0), vec3(100, 500, 0) } do
  together(("a player who is teleported %d cm is shown at one place or the other"):format(to.x), {
    run = function(s)
      local watcher, other = s:spawn(), s:spawn { at = { 0, 500, 0 } }
      s:wait(1)
      other:teleport(to)
      check.each_tick(s, 60, function()
        local x = s.net:shown(watcher, other).position.x
        check.at_most(math.min(math.abs(x), math.abs(x - to.x)), 0.1, "the distance from the nearer place")
      end)
      check.near(s.net:shown(watcher, other).position.x, to.x, 0.1, "its x")
    end,
  })
end

together("a passer-by changes from played back to predicted and back without a jump", {
  net = { rtt_ms = 200, jitter_ms = 20 },
  run = function(s)
    local watcher, runner = s:spawn { at = { 3000, 100, 0 } }, s:spawn()
    runner:steer(1, 0)
    s:wait(1)
    local last, changes = s.net:shown(watcher, runner), 0
    check.each_tick(s, 540, function()
      local shown = s.net:shown(watcher, runner)
      -- A stride is 10 cm, a blend adds up to 500 cm/s either way, and playback's clock wavers by a tenth.
      check.near(shown.position.x - last.position.x, 10, 500 / 60 + 1, "the shown stride")
      changes, last = changes + (shown.predicted ~= last.predicted and 1 or 0), shown
    end)
    lu.assertEquals(changes, 2)
  end,
})
