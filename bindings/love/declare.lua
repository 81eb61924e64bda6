-- Usage: lua5.4 bindings/love/declare.lua <PREPROCESSED >declarations.lua
-- Makes the module's declarations from the public headers, as `cc -E -dD` gives them.

local code, constants = {}, {}

---@param body string of a macro
---@return string? # as Lua, if it is one number or one string
local function constant_in(body)
  local text = body:match "^%s*(.-)%s*$"
  return (tonumber(text) or text:find '^"[^"\\]*"$') and text or nil
end

for line in io.lines() do
  local name, body = line:match "^#define (GAIT_[%w_]+) (.*)"
  local value = name and constant_in(body)
  if value then
    table.insert(constants, ("    %s = %s,"):format(name, value))
  elseif line:find "^%s*[^#%s]" then
    table.insert(code, line)
  end
end

assert(code[1] and constants[1], "there are no declarations on standard input")
print "-- Generated from Gait's public headers."
print(("return {\n  constants = {\n%s\n  },"):format(table.concat(constants, "\n")))
print(("  text = [==[\n%s\n]==],\n}"):format(table.concat(code, "\n")))
