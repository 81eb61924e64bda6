-- Writes files from scripts/templates, in which the word `template_name` stands for the new thing's name.
local native = require "gait.native"
local output = require "tools.output"
local paths = require "loader.paths"
local project = require "tools.project"

local new = {}

local LONGEST_NAME = 40
local META_FOLDER = project.META_FOLDER

local LUARC = ([[
{
  "runtime.version": "Lua 5.4",
  "runtime.builtin": { "io": "disable", "os": "disable", "debug": "disable" },
  "workspace.library": ["%s"],
  "workspace.checkThirdParty": "Disable"
}
]]):format(META_FOLDER)

local LAUNCH = [[
{
  "version": "0.2.0",
  "configurations": [
    { "name": "Debug this scenario", "type": "gait", "request": "launch", "program": "${file}", "filter": "" }
  ]
}
]]

-- VS Code starts only a debugger that an extension declares. It passes `program` as the FILE, which a launch overrides.
local DEBUGGER = [[
{
  "name": "gait",
  "publisher": "gait",
  "version": "1.0.0",
  "engines": { "vscode": "^1.89.0" },
  "contributes": {
    "breakpoints": [{ "language": "lua" }],
    "debuggers": [
      {
        "type": "gait",
        "label": "Gait",
        "runtime": "gait",
        "runtimeArgs": ["debug", "--dap"],
        "program": "package.json"
      }
    ]
  }
}
]]

---@class new.File
---@field path string
---@field text string
---@field is_hidden? boolean not worth listing

---@param template string
---@param name string
---@param path string
---@return new.File
local function from_template(template, name, path)
  local source = native.embedded_files("scripts/templates/")[template .. ".lua"]
  return { path = paths.tidy(path), text = (source:gsub("template_name", name)) }
end

---@param folder string
---@return new.File[]
local function project_files(folder)
  local files = {
    from_template("level", "playground", folder .. "/playground.lua"),
    from_template("level_test", "playground", folder .. "/playground_test.lua"),
    from_template("scenario", "jump", folder .. "/jump_test.lua"),
    { path = paths.join(folder, ".luarc.json"), text = LUARC },
    { path = paths.join(folder, ".vscode/launch.json"), text = LAUNCH },
    { path = paths.join(folder, ".vscode/extensions/gait/package.json"), text = DEBUGGER, is_hidden = true },
    {
      path = paths.join(folder, project.NAMES_FILE),
      text = require("tools.check.completions").text {},
      is_hidden = true,
    },
  }
  for name, source in pairs(native.embedded_files "scripts/meta/") do
    files[#files + 1] =
      { path = paths.tidy(folder .. "/" .. META_FOLDER .. "/" .. name), text = source, is_hidden = true }
  end
  return files
end

---@param kind string
---@param given string a name, after any folders
---@param original? string a shipped move to copy
---@return new.File[] # the last is a scenario file
local function definition_files(kind, given, original)
  local stem = given:gsub("%.lua$", "")
  local name = paths.name(stem)
  if not name:find(kind == "scenario" and "^[%w_][%w_ -]*$" or "^[%a_][%w_]*$") or #name > LONGEST_NAME then
    local rule = "up to %d letters, digits and underscores, starting with a letter, such as wall_kick"
    error(("'%s' cannot name a %s; use " .. rule):format(name, kind, LONGEST_NAME), 0)
  end
  if original then
    return require("tools.new.copy").files(original, name, stem)
  end
  local files = { from_template(kind, name, stem .. ".lua") }
  files[2] = kind ~= "scenario" and from_template(kind .. "_test", name, stem .. "_test.lua") or nil
  return files
end

---@param folder string
---@param created string[] grows
local function make_folders(folder, created)
  if not (native.file_kind(folder) or paths.is_root(folder)) then
    make_folders(paths.directory(folder), created)
    local ok, problem = native.make_directory(folder)
    if not ok then
      error("cannot write " .. problem, 0)
    end
    created[#created + 1] = folder
  end
end

---A name can clash with one of Lua's or Gait's own, as a mode called "walking" does. Running the files finds them all.
---@param path string
local function check_passes(path)
  local options = { settings = require("loader.settings").load({}, {}) }
  for _, case in ipairs(require("tools.scenario.test_file").load(path)) do
    local problem = case.problem or require("tools.scenario.runner").run_scenario(case, options).message
    if problem then
      error("that name is taken by Lua or Gait; choose another\n" .. problem:match "[^\n]*", 0)
    end
  end
end

---Writes all of the files, or raises and leaves none.
---@param kind string
---@param name string
---@param original? string a shipped move to copy, in place of the template
---@return new.File[]
function new.create(kind, name, original)
  if name == "" then
    error("the name is empty", 0)
  elseif original and kind ~= "mode" then
    error(("--from copies a move, so write: gait new mode %s --from %s"):format(name, original), 0)
  end
  local files, created = kind == "project" and project_files(name) or definition_files(kind, name, original), {}
  for _, file in ipairs(files) do
    if native.file_kind(file.path) then
      error(("%s already exists; nothing was written"):format(file.path), 0)
    end
  end
  local ok, problem = pcall(function()
    for _, file in ipairs(files) do
      make_folders(paths.directory(file.path), created)
      output.write(file.path, file.text, false)
      created[#created + 1] = file.path
    end
    if kind ~= "project" then
      check_passes(files[#files].path)
    end
  end)
  if not ok then
    for index = #created, 1, -1 do
      native.remove_path(created[index])
    end
    error(problem, 0)
  end
  return files
end

return new
