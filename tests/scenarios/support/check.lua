-- Assertions and ways of stepping that the movement scenarios share.
local lu = require "luaunit"

local check = {}

local CLEARANCE = 0.5 -- cm: the most that a resting capsule is above its floor
local ROUNDING = 1e-9

function check.between(value, low, high, what)
  if not (value >= low - ROUNDING and value <= high + ROUNDING) then
    lu.fail(("%s is %.9g, not from %.9g to %.9g"):format(what, value, low, high))
  end
end

function check.near(value, expected, tolerance, what)
  check.between(value, expected - tolerance, expected + tolerance, what)
end

function check.at_most(value, high, what)
  check.between(value, -math.huge, high, what)
end

function check.at_least(value, low, what)
  check.between(value, low, math.huge, what)
end

---@param expected vec3|number[]
function check.vector(found, expected, tolerance, what)
  local is_close = (found - expected):length() <= tolerance -- false for NaN
  if not is_close then
    lu.fail(("%s is %s, over %g from %s"):format(what, found, tolerance, vec3(0, 0, 0) + expected))
  end
end

function check.stands_at(hero, height)
  lu.assertTrue(hero.grounded, "grounded")
  check.between(hero.position.z, height, height + CLEARANCE, "the height of the feet")
end

function check.event_count(hero, name, count)
  lu.assertEquals(#hero:events(name), count, "events named " .. name)
end

---Steps, and calls `inspect` after each tick with the number of ticks done here.
function check.each_tick(s, ticks, inspect)
  for tick = 1, ticks do
    s:step()
    inspect(tick)
  end
end

---Steps at least once, until the condition holds, and gives the number of ticks.
function check.ticks_until(s, condition)
  local first = s.tick
  s:step()
  s:wait_until(condition)
  return s.tick - first
end

---Steps until the character is on the ground. Gives its greatest height above where it was, and the ticks taken.
function check.flight(s, hero)
  local start_z, apex = hero.position.z, 0
  local ticks = check.ticks_until(s, function()
    apex = math.max(apex, hero.position.z - start_z)
    return hero.grounded
  end)
  return apex, ticks
end

---Tries each value from the present state, so that the characters of one trial are gone in the next.
function check.trials(s, values, try)
  local before = s:save()
  for _, value in ipairs(values) do
    try(value)
    s:restore(before)
  end
end

return check
