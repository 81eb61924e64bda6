-- Finds the scenarios and tests in files and folders. Modes, levels and helpers lie among them, also ending in .lua.
local native = require "gait.native"
local paths = require "loader.paths"
local test_file = require "tools.scenario.test_file"

local discovery = {}

local DEEPEST_FOLDER = 32

---The key under which a scenario names each kind of file.
local NAMED_IN = { script = "use", level = "level" }

---@param format string
---@param ... any
local function refuse(format, ...)
  error(format:format(...), 0)
end

---Judges by the text, which works on a broken file too.
---@param path string
---@return "tests"|"script"|"level"|"module"|nil
function discovery.apparent_kind(path)
  local source = "\n" .. (native.read_script(path) or ""):gsub("%-%-%[(=*)%[.-%]%1%]", ""):gsub("%-%-[^\n]*", "")
  if
    source:find "%f[%w_]scenario%s*[\"'([]"
    or source:find "\nfunction%s+[Tt]est"
    or source:find "\n[Tt]est%w*%s*="
  then
    return "tests"
  end
  if source:find "\ndefaults%s*{" then
    return "script"
  end
  for word in source:gmatch "%f[^\n][ \t]*(%l+)%s*[\"'(]" do
    if test_file.SIMULATION_WORDS[word] then
      return "script"
    end
  end
  return source:find "%f[%w_]return%s+level%s*[{(]" and "level" or source:find "\nreturn%f[%W]" and "module" or nil
end

---A file in a folder. One of no certain kind is run, since a helper may declare its scenarios for it.
---@param path string
---@return scenario.Case[]
local function cases_if_any(path)
  local kind = discovery.apparent_kind(path)
  if NAMED_IN[kind] then
    return {}
  end
  local cases = test_file.load(path)
  return kind == "module" and cases[1] and cases[1].is_whole_file and {} or cases
end

---@param path string
---@return scenario.Case[]
local function cases_of_named_file(path)
  local function refusal(cause)
    return { { name = path, file = path, problem = path .. ": " .. cause, is_whole_file = true } }
  end
  if not native.file_kind(path) then
    return refusal "no such file or folder"
  elseif paths.extension(path) ~= "lua" then
    return refusal "not a scenario file, whose name would end in .lua"
  end
  local cases = test_file.load(path)
  if cases[1] and not cases[1].is_whole_file then
    return cases
  end
  local key = NAMED_IN[discovery.apparent_kind(path)]
  if key then
    return refusal(("no scenarios or tests in this file; it is for a scenario to name in '%s'"):format(key))
  end
  return cases[1] and cases or refusal "no scenarios or tests in this file"
end

---Visits the .lua files in and below a folder.
---@param folder string
---@param visit fun(path: string)
---@param depth? integer
function discovery.walk(folder, visit, depth)
  depth = depth or 1
  local names, message = native.list_directory(folder)
  if not names then
    error(message, 0)
  elseif depth > DEEPEST_FOLDER then
    refuse("%s: folders nest deeper than the limit of %d; does a link point back up?", folder, DEEPEST_FOLDER)
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local path = paths.join(folder, name)
    local kind = name:sub(1, 1) ~= "." and native.file_kind(path)
    if kind == "directory" then
      discovery.walk(path, visit, depth + 1)
    elseif kind == "file" and paths.extension(name) == "lua" then
      visit(path)
    end
  end
end

---A folder that cannot be read is left for a run to report.
---@param named string[] files and folders
---@param visit fun(path: string) for each .lua file in the folders among them
function discovery.walk_readable(named, visit)
  for _, path in ipairs(named) do
    if native.file_kind(path) == "directory" then
      pcall(discovery.walk, path, visit)
    end
  end
end

---Raises when there is nothing to run. A file that cannot be loaded is a case with a problem, whatever the filter.
---@param named string[] files and folders
---@param filter? string plain text that a name must contain
---@return scenario.Case[]
function discovery.find(named, filter)
  local selected, seen, found = {}, {}, 0
  local function add(path, load)
    for _, case in ipairs(not seen[path] and load(path) or {}) do
      found = found + 1
      selected[#selected + 1] = (case.is_whole_file or case.name:find(filter or "", 1, true)) and case or nil
    end
    seen[path] = true
  end
  for _, given in ipairs(named) do
    local path = paths.tidy(given)
    if native.file_kind(given) == "directory" then
      discovery.walk(path, function(file)
        add(file, cases_if_any)
      end)
    else
      add(path, cases_of_named_file)
    end
  end
  if found == 0 then
    refuse("no scenarios or tests in %s", table.concat(named, ", "))
  elseif #selected == 0 then
    refuse("--filter '%s' matches none of the %d scenarios and tests", filter, found)
  end
  return selected
end

return discovery
