-- Scenarios over a simulated link, and comparisons of its two ends.
local check = require "check"
local lu = require "luaunit"

local link = {}

link.FLOOR = level { box { min = { -50000, -50000, -100 }, max = { 50000, 50000, 0 } } }
link.BAD = { rtt_ms = 200, jitter_ms = 30, loss = 0.1 }

local PLAIN = { rtt_ms = 100, jitter_ms = 0, loss = 0 }

---Like `scenario`, on a link that `--net` does not change. It must end with `corrections`, 0 by default, or with any
---number for "some". Paths in `use` start in this folder.
function link.scenario(name)
  return function(definition)
    local expected = definition.corrections or 0
    scenario(name) {
      level = definition.level or link.FLOOR,
      use = definition.use,
      params = definition.params,
      seed = definition.seed,
      net = {},
      max_corrections = expected == "some" and math.maxinteger or expected,
      run = function(s)
        s.net:set(PLAIN)
        s.net:set(definition.net or {})
        definition.run(s)
        s:wait(1) -- for any correction that is still on its way
        lu.assertEquals(expected == "some" and s.net.corrections > 0 and "some" or s.net.corrections, expected)
      end,
    }
  end
end

local function bits_of(hero)
  local at, velocity = hero.position, hero.velocity
  local numbers = ("%a %a %a, %a %a %a, %a"):format(at.x, at.y, at.z, velocity.x, velocity.y, velocity.z, hero.yaw)
  local states = table.concat(hero.active_states, " ")
  return table.concat({ numbers, hero.mode, hero.montage or "", table.concat(hero.tags, " "), states }, "; ")
end

---Steps, and asserts that the server repeats the client's ticks bit for bit, once they are final.
---`before_tick` gets each tick's number.
function link.agree(s, hero, ticks, before_tick)
  local predicted, compared = {}, 0
  for _ = 1, ticks do
    if before_tick then
      before_tick(hero.tick + 1)
    end
    s:step()
    predicted[hero.tick] = bits_of(hero)
    local tick = hero.server.tick
    if predicted[tick] and tick == s.net.final_tick then
      lu.assertEquals(bits_of(hero.server), predicted[tick], "tick " .. tick)
      compared = compared + 1
    end
  end
  check.at_least(compared, ticks / 3, "the ticks compared")
end

---Steps until the next correction. Gives its event and the ticks that it took.
function link.next_correction(s, hero)
  local before = #hero:events "corrected"
  local ticks = check.ticks_until(s, function()
    return #hero:events "corrected" > before
  end)
  return hero:events("corrected")[before + 1], ticks
end

---The ticks of all events of a name.
function link.ticks_of(hero, name)
  local ticks = {}
  for index, event in ipairs(hero:events(name)) do
    ticks[index] = event.tick
  end
  return ticks
end

return link
