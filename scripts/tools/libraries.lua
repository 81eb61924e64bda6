-- Loads each list of simulation scripts once.
local native = require "gait.native"

local libraries = {}

---@type table<string, { library: native.Library?, message: string? }>
local loaded = {}

---@param scripts string[] bare names of shipped scripts, or paths that end in ".lua"
---@return native.Library? library
---@return string? message
function libraries.load(scripts)
  local key = #scripts .. table.concat(scripts, "\0")
  if not loaded[key] then
    local library, message = native.library(scripts)
    io.stderr:write(library and library:report "warnings" or "")
    loaded[key] = { library = library, message = message }
  end
  return loaded[key].library, loaded[key].message
end

return libraries
