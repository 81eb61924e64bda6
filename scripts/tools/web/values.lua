-- Values between a world and JavaScript, to which an actor is `{ ["$actor"] = id, kind = kind, name = name }`.
local native = require "gait.native"

local values = {}

local ACTOR = "$actor"
values.ACTOR = ACTOR

---@param actor Character|Prop
---@return table # the id is text, since JavaScript's numbers cannot hold every prop's
function values.reference(actor)
  local is_there = debug.getmetatable(actor).__name == "character" or actor.exists
  return { [ACTOR] = tostring(actor.id), kind = is_there and actor.kind or nil, name = is_there and actor.name or nil }
end

---@param value table
---@return boolean
local function is_list(value)
  local count = 0
  for _ in pairs(value) do
    count = count + 1
  end
  return count == #value
end

---@param value any of a payload, a parameter or state
---@return any # an anchor is its point, and an unset anchor or actor false
function values.outward(value)
  local kind = type(value) == "userdata" and debug.getmetatable(value).__name or type(value)
  local copy = {}
  if kind == "character" or kind == "prop" then
    return values.reference(value)
  elseif kind == "anchor" then
    return value.point
  elseif kind == "history" then
    error("a history can be read only by a script", 0)
  elseif kind == "set of fields" or kind == "table" and is_list(value) then
    for index = 1, #value do
      copy[index] = values.outward(value[index])
    end
  elseif kind == "table" then
    for key, item in pairs(value) do
      copy[tostring(key)] = values.outward(item)
    end
  else
    return value or false
  end
  return copy
end

---@param value any
---@param find_actor fun(id: string): Hero|Prop
---@return any # with vec3 for each `{ x, y, z }`
function values.inward(value, find_actor)
  if type(value) ~= "table" then
    return value
  elseif value[ACTOR] then
    return find_actor(value[ACTOR])
  elseif value.x and value.y and value.z then
    local vector, problem = native.to_vec3 { value.x, value.y, value.z }
    return vector or error("a vector " .. problem, 0)
  end
  for key, item in pairs(value) do
    value[key] = values.inward(item, find_actor)
  end
  return value
end

return values
