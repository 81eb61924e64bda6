-- What the tools can ask about a loaded library. Each answer is a string.
local definitions = require "loader.definitions"
local inputs = require "loader.inputs"
local native = require "gait.native"
local sandbox = require "loader.sandbox"
local schema = require "loader.schema"
local simulation = require "loader.simulation"
local tags = require "loader.tags"

local reports = {}

---@return string # "file:line: warning: ..." lines
function reports.warnings()
  return table.concat(definitions.warnings)
end

---@return string # a line each, after a load that was only for them
function reports.errors()
  local lines = {}
  for index, message in ipairs(simulation.errors) do
    lines[index] = message:gsub("\0.*", ""):gsub("\n", " ")
  end
  return table.concat(lines, "\n")
end

---@return string # the path of each script, a line each
function reports.files()
  return table.concat(simulation.files, "\n")
end

---@return string # the text of the scripts and their modules, the same wherever they lie and however their lines end
function reports.sources()
  local sources = {}
  for index, path in ipairs(sandbox.loaded_files) do
    local source = assert(native.read_script(path)):gsub("\r\n?", "\n"):gsub("\0", "\\0")
    sources[index] = #source .. "\n" .. source
  end
  return table.concat(sources)
end

---@return string # the path of each script, module and clip that was read, a line each
function reports.inputs()
  return table.concat(schema.sorted_names(inputs.stamps), "\n")
end

---@return string # the name of each fsm, a line each
function reports.machines()
  return table.concat(definitions.names(simulation.definitions.fsm), "\n")
end

---Tags that definitions grant, that modes show, and that some source gives to `add_tag` as a literal or a constant.
---@param more_source string
---@return string[]
local function granted_tags(more_source)
  local granted, sources = { table.unpack(tags.granted) }, { more_source }
  for _, path in ipairs(simulation.files) do
    sources[#sources + 1] = native.read_script(path)
  end
  for _, source in ipairs(sources) do
    for tag in source:gmatch "add_tag%s*%(?%s*[\"']([^\"']+)" do
      granted[#granted + 1] = tag
    end
    for constant in source:gmatch "add_tag%s*%(%s*([%a_][%w_]*)" do
      granted[#granted + 1] = source:match("%f[%w_]" .. constant .. "%s*=%s*[\"']([^\"']+)")
    end
  end
  for _, mode in ipairs(native.mode_names()) do
    granted[#granted + 1] = "State.Movement." .. mode
    granted[#granted + 1] = "State.Movement." .. mode:gsub("_", "")
  end
  return granted
end

---@param more_source string? text that may add tags too, such as a scenario's
---@return string # warnings about tags that are tested but granted nowhere
function reports.ungranted_tags(more_source)
  local granted, lines = granted_tags(more_source or ""), {}
  for _, test in ipairs(tags.tested) do
    local sought, is_granted = test.tag:lower() .. ".", false
    for _, tag in ipairs(granted) do
      is_granted = is_granted or (tag:lower() .. "."):sub(1, #sought) == sought
    end
    if not is_granted then
      lines[#lines + 1] =
        schema.located(test.place, ("warning: the tag %s is tested, but granted nowhere\n"):format(test.tag))
    end
  end
  return table.concat(lines)
end

---@param name string? one machine or tree; without it, all
---@return string
function reports.graph(name)
  local graph, found, names = require "loader.graph", {}, {}
  for _, kind in ipairs { "fsm", "tree" } do
    for _, definition in ipairs(simulation.definitions[kind]) do
      names[#names + 1] = definition.name
      found[#found + 1] = (name == nil or name == definition.name) and definition or nil
    end
  end
  if name and #found == 0 then
    error(("no fsm or tree '%s'%s"):format(name, native.suggest(name, names)), 0)
  end
  return #found > 0 and graph(found) or ""
end

return reports
