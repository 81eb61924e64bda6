-- Whatever state a server can reach, its client must accept and replay from.
local check = require "support.check"
local lu = require "luaunit"
local random_play = require "random_play"
local shape = require "logic.random_shape"

local GYM, STRICT = "../../levels/gym.lua", "support/prediction/strict.lua"

local function surprise(s, hero)
  hero.server.state.strict.surprises = s.tick
end

local function assert_all_were_taken(s, least)
  lu.assertEquals(s.net.malformed, 0)
  check.at_least(s.net.corrections, least, "corrections")
end

scenario "corrections are taken in every shipped mode" {
  level = GYM,
  use = { STRICT, "climbing", "ledge_hang", table.unpack(random_play.SCRIPTS) },
  net = { rtt_ms = 100 },
  max_corrections = math.maxinteger, -- the server is changed all the time
  run = function(s)
    local heroes, session = {}, {}
    function session.spawn(_, options)
      heroes[#heroes + 1] = s:spawn(options)
      return heroes[#heroes]
    end
    function session.wait(_, seconds)
      for _, hero in ipairs(heroes) do
        surprise(s, hero)
      end
      s:wait(seconds)
    end
    local entered = random_play.run(session --[[@as Scenario]], 15)
    for _, name in ipairs { "glide", "slide", "ladder", "grapple", "zipline", "wall_run", "swimming" } do
      lu.assertTrue(entered[name], name)
    end
    assert_all_were_taken(s, 1000)
  end,
}

scenario "a bot that is corrected all the way round the gym is never displaced" {
  level = GYM,
  use = { STRICT, "gym_bot" },
  net = { rtt_ms = 100 },
  max_corrections = math.maxinteger,
  run = function(s)
    local bot = s:spawn { tree = "gym_bot" }
    check.each_tick(s, 3600, function()
      surprise(s, bot)
    end)
    assert_all_were_taken(s, 150)
    lu.assertEquals(s.net.largest_error, 0)
    check.event_count(bot, "event_retracted", 0)
  end,
}

scenario "random trees follow events that only the server knows" {
  max_corrections = math.maxinteger,
  level = GYM,
  use = { "logic/random_trees.lua" },
  net = { rtt_ms = 100 },
  run = function(s)
    local heroes = {}
    for number = 1, math.min(shape.TREES, 40) do
      heroes[number] = s:spawn { tree = "random" .. number, params = { collides_with_characters = false } }
    end
    check.each_tick(s, 240, function()
      for _, hero in ipairs(heroes) do
        hero.server:send(shape.EVENTS[math.random(#shape.EVENTS)])
      end
    end)
    assert_all_were_taken(s, 5 * #heroes)
    for _, hero in ipairs(heroes) do
      local explained = 0
      for _, correction in ipairs(hero:events "corrected") do
        check.at_least(correction.first_tick, explained + 1, "the first tick of a new difference")
        explained = correction.first_tick
      end
    end
  end,
}
