---@type tools.Command
return {
  summary = "Run scenarios and LuaUnit tests.",

  declare = function(command)
    command:argument("paths", "Files, or folders to search."):argname("PATH"):args "+"
    command:option("--filter", "Run only those whose name contains this text."):argname "TEXT"
    command:option("--output", "The format of the results.", "text"):choices { "text", "tap", "junit" }
    command:option("--trace", "Write every tick to a .jsonl or .csv file."):argname "FILE"
    require("tools.options").declare_settings(command)
    command:option("--net", "Predict over a simulated link, such as rtt_ms=200,jitter_ms=30,loss=0.1."):argname "LINK"
    command:flag("--check-rollback", "Rewind and replay every tick, and fail when the two runs differ.")
  end,

  run = function(options)
    local runner = require "tools.scenario.runner"
    local net = options.net and require("tools.scenario.network").parse_conditions(options.net)
    local settings = require("tools.settings").load(options.ini, options.set)
    local cases = require("tools.scenario.discovery").find(options.paths, options.filter)
    runner.check_settings(cases, settings)
    local trace <close> = options.trace and require("tools.scenario.trace").open(options.trace)
    local report = require("tools.reports." .. options.output)
    local status = runner.run(cases, report, {
      settings = settings,
      check_rollback = options.check_rollback,
      observer = trace,
      net = net,
    })
    if trace then
      trace:finish()
    end
    return status
  end,
}
