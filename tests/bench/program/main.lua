-- The command line of gait-bench: the benchmarks that gait itself does not have.
local argparse = require "argparse"
local native = require "gait.native"

-- Each is a tools.Command, in a file of this folder.
local BENCHMARKS = {
  "costs",
  "explore",
  "net",
  "placings",
  "players",
  "props",
  "replay",
  "snapshots",
  "trees",
}

local BAD_USAGE = 2

---@param args string[]
---@return integer status
local function dispatch(args)
  local parser, benchmarks = argparse("gait-bench", "Measures one part of the runtime."):command_target "benchmark", {}
  parser:usage(("Usage: gait-bench [-h] {%s} ..."):format(table.concat(BENCHMARKS, ",")))
  for _, name in ipairs(BENCHMARKS) do
    local path = ("%s/%s.lua"):format(native.bench_folder, name)
    local benchmark = assert(native.load_script(path, _ENV))() ---@type tools.Command
    benchmark.declare(parser:command(name, benchmark.summary))
    benchmarks[name] = benchmark
  end
  parser.error = function(command, message)
    error(("%s\n\n%s"):format(message, command:get_usage()), 0)
  end
  local options = parser:parse(args)
  return benchmarks[options.benchmark].run(options, args)
end

local ok, result = pcall(dispatch, ...)
if not ok then
  io.stderr:write("gait-bench: ", tostring(result), "\n")
end
return ok and result or BAD_USAGE
