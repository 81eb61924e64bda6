-- Runs a scenario's characters as the clients of a real server.
local endpoint = require "tools.udp.endpoint"
local native = require "gait.native"
local network = require "tools.scenario.network"
local sandbox = require "loader.sandbox"
local schema = require "loader.schema"

local clients = {}

local DECIDED_BY_SERVER = { "velocity", "mode", "tree", "params" }

---@class udp.Clients: scenario.Network
---@field world native.World
---@field level native.Level
---@field endpoint native.Endpoint
---@field catches_stop? boolean Ctrl-C waits until the server has been told goodbye
local Clients = {}
Clients.__index = Clients

---@param level native.Level
---@param name? string
---@return integer # from 0, which is the default
local function index_of_start(level, name)
  for index, start in ipairs(level:starts()) do
    if start.name == name then
      return index - 1
    end
  end
  return 0
end

function Clients:spawn(def, place, asked)
  asked = asked or {}
  if asked.at ~= nil and type(asked.at) ~= "string" then
    schema.fail(place, "a real server places a character only at a start of the level; give 'at' a start's name")
  end
  for _, key in ipairs(DECIDED_BY_SERVER) do
    if asked[key] ~= nil then
      schema.fail(place, "a real server takes only input, so s:spawn cannot set '%s'", key)
    end
  end
  local hero = schema.succeed(place, self.world:spawn(def))
  local ok, message = native.connect(self.world, hero, self.endpoint, index_of_start(self.level, asked.at))
  if not ok then
    self.is_broken = true
    schema.fail(place, "cannot connect: %s", endpoint.with_hint(message))
  end
  if not self.catches_stop then
    self.catches_stop = true
    native.catch_stop_request()
  end
  if hero.id == 1 and #self.world:bodies() > 0 then
    network.skipped_ticks[self.world] = hero.tick - self.world:tick()
  end
  return hero
end

function Clients.set()
  sandbox.fail "s.net:set is for a simulated link, and this one is real"
end

---The connections close with the world, before this.
function Clients:close()
  if self.catches_stop then
    self.catches_stop = false
    native.obey_stop_request()
  end
end

---@return boolean
function Clients:is_interrupted()
  return self.catches_stop == true and native.is_stop_requested()
end

---@param world native.World
---@param def native.WorldDef the world's
---@param scenario scenario.Definition
---@param options scenario.Options
---@return scenario.Network
function clients.open(world, def, scenario, options)
  local server = endpoint.describe(assert(options.connect), def, options.settings, scenario.params)
  return setmetatable({ world = world, level = def.level, endpoint = server }, Clients)
end

return clients
