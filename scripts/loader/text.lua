-- Users' text, made fit for messages.
local text = {}

local REPLACEMENT_CHARACTER = "\u{FFFD}"

---Replaces bytes that are not UTF-8.
---@param bytes string
---@return string
function text.valid_utf8(bytes)
  local pieces, start = {}, 1
  while true do
    local _, invalid = utf8.len(bytes, start)
    pieces[#pieces + 1] = bytes:sub(start, invalid and invalid - 1 or -1)
    if not invalid then
      return table.concat(pieces, REPLACEMENT_CHARACTER)
    end
    start = invalid + 1
  end
end

---Valid UTF-8 with no control characters but tabs and line feeds, and nothing else that XML forbids.
---@param bytes string
---@return string
function text.printable(bytes)
  if not bytes:find "[^ -~]" then
    return bytes
  end
  local valid = text.valid_utf8(bytes):gsub("\r\n?", "\n"):gsub("\xEF\xBF[\xBE\xBF]", REPLACEMENT_CHARACTER)
  return (valid:gsub("[\0-\8\11-\31\127]", REPLACEMENT_CHARACTER))
end

---@param bytes string
---@return string
function text.one_line(bytes)
  return (text.printable(bytes):gsub("\n", " "))
end

return text
