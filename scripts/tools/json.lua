-- Writes JSON with sorted keys and exact numbers; dkjson's own encoder keeps only 14 digits.
local dkjson = require "dkjson"
local native = require "gait.native"
local text = require "tools.text"

local json = {}

local LIST = {}

---Marks a table as a list, which matters only when it is empty.
---@generic T: table
---@param items T
---@return T
function json.list(items)
  return setmetatable(items, LIST)
end

---@param value string
---@return string
local function quoted(value)
  return value:find "^[%w_. -]*$" and '"' .. value .. '"' or dkjson.quotestring(text.valid_utf8(value))
end

---@param brackets string
---@param items string[]
---@param margin string? of the line on which the first bracket stands
---@return string
local function enclosed(brackets, items, margin)
  local inner = margin and #items > 0 and "\n" .. margin .. "  " or ""
  return brackets:sub(1, 1) .. inner .. table.concat(items, "," .. inner) .. inner:sub(1, -3) .. brackets:sub(2)
end

---@param value table
---@param margin? string
---@return string
local function encode_table(value, margin)
  local keys, items, inner = {}, {}, margin and margin .. "  "
  for key in pairs(value) do
    keys[#keys + 1] = key
  end
  if #keys == #value and (#keys > 0 or getmetatable(value) == LIST) then
    for index = 1, #value do
      items[index] = json.encode(value[index], inner)
    end
    return enclosed("[]", items, margin)
  end
  table.sort(keys, function(a, b)
    return tostring(a) < tostring(b)
  end)
  for index, key in ipairs(keys) do
    items[index] = quoted(tostring(key)) .. (margin and ": " or ":") .. json.encode(value[key], inner)
  end
  return enclosed("{}", items, margin)
end

---A vec3 becomes a list of three; what JSON cannot hold becomes null.
---@param value any
---@param margin? string "" to indent; without it, all is on one line
---@return string
function json.encode(value, margin)
  local kind = type(value)
  if kind == "number" then
    return value - value == 0 and text.exact(value) or "null"
  elseif kind == "string" then
    return quoted(value)
  elseif kind == "boolean" then
    return tostring(value)
  elseif kind == "table" then
    return encode_table(value, margin)
  end
  local vector = native.to_vec3(value)
  return vector and ("[%s,%s,%s]"):format(text.exact(vector.x), text.exact(vector.y), text.exact(vector.z)) or "null"
end

return json
