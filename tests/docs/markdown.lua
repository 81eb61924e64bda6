-- The pages of the manual, split into their fenced blocks and their prose.
local markdown = {}

markdown.PAGES = {}
for path in assert(io.popen "find README.md docs -name '*.md' | sort"):lines() do
  table.insert(markdown.PAGES, path)
end

---@param text string
---@return { language: string, code: string, line: integer }[] blocks, string prose
function markdown.parse(text)
  local blocks, prose, open, number = {}, {}, nil, 0
  for line in text:gmatch "([^\n]*)\n?" do
    number = number + 1
    local language = line:match "^[%s>]*```%s*(%S*)" or line:match "^[%s>]*~~~%s*(%S*)"
    if language and open then
      open = nil
    elseif language then
      open = { language = language, code = "", line = number }
      table.insert(blocks, open)
    elseif open then
      open.code = open.code .. line .. "\n"
    else
      assert(not (line:find "^    %s*%S" and prose[#prose] == ""), ("line %d: put code in a fence"):format(number))
      table.insert(prose, line)
    end
  end
  assert(not open, "a block is left open")
  return blocks, "\n" .. table.concat(prose, "\n")
end

return markdown
