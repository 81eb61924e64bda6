-- The step height and the walkable angle are exact limits, at any speed, angle of approach and tick rate.
local check = require "support.check"
local frames = require "support.frames"
local lu = require "luaunit"
local model = require "support.model"
local shapes = require "support.shapes"

local SPEEDS = { 1, 10, 100, 600, 3000 } -- cm/s
local APPROACHES = { 0, 20, 45, 70, 85 } -- degrees from head-on
local SAMPLES = 20 -- looks at each walk; the slowest take 100,000 ticks
local PAST_THE_FOOT = 10 -- cm along X that a walk would reach if nothing stopped it

---An obstacle has its foot at x = 0. A capsule on the floor touches it at `contact_x`.
local function step_of(height, is_passable)
  return {
    name = ("a %g cm step"):format(height),
    solid = { shapes.FLOOR, shapes.step(height) },
    mesh = { shapes.sheet { { -1000, 0 }, { 0, 0 }, { 0, height }, { 3000, height } } },
    contact_x = -model.RADIUS,
    is_passable = is_passable,
    clearance = 0.5,
    feet_at = function()
      return height
    end,
  }
end

local function slope_of(angle, is_passable)
  return {
    name = ("a %g degree slope"):format(angle),
    solid = { shapes.FLOOR, shapes.slope(angle, 3000) },
    mesh = { shapes.sheet { { -1000, 0 }, { 0, 0 }, { 3000, 3000 * model.tan(angle) } } },
    contact_x = -model.RADIUS * model.tan(angle / 2),
    is_passable = is_passable,
    clearance = 0.5 / math.cos(math.rad(angle)),
    feet_at = function(x)
      return model.feet_on_slope(angle, x)
    end,
  }
end

local function walk_into(s, obstacle, tick_rate, speed, approach)
  local walk = ("at %g cm/s and %g degrees, "):format(speed, approach)
  local start_x = obstacle.contact_x - 2
  local advance = speed * math.cos(math.rad(approach)) / tick_rate -- along X in a tick
  local ticks = math.ceil((PAST_THE_FOOT - start_x) / advance / SAMPLES)
  local hero = frames.walker(s, { start_x, 0, 0 }, speed, approach)
  for _ = 1, SAMPLES do
    s:step(ticks)
    if not obstacle.is_passable then
      check.between(hero.position.z, 0, 0.5, walk .. "z")
      check.at_most(hero.position.x, obstacle.contact_x + 0.1, walk .. "x")
    end
  end
  lu.assertEquals(#hero:events "mode_changed", 0, walk .. "changes of mode")
  local feet = hero.position
  if obstacle.is_passable then
    check.near(feet.x, start_x + advance * ticks * SAMPLES, 1, walk .. "x")
    check.between(feet.z - obstacle.feet_at(feet.x), 0, obstacle.clearance, walk .. "the clearance")
  else
    check.near(feet.x, obstacle.contact_x, 1, walk .. "x")
  end
end

local function walk_every_way(obstacle, tick_rate, speeds)
  return function(s)
    for _, speed in ipairs(speeds) do
      check.trials(s, APPROACHES, function(approach)
        walk_into(s, obstacle, tick_rate, speed, approach)
      end)
    end
  end
end

for _, obstacle in ipairs { step_of(45, true), step_of(46, false), slope_of(46, true), slope_of(46.5, false) } do
  for _, form in ipairs { "solid", "mesh" } do
    local name = ("%s, as a %s, is %s"):format(obstacle.name, form, obstacle.is_passable and "climbed" or "refused")
    for _, tick_rate in ipairs { 30, 60, 240 } do
      scenario(("%s at %d Hz"):format(name, tick_rate)) {
        level = frames.level(obstacle[form]),
        tick_rate = tick_rate,
        net = false,
        run = walk_every_way(obstacle, tick_rate, SPEEDS),
      }
    end
    frames.everywhere(name) {
      level = obstacle[form],
      net = false,
      run = walk_every_way(obstacle, 60, { 30, 600, 3000 }),
    }
  end
end
