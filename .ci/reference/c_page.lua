-- Lays out the public headers: a section for each, and a heading for each of its rules.
local markdown = require "markdown"

local OPENING = [[
# C reference

`make docs` writes this page from the public headers. [Embedding](../embedding.md) is the guide to them.]]

---@param text string
---@return string # without the include guard and the lines for C++
local function without_scaffolding(text)
  local inner = text:gsub("#ifdef __cplusplus\n.-#endif[^\n]*\n", "")
  local unguarded, guards = inner:gsub("#ifndef ([%w_]+)\n#define %1\n", "", 1)
  return guards == 0 and inner or (unguarded:gsub("#endif[^\n]*%s*$", ""))
end

---@param page string[] grows
---@param code string
local function add_code(page, code)
  if code:find "%S" then
    table.insert(page, "```c\n" .. code:gsub("\n\n+", "\n\n"):match "^%s*(.-)%s*$" .. "\n```")
  end
end

---@param page string[] grows
---@param text string
local function add_header(page, text)
  local start = 1
  for from, rule, to in text:gmatch "()\n/%* ([^\n]-) %-%-+ ?%*/()" do
    add_code(page, text:sub(start, from))
    table.insert(page, "### " .. rule:gsub("%.$", ""))
    start = to
  end
  add_code(page, text:sub(start))
end

---@param headers reference.File[]
---@return string[] paragraphs
return function(headers)
  local page, names = { OPENING }, {}
  for index, header in ipairs(headers) do
    names[index] = "`" .. header.path:gsub("^runtime/include/", "") .. "`"
    table.insert(page, "## " .. names[index])
    add_header(page, without_scaffolding(header.text))
  end
  table.insert(page, 2, markdown.contents(names))
  return page
end
