-- The table that `gait run --profile` prints.
local native = require "gait.native"
local text = require "tools.text"

local ROW = "%10s %6s %10s %9s  %s\n"

---Scenarios that load different scripts have a row each for the same callback.
---@param rows native.ProfileRow[]
---@return { label: string, calls: integer, seconds: number }[] # the dearest first
local function merged(rows)
  local list, by_label = {}, {}
  for _, row in ipairs(rows) do
    local label = text.one_line(("%s of %s (%s)"):format(row.callback, row.owner, row.place))
    if not by_label[label] then
      by_label[label] = { label = label, calls = 0, seconds = 0 }
      list[#list + 1] = by_label[label]
    end
    by_label[label].calls = by_label[label].calls + row.calls
    by_label[label].seconds = by_label[label].seconds + row.seconds
  end
  table.sort(list, function(a, b)
    return a.seconds > b.seconds
  end)
  return list
end

---@param profiler native.Profiler
---@return string
return function(profiler)
  local rows, total = merged(native.profile_rows(profiler)), 0
  for _, row in ipairs(rows) do
    total = total + row.seconds
  end
  local lines = { "\n", ROW:format("ms", "share", "calls", "us/call", "callback") }
  for _, row in ipairs(rows) do
    lines[#lines + 1] = ROW:format(
      ("%.3f"):format(1e3 * row.seconds),
      ("%.1f%%"):format(total > 0 and 100 * row.seconds / total or 0),
      row.calls,
      ("%.2f"):format(1e6 * row.seconds / row.calls),
      row.label
    )
  end
  return table.concat(lines)
end
