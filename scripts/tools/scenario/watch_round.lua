-- What the worker for one round of `gait run --watch` does.
local discovery = require "tools.scenario.discovery"
local input_files = require "tools.input_files"
local inputs = require "loader.inputs"
local native = require "gait.native"
local run_once = require "tools.scenario.run_once"

---@class watch.Round
---@field stamps table<string, string>
---@field results scenario.Result[]

---@param options table those of the command
---@return fun(): watch.Round
return function(options)
  return function()
    for _, path in ipairs(options.paths) do
      if native.file_kind(path) ~= "directory" then
        inputs.note(path)
      end
    end
    discovery.walk_readable(options.paths, inputs.note)
    local ok, problem, results = pcall(run_once, options)
    io.stdout:flush()
    if not ok then
      io.stderr:write("gait: ", tostring(problem), "\n")
    end
    return { stamps = input_files(), results = results or {} }
  end
end
