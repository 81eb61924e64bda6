-- Which of the shipped moves a list of scripts has on.
local levels = require "tools.level"
local libraries = require "tools.libraries"
local moves = require "tools.moves"

local switches = { MOVES = moves.list() }

---@param name? string
---@return moves.Move?
function switches.find(name)
  for _, move in ipairs(switches.MOVES) do
    if move.name == name then
      return move
    end
  end
end

---@type table<native.Library, table<string, true>>
local on_by_library = setmetatable({}, { __mode = "k" })

---@param library native.Library
---@return table<string, true> # by the name of the move; also one that another script uses
function switches.on_in(library)
  if not on_by_library[library] then
    on_by_library[library] = {}
    for _, file in ipairs(libraries.lines(library, "files")) do
      on_by_library[library][levels.move_name(file)] = true
    end
  end
  return on_by_library[library]
end

---@param use string[]
---@param wanted table<string, boolean> by the name of the move
---@return string[] # a new list
function switches.applied(use, wanted)
  local result, is_listed = {}, {}
  for _, script in ipairs(use) do
    local name = levels.move_name(script)
    result[#result + 1], is_listed[name] = wanted[name] ~= false and script or nil, true
  end
  for _, move in ipairs(switches.MOVES) do
    result[#result + 1] = wanted[move.name] and not is_listed[move.name] and move.name or nil
  end
  return result
end

---@param move { controls: string }
---@return string[] # those that its controls name
function switches.buttons_of(move)
  local buttons = {}
  for button in move.controls:gmatch '"([%w_]+)"' do
    buttons[#buttons + 1] = button
  end
  return buttons
end

---@param move { controls: string }
---@return boolean # whether its controls tell the player to aim or to look
function switches.is_aimed(move)
  return (move.controls:find "%f[%a]aim%f[%A]" or move.controls:find "%f[%a]look%f[%A]") ~= nil
end

return switches
