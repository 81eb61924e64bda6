---Raises unless that leaves one scenario.
---@param file any
---@param filter? string
---@param options table
---@return scenario.Case, scenario.Options
local function open(file, filter, options)
  if type(file) ~= "string" then
    error("name the scenario file to debug", 0)
  end
  local cases, names = {}, {}
  for _, case in ipairs(require("tools.scenario.discovery").find({ file }, filter)) do
    if case.problem then
      error(case.problem, 0)
    elseif case.name == filter and case.scenario then
      cases = { case }
      break
    end
    cases[#cases + 1], names[#names + 1] = case.scenario and case, case.scenario and "\n  " .. case.name
  end
  if #cases ~= 1 then
    error(("%s has %d scenarios; choose one with --filter%s"):format(file, #cases, table.concat(names)), 0)
  end
  cases[1].scenario.tick_rate = options.tick_rate or cases[1].scenario.tick_rate
  local settings = require("loader.settings").load(options.ini, options.set, options.class)
  require("tools.scenario.runner").check_settings(cases, settings)
  return cases[1],
    { settings = settings, net = options.net and require("tools.scenario.network").parse_conditions(options.net) }
end

---@param options table
---@return integer status
local function converse(options)
  local script = { table.unpack(options["do"]) }
  local console = require("tools.debug.console").new(function()
    if options["do"][1] then
      return table.remove(script, 1)
    end
    io.stdout:write("(gait) "):flush()
    local line = io.stdin:read()
    return line and (line:gsub("\r$", ""))
  end, function(text)
    io.stdout:write(text)
  end, options["break"])
  local debugger = require "tools.debug.debugger"
  console.debugger = debugger.new(console)
  console.debugger.subject = debugger.scenario(open(options.file, options.filter, options))
  console.debugger:run()
  return options["do"][1] and console.has_erred and 2 or 0
end

---@type tools.Command
return {
  summary = "Stop in a scenario, look around, and step forward or back.",

  declare = function(command)
    command:argument("file", "A scenario file."):argname("FILE"):args "?"
    command:option("--filter", "Take the scenario whose name contains this text."):argname "TEXT"
    command
      :option("--break", "Stop at FILE:LINE, a tick or an event. It always stops at an error.")
      :argname("PLACE")
      :count "*"
    command
      :option("--do", "Run this command at the first stop, or else at the end. After the last, quit.")
      :argname("COMMAND")
      :count "*"
    require("tools.options").declare_settings(command)
    command
      :option("--tick-rate", "Ticks a second, in place of the scenario's own.")
      :argname("N")
      :convert(require("tools.options").count_up_to("--tick-rate", 1000))
    command:option("--net", "Predict over a simulated link."):argname "LINK"
    command:flag("--dap", "Serve the Debug Adapter Protocol on standard input and output, for an editor.")
  end,

  run = function(options)
    if not options.dap then
      return converse(options)
    end
    require("tools.debug.adapter").serve(function(launch)
      return open(launch.program or options.file, launch.filter or options.filter, options)
    end)
    return 0
  end,
}
