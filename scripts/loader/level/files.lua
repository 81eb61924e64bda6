-- Chooses the reader for a file of geometry.
local inputs = require "loader.inputs"
local paths = require "loader.paths"
local warnings = require "loader.warnings"

local files = {}

local MESH_EXTENSIONS = { obj = true, gltf = true, glb = true, fbx = true }

files.EXTENSIONS = ".obj, .gltf, .glb, .fbx or .map"

---@param path string
---@return boolean
function files.is_geometry(path)
  local extension = paths.extension(path)
  return MESH_EXTENSIONS[extension] or extension == "map"
end

---@param level native.Level
---@param path string
---@param placement native.Placement
---@param def native.SolidDef
---@return native.Note[]? notes, string? message
local function read(level, path, placement, def)
  if not files.is_geometry(path) then
    return nil, ("%s: a mesh file must end in %s"):format(path, files.EXTENSIONS)
  elseif paths.extension(path) == "map" then
    return level:add_map_file(path, placement, def)
  end
  local ok, message = level:add_solid(def)
  if not ok then
    return nil, message
  end
  return level:add_mesh_file(path, placement)
end

---@alias level.Reading { path: string, notes: native.Note[] }

---What was noted of each file that went into a level.
---@type table<native.Level, level.Reading[]>
files.readings = setmetatable({}, { __mode = "k" })

---@param level native.Level
---@param reading level.Reading
function files.note_reading(level, reading)
  files.readings[level] = files.readings[level] or {}
  table.insert(files.readings[level], reading)
end

---@param level native.Level
---@param path string
---@param placement native.Placement
---@param def native.SolidDef
---@return true? ok, string? message
function files.add(level, path, placement, def)
  inputs.note(path)
  local notes, message = read(level, path, placement, def)
  if not notes then
    return nil, message
  end
  for _, note in ipairs(notes) do
    if note.kind == "warning" then
      warnings.tell(note.text)
    end
  end
  files.note_reading(level, { path = path, notes = notes })
  return true
end

return files
