-- Notices when files change, or the files that they name.
local native = require "gait.native"
local paths = require "loader.paths"

local watcher = {}

local QUIET_MILLISECONDS = 30 -- an editor empties a file before it writes it, and an empty script would lose its state

---Looking for any string that names a file finds meshes, clips and modules, even those of a script that is broken.
---@param path string
---@param stamps table<string, string>
local function add(path, stamps)
  if stamps[path] then
    return
  end
  stamps[path] = native.file_stamp(path)
  local source = paths.extension(path) == "lua" and native.read_script(path) or ""
  local function add_named(name)
    local named = paths.collapse(paths.resolve(path, name))
    if native.file_kind(named) == "file" then
      add(named, stamps)
    end
  end
  for name in source:gmatch "[\"']([^\"'\n]+%.%a+)[\"']" do
    add_named(name)
  end
  for module in source:gmatch "require%s*%(?%s*[\"']([^\"'\n]+)" do
    add_named(module:gsub("%.", "/") .. ".lua")
  end
end

---@class play.Watcher
---@field package groups table<string, table<string, string>> each file's stamp
---@field package is_busy table<string, boolean> by group: a file is still being written
local Watcher = {}
Watcher.__index = Watcher

---Adds files. Those already known keep their stamps, so a change made while a reload runs is still noticed.
---@param groups table<string, string[]>
function Watcher:watch(groups)
  for name, files in pairs(groups) do
    local stamps = {}
    for _, path in ipairs(files) do
      add(path, stamps)
    end
    for path, stamp in pairs(self.groups[name] or {}) do
      stamps[path] = stamp
    end
    self.groups[name] = stamps
  end
end

---@param stamps table<string, string> brought up to date
---@return boolean # whether any had changed
local function refresh(stamps)
  local has_changed = false
  for path, stamp in pairs(stamps) do
    stamps[path] = native.file_stamp(path)
    has_changed = has_changed or stamps[path] ~= stamp
  end
  return has_changed
end

---Waits for the quiet here, since leaving it to the next frame would cost a slow display far more.
---@return string[] # the groups in which a file has changed, and then been left alone for a moment
function Watcher:changed()
  local changed = {}
  for name, stamps in pairs(self.groups) do
    if refresh(stamps) or self.is_busy[name] then
      native.sleep(QUIET_MILLISECONDS)
      self.is_busy[name] = refresh(stamps)
      changed[#changed + 1] = not self.is_busy[name] and name or nil
    end
  end
  return changed
end

---@return play.Watcher
function watcher.new()
  return setmetatable({ groups = {}, is_busy = {} }, Watcher)
end

return watcher
