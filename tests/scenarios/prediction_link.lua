-- Bad links, silence, and clocks that disagree.
local check = require "support.check"
local frames = require "support.frames"
local link = require "support.link"
local lu = require "luaunit"

local STRICT = "prediction/strict.lua"

local function play_busily(hero)
  return function(tick)
    hero:steer(math.sin(tick / 17), math.cos(tick / 23))
    hero:look(tick * 1.3 + math.random(), 20 * math.sin(tick / 31))
    if math.random(40) == 1 then
      hero:tap "jump"
    end
  end
end

local function go_silent(s, seconds)
  s.net:set { loss = 1 }
  s:wait(seconds)
  s.net:set { loss = 0 }
end

local LINKS = {
  { "loss", link.BAD },
  { "heavy loss", { rtt_ms = 100, loss = 0.3 } },
  { "bursts", { rtt_ms = 100, loss = 0.05, burst = 2 } },
  { "duplication", { rtt_ms = 200, loss = 0.1, duplicate = 0.5 } },
  { "reordering", { rtt_ms = 200, jitter_ms = 60, loss = 0.1, reorder = 0.3 } },
  { "a long way", { rtt_ms = 1000, jitter_ms = 30, loss = 0.05 } },
}

for _, case in ipairs(LINKS) do
  for seed = 1, 3 do
    link.scenario(("%s alone never corrects (seed %d)"):format(case[1], seed)) {
      use = { STRICT },
      net = case[2],
      seed = seed,
      run = function(s)
        local hero = s:spawn()
        link.agree(s, hero, 1200, play_busily(hero))
        lu.assertEquals({ s.net.forced, s.net.malformed, s.net.clamped }, { 0, 0, 0 })
      end,
    }
  end
end

link.scenario "a busy player sends at most 2 kB a second" {
  net = link.BAD,
  run = function(s)
    local hero = s:spawn()
    link.agree(s, hero, 600, play_busily(hero))
    check.at_most(s.net.bytes_up / 10, 2000, "bytes a second")
  end,
}

link.scenario "the server waits out a silence of under 0.5 s" {
  use = { STRICT },
  run = function(s)
    local hero = frames.walker(s, { 0, 0, 0 }, 600)
    s:wait(1)
    go_silent(s, 28 / 60)
    link.agree(s, hero, 60)
    lu.assertEquals(s.net.forced, 0)
  end,
}

link.scenario "in a silence the server goes on, guesses for 0.25 s, and gives up on each tick after 0.5 s" {
  corrections = "some",
  run = function(s)
    local hero = frames.walker(s, { 0, 0, 0 }, 600)
    s:wait(1)
    s.net:set { loss = 1 }
    check.each_tick(s, 60, function()
      local tick = hero.server.tick
      lu.assertEquals({ hero.tick - tick, s.net.final_tick }, { 3, math.max(math.min(tick, 60), tick - 30) })
      lu.assertEquals(hero.server.input_forward, tick <= 60 + 15 and 1 or 0)
    end)
    lu.assertEquals(hero.server.velocity:length(), 0)
    s.net:set { loss = 0 }
    s:wait(1)
    link.agree(s, hero, 60)
  end,
}

for _, seconds in ipairs { 1, 3.9, 5, 30, 120 } do
  link.scenario(("the client resynchronizes after an outage of %g s"):format(seconds)) {
    use = { STRICT },
    net = { rtt_ms = 200 },
    corrections = "some",
    run = function(s)
      local hero = frames.walker(s, { 0, 0, 0 }, 300)
      s:wait(1)
      go_silent(s, seconds)
      s:wait(1)
      local corrections, forced = s.net.corrections, s.net.forced
      check.at_most(corrections, 3, "corrections")
      link.agree(s, hero, 300, play_busily(hero))
      lu.assertEquals({ s.net.corrections, s.net.forced }, { corrections, forced })
      check.at_most(hero.tick - hero.server.tick, 15, "the ticks that the server is behind")
    end,
  }
end

for _, rate in ipairs { 0.95, 0.99, 1.01, 1.05 } do
  link.scenario(("a clock that runs at %g times the server's is kept in step"):format(rate)) {
    net = { rtt_ms = 200, jitter_ms = 30, loss = 0.1, clock_rate = rate },
    run = function(s)
      local hero = s:spawn()
      link.agree(s, hero, 3600, play_busily(hero))
      lu.assertEquals({ s.net.forced, s.net.held_back }, { 0, 0 })
    end,
  }
end

link.scenario "a client whose clock runs twice as fast gains nothing" {
  net = { clock_rate = 2 },
  corrections = "some",
  run = function(s)
    local hero = frames.walker(s, { 0, 0, 0 }, 600)
    check.each_tick(s, 2400, function()
      check.at_most(hero.server.position.x, 600 * s.net.server_seconds + 1e-6, "the server's x")
    end)
    check.at_least(s.net.held_back, 600, "the ticks held back")
    check.at_least(hero.server.position.x, 300 * s.net.server_seconds, "the server's x")
  end,
}

link.scenario "a client whose clock runs at half speed is kept playing" {
  net = { clock_rate = 0.5 },
  run = function(s)
    local hero = frames.walker(s, { 0, 0, 0 }, 600)
    s:wait(10)
    check.near(hero.server.tick / 60, s.net.server_seconds, 0.6, "the character's seconds")
    check.at_least(hero.server.position.x, 3000, "the server's x")
  end,
}

link.scenario "a surprise for one client leaves another alone" {
  use = { STRICT },
  net = link.BAD,
  corrections = 1,
  run = function(s)
    local hero = s:spawn()
    s:wait(0.5)
    local other = s:spawn { at = { 0, 20000, 0 } }
    hero.server:launch { 0, 0, 600 }
    link.agree(s, other, 120, play_busily(other))
    check.event_count(hero, "corrected", 1)
  end,
}
