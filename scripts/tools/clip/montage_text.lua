-- Root motion as the Lua source of a montage, with few enough keys to edit.
local text = require "tools.text"

local TOLERANCE_CM, TOLERANCE_DEGREES = 0.1, 0.1
local LONG_LINE = 200 -- keys

---@param key native.ClipKey
---@param from native.ClipKey
---@param to native.ClipKey
---@return number # how far the key lies from the line between the others at its frame, in tolerances
local function deviation(key, from, to)
  local share = (key.frame - from.frame) / (to.frame - from.frame)
  local at, yaw = from.at + (to.at - from.at) * share, from.yaw + (to.yaw - from.yaw) * share
  return math.max((key.at - at):length() / TOLERANCE_CM, math.abs(key.yaw - yaw) / TOLERANCE_DEGREES)
end

---@param keys native.ClipKey[]
---@param from integer
---@param to integer
---@param margin integer how many keys to pass over at each end
---@return integer? # the key that strays most from the line between the two, if any strays too far
local function worst_between(keys, from, to, margin)
  local worst, worst_deviation = nil, 1
  for index = from + 1 + margin, to - 1 - margin do
    local amount = deviation(keys[index], keys[from], keys[to])
    if amount > worst_deviation then
      worst, worst_deviation = index, amount
    end
  end
  return worst
end

---Ramer, Douglas and Peucker's method: split a line at the key that strays most, until none strays too far. A long line
---is split near its middle if it can be: a walk would lose one stride at a time, which takes quadratic time.
---@param keys native.ClipKey[]
---@return native.ClipKey[]
local function thinned(keys)
  local kept, from, pending = { keys[1] }, 1, { #keys }
  while pending[1] do
    local to = pending[#pending]
    local worst = to - from > LONG_LINE and worst_between(keys, from, to, (to - from) // 4)
      or worst_between(keys, from, to, 0)
    if worst then
      pending[#pending + 1] = worst
    else
      kept[#kept + 1], from = keys[to], table.remove(pending)
    end
  end
  return kept
end

---@param number number
---@param decimals integer
---@return string # without trailing zeros
local function short(number, decimals)
  local digits = ("%." .. decimals .. "f"):format(number):gsub("0+$", ""):gsub("%.$", "")
  return digits == "-0" and "0" or digits
end

---@param name string
---@param motion clips.Motion
---@param origin string for the comment at the top
---@return string
return function(name, motion, origin)
  local keys, turns = thinned(motion.root), false
  for _, key in ipairs(keys) do
    turns = turns or short(key.yaw, 2) ~= "0"
  end
  local lines = {
    "-- " .. text.one_line(origin),
    ("montage %q {"):format(name),
    ("  fps = %s,"):format(short(motion.fps, 6)),
    "  root = {",
  }
  for _, key in ipairs(keys) do
    local at = ("{ %s, %s, %s }"):format(short(key.at.x, 2), short(key.at.y, 2), short(key.at.z, 2))
    local yaw = turns and ", yaw = " .. short(key.yaw, 2) or ""
    lines[#lines + 1] = ("    { frame = %s, at = %s%s },"):format(short(key.frame, 3), at, yaw)
  end
  return table.concat(lines, "\n") .. "\n  },\n}\n"
end
