-- The pieces of Markdown that the pages of the reference share.
local markdown = {}

---@param heading string[]
---@param rows string[][]
---@return string
function markdown.table(heading, rows)
  local lines = { "| " .. table.concat(heading, " | ") .. " |", ("|---"):rep(#heading) .. "|" }
  for _, row in ipairs(rows) do
    local cells = {}
    for index, cell in ipairs(row) do
      cells[index] = cell:gsub("|", "\\|")
    end
    table.insert(lines, "| " .. table.concat(cells, " | ") .. " |")
  end
  return table.concat(lines, "\n")
end

---@param heading string
---@param label? string the heading by default
---@return string # a link to it, with the anchor that GitHub makes
function markdown.link_to(heading, label)
  local anchor = heading:lower():gsub("[^%w_ -]", ""):gsub(" ", "-")
  return ("[%s](#%s)"):format(label or heading, anchor)
end

---@param headings string[]
---@return string
function markdown.contents(headings)
  local lines = {}
  for index, heading in ipairs(headings) do
    lines[index] = "- " .. markdown.link_to(heading)
  end
  return table.concat(lines, "\n")
end

return markdown
