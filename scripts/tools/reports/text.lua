-- Results for people.
local text = require "tools.text"

local LABELS = { passed = "ok   ", skipped = "skip ", failed = "FAIL ", broken = "ERROR" }
local MARGIN = "        "

---@type scenario.Report
return {
  result = function(result, _, previous)
    if not previous or previous.file ~= result.file then
      io.stdout:write(text.one_line(result.file), "\n")
    end
    local name = result.name == result.file and "cannot be run" or text.one_line(result.name)
    io.stdout:write(result.printed, "  ", LABELS[result.status], " ", name, "\n")
    for _, measure in ipairs(result.measures or {}) do
      io.stdout:write(MARGIN, text.one_line(measure.name), " = ", text.rounded(measure.value), "\n")
    end
    io.stdout:write(text.prefixed(MARGIN, result.net or ""), text.prefixed(MARGIN, result.message or ""))
  end,

  finish = function(counts)
    local skipped = counts.skipped > 0 and (", %d skipped"):format(counts.skipped) or ""
    io.stdout:write(("\n%d passed, %d failed%s\n"):format(counts.passed, counts.failed + counts.broken, skipped))
  end,
}
