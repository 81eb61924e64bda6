-- File paths as text. Nothing here touches the disk. On Windows they may have drives, shares and backslashes, which
-- Gait writes as slashes.
local native = require "gait.native"

local paths = {}

paths.IS_WINDOWS = native.path_separators:find("\\", 1, true) ~= nil

---@param path string
---@return string
function paths.with_slashes(path)
  return paths.IS_WINDOWS and (path:gsub("\\", "/")) or path
end

---@param path string
---@return string # as other programs of this system write it
function paths.for_system(path)
  return paths.IS_WINDOWS and (path:gsub("/", "\\")) or path
end

---@param path string
---@return string root such as "/", "C:/" or "//server/share/"; "" for a relative path
---@return string names
local function split(path)
  local length, slashed = native.root_length(path), paths.with_slashes(path)
  return slashed:sub(1, length), slashed:sub(length + 1)
end

---@param path string
---@return boolean # whether no folder lies above it
function paths.is_root(path)
  return path ~= "" and native.root_length(path) == #path
end

---@param path string
---@return string # "." for a bare file name
function paths.directory(path)
  local root, names = split(path)
  local directory = root .. (names:match "^(.*)/" or "")
  return directory == "" and "." or directory
end

---@param path string
---@return string # without its folders
function paths.name(path)
  return (select(2, split(path)):match "[^/]*$")
end

---@param path string
---@return string # in lower case and without the dot; "" when there is none
function paths.extension(path)
  return (paths.with_slashes(path):match "%.([^./]*)$" or ""):lower()
end

---@param path string
---@return boolean # false for a bare name, such as a shipped script's
function paths.is_path(path)
  return paths.with_slashes(path):find "[./]" ~= nil
end

---Drops "./" and doubled slashes. ".." stays, because the folder before it may be a symbolic link.
---@param path string
---@return string
function paths.tidy(path)
  local parts, root, names = {}, split(path)
  for part in names:gmatch "[^/]+" do
    parts[#parts + 1] = part ~= "." and part or nil
  end
  local tidied = root .. table.concat(parts, "/")
  return tidied == "" and "." or tidied
end

---@param folder string
---@param name string relative to it
---@return string # tidy
function paths.join(folder, name)
  local needs_no_slash = paths.is_root(folder) and folder:find "[/\\:]$"
  return paths.tidy(folder .. (needs_no_slash and "" or "/") .. name)
end

---Also drops each ".." with the folder before it. For comparing paths, not for opening them.
---@param path string
---@return string
function paths.collapse(path)
  local parts, root, names = {}, split(paths.tidy(path))
  for part in names:gmatch "[^/]+" do
    if part == ".." and parts[1] and parts[#parts] ~= ".." then
      parts[#parts] = nil
    else
      parts[#parts + 1] = part
    end
  end
  return root .. table.concat(parts, "/")
end

---@param path string
---@return string # the same for two spellings that the system takes for one, as Windows does "c:\a" and "C:/A"
function paths.comparable(path)
  return paths.IS_WINDOWS and paths.with_slashes(path):lower() or path
end

---A relative path is relative to the file that names it.
---@param naming_file string
---@param path string
---@return string
function paths.resolve(naming_file, path)
  return native.root_length(path) > 0 and paths.tidy(path) or paths.join(paths.directory(naming_file), path)
end

return paths
