-- Says what to type instead, for the usual mistakes in the command's arguments.
local discovery = require "tools.scenario.discovery"
local native = require "gait.native"
local paths = require "loader.paths"

local usage = {}

local GYM, PARK = "levels/gym.lua", "levels/park.lua"

---No word means the gym, and "park" the park: the working folder's, or else the one installed with the program.
---@param word? string
---@return string
function usage.path_for(word)
  local path, programs = word == "park" and PARK or not word and GYM, native.program_folder()
  if not path then
    return word --[[@as string]]
  end
  local installed = programs and paths.collapse(programs .. "/../share/gait/" .. path)
  return not native.file_kind(path) and installed and native.file_kind(installed) and installed or path
end

---@param folder string
---@return string # the path of a level in it, or a word in its place
local function some_level(folder)
  local names = native.list_directory(folder) or {}
  table.sort(names)
  for _, name in ipairs(names) do
    local path = paths.join(folder, name)
    if paths.extension(name) == "lua" and discovery.apparent_kind(path) == "level" then
      return path
    end
  end
  return "LEVEL"
end

---Raises.
---@param options table of the command
function usage.check(options)
  local path, kind = options.path, native.file_kind(options.path)
  if options.screenshot and paths.extension(options.screenshot) ~= "png" then
    error(("--screenshot takes a file that ends in .png, not '%s'"):format(options.screenshot), 0)
  elseif kind == "directory" or not kind and (path == GYM or path == PARK) then
    local cause = kind and path .. " is a folder" or "there is no " .. path .. " here"
    error(
      ("%s; name a level or a scenario file, as in `gait play %s`"):format(cause, some_level(kind and path or ".")),
      0
    )
  elseif paths.extension(path) == "lua" and discovery.apparent_kind(path) == "script" then
    local advice = "%s is a script; try it in a level with `gait play %s --use %s`"
    error(advice:format(path, some_level(paths.directory(path)), path), 0)
  end
end

return usage
