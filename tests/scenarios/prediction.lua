-- When the server corrects, and what the client then does.
local check = require "support.check"
local link = require "support.link"
local lu = require "luaunit"

local STRICT, ACTIVITIES = "prediction/strict.lua", "prediction/activities.lua"

local function settled(s, options)
  local hero = s:spawn(options)
  s:wait(1)
  return hero
end

local function shift_on_server(hero, offset)
  hero.server:teleport(hero.server.position + offset)
end

-- Surprises -----------------------------------------------------------------------------------------------------------

for _, rtt_ms in ipairs { 0, 50, 100, 200, 400 } do
  link.scenario(("a launch on the server arrives within a round trip of %d ms and three ticks"):format(rtt_ms)) {
    use = { STRICT },
    net = { rtt_ms = rtt_ms },
    corrections = 4,
    run = function(s)
      local hero = settled(s)
      for _ = 1, 4 do -- the odd wait meets each phase of the sending
        hero.server:launch { 200, 0, 600 }
        local _, ticks = link.next_correction(s, hero)
        check.at_most(ticks, rtt_ms * 60 / 1000 + 3, "the ticks until the correction")
        lu.assertEquals(hero.mode, "falling")
        link.agree(s, hero, 91)
      end
    end,
  }
end

link.scenario "a launch reaches a client that steers all the time as soon" {
  net = { rtt_ms = 100 },
  corrections = 12,
  run = function(s)
    local hero = s:spawn()
    for tick = 1, 1200 do
      hero:steer(math.sin(tick / 17), math.cos(tick / 23))
      hero:look(tick * 1.3 + math.random(), 20 * math.sin(tick / 31))
      if tick % 97 == 0 then
        hero.server:launch { 0, 0, 600 }
      end
      s:step()
    end
    for number, event in ipairs(hero:events "corrected") do
      check.at_most(event.tick - (97 * number - 1), 6 + 3, "the ticks until the correction")
    end
  end,
}

link.scenario "the same changes through the hero surprise nobody" {
  use = { ACTIVITIES },
  net = link.BAD,
  run = function(s)
    local hero = settled(s)
    hero:launch { 200, 0, 600 }
    link.agree(s, hero, 60)
    hero:teleport { 5000, 0, 0 }
    hero:add_modifier("max_walk_speed", { set = 100 })
    hero:add_tag "State.Wet"
    hero:activate "charge"
    hero.state.strict.surprises = 7
    link.agree(s, hero, 60)
    check.at_least(hero.server.position.x, 5000, "the server's x")
    lu.assertEquals({ hero.server.params.max_walk_speed, hero.server.state.strict.surprises }, { 100, 7 })
    lu.assertTrue(hero.server:has_tag "State.Wet" and hero.server:is_active "charge")
  end,
}

link.scenario "a change through the hero survives the replay of its tick" {
  use = { STRICT },
  net = { rtt_ms = 200 },
  corrections = 1,
  run = function(s)
    local hero = settled(s)
    hero.server.state.strict.surprises = 1
    s:step(2)
    hero:teleport { 900, 0, 0 }
    link.next_correction(s, hero)
    lu.assertEquals({ hero.position.x, hero.state.strict.surprises }, { 900, 1 })
    link.agree(s, hero, 60)
  end,
}

link.scenario "the server is half a round trip behind" {
  net = { rtt_ms = 200 },
  run = function(s)
    local hero = settled(s)
    check.between(hero.tick - hero.server.tick, 6, 7, "the ticks between them")
  end,
}

link.scenario "a script's button reaches the server" {
  use = { "dash", STRICT },
  net = link.BAD,
  run = function(s)
    local hero = settled(s)
    hero:tap "dash"
    link.agree(s, hero, 90)
    check.at_least(hero.server.position.x, 100, "the server's x")
  end,
}

-- Corrections in the middle of something ------------------------------------------------------------------------------

local IS_UNDER_WAY = {
  spiral = function(hero)
    return hero.mode == "spiral"
  end,
  montage = function(hero)
    return hero.montage == "stroll"
  end,
  ability = function(hero)
    return hero:is_active "charge" and hero:has_tag "State.Charging"
  end,
  machine = function(hero)
    return hero:fsm_state "breath" ~= "calm"
  end,
  modifiers = function(hero)
    return hero.params.max_acceleration == 1048
  end,
  tree = function(hero)
    return #hero.active_states == 1
  end,
}

local function story_of(hero, last_tick)
  local lines = {}
  for _, event in ipairs(hero:events()) do
    if event.name ~= "corrected" and event.tick <= last_tick then
      lines[#lines + 1] = ("%d %s %s"):format(event.tick, event.name, event.to or event.notify)
    end
  end
  return lines
end

for _, activity in ipairs { "spiral", "montage", "ability", "machine", "modifiers", "tree" } do
  for seed = 1, 3 do
    link.scenario(("one correction mends a shift during: %s (seed %d)"):format(activity, seed)) {
      use = { ACTIVITIES },
      net = link.BAD,
      seed = seed,
      corrections = 1,
      run = function(s)
        local hero = s:spawn { tree = activity == "tree" and "pacer" or nil }
        hero:steer(1, 0)
        if activity ~= "tree" then
          hero:tap(activity)
        end
        s:wait(0.5)
        shift_on_server(hero, { 0, 40, 0 })
        check.near(link.next_correction(s, hero).error, 40, 1e-6, "the error")
        lu.assertTrue(IS_UNDER_WAY[activity](hero))
        link.agree(s, hero, 240)
        lu.assertEquals(story_of(hero, hero.server.tick), story_of(hero.server, hero.server.tick))
      end,
    }
  end
end

link.scenario "a montage, an ability, a machine and a modifier that the server starts reach the client" {
  use = { ACTIVITIES },
  net = link.BAD,
  corrections = 1,
  run = function(s)
    local hero = settled(s)
    hero.server:activate "charge"
    hero.server:try_transition("breath", "inhale")
    hero.server:add_modifier("max_acceleration", { add = -1000 })
    link.next_correction(s, hero)
    for _, activity in ipairs { "montage", "ability", "machine", "modifiers" } do
      lu.assertTrue(IS_UNDER_WAY[activity](hero), activity)
    end
    link.agree(s, hero, 240)
    check.event_count(hero, "montage_started", 1)
    check.event_count(hero, "montage_ended", 1)
  end,
}

link.scenario "an event that the server sends to a tree steers the client's too" {
  use = { ACTIVITIES },
  corrections = 1,
  run = function(s)
    local hero = s:spawn { tree = "pacer" }
    s:wait_until(function()
      return hero.server.active_states[1] == "aside"
    end)
    hero.server:send "Halt"
    link.next_correction(s, hero)
    lu.assertEquals(hero.active_states, { "halted" })
    link.agree(s, hero, 60)
  end,
}

-- Events --------------------------------------------------------------------------------------------------------------

link.scenario "a jump that is replayed many times is heard once" {
  use = { STRICT },
  net = { rtt_ms = 200 },
  params = { jump_z_velocity = 700 },
  corrections = "some",
  run = function(s)
    local hero = s:spawn()
    link.agree(s, hero, 200, function(tick)
      hero.server.state.strict.surprises = tick
      if tick == 100 then
        hero:tap "jump"
      end
    end)
    lu.assertEquals(link.ticks_of(hero, "jumped"), { 100 })
    check.event_count(hero, "landed", 1)
    check.near(hero:events("landed")[1].tick, 149, 1, "the tick of the landing")
    check.event_count(hero, "event_retracted", 0)
  end,
}

link.scenario "a jump that the server never made is retracted" {
  net = { rtt_ms = 200 },
  corrections = 1,
  run = function(s)
    local hero = settled(s)
    hero.server:teleport { 0, 0, 5000 }
    hero:tap "jump"
    s:step()
    check.event_count(hero, "jumped", 1)
    link.next_correction(s, hero)
    check.event_count(hero, "jumped", 0)
    local retracted = hero:events("event_retracted")[1]
    lu.assertEquals({ retracted.event, retracted.predicted_tick }, { "jumped", 61 })
  end,
}

link.scenario "an event of the server's comes with the correction, once" {
  net = { rtt_ms = 200, duplicate = 0.5, loss = 0.2 },
  corrections = 2,
  run = function(s)
    local hero = settled(s)
    local tick = hero.server.tick
    hero.server:emit("hit", { damage = 12 })
    for _ = 1, 2 do
      hero.server:launch { 0, 0, 600 }
      s:wait(2)
    end
    lu.assertEquals(hero:events "hit", { { name = "hit", tick = tick, damage = 12 } })
    check.event_count(hero, "landed", 2)
  end,
}

link.scenario "an event of the server's arrives even when it changes no state" {
  net = link.BAD,
  run = function(s)
    local hero = settled(s)
    for number = 1, 5 do
      hero.server:emit("cheer", { number = number })
      check.event_count(hero.server, "cheer", number)
      s:wait(0.15)
    end
    s:wait(2)
    check.event_count(hero, "cheer", 5)
    lu.assertEquals(hero:events "cheer", hero.server:events "cheer")
  end,
}

link.scenario "an old event is not told again when a tolerated error is corrected at last" {
  corrections = 1,
  run = function(s)
    local hero = settled(s)
    shift_on_server(hero, { 1, 0, 0 })
    hero:tap "jump"
    s:wait(10)
    shift_on_server(hero, { 10, 0, 0 })
    link.next_correction(s, hero)
    check.event_count(hero, "jumped", 1)
  end,
}

-- The server's test ---------------------------------------------------------------------------------------------------

link.scenario "a correction names the first tick that differed, the field and both values" {
  use = { "prediction/lenient.lua" },
  net = link.BAD,
  corrections = 2,
  run = function(s)
    local hero = settled(s)
    local function explanation()
      local first_tick, event = hero.server.tick + 1, link.next_correction(s, hero)
      lu.assertEquals(event.first_tick, first_tick)
      s:wait(1)
      return { event.field, event.predicted, event.actual }
    end
    hero.server.state.lenient.score = 2.5
    lu.assertEquals(explanation(), { "lenient.score", "0", "2.5" })
    hero.server:set_mode "flying"
    lu.assertEquals(explanation(), { "mode", "walking", "flying" })
  end,
}

for _, case in ipairs { { 1.72, 0, 0 }, { 1.74, 0, 1 }, { -1.2, 1.2, 0 }, { -1.25, 1.25, 1 } } do
  local x, y, corrections = table.unpack(case)
  link.scenario(("an error of %.2f square cm has %d corrections"):format(x * x + y * y, corrections)) {
    corrections = corrections,
    run = function(s)
      local hero = settled(s)
      shift_on_server(hero, { x, y, 0 })
      s:wait(1)
      lu.assertEquals(hero.position.x, corrections * x)
    end,
  }
end

link.scenario "should_correct can forgive an error, insist on one, or leave it to the usual test" {
  use = { "prediction/lenient.lua" },
  corrections = 2,
  run = function(s)
    local hero = settled(s)
    for _, case in ipairs { { { 40, 0, 0 }, 0 }, { { 20, 0, 0 }, 1 }, { { 0, 1, 0 }, 1 }, { { 0, 1, 0 }, 2 } } do
      shift_on_server(hero, case[1])
      s:wait(1)
      lu.assertEquals(s.net.corrections, case[2])
    end
  end,
}

link.scenario "should_correct can insist on the smallest error" {
  use = { STRICT },
  corrections = 1,
  run = function(s)
    local hero = settled(s)
    shift_on_server(hero, { 1e-9, 0, 0 })
    link.next_correction(s, hero)
    lu.assertEquals(hero.position.x, 1e-9)
  end,
}

-- Smoothing -----------------------------------------------------------------------------------------------------------

---The share of the offset that is left after so many seconds.
local SHARE_LEFT = {
  Disabled = function()
    return 0
  end,
  Linear = function(seconds)
    return math.max(0, 1 - seconds / 0.1)
  end,
  Exponential = function(seconds)
    return math.exp(-seconds / 0.1)
  end,
}

for _, mode in ipairs { "Disabled", "Linear", "Exponential" } do
  for _, case in ipairs { { 60, 60 }, { 92, 92 }, { 139, 92 }, { 141, 0 } } do
    local distance, offset = table.unpack(case)
    link.scenario(("%s smoothing of a correction by %d cm"):format(mode, distance)) {
      params = { network_smoothing_mode = mode },
      corrections = 1,
      run = function(s)
        local hero = settled(s)
        shift_on_server(hero, { distance, 0, 0 })
        link.next_correction(s, hero)
        lu.assertEquals(hero.position.x, distance)
        for tick = 0, 30 do
          for share = 0, 1, 0.25 do
            local expected = distance - offset * SHARE_LEFT[mode]((tick + share) / 60)
            check.near(hero:drawn_position(share).x, expected, 1e-6, "the drawn x")
          end
          s:step()
        end
      end,
    }
  end
end

link.scenario "both distances and the time are parameters" {
  params = {
    network_smoothing_mode = "Linear",
    network_simulated_smooth_location_time = 0.5,
    network_max_smooth_update_distance = 300,
    network_no_smooth_update_distance = 1000,
  },
  corrections = 1,
  run = function(s)
    local hero = settled(s)
    shift_on_server(hero, { 900, 0, 0 })
    link.next_correction(s, hero)
    check.near(hero:drawn_position(0).x, 600, 1e-6, "the drawn x at first")
    s:wait(0.25)
    check.near(hero:drawn_position(0).x, 750, 1e-6, "the drawn x halfway")
  end,
}

link.scenario "the picture of a launch on the server has no jump beyond the smoothing rule" {
  corrections = 1,
  run = function(s)
    local hero = settled(s)
    local drawn, largest_step = hero:drawn_position(), 0
    hero.server:launch { 0, 0, 600 }
    check.each_tick(s, 90, function()
      check.vector(hero:drawn_position(0), drawn, 1e-9, "the start of a tick")
      largest_step = math.max(largest_step, (hero:drawn_position() - drawn):length())
      drawn = hero:drawn_position()
    end)
    -- A tick at the launch speed, and the share of the largest offset that one tick takes away.
    check.between(largest_step, 600 / 60, 600 / 60 + 92 * (1 - SHARE_LEFT.Exponential(1 / 60)), "the largest step")
  end,
}
