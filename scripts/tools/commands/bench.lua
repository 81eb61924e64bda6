-- Each benchmark is a tools.Command of its own, in tools.bench.
local BENCHMARKS = {
  "costs",
  "movement",
  "net",
  "snapshots",
  "trees",
}

---@type tools.Command
return {
  summary = "Time the runtime.",

  declare = function(command)
    command:command_target "benchmark"
    for _, name in ipairs(BENCHMARKS) do
      local benchmark = require("tools.bench." .. name)
      benchmark.declare(command:command(name, benchmark.summary))
    end
  end,

  run = function(options)
    return require("tools.bench." .. options.benchmark).run(options)
  end,
}
