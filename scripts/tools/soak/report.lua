-- A soak's progress and summary.
local json = require "tools.json"
local native = require "gait.native"
local schema = require "loader.schema"
local text = require "tools.text"

local report = {}

local CLEAR_LINE = "\r\27[K"

---@param count integer
---@param noun string
---@return string
local function counted(count, noun)
  local grouped = tostring(count):reverse():gsub("%d%d%d", "%0,"):gsub(",$", ""):reverse()
  return ("%s %s%s"):format(grouped, noun, count == 1 and "" or "s")
end

---Keeps one line up to date on a terminal, and clears it at the end. Elsewhere it shows nothing.
---@return fun(summary: soak.Summary, share: number)
function report.progress()
  local shown = nil
  return function(summary, share)
    local line = share < 1 and ("Soaking: %d%%, %s"):format(share * 100 // 1, counted(#summary.faults, "fault")) or ""
    if line ~= shown and native.is_terminal() then
      io.stderr:write(CLEAR_LINE, line)
    end
    shown = line
  end
end

---@param summary soak.Summary
---@return table<string, number>
local function mode_shares(summary)
  local shares = {}
  for mode, ticks in pairs(summary.ticks_in_mode) do
    shares[mode] = ticks / math.max(summary.character_ticks, 1)
  end
  return shares
end

---@param summary soak.Summary
---@return string
function report.text(summary)
  local lines = {}
  local function add(format, ...)
    lines[#lines + 1] = text.one_line(format:format(...)) .. "\n"
  end
  add(
    "%s, seed %d: %s in %.1f s",
    summary.level,
    summary.seed,
    counted(summary.character_ticks, "character-tick"),
    summary.seconds
  )
  local shares = mode_shares(summary)
  for _, mode in ipairs(schema.sorted_names(shares)) do
    add("  %-16s %6.2f%%", mode, 100 * shares[mode])
  end
  add("Deepest penetration: %.4f cm", summary.deepest_penetration_cm)
  add("%s; %s crushed", counted(summary.respawns, "respawn"), counted(summary.crushed_ticks, "tick"))
  for _, fault in ipairs(summary.faults) do
    add("%s: %s", fault.scenario, fault.message)
  end
  add(
    "%s",
    #summary.faults == 0 and "No faults" or counted(#summary.faults, "fault") .. "; `gait run FILE` repeats one"
  )
  return table.concat(lines)
end

---@param summary soak.Summary
---@return string
function report.json(summary)
  local fields = {
    level = summary.level,
    seed = summary.seed,
    character_ticks = summary.character_ticks,
    seconds = summary.seconds,
    mode_shares = mode_shares(summary),
    deepest_penetration_cm = summary.deepest_penetration_cm,
    crushed_ticks = summary.crushed_ticks,
    respawns = summary.respawns,
    faults = json.list(summary.faults),
  }
  return json.encode(fields, "") .. "\n"
end

return report
