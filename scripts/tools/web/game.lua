-- What the ES module calls. This keeps each of its objects under a key, until that is dropped.
local World = require "tools.web.world"
local levels = require "tools.level"
local libraries = require "tools.libraries"
local native = require "gait.native"
local schema = require "loader.schema"

local game = {}

local objects = {} ---@type table<integer, any>

---Files may have been written since the last load, so nothing is cached.
---@param key integer
---@param names any
---@return { modes: string[], buttons: string[], montages: string[] }
function game.load_scripts(key, names)
  local library, problem = libraries.load(schema.list(schema.string)(names, schema.here "the list of scripts"))
  libraries.forget()
  objects[key] = library or error(problem, 0)
  return {
    modes = objects[key]:modes(),
    buttons = objects[key]:buttons(),
    montages = native.montage_names(objects[key]),
  }
end

---@param key integer
---@param path any
---@param scripts? integer
---@return table[] # its starts
function game.load_level(key, path, scripts)
  objects[key] = levels.load(schema.string(path, schema.here "the level's path"), objects[scripts])
  levels.forget(path)
  return objects[key]:starts()
end

---@param key integer of a level
---@return table
function game.solids(key)
  local solids, chunks = native.solids(objects[key])
  for _, list in ipairs { solids, chunks } do
    for _, item in ipairs(list) do
      for _, field in ipairs { "line", "pose", "triangles", "owners" } do
        item[field] = item[field] and native.bytes(item[field])
      end
    end
  end
  return { solids = solids, chunks = chunks }
end

---@param key integer
---@param level integer
---@param scripts integer
---@param options table
function game.create_world(key, level, scripts, options)
  objects[key] = World.new(objects[level], objects[scripts], options)
end

---@param key integer of a world
---@param controls string those given since the last call
---@param method string of web.World
---@param ... any
---@return any
function game.ask_world(key, controls, method, ...)
  local world = objects[key]
  world:control(controls)
  return world[method](world, ...)
end

---A world keeps its level and its scripts.
---@param key integer
function game.drop(key)
  if getmetatable(objects[key]) == World then
    objects[key].world:close()
  end
  objects[key] = nil
  collectgarbage() -- which cannot see how much they hold outside Lua
end

return game
