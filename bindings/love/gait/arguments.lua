-- Checks what a game passes in, since the FFI would take a nil for NULL and a misspelt key for none.
local c = require((...):match "^.*%." .. "c")
local ffi = require "ffi"

local C = c.C
local arguments = {}

---@param value any
---@param what string
---@param wanted string
local function refuse(value, what, wanted)
  local is_shown = value == nil or type(value) == "number"
  error(("%s must be %s, not %s"):format(what, wanted, is_shown and tostring(value) or "a " .. type(value)), 0)
end

---@generic T
---@param value T
---@param wanted type
---@param what string
---@return T
function arguments.typed(value, wanted, what)
  if type(value) ~= wanted then
    refuse(value, what, "a " .. wanted)
  end
  return value
end

---@param value any
---@param what string
---@return string?
function arguments.optional_text(value, what)
  return value ~= nil and arguments.typed(value, "string", what) or nil
end

---@param value any
---@param what string
---@return number
function arguments.number(value, what)
  return type(value) == "number" and value - value == 0 and value or refuse(value, what, "a finite number")
end

---@param value any
---@param what string
---@param low number
---@param high number
---@return integer
function arguments.whole(value, what, low, high)
  local is_right = type(value) == "number" and value % 1 == 0 and value >= low and value <= high
  return is_right and value or refuse(value, what, ("a whole number from %.0f to %.0f"):format(low, high))
end

---@param value any `{ x = 1, y = 2, z = 3 }` or `{ 1, 2, 3 }`
---@param what string
---@return ffi.cdata* # a gait_vec3
function arguments.vector(value, what)
  if type(value) ~= "table" then
    refuse(value, what, "a vector")
  end
  local vector = ffi.new "gait_vec3"
  for index, axis in ipairs { "x", "y", "z" } do
    vector[axis] = arguments.number(value[axis] or value[index], ("the %s of %s"):format(axis, what))
  end
  return vector
end

---@param texts string[] must be kept for as long as the result
---@return ffi.cdata*
function arguments.text_array(texts)
  return ffi.new("const char *[?]", #texts + 1, texts)
end

---Raises, with the nearest choice, if it is not among them.
---@param choices string[]
---@param name any
---@param what string
---@return integer # from 1
function arguments.one_of(choices, name, what)
  local index = C.gait_find_name(arguments.text_array(choices), #choices, tostring(name), what, c.error)
  c.check(index >= 0)
  return index + 1
end

---@param options any
---@param keys string[]
---@return table
function arguments.options(options, keys)
  options = options == nil and {} or arguments.typed(options, "table", "the options")
  for key in pairs(options) do
    arguments.one_of(keys, key, "option")
  end
  return options
end

return arguments
