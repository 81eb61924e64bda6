-- Turns the options of `gait run` into its cases and what they run with.
local discovery = require "tools.scenario.discovery"
local runner = require "tools.scenario.runner"
local sharing = require "tools.scenario.sharing"

---@class scenario.Plan
---@field cases scenario.Case[]
---@field options scenario.Options

---Raises on a mistake in the options.
---@param options table those of the command
---@param connect? native.Address what --connect and its key have been read as
---@return scenario.Plan
return function(options, connect)
  local net = options.net and require("tools.scenario.network").parse_conditions(options.net)
  local settings = require("loader.settings").load(options.ini, options.set, options.class)
  local cases = discovery.find(options.paths, options.filter)
  for _, case in ipairs(options.tick_rate and cases or {}) do
    if case.scenario then
      case.scenario.tick_rate = options.tick_rate
    end
  end
  runner.check_settings(cases, settings)
  return {
    cases = options.shard and sharing.shard(cases, options.shard) or cases,
    options = {
      settings = settings,
      check_rollback = options.check_rollback,
      threads = options.profile and 1 or options.threads,
      net = net,
      connect = connect,
      max_corrections = options.max_corrections,
    },
  }
end
