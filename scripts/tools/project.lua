-- A project is a folder that holds the definitions for the editor, as `gait new project` leaves it.
local discovery = require "tools.scenario.discovery"
local native = require "gait.native"
local paths = require "loader.paths"

local project = {}

project.META_FOLDER = ".gait/meta" -- hidden, so that `gait run` and `gait check` pass over it
project.NAMES_FILE = project.META_FOLDER .. "/project.lua"

---@param path string of a file or a folder
---@return string? # the nearest project that it lies in, as a path that goes on from the given one
function project.around(path)
  local folder = native.file_kind(path) == "directory" and path or paths.directory(path)
  while native.file_kind(paths.join(folder, project.META_FOLDER)) ~= "directory" do
    local real = native.real_path(folder)
    if not real or paths.is_root(real) then
      return nil
    end
    folder = paths.join(folder, "..")
  end
  local short = paths.collapse(folder)
  return native.real_path(short) == native.real_path(folder) and short or folder
end

---@param folder string
---@return string[] scripts, string[] scenario_files # in and below it, as far as they can be listed
function project.files(folder)
  local files = { script = {}, tests = {} }
  pcall(discovery.walk, folder, function(path)
    table.insert(files[discovery.apparent_kind(path)] or {}, path)
  end)
  return files.script, files.tests
end

---@param path string of a file or a folder
---@return string[] # the scripts of its project, or with none those beside it
function project.scripts_near(path)
  local root = project.around(path)
  if root then
    return (project.files(root))
  end
  local folder, scripts = native.file_kind(path) == "directory" and path or paths.directory(path), {}
  local names = native.list_directory(folder) or {}
  table.sort(names)
  for _, name in ipairs(names) do
    local file = paths.join(folder, name)
    scripts[#scripts + 1] = paths.extension(name) == "lua" and discovery.apparent_kind(file) == "script" and file or nil
  end
  return scripts
end

return project
