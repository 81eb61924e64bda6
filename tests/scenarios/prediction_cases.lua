-- Known ways in which a client and its server drift apart. Two more, which need no link, are in replay.lua.
local check = require "support.check"
local frames = require "support.frames"
local link = require "support.link"
local lu = require "luaunit"

local STRICT = "prediction/strict.lua"
local HIGH_JUMP = { jump_z_velocity = 700 }

---Loses the next packet that the client sends.
local function lose_next_packet(s)
  local sent = s.net.bytes_up
  s.net:set { loss = 1 }
  s:wait_until(function()
    return s.net.bytes_up > sent
  end)
  s.net:set { loss = 0 }
end

for _, loses in ipairs { false, true } do
  link.scenario("no tap of a 240 Hz button is lost" .. (loses and ", though its first packet is" or "")) {
    use = { STRICT },
    params = HIGH_JUMP,
    run = function(s)
      local hero, expected = s:spawn(), {}
      for tap = 1, 20 do
        local down, up = 241 * tap, 241 * tap + 1 -- in samples, of which a tick has four
        expected[tap] = down // 4 + 1
        s:step(down // 4 - s.tick)
        hero:hold "jump"
        if up // 4 == s.tick then
          hero:release "jump"
        end
        if loses then
          lose_next_packet(s)
        else
          s:step()
        end
        hero:release "jump"
      end
      s:wait(1)
      lu.assertEquals(link.ticks_of(hero, "jumped"), expected)
      lu.assertEquals(link.ticks_of(hero.server, "jumped"), expected)
    end,
  }
end

link.scenario "both ends leave a montage on the same tick" {
  use = { STRICT, "prediction/lunge.lua" },
  net = { rtt_ms = 200 },
  run = function(s)
    local hero = s:spawn()
    link.agree(s, hero, 160, function(tick)
      hero:steer(0, tick >= 110 and 1 or 0)
      if tick == 120 then
        check.vector(hero.position:with_z(0), { 200, 0, 0 }, 0.1, "the montage's travel")
      end
    end)
    lu.assertEquals(link.ticks_of(hero, "montage_ended"), { 120 })
    lu.assertEquals(link.ticks_of(hero.server, "montage_ended"), { 120 })
  end,
}

for _, spin in ipairs { 0, 30 } do
  local deck = level {
    box { center = { 0, 0, -10 }, size = { 800, 800, 20 }, motion = { velocity = { 300, 0, 0 }, spin = spin } },
  }

  local function assert_in_place(hero)
    local seconds = hero.tick / 60
    local angle = math.rad(spin * seconds)
    local expected = { 300 * seconds + 200 * math.cos(angle), 200 * math.sin(angle), 0 }
    check.vector(hero.position:with_z(0), expected, 0.1, "the place on the deck")
  end

  scenario(("replaying 6 ticks 30 times a second keeps a rider in place, at %d degrees a second"):format(spin)) {
    level = deck,
    net = false,
    run = function(s)
      local hero, saves = s:spawn { at = { 200, 0, 0 } }, {}
      for tick = 0, 600, 2 do
        s:step(tick - s.tick)
        saves[tick] = s:save()
        if tick >= 6 then
          s:restore(saves[tick - 6])
          s:step(6)
        end
        assert_in_place(hero)
      end
    end,
  }

  link.scenario(("a rider who is always corrected stays in place, at %d degrees a second"):format(spin)) {
    level = deck,
    use = { STRICT },
    params = HIGH_JUMP,
    corrections = "some",
    run = function(s)
      local hero = s:spawn { at = { 200, 0, 0 } }
      link.agree(s, hero, 600, function(tick)
        hero.server.state.strict.surprises = tick
        assert_in_place(hero)
      end)
      assert_in_place(hero)
      check.at_least(s.net.corrections, 60, "corrections")
      hero:tap "jump"
      link.agree(s, hero, 90)
      check.event_count(hero, "landed", 1)
      lu.assertEquals(hero.server:events "landed", hero:events "landed")
      lu.assertEquals(s.net.largest_error, 0)
    end,
  }
end

link.scenario "a speed limit that changes every tick is predicted" {
  use = { STRICT, "prediction/tiring.lua" },
  net = { rtt_ms = 200 },
  run = function(s)
    local hero = frames.walker(s, { 0, 0, 0 }, 900)
    link.agree(s, hero, 120)
    check.near(hero.position.x, 1500, 15, "the distance")
  end,
}

for rate, advance in pairs { [75] = 8.000, [144] = 4.167, [165] = 3.636 } do
  link.scenario(("a steady walk is drawn evenly at %d Hz"):format(rate)) {
    run = function(s)
      local hero, last_x = frames.walker(s, { 0, 0, 0 }, 600), 0
      for frame = 1, 5 * rate do
        local ticks = frame * 60 / rate
        s:step(math.ceil(ticks) - s.tick)
        local hash, x = s:hash(), hero:drawn_position(ticks - (s.tick - 1)).x
        check.near(x - last_x, advance, advance / 100, "a frame's advance")
        lu.assertEquals(s:hash(), hash)
        last_x = x
      end
    end,
  }
end
