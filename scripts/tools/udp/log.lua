-- What a server prints: a line for each event, as text or JSON.
local json = require "tools.json"
local native = require "gait.native"

local log = {}

local REPEAT_ERROR_AFTER = 1 -- seconds; a broken script fails on every tick

local TEXT = {
  listening = "Listening on $address; stop with Ctrl-C",
  joined = "tick $tick: $character joined from $address",
  left = "tick $tick: $character left",
  timed_out = "tick $tick: $character timed out",
  refused = "tick $tick: refused $address: $message",
  script_error = "tick $tick: error: $message",
  stopped = [[
Stopped after $tick ticks, with $script_errors script errors
clients: $joined joined, $left left, $timed_out timed out, $refused refused, $unfinished unfinished handshakes, ]]
    .. [[
at most $most_at_once at once
moves: $packets packets, $bytes bytes, $corrections corrections, $clamped clamped, $held_back held back, $forced forced
dropped: $malformed malformed, $unauthenticated unauthenticated, $replayed replayed, $stale stale, $flooded flooded]],
}

---@param is_json? boolean
---@return fun(event: table) # takes a native.ServerEvent, or the counts with `event` "stopped"
function log.open(is_json)
  local script_errors, last_error_time = 0, -math.huge
  return function(event)
    if event.event == "script_error" then
      script_errors = script_errors + 1
      if native.clock() - last_error_time < REPEAT_ERROR_AFTER then
        return
      end
      last_error_time = native.clock()
    elseif event.event == "stopped" then
      event.script_errors = script_errors
    end
    io.stdout:write(is_json and json.encode(event) or (TEXT[event.event]:gsub("%$([%a_]+)", event)), "\n")
    io.stdout:flush()
  end
end

return log
