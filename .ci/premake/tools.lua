-- Files and commands, for the description of the build.

-- The sorted files that match a glob and none of the Lua patterns in `except`.
local function glob(wildcard, except)
  local found = {}
  for _, file in ipairs(os.matchfiles(wildcard)) do
    local wanted = path.getextension(file) == path.getextension(wildcard)
    for _, pattern in ipairs(except or {}) do
      wanted = wanted and not file:find(pattern)
    end
    if wanted then
      table.insert(found, file)
    end
  end
  table.sort(found)
  return found
end

local function read(name)
  local file = io.open(name, "rb")
  if not file then
    return nil
  end
  local text = file:read("*a")
  file:close()
  return text
end

-- Leaves an unchanged file alone, so that its date causes no rebuild.
local function write(name, text)
  if read(name) ~= text then
    os.mkdir(path.getdirectory(name))
    local file = assert(io.open(name, "wb"))
    file:write(text)
    file:close()
  end
  return name
end

local function output_of(command)
  local pipe = io.popen(command)
  local output = pipe:read("*a")
  pipe:close()
  return output
end

local function is_clang(compiler)
  return output_of(compiler .. " -dM -E -x c /dev/null"):find "__clang__" ~= nil
end

return { glob = glob, read = read, write = write, output_of = output_of, is_clang = is_clang }
