-- Reads the paths of the project's sources from standard input, and reports each use that goes against the arrows.

---@param words string
---@return table<string, integer> # each word's place
local function ranks_of(words)
  local ranks, count = {}, 0
  for word in words:gmatch "%S+" do
    count = count + 1
    ranks[word] = count
  end
  return ranks
end

-- A folder may use itself and those before it.
local ORDER = {
  runtime = ranks_of "include core platform geometry scene actor logic movement world net api tools adapters",
  bindings = ranks_of "lua files sim host tools window play love web",
}

-- Any other header in angle brackets counts as the operating system's. So do signal.h, threads.h, time.h and locale.h.
local PORTABLE_HEADERS = ranks_of [[
  assert.h ctype.h errno.h float.h inttypes.h limits.h math.h setjmp.h stdalign.h stdarg.h stdatomic.h stdbool.h
  stddef.h stdint.h stdio.h stdlib.h string.h arm_neon.h emmintrin.h immintrin.h
  imgui.h jansson.h meshoptimizer.h sodium.h xxhash.h zlib.h
]]
local LIBRARY_FOLDERS = ranks_of "cglm draco enet GL ode recastnavigation SDL2 stb"
local LUA_HEADERS = ranks_of "lua.h lua.hpp lauxlib.h lualib.h luaconf.h"

local paths, exists, fault_count = {}, {}, 0

---@type table<string, table<string, string>> "file:line" of an include, by the adapters' folders that it joins
local adapter_uses = {}

---@param place string
---@param problem? string
local function report(place, problem)
  if problem then
    io.stderr:write(place, ": ", problem, "\n")
    fault_count = fault_count + 1
  end
end

---@param path string
---@return string top, string folder
local function folders_of(path)
  return path:match "^([^/]*)/([^/]*)"
end

---As the compiler searches: beside the file if the name is in quotes, and then along the include path.
---@param path string
---@param name string
---@param is_quoted boolean
---@return string? # nil for a header from outside the project
local function resolve(path, name, is_quoted)
  local folders = { path:match "^.*/", "runtime/", "runtime/include/", "bindings/" }
  for index = is_quoted and 1 or 2, #folders do
    local found, steps_up = folders[index] .. name, 1
    while steps_up > 0 do
      found, steps_up = found:gsub("[^/.]+/%.%./", "", 1)
    end
    if exists[found] then
      return found
    end
  end
end

---@param path string
---@param name string
---@return string? problem
local function judge_outer_header(path, name)
  local top, folder = folders_of(path)
  if LUA_HEADERS[name:match "[^/]*$"] then
    return top == "runtime" and ("includes %s, but nothing in runtime may include Lua"):format(name) or nil
  end
  local is_cpp_standard = path:find "%.cpp$" and not name:find "[./]"
  local is_portable = PORTABLE_HEADERS[name] or LIBRARY_FOLDERS[name:match "^([^/]*)/"] or is_cpp_standard
  if not is_portable and not (top == "runtime" and folder == "platform") then
    return ("includes %s, but only runtime/platform may use the operating system"):format(name)
  end
end

---@param path string
---@param header string
---@return string? problem
local function judge_own_header(path, header)
  local top, folder = folders_of(path)
  local header_top, header_folder = folders_of(header)
  local is_public = header_top == "runtime" and header_folder == "include"
  if is_public or (top == header_top and folder == header_folder) then
    return nil
  elseif top == "bindings" and header_top == "runtime" then
    return ("includes %s, but bindings may use only runtime/include of the runtime"):format(header)
  elseif top == "runtime" and folder == "tools" then
    return ("includes %s, but runtime/tools may use only the public headers"):format(header)
  elseif top ~= header_top or (ORDER[top][header_folder] or 0) > ORDER[top][folder] then
    return ("includes %s, but %s/%s comes after %s/%s"):format(header, header_top, header_folder, top, folder)
  end
end

---@param path string
---@param line string
---@param place string
local function check_include(path, line, place)
  local mark, name = line:match '^%s*#%s*include%s*(["<])([^">]*)'
  if not name then
    return
  end
  local header = resolve(path, name, mark == '"')
  if not header then
    return report(place, judge_outer_header(path, name))
  end
  report(place, judge_own_header(path, header))
  local user, used = path:match "^runtime/adapters/([^/]*)/", header:match "^runtime/adapters/([^/]*)/"
  if user and used and user ~= used then
    adapter_uses[user] = adapter_uses[user] or {}
    adapter_uses[user][used] = adapter_uses[user][used] or place
  end
end

---@param _ string
---@param line string
---@param place string
local function check_require(_, line, place)
  local module = line:match "require[%s(,]*[\"'](tools[./][^\"']*)"
  report(place, module and ("requires %s, but scripts/loader may not use scripts/tools"):format(module))
end

---@param path string
local function check_file(path)
  local top, folder = folders_of(path)
  if ORDER[top] and not ORDER[top][folder] then
    return report(path, ("%s/%s has no place in the order of the folders"):format(top, folder))
  end
  local check, number = ORDER[top] and check_include or check_require, 0
  for line in io.lines(path) do
    number = number + 1
    check(path, line, path .. ":" .. number)
  end
end

---@param from string
---@param to string
---@param seen table<string, true>
---@return boolean
local function leads_to(from, to, seen)
  seen[from] = true
  for used in pairs(adapter_uses[from] or {}) do
    if used == to or (not seen[used] and leads_to(used, to, seen)) then
      return true
    end
  end
  return false
end

local function check_circles()
  for user, uses in pairs(adapter_uses) do
    for used, place in pairs(uses) do
      if leads_to(used, user, {}) then
        report(place, ("adapters/%s and adapters/%s use each other, in a circle"):format(user, used))
      end
    end
  end
end

for path in io.lines() do
  paths[#paths + 1], exists[path] = path, true
end
for _, path in ipairs(paths) do
  check_file(path)
end
check_circles()
os.exit(fault_count == 0)
