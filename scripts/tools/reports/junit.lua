-- Results as JUnit XML.
local text = require "tools.text"

local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }
local ELEMENTS = { failed = "failure", broken = "error", skipped = "skipped" }

---@param content string
---@return string
local function escaped(content)
  return (text.printable(content):gsub('[&<>"]', ENTITIES))
end

---@param format string
---@param ... any
local function write_line(format, ...)
  io.stdout:write(format:format(...), "\n")
end

---@param result scenario.Result
local function write_case(result)
  local file, element = escaped(result.file), ELEMENTS[result.status]
  write_line('    <testcase classname="%s" name="%s" time="%.3f">', file, escaped(result.name), result.seconds)
  if result.measures and #result.measures > 0 then
    write_line "      <properties>"
    for _, measure in ipairs(result.measures) do
      write_line('        <property name="%s" value="%s"/>', escaped(measure.name), text.exact(measure.value))
    end
    write_line "      </properties>"
  end
  if element then
    local message = escaped(result.message)
    write_line('      <%s message="%s">%s</%s>', element, message:match "[^\n]*", message, element)
  end
  if result.printed ~= "" then
    write_line("      <system-out>%s</system-out>", escaped(result.printed))
  end
  write_line "    </testcase>"
end

---@type scenario.Report
return {
  finish = function(counts, results)
    local seconds = 0
    for _, result in ipairs(results) do
      seconds = seconds + result.seconds
    end
    local totals = 'tests="%d" failures="%d" errors="%d" skipped="%d" time="%.3f"'
    totals = totals:format(#results, counts.failed, counts.broken, counts.skipped, seconds)
    write_line '<?xml version="1.0" encoding="UTF-8"?>'
    write_line('<testsuites %s>\n  <testsuite name="gait" %s>', totals, totals)
    for _, result in ipairs(results) do
      write_case(result)
    end
    write_line "  </testsuite>\n</testsuites>"
  end,
}
