-- The character that is being measured: its settings and scripts, and how to put it in a level.
local levels = require "tools.level"
local libraries = require "tools.libraries"
local native = require "gait.native"
local paths = require "loader.paths"
local session = require "tools.scenario.session"

local rig = {}

rig.FAR = 100000 -- cm; the length of a floor

local HALF_WIDTH, DEPTH = 3000, 3000 -- cm, of every slab

local words = {}
levels.install(words)

---@class metrics.Rig
---@field use string[]
---@field hold string[] buttons that are down throughout
---@field tick_rate integer
---@field params table<string, any> resolved, by dotted name
---@field buttons table<string, true>
---@field library native.Library
---@field package given table<string, any> parameters, as a scenario gives them
---@field package settings loader.Settings
local Rig = {}
Rig.__index = Rig

---A solid in side view. It is wide, unless it has a `side`: then it is a wall, whose face lies at that y.
---@class metrics.Slab
---@field from number x
---@field to number
---@field top number z
---@field bottom? number
---@field side? number

---@param slabs metrics.Slab[]
---@return table # an inline level
function rig.level(slabs)
  local boxes = {}
  for index, slab in ipairs(slabs) do
    local min = { slab.from, slab.side or -HALF_WIDTH, slab.bottom or -DEPTH }
    boxes[index] = words.box { min = min, max = { slab.to, HALF_WIDTH, slab.top } }
  end
  return words.level(boxes)
end

---Spawns the character at height 0, facing +X, and gives what `drive` gives. A script's error is raised.
---@param level table
---@param x number
---@param drive fun(s: Scenario, hero: Hero): any
---@return any
function Rig:play(level, x, drive)
  local running <close> = session.open({
    name = "metrics",
    place = { file = "metrics", line = 0, title = "metrics", keys = {} },
    level = level,
    use = self.use,
    tick_rate = self.tick_rate,
    seed = 1,
    params = self.given,
    run = function() end,
  }, { settings = self.settings })
  local s = running:interface()
  local hero = s:spawn { at = { x, 0, 0 } }
  for _, button in ipairs(self.hold) do
    hero:hold(button)
  end
  return drive(s, hero)
end

---The same character with only these scripts, and no button held. It keeps the defaults that the others have set.
---@param use string[]
---@return metrics.Rig? # nil if they do not load without the others
function Rig:with_only(use)
  local library, usual, given = libraries.load(use), {}, {}
  if not library then
    return nil
  end
  for _, param in ipairs(self.library:params()) do
    usual[param.name] = param.default
  end
  for _, param in ipairs(library:params()) do
    if param.default ~= usual[param.name] then
      given[param.name] = self.params[param.name]
    end
  end
  given.crouched_half_height = self.params.capsule_half_height -- so tucking its legs up is no script's gain
  return setmetatable({ use = use, hold = {}, library = library, given = given }, { __index = self })
end

---Raises on a mistake in the options or the scripts.
---@param options table those of the command
---@return metrics.Rig
function rig.load(options)
  local use = {}
  for index, name in ipairs(options.use[1] and options.use or { "climbing" }) do
    local is_shipped = native.shipped_scripts()[name] or native.shipped_presets()[name]
    if not is_shipped and not name:find "%.lua$" and native.file_kind(name .. ".lua") then
      error(("--use: no shipped script '%s'; did you mean '%s.lua'?"):format(name, name), 0)
    end
    use[index] = paths.is_path(name) and paths.tidy(name) or name
  end
  local library, message = libraries.load(use)
  if not library then
    error(message, 0)
  end
  local settings = require("loader.settings").load(options.ini, options.set, options.class)
  settings:check({ library }, false, true)
  local params, buttons = settings:resolver(library)({}, {}), {}
  for _, param in ipairs(library:params()) do
    if params[param.name] == nil then
      params[param.name] = param.default
    end
  end
  for _, button in ipairs(library:buttons()) do
    buttons[button] = true
  end
  for _, button in ipairs(options.hold) do
    if not buttons[button] then
      error(("--hold: unknown button '%s'%s"):format(button, native.suggest(button, library:buttons())), 0)
    end
  end
  local self = { use = use, hold = options.hold, tick_rate = options.tick_rate, settings = settings }
  self.params, self.buttons, self.library, self.given = params, buttons, library, {}
  return setmetatable(self, Rig)
end

return rig
