-- What lets `gait check` go on past a broken definition. Any other load ends at its first error.
local native = require "gait.native"
local sandbox = require "loader.sandbox"

local mistakes = {}

local MOST = 100

---Raised in place of a message by a definition that names a broken one, and so is not to blame.
local CONSEQUENCE = {}

---@type string[]? each "file:line: cause"; nil unless they are being collected
local found
---@type table<string, true> such as "mode glide"
local broken = {}

---Runs a load during which `attempt` goes on after an error.
---@param load fun()
---@return string[] # its errors, in order
function mistakes.collect(load)
  local list = {}
  found, broken = list, {}
  local ok, problem = pcall(load)
  found, broken = nil, {}
  list[#list + 1] = not ok and #list < MOST and tostring(problem) or nil
  return list
end

---Calls a function. Its error is noted if they are being collected, and is raised otherwise.
---@param fn function
---@param ... any
---@return boolean ok, any result
function mistakes.attempt(fn, ...)
  if not found then
    return true, fn(...)
  end
  local ok, result = native.pcall(fn, ...)
  if not ok and not rawequal(result, CONSEQUENCE) then
    found[#found + 1] = #found < MOST and sandbox.locate(result) or nil
    if #found == MOST then
      error(result, 0)
    end
  end
  return ok, result
end

---@return boolean
function mistakes.any()
  return found ~= nil and found[1] ~= nil
end

---@param kind string
---@param name string
function mistakes.mark_broken(kind, name)
  broken[kind .. " " .. name] = true
end

---@param kind string
---@param name string
---@return boolean
function mistakes.is_broken(kind, name)
  return broken[kind .. " " .. name] == true
end

---Ends the attempt that is running, and notes no error for it.
function mistakes.give_up()
  error(CONSEQUENCE)
end

return mistakes
