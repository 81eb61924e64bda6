-- Results in the Test Anything Protocol.
local text = require "tools.text"

---@type scenario.Report
return {
  start = function(count)
    io.stdout:write("1..", count, "\n")
  end,

  result = function(result, number)
    local is_skipped = result.status == "skipped"
    local verdict = (is_skipped or result.status == "passed") and "ok" or "not ok"
    local name = text.one_line(result.name):gsub("[#\\]", "\\%0") -- a bare # would start a directive
    local directive = is_skipped and " # SKIP " .. text.one_line(result.message) or ""
    io.stdout:write(text.prefixed("# ", result.printed), ("%s %d - %s%s\n"):format(verdict, number, name, directive))
    for _, measure in ipairs(result.measures or {}) do
      io.stdout:write("# ", text.one_line(measure.name), " = ", text.exact(measure.value), "\n")
    end
    io.stdout:write(text.prefixed("# ", not is_skipped and result.message or ""))
  end,

  finish = function(counts)
    local failed = counts.failed + counts.broken
    io.stdout:write(("# %d passed, %d failed, %d skipped\n"):format(counts.passed, failed, counts.skipped))
  end,
}
