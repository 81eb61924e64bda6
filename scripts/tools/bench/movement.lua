local LUA_WALKING = "<gait>/scripts/tools/bench/lua_walking.lua"
local MOST_CHARACTER_TICKS = 40000000 -- their input takes 12 bytes each

---@type tools.Command
return {
  summary = "Time a crowd that wanders and jumps.",

  declare = function(command)
    require("tools.bench.options").declare(command)
    local movers = { default = "0", low = 0, high = 100000 }
    require("tools.bench.options").declare_count(
      command,
      "--movers",
      "Add distant movers to the generated level.",
      movers
    )
    require("tools.options").declare_threads(command)
    command
      :option("--tilt", "Turn the generated level, and the characters' up with it.")
      :argname("DEGREES")
      :convert(require("tools.options").positive_number "--tilt")
    command:flag("--lua", "Walk and jump with a mode written in Lua.")
    command:option("--use", "Load a shipped script, or a file of modes."):argname("SCRIPT"):count "*"
    command:mutex(
      command:flag("--idle", "Give no input, so that the characters rest."),
      command:option("--export", "Write the level and input for another program, and time nothing."):argname "FILE"
    )
  end,

  run = function(options)
    if not options.idle and options.characters * options.ticks > MOST_CHARACTER_TICKS then
      error("--characters times --ticks is over the limit of 40 million", 0)
    elseif options.tilt and (options.level or options.export) then
      error("--tilt cannot go with --level or --export", 0)
    end
    local crowd = require "tools.bench.crowd"
    options.use[#options.use + 1] = options.lua and LUA_WALKING or nil
    local prepared = crowd.prepare(options, options.use)
    if options.tilt then
      prepared:tilt(options.tilt)
    end
    local workload = { mode = options.lua and "lua_walking" or nil } ---@type bench.Workload
    if not options.idle then
      workload.input = prepared:wandering_input(options.ticks)
    end
    if options.export then
      require "tools.bench.export"(options.export, prepared, workload.input)
    else
      prepared:report(workload)
    end
    return 0
  end,
}
