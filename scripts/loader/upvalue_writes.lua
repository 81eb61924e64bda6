-- Finds, in a function's bytecode, a write to a variable that the function captured.
local standard = require "loader.standard"

local OP_SETUPVAL = 10
local ABSOLUTE_LINE = -128
local HEADER_SIZE = 32 -- of a Lua 5.4 dump, with its count of upvalues
local CONSTANT_SIZES = { [3] = 8, [19] = 8 } -- by type tag: integer, float
local IS_STRING = { [4] = true, [20] = true }

---@class Prototype
---@field first_line integer
---@field writes { upvalue: integer, line: integer }[]
---@field captures (integer|false)[] for each upvalue, from 1: the enclosing function's upvalue that it is, if any
---@field children Prototype[]

---@param dump string
---@return Prototype
local function parse(dump)
  local at = HEADER_SIZE + 1

  ---@param size integer
  ---@return integer start
  local function skip(size)
    at = at + size
    return at - size
  end

  ---@return integer
  local function count()
    local value = 0
    repeat
      local byte = dump:byte(skip(1))
      value = value << 7 | byte & 0x7F
    until byte >= 0x80
    return value
  end

  local function skip_string()
    skip(math.max(count() - 1, 0))
  end

  ---@param first_line integer
  ---@return integer[]
  local function lines_of_instructions(first_line)
    local size = count()
    local deltas, absolute, lines, line = skip(size), {}, {}, first_line
    for _ = 1, count() do
      local instruction = count()
      absolute[instruction + 1] = count()
    end
    for index = 1, size do
      local delta = string.unpack("b", dump, deltas + index - 1)
      line = delta == ABSOLUTE_LINE and absolute[index] or line + delta
      lines[index] = line
    end
    return lines
  end

  ---@return Prototype
  local function prototype()
    skip_string()
    local result = { first_line = count(), writes = {}, captures = {}, children = {} }
    count()
    skip(3)
    local size = count()
    local code = skip(4 * size)
    for _ = 1, count() do
      local tag = dump:byte(skip(1))
      skip(IS_STRING[tag] and count() - 1 or CONSTANT_SIZES[tag] or 0)
    end
    for index = 1, count() do
      local is_local, position = dump:byte(skip(3), at - 2)
      result.captures[index] = is_local == 0 and position + 1
    end
    for index = 1, count() do
      result.children[index] = prototype()
    end
    local lines = lines_of_instructions(result.first_line)
    for _ = 1, count() do -- the names of locals
      skip_string()
      count()
      count()
    end
    for _ = 1, count() do
      skip_string()
    end
    for index = 1, size do
      local instruction = string.unpack("I4", dump, code + 4 * (index - 1))
      if instruction & 0x7F == OP_SETUPVAL then
        result.writes[#result.writes + 1] = { upvalue = (instruction >> 16 & 0xFF) + 1, line = lines[index] }
      end
    end
    return result
  end

  return prototype()
end

---@param prototype Prototype
---@param outermost table<integer, any> which of the outermost function's upvalues each of this one's is, if any
---@return integer? upvalue, integer? line
local function first_write(prototype, outermost)
  for _, write in ipairs(prototype.writes) do
    if outermost[write.upvalue] then
      return outermost[write.upvalue], write.line
    end
  end
  for _, child in ipairs(prototype.children) do
    local inherited = {}
    for index, capture in ipairs(child.captures) do
      inherited[index] = capture and outermost[capture]
    end
    local upvalue, line = first_write(child, inherited)
    if upvalue then
      return upvalue, line
    end
  end
end

---A function inside `fn` may write `fn`'s own locals, which die with the call. Only what `fn` captured outlives it.
---@param fn function
---@return string? name, integer? line
return function(fn)
  local prototype, own = parse(standard.dump(fn)), {}
  for index = 1, #prototype.captures do
    own[index] = index
  end
  local upvalue, line = first_write(prototype, own)
  return upvalue and debug.getupvalue(fn, upvalue), line
end
