-- Levels as the commands name them: those that loader.level reads, and the generated one.
local level = require "loader.level"
local native = require "gait.native"
local paths = require "loader.paths"

local levels = { errors = level.errors, forget = level.forget, install = level.install, is_inline = level.is_inline }

levels.BENCHMARK = "benchmark" -- in place of a path

local BENCHMARK_TRIANGLES = 100000

local generated ---@type native.Level?

---Raises "file:line: cause". A source is loaded once, and its level shared.
---@param source string|table a path, or what `level { ... }` gave
---@param library? native.Library whose props may stand for a map's entities
---@return native.Level # finished
function levels.load(source, library)
  if source ~= levels.BENCHMARK then
    return level.load(source, library and select(2, library:props()))
  end
  generated = generated or require "tools.bench.level"(BENCHMARK_TRIANGLES)
  return generated
end

---@param script string a shipped script's name, or a path
---@return string # the name of a shipped move, whether it is given by that or by its file; else what was given
function levels.move_name(script)
  return paths.with_slashes(script):match "moves/([^/]*)%.lua$" or script
end

---Raises.
---@param use string[]
---@param path string of a level
---@return string[] # those scripts, and the level's own `moves` that are not among them
function levels.with_moves(use, path)
  local all, is_listed = {}, {}
  for index, script in ipairs(use) do
    all[index], is_listed[levels.move_name(script)] = script, true
  end
  for _, entity in ipairs(paths.extension(path) == "lua" and levels.load(path):entities "gait_move" or {}) do
    local name = entity.keys.move
    all[#all + 1] = native.shipped_scripts()[name] and not is_listed[name] and name or nil
  end
  return all
end

return levels
