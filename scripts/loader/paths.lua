-- File paths as text. Nothing here touches the disk.
local paths = {}

---@param path string
---@return string # "." for a bare file name
function paths.directory(path)
  local directory = path:match "^(.*)/"
  return directory == "" and "/" or directory or "."
end

---@param path string
---@return string # in lower case and without the dot; "" when there is none
function paths.extension(path)
  return (path:match "%.([^./]*)$" or ""):lower()
end

---Drops "./" and doubled slashes. ".." stays, because the folder before it may be a symbolic link.
---@param path string
---@return string
function paths.tidy(path)
  local parts = {}
  for part in path:gmatch "[^/]+" do
    parts[#parts + 1] = part ~= "." and part or nil
  end
  local tidied = (path:sub(1, 1) == "/" and "/" or "") .. table.concat(parts, "/")
  return tidied == "" and "." or tidied
end

---Also drops each ".." with the folder before it. For comparing paths, not for opening them.
---@param path string
---@return string
function paths.collapse(path)
  local parts = {}
  for part in paths.tidy(path):gmatch "[^/]+" do
    if part == ".." and parts[1] and parts[#parts] ~= ".." then
      parts[#parts] = nil
    else
      parts[#parts + 1] = part
    end
  end
  return (path:sub(1, 1) == "/" and "/" or "") .. table.concat(parts, "/")
end

---A relative path is relative to the file that names it.
---@param naming_file string
---@param path string
---@return string
function paths.resolve(naming_file, path)
  return paths.tidy(path:sub(1, 1) == "/" and path or paths.directory(naming_file) .. "/" .. path)
end

return paths
