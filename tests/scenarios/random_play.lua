-- Seeded random input at the stations of the shipped modes.
local random_play = {}

random_play.SCRIPTS = { "glide", "slide", "dash", "ladder", "grapple", "zipline", "sprint" }
random_play.BUTTONS = { "jump", "crouch", "wall_run", "glide", "dash", "grapple", "zipline", "sprint" }

local STATIONS = { "glide", "slide", "ladder", "grapple", "zipline", "wall_run_left", "pool", "disc" }

local function change_input(hero)
  hero:steer(math.random() < 0.8 and 1 or math.random(-1, 0), math.random() < 0.8 and 0 or math.random(-1, 1))
  hero:look(math.random(-5, 5), math.random(-10, 50))
  for _, button in ipairs(random_play.BUTTONS) do
    (math.random() < 0.3 and hero.hold or hero.release)(hero, button)
  end
end

---Plays rounds of four seconds on the gym, each from the starts, with a character at every station.
---@param s Scenario
---@param rounds integer
---@param after_round? fun(heroes: Hero[])
---@return table<string, true> # the modes that were entered
function random_play.run(s, rounds, after_round)
  local heroes, starts, entered = {}, {}, {}
  for index, station in ipairs(STATIONS) do
    heroes[index] = s:spawn { at = station, name = station }
    starts[index] = heroes[index].position
  end
  for _ = 1, rounds do
    for index, hero in ipairs(heroes) do
      hero:teleport(starts[index])
    end
    for _ = 1, 16 do
      for _, hero in ipairs(heroes) do
        change_input(hero)
      end
      s:wait(0.25)
    end
    if after_round then
      after_round(heroes)
    end
  end
  for _, hero in ipairs(heroes) do
    for _, change in ipairs(hero:events "mode_changed") do
      entered[change.to] = true
    end
  end
  return entered
end

return random_play
