---@meta gait.standard
-- The native parts of the sandbox.

local standard = {}

---Brackets and blocks are counted apart.
---@param source string Lua, which need not be valid
---@param limit integer
---@return integer? # the first line on which either is nested deeper than the limit
function standard.first_line_past(source, limit) end

---@param t table
---@return any[] # numbers, strings by their bytes, false and true; then the other types, in no fixed order
function standard.sorted_keys(t) end

return standard
