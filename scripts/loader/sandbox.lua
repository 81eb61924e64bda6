-- Runs a designer's level or scenario file, out of reach of files and the OS and within limits of time and memory.
local describe = require "loader.describe"
local inputs = require "loader.inputs"
local native = require "gait.native"
local native_standard = require "gait.standard"
local paths = require "loader.paths"
local schema = require "loader.schema"

local sandbox = {}

---Lua instructions: a second or two of work.
sandbox.INSTRUCTIONS = 200000000

local DEEPEST_NESTING = 64

---The path of every file that has been run or required in this VM, in that order.
---@type string[]
sandbox.loaded_files = {}

---@type fun(text: string)
local write_printed = function(text)
  io.stdout:write(text)
end

---Sends what designers' files print elsewhere, for a command whose output has a format of its own.
---@param write fun(text: string)
---@return fun(text: string) previous
function sandbox.redirect_print(write)
  local previous = write_printed
  write_printed = write
  return previous
end

---Within a callback it says where and when.
---@param ... any
local function designer_print(...)
  local words = table.pack(...)
  for index = 1, words.n do
    words[index] = type(words[index]) == "string" and words[index] or describe.value(words[index])
  end
  local name, tick = native.running_actor()
  local place = name and schema.here ""
  local prefix = place and ("%s:%d: tick %d, %s: "):format(place.file, place.line, tick, name) or ""
  write_printed(prefix .. table.concat(words, "\t") .. "\n")
end

---Raises an error at the designer's line that is running.
---@param format string
---@param ... any
function sandbox.fail(format, ...)
  schema.fail(schema.here "", format, ...)
end

---An error as "file:line: cause", where the file is a designer's. Call it from a message handler.
---@param problem any
---@return string
function sandbox.locate(problem)
  local readable, text = pcall(tostring, problem)
  local message = readable and text or "an error that cannot be shown"
  for level = 2, 200 do
    local frame = debug.getinfo(level, "Sl")
    if not frame then
      break
    end
    local position = ("%s:%d: "):format(frame.short_src, frame.currentline)
    if message:sub(1, #position) == position then
      -- Lua cuts a long path short, and a line of Gait's own means nothing to a designer.
      local is_designers = frame.source:sub(1, 1) == "@"
      message = (is_designers and ("%s:%d: "):format(frame.source:sub(2), frame.currentline) or "")
        .. message:sub(#position + 1)
      break
    end
  end
  local place = schema.here ""
  local is_located = message:find "^[^\n]-:%d+: " or place.line == 0
  return is_located and message or schema.located(place, message)
end

local MOST_CALLERS = 6

---Call it from a message handler.
---@param message string from `locate`
---@param known? string a "file:line" that is told anyway
---@return string # a line break and a line for each call of the designer's that led there
function sandbox.callers(message, known)
  local lines, last = {}, nil
  for level = 2, 1000 do
    local frame = debug.getinfo(level, "Sl")
    if not frame then
      break
    end
    local place = frame.source:sub(1, 1) == "@" and ("%s:%d"):format(frame.source:sub(2), frame.currentline)
    if place and place ~= last and (last or place ~= known and not message:find(place .. ":", 1, true)) then
      lines[#lines + 1] = "\n  called from " .. place
    end
    last = place or last
  end
  if #lines > MOST_CALLERS then
    lines = { table.concat(lines, "", 1, MOST_CALLERS - 1), "\n  ...", lines[#lines] }
  end
  return table.concat(lines)
end

---Raises "file:line: cause".
---@param path string
---@param environment table
---@return function
local function compile(path, environment)
  local deep_line = native_standard.first_line_past(native.read_script(path) or "", DEEPEST_NESTING)
  if deep_line then
    error(("%s:%d: brackets or blocks are nested past the limit of %d"):format(path, deep_line, DEEPEST_NESTING), 0)
  end
  local chunk, message = native.load_script(path, environment)
  if not chunk then
    local too_long = ("an expression is nested past the limit of %d; split it"):format(DEEPEST_NESTING)
    error((tostring(message):gsub("C stack overflow$", too_long)), 0)
  end
  table.insert(sandbox.loaded_files, path)
  return chunk
end

---@param name string a module's
---@return boolean # whether it stays in or below the folder
local function is_below(name)
  return name:find "^[^.%c][^%c]*$" ~= nil and native.root_length(name) == 0 and not name:find "%.%."
end

---@param environment table
---@param modules table<string, any>
---@return fun(name: string): any
local function sibling_require(environment, modules)
  local loaded, loading = {}, {}
  return function(name)
    if modules[name] then
      return modules[name]
    elseif type(name) ~= "string" or not is_below(name) then
      sandbox.fail("require takes the name of a file in or below this one's folder, not '%s'", tostring(name))
    end
    local path = paths.resolve(schema.here("").file, name:gsub("%.lua$", ""):gsub("%.", "/") .. ".lua")
    inputs.note(path)
    if loading[path] then
      sandbox.fail("'%s' is required while it is still loading", name)
    elseif loaded[path] == nil then
      if not native.file_kind(path) then
        sandbox.fail("cannot require '%s': there is no file %s", name, path)
      end
      local chunk = compile(path, environment)
      loading[path] = true
      local _ <close> = setmetatable({}, {
        __close = function()
          loading[path] = nil
        end,
      })
      local module = chunk(name)
      loaded[path] = module == nil or module
    end
    return loaded[path]
  end
end

---@param message string
---@param globals table
---@return string
local function with_nearest_global(message, globals)
  local missing = message:match "a nil value %(global '([%w_]+)'%)$"
  local hint = missing and #missing > 2 and native.suggest(missing, schema.sorted_names(globals)) or ""
  return hint:find "did you mean" and message .. hint or message
end

---@param path string
---@param ok boolean
---@param ... any
---@return any ...
local function results_or_raise(path, ok, ...)
  if not ok then
    local message = tostring((...))
    error(message:find "^[^\n]-:%d+: " and message or path .. ": " .. message, 0)
  end
  return ...
end

---@class sandbox.Options
---@field allow_global? fun(name: any): boolean asked at each write to a global; without it, every write is an error
---@field modules? table<string, any> what `require` gives in place of a file

---Gives the file's results, or raises "file:line: cause".
---@param path string
---@param install fun(globals: table) adds the file's vocabulary; the globals that the file writes land there too
---@param options? sandbox.Options
---@return any ...
function sandbox.run_file(path, install, options)
  local allow_global, modules = options and options.allow_global, options and options.modules
  local globals = native.sandbox()
  local environment = setmetatable({}, {
    __index = globals,
    __newindex = function(_, name, value)
      if not (allow_global and allow_global(name)) then
        sandbox.fail("cannot write the global '%s'; declare it with 'local'", tostring(name))
      end
      globals[name] = value
    end,
    __metatable = false,
  })
  globals._G, globals.print = environment, designer_print
  globals.require = sibling_require(environment, modules or {})
  install(globals)

  inputs.note(path)
  local chunk = compile(path, environment)
  local function explain(problem)
    return with_nearest_global(sandbox.locate(problem), globals)
  end
  return results_or_raise(path, native.limited({ instructions = sandbox.INSTRUCTIONS }, chunk, explain))
end

return sandbox
