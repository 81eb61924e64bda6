-- A level, and its geometry to draw.
local here = (...):match "^.*%."
local Scripts = require(here .. "scripts")
local arguments = require(here .. "arguments")
local c = require(here .. "c")
local files = require(here .. "files")
local values = require(here .. "values")

local C = c.C

---@class gait.Level
---@field starts { name?: string, at: gait.Vector, yaw: number }[]
---@field pointer fun(self: gait.Level): ffi.cdata*
---@field destroy fun(self: gait.Level)
local Level = {}
c.make_owner(Level, "a level")

local KINDS = {
  [C.GAIT_SOLID_BLOCKING] = "blocking",
  [C.GAIT_SOLID_WATER] = "water",
  [C.GAIT_SOLID_TRIGGER] = "trigger",
  [C.GAIT_SOLID_MARKER] = "marker",
}

---@param path string
---@param scripts? gait.Scripts whose props may stand for a map's entities
---@return gait.Level
function Level.load(path, scripts)
  local def, file = C.gait_default_lua_level_def(), files.real(arguments.typed(path, "string", "the level's path"))
  def.path, def.messages.warn, def.messages.print = file, c.printer, c.printer
  if scripts ~= nil then
    local library = C.gait_library_status(Scripts.pointer(scripts))
    def.prop_classes = library.map_classes
  end
  local self = c.own(setmetatable({ starts = {} }, Level), C.gait_lua_load_level(def, c.error), C.gait_level_destroy)
  for index = 1, C.gait_level_status(self:pointer()).start_count do
    local start = C.gait_level_start(self:pointer(), index - 1)
    self.starts[index] = { name = values.text(start.name), at = values.vector(start.at), yaw = start.yaw }
  end
  c.check(true)
  return self
end
jit.off(Level.load) -- compiled code must not call C that calls back, as a level's print does

---@param list number[]
---@param point ffi.cdata*
local function append(list, point)
  local count = #list
  list[count + 1], list[count + 2], list[count + 3] = point.x, point.y, point.z
end

---@param chunk ffi.cdata*
---@param list_for fun(solid: integer): number[]
local function gather_faces(chunk, list_for)
  for index = 0, C.gait_chunk_status(chunk).triangle_count - 1 do
    local face = C.gait_chunk_face(chunk, index)
    local list = list_for(face.solid)
    for corner = 0, 2 do
      append(list, face.corners[corner])
    end
  end
end

---@class gait.Solid
---@field number integer
---@field kind "blocking"|"water"|"trigger"|"marker"
---@field name? string
---@field tags string[]
---@field moves boolean it is a mover, a prop or a rigid body
---@field triangles number[] x, y and z of three corners each. Placings of one mesh share the list
---@field line number[] x, y and z of each corner, if it is a line

---Each is in its own coordinates, which `world:pose(solid)` places.
---@return gait.Solid[]
function Level:solids()
  local level = Level.pointer(self)
  local contents, solids, placed = C.gait_level_status(level), {}, {}
  for number = 1, contents.solid_count do
    local solid, line, triangles = C.gait_level_solid(level, number), C.gait_level_line(level, number), {}
    if solid.chunk ~= contents.still then
      local key = tostring(solid.chunk)
      if not placed[key] then
        placed[key] = triangles
        gather_faces(solid.chunk, function()
          return triangles
        end)
      end
      triangles = placed[key]
    end
    solids[number] = {
      number = number,
      kind = KINDS[tonumber(solid.kind)],
      name = values.text(solid.name),
      tags = values.names(solid.tags),
      moves = solid.moves or solid.prop ~= 0 or solid.body ~= 0,
      triangles = triangles,
      line = {},
    }
    for index = 0, line.corner_count - 1 do
      append(solids[number].line, line.corners[index])
    end
  end
  gather_faces(contents.still, function(number)
    return solids[number].triangles
  end)
  return solids
end

return Level
