-- What the page shows of the scripts and the level that run: parameters, keys and starts.
local controls = require "tools.play.controls"
local group_params = require "tools.play.group_params"
local libraries = require "tools.libraries"
local native = require "gait.native"
local starts = require "tools.play.starts"
local text = require "tools.text"

---@class playground.Outline
---@field groups { name: string, is_script: boolean, params: { name: string, type: string, value: any }[] }[]
---@field buttons { name: string, key?: string, pad?: string }[]
---@field starts string[]
---@field lacks_floor? boolean
---@field has_problem? boolean the last edit does not run

---@param library native.Library
---@param path string
---@return table<string, true> # the names of that script's definitions, and of the shipped ones that it names
local function own_definitions(library, path)
  local source, own = assert(native.read_script(path)), {}
  for _, line in ipairs(libraries.lines(library, "definitions")) do
    local name, file = line:match "^%S+ (%S+) (.*)"
    local is_used = file and source:find(('use "%s"'):format(file:match "([^/]*)%.lua$"), 1, true)
    if file == path or is_used then
      own[name] = true
    end
  end
  return own
end

---@param library native.Library
---@param path string
---@return table[] # of the parameters that a slider or a switch can set
local function groups_of(library, path)
  local groups, own = {}, own_definitions(library, path)
  for _, group in ipairs(group_params(library)) do
    local params = {}
    for _, param in ipairs(group) do
      local is_plain = type(param.default) == "number" or type(param.default) == "boolean"
      params[#params + 1] = is_plain and { name = param.name, type = param.type, value = param.default } or nil
    end
    if params[1] and (not group.is_script or own[group.name]) then
      groups[#groups + 1] = { name = group.name, is_script = group.is_script or false, params = params }
    end
  end
  return groups
end

---@param setup play.Setup
---@param path string of the script that is being edited
---@param bindings play.Controls
---@return playground.Outline
return function(setup, path, bindings)
  local buttons, names = {}, {}
  for index, name in ipairs(bindings.buttons) do
    local pad = bindings.bound.pad[name]
    buttons[index] = { name = name, key = bindings.bound.key[name], pad = pad and controls.pad_name(pad) }
  end
  for index, start in ipairs(starts.of(setup)) do
    names[index] = text.printable(start.name)
  end
  return {
    groups = groups_of(setup.library, path),
    buttons = buttons,
    starts = names,
    lacks_floor = setup.start.lacks_floor,
  }
end
