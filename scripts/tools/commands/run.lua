---@type tools.Command
return {
  summary = "Run scenarios and LuaUnit tests.",

  declare = function(command)
    command:argument("paths", "Files, or folders to search."):argname("PATH"):args "+"
    command:option("--filter", "Run only those whose name contains this text."):argname "TEXT"
    command:option("--output", "The format of the results.", "text"):choices { "text", "tap", "junit" }
    command:option("--trace", "Write every tick to a .jsonl or .csv file."):argname "FILE"
    command:option("--report", "Write paths, plots and timelines to one .html file."):argname "FILE"
    require("tools.options").declare_settings(command)
    command
      :option("--tick-rate", "Ticks a second, in place of each scenario's own.")
      :argname("N")
      :convert(function(word)
        local rate = word:find "^%d+$" and math.tointeger(tonumber(word)) or 0
        return rate >= 1 and rate <= 1000 and rate or nil,
          ("--tick-rate must be a whole number from 1 to 1000, not '%s'"):format(word)
      end)
    command:option("--net", "Predict over a simulated link, such as rtt_ms=200,jitter_ms=30,loss=0.1."):argname "LINK"
    command
      :option("--max-corrections", "Fail a scenario with more corrections, not counting those by other players.")
      :argname("N")
      :convert(function(word)
        return word:find "^%d+$" and math.tointeger(tonumber(word)) or nil,
          ("--max-corrections must be a whole number of 0 or more, not '%s'"):format(word)
      end)
    command:option("--connect", "Play as the clients of a `gait serve`, in real time."):argname "HOST:PORT"
    command:option("--key-file", "That server's key; without this, GAIT_KEY if it is set."):argname "FILE"
    command:flag("--check-rollback", "Rewind and replay every tick, and fail when the two runs differ.")
    require("tools.options").declare_threads(command)
    command:flag("--profile", "Show the time and the calls of each mode, task and hook.")
    command:flag("--watch", "Run again whenever a file is saved, and show how the measures changed.")
    require("tools.options").declare_sharing(command, "1")
  end,

  run = function(options)
    if not options.watch then
      return (require "tools.scenario.run_once"(options))
    end
    return require "tools.scenario.watch"(options)
  end,
}
