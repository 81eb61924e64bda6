-- A loaded set of simulation scripts, which C calls a library.
local here = (...):match "^.*%."
local arguments = require(here .. "arguments")
local c = require(here .. "c")
local files = require(here .. "files")
local values = require(here .. "values")

jit.off(true, true) -- compiled code must not call C that calls back, as a script's print does

local C = c.C

---@class gait.Scripts
---@field modes string[]
---@field buttons string[]
---@field package handle gait.Handle
---@field pointer fun(self: gait.Scripts): ffi.cdata*
---@field destroy fun(self: gait.Scripts)
local Scripts = {}
c.make_owner(Scripts, "a set of scripts")

---@param names? string[] each a shipped script's name, or a path that ends in ".lua"
---@return gait.Scripts
function Scripts.load(names)
  local paths = {}
  for index, name in ipairs(names == nil and {} or arguments.typed(names, "table", "the list of scripts")) do
    paths[index] = arguments.typed(name, "string", "a script's name"):find "%.lua$" and files.real(name) or name
  end
  local self = c.own(setmetatable({}, Scripts), C.gait_library_create(nil, c.error), C.gait_library_destroy)
  local def, array = C.gait_default_lua_def(), arguments.text_array(paths)
  def.scripts, def.script_count, def.print = array, #paths, c.printer
  c.check(C.gait_lua_load(self:pointer(), def, c.error))
  local report = C.gait_library_status(self:pointer())
  self.modes, self.buttons = values.names(report.modes), values.names(report.buttons)
  return self
end

return Scripts
