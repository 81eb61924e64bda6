local native = require "gait.native"

---@param word string
---@return number?, string?
local function seconds(word)
  local number = tonumber(word)
  return number and number >= 0 and number <= 3600 and number or nil,
    ("--at must be from 0 to 3600 seconds, not '%s'"):format(word)
end

---@type tools.Command
return {
  summary = "Play a level, or watch a scenario, in a window.",

  declare = function(command)
    command:argument("path", "A level, a file of scenarios, or `park`; the gym by default."):argname("PATH"):args "?"
    command:option("--use", "Load this script. Without any: the shipped modes and props."):argname("SCRIPT"):count "*"
    command:option("--start", "Begin at this start of the level."):argname "NAME"
    command:option("--filter", "Watch the first scenario whose name contains this text."):argname "TEXT"
    command:option("--model", "Draw this glTF or FBX character, or a script's; model.lua by default."):argname "FILE"
    require("tools.options").declare_settings(command)
    command:option("--net", "Predict over a simulated link, such as rtt_ms=200,loss=0.1."):argname "LINK"
    command:option("--connect", "Join a `gait serve` of the same PATH and scripts."):argname "HOST:PORT"
    command:option("--key-file", "That server's key; without this, GAIT_KEY if it is set."):argname "FILE"
    command:option("--bind", "Give a button a key, as in glide=G."):argname("BUTTON=KEY"):count "*"
    command:option("--ghost", "Race against the first character of this trace."):argname "FILE.jsonl"
    command:option("--screenshot", "Write one frame as PNG and exit."):argname "FILE"
    command:option("--at", "The time of that frame.", "0"):argname("SECONDS"):convert(seconds)
  end,

  run = function(options, args)
    if options.connect and options.net then
      error("--net simulates a server and --connect joins a real one; give only one of them", 0)
    elseif options.connect and options.ghost then
      error("a real server cannot put you back at a ghost's start; give --ghost without --connect", 0)
    elseif options.key_file and not options.connect then
      error("--key-file is for --connect", 0)
    elseif not native.may_have_display() then
      error("there is no display for a window; `gait run --report FILE.html` draws a run without one", 0)
    elseif not native.window then
      error(("cannot start %s; `make window` builds it"):format(native.start_window_program(args)), 0)
    end
    options.path = require("tools.play.usage").path_for(options.path)
    return require("tools.play.app").run(options)
  end,
}
