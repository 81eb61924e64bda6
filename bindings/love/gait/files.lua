-- Gait opens real files, while a game names them as love.filesystem does.
local files = {}

---@param path string
---@return string # in the game's folder or its save folder; for a packed game, beside the package
function files.real(path)
  local filesystem = love and love.filesystem
  if not filesystem or path:find "^[/\\]" or path:find "^%a:" then
    return path
  end
  local source = filesystem.getSource()
  local folder = filesystem.getRealDirectory(path) or source
  local is_packed = folder == source and (filesystem.isFused() or source:find "%.love$")
  return (is_packed and filesystem.getSourceBaseDirectory() or folder) .. "/" .. path
end

return files
