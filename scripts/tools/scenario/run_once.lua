-- One whole run of `gait run`, with its reports.
local make_plan = require "tools.scenario.plan"
local runner = require "tools.scenario.runner"

---@param options table those of the command
---@return integer status, scenario.Result[] results
return function(options)
  if options.connect and options.net then
    error("--net simulates a server and --connect joins a real one; give only one of them", 0)
  elseif options.key_file and not options.connect then
    error("--key-file is for --connect", 0)
  end
  local connect = options.connect and require("tools.udp.endpoint").parse(options.connect, options.key_file)
  local plan = make_plan(options, connect)
  local trace <close> = options.trace and require("tools.scenario.trace").open(options.trace)
  local report = require("tools.reports." .. options.output)
  local page <close> = options.report and require("tools.html.report").open(options.report, #plan.cases)
  local profiler = options.profile and require("gait.native").profiler() or nil
  plan.options.profiler, plan.options.observer = profiler, page and page:observer(trace) or trace
  local status, results = runner.run(
    plan.cases,
    page and page:beside(report) or report,
    plan.options,
    profiler and 1 or options.jobs,
    { module = "tools.scenario.worker", setup = { options = options, connect = connect, count = #plan.cases } }
  )
  if profiler then
    (options.output == "text" and io.stdout or io.stderr):write(require "tools.scenario.profile"(profiler))
  end
  if trace then
    trace:finish()
  end
  if page then
    page:finish()
  end
  return status, results
end
