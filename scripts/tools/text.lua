-- Numbers and users' text, made fit for output.
local messages = require "loader.text"
local native = require "gait.native"

local text = {}

---Decimal digits that read back as the same number, and as few as 15 when those do.
---@type fun(number: number): string
text.exact = native.exact_number

---For people to read.
---@param number number
---@return string
function text.rounded(number)
  return (math.abs(number) >= 1e6 and math.abs(number) < 1e15 and "%.0f" or "%.7g"):format(number)
end

text.valid_utf8, text.one_line = messages.valid_utf8, messages.one_line

---As in loader.text, but quick for the many plain texts of a trace.
---@param bytes string
---@return string
function text.printable(bytes)
  return native.is_plain_text(bytes) and bytes or messages.printable(bytes)
end

---@param prefix string
---@param lines string
---@return string # each line after the prefix, and ended; nothing for no text
function text.prefixed(prefix, lines)
  local result = {}
  for line, ending in text.printable(lines):gmatch "([^\n]*)(\n?)" do
    result[#result + 1] = (line ~= "" or ending ~= "") and prefix .. line .. "\n" or nil
  end
  return table.concat(result)
end

---Quoted where that is needed, and with a leading ' where a spreadsheet would take it for a formula.
---@param value string
---@return string
function text.csv_cell(value)
  return native.csv_cell(text.printable(value))
end

return text
