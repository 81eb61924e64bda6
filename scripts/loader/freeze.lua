-- Makes all that a script's callbacks can reach read-only, so that no state hides from rollback.
local find_upvalue_write = require "loader.upvalue_writes"
local standard = require "loader.standard"

local freeze = {}

local ADVICE = "scripts keep nothing between calls, so declare it under 'state'"

---@type table<any, boolean>
local seen = {}

---Leaves a value of Gait's own as it is.
---@param value any
function freeze.trust(value)
  seen[value] = true
end

---@param t table
---@param name string
local function seal(t, name)
  local contents, own = {}, debug.getmetatable(t)
  for key, value in next, t do
    contents[key], t[key] = value, nil
  end
  local guard = {
    __index = contents,
    __contents = contents,
    __len = function()
      return #contents
    end,
    __newindex = function(_, key)
      local shown = type(key) == "string" and key or math.type(key) and tostring(key) or "a key"
      error(("cannot write '%s' in the captured table '%s'; %s"):format(shown, name, ADVICE), 2)
    end,
  }
  own = standard.contents[own] or own
  for key, value in next, own or {} do
    if key ~= "__index" and key ~= "__newindex" and key ~= "__contents" then
      guard[key] = value
    end
  end
  standard.contents[t], standard.frozen[contents] = debug.setmetatable(contents, own), t
  debug.setmetatable(t, guard)
end

---@param fn function
---@param name string
---@param where string
---@return string # where the function is
local function check_function(fn, name, where)
  local about = debug.getinfo(fn, "Su")
  if about.source:sub(1, 1) ~= "@" then
    if about.nups > 0 then
      error(("%s: '%s' keeps an iterator; %s"):format(where, name, ADVICE), 0)
    end
    return where
  end
  local written, line = find_upvalue_write(fn)
  if written then
    error(("%s:%d: cannot write the upvalue '%s'; %s"):format(about.source:sub(2), line, written, ADVICE), 0)
  end
  return ("%s:%d"):format(about.source:sub(2), about.linedefined)
end

---@param root any
---@param root_name string
function freeze.all_from(root, root_name)
  local pending = {}
  local function reach(value, name, where)
    if (type(value) == "table" or type(value) == "function") and not seen[value] then
      seen[value] = true
      pending[#pending + 1] = { value, name, where }
    end
  end
  reach(root, root_name, root_name)
  while #pending > 0 do
    local value, name, where = table.unpack(table.remove(pending))
    if type(value) == "function" then
      where = check_function(value, name, where)
      for index = 1, debug.getinfo(value, "u").nups do
        local upvalue_name, upvalue = debug.getupvalue(value, index)
        reach(upvalue, upvalue_name, where)
      end
    else
      local metatable = debug.getmetatable(value)
      reach(metatable, name, where)
      for key, item in next, value do
        reach(key, name, where)
        reach(item, type(key) == "string" and #name < 60 and name .. "." .. key or name, where)
      end
      seal(value, name)
    end
  end
end

---A table that was frozen before its metatable was must follow that one's contents.
function freeze.finish()
  for _, contents in pairs(standard.contents) do
    local metatable = debug.getmetatable(contents)
    debug.setmetatable(contents, standard.contents[metatable] or metatable)
  end
end

return freeze
