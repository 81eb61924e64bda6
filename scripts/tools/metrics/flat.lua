-- What can be measured on a bare floor.
local rigs = require "tools.metrics.rig"

local flat = {}

local LONGEST_SECONDS = 30
local NEARLY = 0.999 -- of the top speed counts as reaching it

local FLOOR = rigs.level { { from = -rigs.FAR, to = rigs.FAR, top = 0 } }

---@class metrics.Start
---@field speed number the highest
---@field ticks integer until it is reached
---@field distance number covered by then

---@param hero Hero
---@return number
local function speed_of(hero)
  return hero.velocity:with_z(0):length()
end

---Speeds up from rest until a second brings no gain.
---@param rig metrics.Rig
---@param right number 1 for the diagonal, which the look then turns back along the floor
---@return metrics.Start
function flat.start(rig, right)
  return rig:play(FLOOR, 0, function(s, hero)
    local history, top, top_tick = {}, 0, 0
    hero:look(-45 * right)
    hero:steer(1, right)
    while s.tick < top_tick + rig.tick_rate and s.tick < LONGEST_SECONDS * rig.tick_rate do
      s:step()
      if hero.position.x > rigs.FAR * 0.9 then
        error("the character is too fast to measure: finding its top speed takes over the limit of 900 m", 0)
      end
      history[s.tick] = { speed = speed_of(hero), ticks = s.tick, distance = hero.position:with_z(0):length() }
      if speed_of(hero) > top + 1e-6 then
        top, top_tick = speed_of(hero), s.tick
      end
    end
    for _, moment in ipairs(history) do
      if moment.speed >= top * NEARLY then
        return { speed = top, ticks = moment.ticks, distance = moment.distance }
      end
    end
  end)
end

---@param rig metrics.Rig
---@param start metrics.Start
---@return number # infinite when it does not stop
function flat.stop_distance(rig, start)
  return rig:play(FLOOR, 0, function(s, hero)
    hero:steer(1, 0)
    s:step(start.ticks)
    local from = hero.position.x
    hero:steer(0, 0)
    for _ = 1, LONGEST_SECONDS * rig.tick_rate do
      s:step()
      if speed_of(hero) == 0 then
        return hero.position.x - from
      end
    end
    return math.huge
  end)
end

---Holds the jump, and presses it again for each further one that the character has.
---@param rig metrics.Rig
---@param hero Hero
---@param below number a further jump waits until it is falling and no higher than this
---@return fun() # to call before each tick
function flat.jumper(rig, hero, below)
  local presses, is_down = 0, false
  return function()
    if not is_down then
      hero:hold "jump"
      presses, is_down = presses + 1, true
    elseif presses < rig.params.jump_max_count and hero.velocity.z <= 0 and hero.position.z <= below then
      hero:release "jump"
      is_down = false
    end
  end
end

---@param rig metrics.Rig
---@return number # infinite when it does not come down
function flat.jump_height(rig)
  return rig:play(FLOOR, 0, function(s, hero)
    local rest, jump = hero.position.z, flat.jumper(rig, hero, math.huge)
    local apex = rest
    for _ = 1, LONGEST_SECONDS * rig.tick_rate do
      jump()
      s:step()
      apex = math.max(apex, hero.position.z)
      if hero.grounded then
        return apex - rest
      end
    end
    return hero.velocity.z > 0 and math.huge or apex - rest
  end)
end

return flat
