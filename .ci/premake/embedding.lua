-- Turns scripts into C, so that a program carries its own.
local tools = dofile "tools.lua"
local read, write, output_of = tools.read, tools.write, tools.output_of

local function find_lua_module(name)
  for _, prefix in ipairs { "/usr", "/usr/local", (os.getenv("HOME") or "") .. "/.luarocks" } do
    -- These modules suit every version, but older packages list only some.
    for _, version in ipairs { "5.4", "5.3", "5.1" } do
      local file = prefix .. "/share/lua/" .. version .. "/" .. name .. ".lua"
      if read(file) then
        return file
      end
    end
  end
  error("the Lua module " .. name .. " is not installed; `make deps` gets it", 0)
end

local ESCAPES = {}
for code = 0, 255 do
  ESCAPES[string.char(code)] = ("\\%03o"):format(code)
end
ESCAPES["\n"] = '\\n"\n"'

local function c_string(text)
  -- A question mark could start a trigraph.
  return '"' .. text:gsub('[%c\128-\255"\\?]', ESCAPES) .. '"'
end

-- Runs in lua5.4, on pairs of a chunk's name and its file. It keeps the debug information, for the lines in errors.
local COMPILER = [[
for i = 1, #arg, 2 do
  local file <close> = assert(io.open(arg[i + 1]))
  local chunk = load(file:read "a", "=" .. arg[i])
  local code = chunk and string.dump(chunk) or ""
  io.write(#code, ":", code)
end
]]

-- Gives each of `modules` its `text`: bytecode, since parsing would add a third to a short run. One stays source if
-- lua5.4 is not on PATH, or if it has a syntax error, which loading it will then report.
local function compile(modules, generated)
  local words = { "lua5.4", ("'%s'"):format(write(generated .. "/compile.lua", COMPILER)) }
  for _, module in ipairs(modules) do
    table.insert(words, ("'%s' '%s'"):format(module.name, module.file))
  end
  local output, at = output_of(table.concat(words, " ") .. " 2>/dev/null"), 1
  for _, module in ipairs(modules) do
    local size, start = output:match("^(%d+):()", at)
    at = size and start + tonumber(size) or at
    module.text = size and size ~= "0" and output:sub(start, at - 1) or nil
  end
end

-- Whether only `require` loads a script. The others are read as text: the shipped library, the templates, and the
-- benchmarks' folder, which has simulation scripts.
local function is_module(script)
  return script:find "^scripts/loader/" or script:find "^scripts/tools/" and not script:find "^scripts/tools/bench/"
end

-- The C source of the table that bindings/lua/embedded.h declares. `generated` is a folder for scratch files.
local function embedded_source(generated, dependencies, scripts)
  local entries, modules = {}, {}
  local function add(entry, is_compiled)
    table.insert(entries, entry)
    modules[#modules + 1] = is_compiled and entry or nil
  end
  for _, name in ipairs(dependencies) do
    add({ name = "lib/" .. name .. ".lua", file = find_lua_module(name) }, true)
  end
  for _, script in ipairs(scripts) do
    add({ name = script, file = script }, script:find "%.lua$" and is_module(script))
  end
  compile(modules, generated)
  local lines = { '#include "lua/embedded.h"', "const gait_embedded_file gait_embedded_files[] = {" }
  for _, entry in ipairs(entries) do
    local text = entry.text or assert(read(entry.file), entry.file)
    table.insert(lines, ("{%s,\n"):format(c_string(entry.name)) .. c_string(text) .. (", %d},"):format(#text))
  end
  table.insert(lines, "{NULL, NULL, 0}};\n")
  return table.concat(lines, "\n")
end

return { c_string = c_string, source = embedded_source }
