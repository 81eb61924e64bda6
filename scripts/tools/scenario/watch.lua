-- Runs scenarios again whenever one of their files is saved, and shows how the measures moved.
local discovery = require "tools.scenario.discovery"
local native = require "gait.native"
local schema = require "loader.schema"
local text = require "tools.text"
local workers = require "tools.workers"

local POLL_MILLISECONDS = 100
local SETTLE_MILLISECONDS = 30 -- an editor may save in several writes

---@param named string[]
---@param stamps table<string, string>
---@return string? path
local function changed_file(named, stamps)
  for _, path in ipairs(schema.sorted_names(stamps)) do
    if native.file_stamp(path) ~= stamps[path] then
      return path
    end
  end
  local added = nil
  discovery.walk_readable(named, function(path)
    added = added or not stamps[path] and path or nil
  end)
  return added
end

---@param results scenario.Result[]
---@param known table<string, number> updated; a measure outlives a round in which its file was broken
local function show_changes(results, known)
  local lines, is_compared = {}, false
  for _, result in ipairs(results) do
    for _, measure in ipairs(result.measures or {}) do
      local key = table.concat({ result.file, result.name, measure.name }, "\0")
      local before, now = known[key], measure.value
      if before and before ~= now then
        local share = before ~= 0 and (" (%+.3g%%)"):format(100 * (now - before) / math.abs(before)) or ""
        local line = ("%s: %s %s -> %s"):format(result.name, measure.name, text.rounded(before), text.rounded(now))
        lines[#lines + 1] = "  " .. text.one_line(line) .. share .. "\n"
      end
      known[key], is_compared = now, is_compared or before ~= nil
    end
  end
  if is_compared then
    io.stdout:write(lines[1] and "\nChanged measures:\n" or "\nNo measure changed.\n", table.concat(lines))
  end
end

---Ends only when interrupted, or when nobody reads its output.
---@param options table those of the command
---@return integer status
return function(options)
  local measures = {}
  while true do
    -- Levels and scripts load once in a process, so each round has its own.
    local round = workers.apart { module = "tools.scenario.watch_round", setup = options } ---@type watch.Round
    show_changes(round.results, measures)
    io.stdout:write "\nWatching for changes; Ctrl-C ends it.\n"
    if not io.stdout:flush() then
      return 2
    end
    local changed
    repeat
      native.sleep(POLL_MILLISECONDS)
      changed = changed_file(options.paths, round.stamps)
    until changed
    native.sleep(SETTLE_MILLISECONDS)
    io.stdout:write("\n", text.one_line(assert(changed)), " changed\n\n")
  end
end
