---@type tools.Command
return {
  summary = "Show the values that result from the defaults, ini files and --set.",

  declare = function(command)
    require("tools.options").declare_settings(command)
    command:mutex(
      command:option("--output", "The format; text by default."):choices { "text", "json", "ini" },
      command:flag("--json", "Short for --output json.")
    )
  end,

  run = function(options)
    local library = assert(require("tools.libraries").load {})
    local settings = require("loader.settings").load(options.ini, options.set, options.class)
    settings:check { library }
    local format = require("tools.settings_formats")[options.json and "json" or options.output or "text"]
    io.stdout:write(format(settings, library))
    return 0
  end,
}
