-- What the page offers to open: each shipped move and mode, and a template for one's own.
local copy = require "tools.new.copy"
local native = require "gait.native"
local paths = require "loader.paths"
local schema = require "loader.schema"

local catalog = {}

catalog.FOLDER = "moves" -- by which tools.level knows a copy for the move of the same name

local OWN_NAME = "my_move"
local PARK, GYM = "levels/park.lua", "levels/gym.lua"

---The modes whose start in the gym does not have their name.
local GYM_STARTS = { dash = "origin", sprint = "origin", ledge_hang = "climb_200" }

---@class playground.Entry
---@field name string
---@field group "Moves"|"Modes"|"Your own"
---@field level string
---@field start string
---@field script string
---@field scenario string

---@param template string
---@param name string
---@return string
local function from_template(template, name)
  return (native.embedded_files("scripts/templates/")[template .. ".lua"]:gsub("template_name", name))
end

---@param name string
---@return string # its shipped scenarios, or for want of those a jump, which use the copy
local function scenarios_of(name)
  local has_own, files = pcall(copy.files, name, name, name)
  if has_own then
    return (files[#files].text:gsub('"' .. name .. '_level%.lua"', '"../' .. GYM .. '"'))
  end
  local jump = from_template("scenario", "a plain jump still lands")
  return (jump:gsub("\n  run = ", ('\n  use = { "%s.lua" },%%0'):format(name)))
end

---@return playground.Entry[]
function catalog.list()
  local entries = {}
  for _, group in ipairs { "Moves", "Modes" } do
    local sources = native.embedded_files(("scripts/%s/"):format(group:lower()))
    for _, file in ipairs(schema.sorted_names(sources)) do
      local name = file:match "^(.*)%.lua$"
      entries[#entries + 1] = {
        name = name,
        group = group,
        level = group == "Moves" and PARK or GYM,
        start = group == "Modes" and GYM_STARTS[name] or name,
        script = sources[file],
        scenario = scenarios_of(name),
      }
    end
  end
  local own = {
    name = OWN_NAME,
    group = "Your own",
    level = PARK,
    start = "acrobatics",
    script = from_template("mode", OWN_NAME),
    scenario = from_template("mode_test", OWN_NAME),
  }
  return { own, table.unpack(entries) }
end

---@param name string
---@return string script, string scenarios # their paths
function catalog.paths_of(name)
  return ("%s/%s.lua"):format(catalog.FOLDER, name), ("%s/%s_test.lua"):format(catalog.FOLDER, name)
end

---Raises.
---@param path string in the working folder or one below it
---@param text string
function catalog.write(path, text)
  local folder = paths.directory(path)
  assert(native.file_kind(folder) or native.make_directory(folder))
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
end

return catalog
