---@param path string a scenario file
---@return string[] # the scripts of all its scenarios
local function scripts_of_scenarios(path)
  local scripts = {}
  for _, case in ipairs(require("tools.scenario.test_file").load(path)) do
    if case.problem then
      error(case.problem, 0)
    end
    local used = case.scenario and case.scenario.use or {}
    table.move(used, 1, #used, #scripts + 1, scripts) -- one that is named twice is loaded once
  end
  return scripts
end

---@param file string
---@return native.Library
local function load_library(file)
  local kind = require("tools.scenario.discovery").apparent_kind(file)
  if kind == "level" then
    error(file .. ": a level has no fsm or tree", 0)
  end
  local library, message = require("tools.libraries").load(kind == "tests" and scripts_of_scenarios(file) or { file })
  if kind == "tests" and message and message:find "is already defined at" then
    message = message .. "\nThe scripts of all the file's scenarios are drawn together; name one script instead."
  end
  return library or error(message, 0)
end

---@type tools.Command
return {
  summary = "Write state machines and trees as a Graphviz graph.",

  declare = function(command)
    command:argument("file", "A script, a shipped script's name, or a scenario file."):argname "FILE"
    command:option("--name", "Draw only the machine or tree of this name."):argname "NAME"
  end,

  run = function(options)
    local graph, message = load_library(require("loader.paths").tidy(options.file)):report("graph", options.name)
    if not graph or graph == "" then
      error(("%s: %s"):format(options.file, message or "there is no fsm or tree to draw"), 0)
    end
    io.stdout:write(require("tools.text").printable(graph))
    return 0
  end,
}
