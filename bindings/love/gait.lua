-- Gait for LÖVE, or any other host of LuaJIT. docs/love.md is the guide.
local here = ...
local c = require(here .. ".c")
local level = require(here .. ".level")
local scripts = require(here .. ".scripts")
local world = require(here .. ".world")

local gait = {
  version = c.C.GAIT_VERSION,
  C = c.C,
  load_scripts = scripts.load,
  load_level = level.load,
  world = world.create,
}

---Gets each line that a script or a level prints, and each warning. Replace it to send them elsewhere.
---@param line string
function gait.print(line)
  print(line)
end

c.listen(function(line)
  gait.print(line)
end)

return gait
