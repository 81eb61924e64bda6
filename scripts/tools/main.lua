-- The command line.
local argparse = require "argparse"
local native = require "gait.native"

---A module of tools.commands. Help loads every one, so it requires what it needs inside `run`.
---@class tools.Command
---@field summary string
---@field declare fun(command: table) adds its arguments to an argparse command
---@field run fun(options: table, args: string[]): integer gives the exit status; an error is shown, with status 2

local COMMANDS = {
  "new",
  "run",
  "play",
  "debug",
  "check",
  "metrics",
  "sweep",
  "tune",
  "diff",
  "graph",
  "settings",
  "clip",
  "serve",
  "soak",
  "explore",
  "bench",
}

local BAD_USAGE = 2

---The options whose paths may be written into a file, which should then work on any system.
local PATH_OPTIONS = { "path", "file", "level", "use", "model", "out" }

---@param parser table the command's, when the mistake is in a command's arguments
---@param message string
local function refuse(parser, message)
  error(("%s\n\n%s"):format(message, parser:get_usage()), 0)
end

---@param text string
local function show_and_exit(text)
  local is_written, problem = io.stdout:write(text)
  if is_written then
    is_written, problem = io.stdout:flush()
  end
  if not is_written then
    error("cannot write the output: " .. problem, 0)
  end
  os.exit(0, true)
end

---Loading them all would take a tenth of a short run.
---@param first_word? string
---@return string[]
local function needed_commands(first_word)
  for _, name in ipairs(COMMANDS) do
    if name == first_word then
      return { name }
    end
  end
  return COMMANDS
end

---@param options table
local function use_slashes(options)
  local with_slashes = require("loader.paths").with_slashes
  for _, key in ipairs(PATH_OPTIONS) do
    local value = options[key]
    options[key] = type(value) == "string" and with_slashes(value) or value
    for index, path in ipairs(type(value) == "table" and value or {}) do
      value[index] = with_slashes(path)
    end
  end
end

---@param args string[]
---@return integer
local function dispatch(args)
  if args[1] == "--worker" and #args == 2 then
    require("tools.workers").serve(args[2])
    return 0
  end
  local parser = argparse("gait", "Runs and examines character movement."):command_target "command"
  parser:help_max_width(100):usage_max_width(100)
  parser:flag("--version", "Show the version and exit."):action(function()
    show_and_exit("gait " .. native.version .. "\n")
  end)
  parser:flag("--manual", "Write the manual page, as roff, and exit."):action(function()
    show_and_exit(require("tools.manual").page(parser))
  end)
  for _, name in ipairs(needed_commands(args[1])) do
    local command = require("tools.commands." .. name)
    command.declare(parser:command(name, command.summary))
  end
  parser.error = refuse
  local options = parser:parse(args)
  use_slashes(options)
  return require("tools.commands." .. options.command).run(options, args)
end

---@param args string[]
---@return integer status
return function(args)
  local ok, result = pcall(dispatch, args)
  local is_written, problem = io.stdout:flush()
  if ok and is_written then
    return result
  end
  io.stderr:write("gait: ", ok and "cannot write the output: " .. problem or tostring(result), "\n")
  return BAD_USAGE
end
