-- The C libraries: loading them, their errors and messages, and the life of their objects.
-- A struct's member that is a struct does not keep the whole from the collector, so callers hold results in locals.
local here = (...):match "^.*%."
local declarations = require(here .. "declarations")
local ffi = require "ffi"
local files = require(here .. "files")

local c = {}

local EXTENSIONS = { Windows = ".dll", OSX = ".dylib" }
local FOLDER = debug.getinfo(1, "S").source:match "^@(.*[/\\])" or ""

---From beside this file, or else from wherever the system looks.
---@param name string
---@return ffi.namespace*
local function load_library(name)
  local file = "lib" .. name .. (EXTENSIONS[ffi.os] or ".so")
  local is_beside, beside = pcall(ffi.load, files.real(FOLDER .. file))
  if is_beside then
    return beside
  end
  local is_installed, installed = pcall(ffi.load, file)
  return is_installed and installed or error(("cannot load %s: %s"):format(file, beside), 0)
end

ffi.cdef(declarations.text)

-- In this order each finds those that it needs already loaded.
local LIBRARIES = { load_library "gait", load_library "gait-adapters", load_library "gait-lua" }

local function symbol_in(library, name)
  return library[name]
end

---Every function and constant of the public headers.
---@type table<string, any>
local C = setmetatable(declarations.constants, {
  __index = function(self, name)
    for _, library in ipairs(LIBRARIES) do
      local is_there, symbol = pcall(symbol_in, library, name)
      if is_there then
        self[name] = symbol
        return symbol
      end
    end
    error(("Gait's C API has no '%s'"):format(tostring(name)), 2)
  end,
})
c.C = C

local loaded_version = ffi.string(C.gait_version())
if loaded_version ~= C.GAIT_VERSION then
  error(("this module is of Gait %s, but the libraries are of %s"):format(C.GAIT_VERSION, loaded_version), 0)
end

-- Messages and errors -------------------------------------------------------------------------------------------------

local lines = {} ---@type string[] they wait until C has returned, since a listener may raise or call Gait
local listener ---@type fun(line: string)

---@param fn fun(line: string)
function c.listen(fn)
  listener = fn
end

---@param text ffi.cdata*
function c.say(text)
  lines[#lines + 1] = ffi.string(text):gsub("\n$", "")
end

-- LuaJIT has few callbacks and never frees one, so all objects share this.
c.printer = ffi.cast("void (*)(void *, const char *)", function(_, text)
  c.say(text)
end)

c.error = ffi.new "gait_error"

---Follows each call that takes `c.error`.
---@param ok boolean
function c.check(ok)
  local problem = not ok and ffi.string(c.error.message)
  if lines[1] then
    local waiting = lines
    lines = {}
    for _, line in ipairs(waiting) do
      listener(line)
    end
  end
  if problem then
    error(problem, 0)
  end
end

-- Ownership -----------------------------------------------------------------------------------------------------------

---The collector runs finalizers in any order, so each C object counts those who hold it.
---@class gait.Resource
---@field pointer ffi.cdata*
---@field destroy fun(pointer: ffi.cdata*)
---@field needs gait.Resource[]
---@field holders integer

---@param resource gait.Resource
local function release(resource)
  resource.holders = resource.holders - 1
  if resource.holders == 0 then
    resource.destroy(resource.pointer)
    for _, needed in ipairs(resource.needs) do
      release(needed)
    end
  end
end

---A Lua object's hold on a C object.
---@class gait.Handle
---@field resource? gait.Resource nil once it is dropped

---@param handle gait.Handle
function c.drop(handle)
  local resource = handle.resource
  if resource then
    handle.resource = nil
    release(resource)
  end
end

---Makes `object` the owner of what a C call has just made, or raises that call's error.
---@generic T: table
---@param object T gains its `handle`
---@param pointer ffi.cdata*
---@param destroy fun(pointer: ffi.cdata*)
---@param ... gait.Handle those that must outlive it
---@return T
function c.own(object, pointer, destroy, ...)
  if pointer == nil then
    c.check(false)
  end
  local handle = { resource = { pointer = pointer, destroy = destroy, needs = {}, holders = 1 } }
  for index, needed in ipairs { ... } do
    handle.resource.needs[index] = needed.resource
    needed.resource.holders = needed.resource.holders + 1
  end
  object.handle = handle
  object.guard = ffi.gc(ffi.new "char[1]", function() -- a table cannot have a finalizer in LuaJIT
    c.drop(handle)
  end)
  return object
end

---Gives a class the methods `pointer` and `destroy`.
---@param class table
---@param what string for messages
function c.make_owner(class, what)
  class.__index = class
  function class.pointer(self)
    if getmetatable(self) ~= class then
      error(("expected %s, not a %s value; a method is called with a colon"):format(what, type(self)), 0)
    end
    return (self.handle.resource or error(("%s cannot be used after destroy"):format(what), 0)).pointer
  end
  function class.destroy(self)
    c.drop(self.handle)
  end
end

return c
