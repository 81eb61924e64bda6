-- Turns the manual page that `gait --manual` writes into a table of options for each command.
local markdown = require "markdown"

local OPENING = [[
# Command reference

`make docs` writes this page from the program's own help. `gait COMMAND --help` prints the same for one command, and
`man gait` for all.]]

---@param roff string
---@return string # as plain text
local function unescaped(roff)
  return (roff:gsub("\\f%u", ""):gsub("\\(.)", { ["-"] = "-", ["&"] = "", e = "\\" }))
end

---@param page string[] grows
---@param section string
---@param title string of the first column
local function add_items(page, section, title)
  local rows = {}
  for label, meaning in section:gmatch "%.TP\n([^\n]*)\n([^\n]*)" do
    table.insert(rows, { "`" .. label:gsub("^%.B ", "") .. "`", meaning })
  end
  if #rows > 0 then
    table.insert(page, markdown.table({ title, "Meaning" }, rows))
  end
end

---@param roff string
---@return string[] paragraphs
return function(roff)
  local options, commands, statuses = unescaped(roff):match "%.SH OPTIONS(.-)%.SH COMMANDS(.-)%.SH EXIT STATUS(.-)%.SH"
  local page, summaries = { OPENING, "## `gait`" }, {}
  add_items(page, options, "Option")
  add_items(page, statuses, "Exit status")
  for section in commands:gsub("\n%.SS ", "\0"):gmatch "\0([^\0]*)" do
    local name, summary, usage = section:match "^(.-)\n(.-)\n%.PP\nUsage: ([^\n]*)"
    table.insert(summaries, { markdown.link_to("`" .. name .. "`"), summary })
    table.insert(page, ("## `%s`\n\n%s\n\n`%s`"):format(name, summary, usage))
    add_items(page, section, "Argument")
  end
  table.insert(page, 2, markdown.table({ "Command", "Job" }, summaries))
  return page
end
