-- A scenario's tiers, and what its clients are sent. A group is an assembly or a character, numbered in that order.
local native = require "gait.native"
local net = require "loader.settings.net"
local sandbox = require "loader.sandbox"
local schema = require "loader.schema"

local replication = {}

local check_player = schema.integer(1, 65535)

---@class scenario.Replication
---@field session scenario.Session
---@field assemblies scenario.Assemblies
---@field settings table<string, any> as `net.defaults` gives
---@field is_simulated boolean whether there is a server in this process
---@field is_real boolean whether there is one in another
---@field tiers table<integer, string> those that were set, by group
local Replication = {}
Replication.__index = Replication

---@param self scenario.Replication
---@param value any
---@return integer? # of a hero, or of its twin on the server
local function id_of(self, value)
  for id, member in ipairs(self.session.members) do
    if
      rawequal(member.hero, value) or value ~= nil and not member.is_removed and rawequal(member.hero.server, value)
    then
      return id
    end
  end
end

---@param self scenario.Replication
---@param subject any
---@return integer
local function group_of(self, subject)
  local id = id_of(self, subject)
  local group = id and #self.assemblies.catalog + id or self.assemblies.assembly_numbers[subject]
  if not group then
    sandbox.fail "this takes a character, or an assembly from s:assembly(name)"
  end
  return group
end

---@param self scenario.Replication
---@param client any
---@return integer
local function client_id(self, client)
  local id = id_of(self, client)
  if not id or self.session.members[id].is_removed then
    sandbox.fail "the first argument must be the character of the client in question, and not one that was removed"
  end
  return (assert(id))
end

function Replication:tier(subject)
  local group = group_of(self, subject)
  local assembly = self.assemblies.catalog[group]
  return self.tiers[group] or assembly and assembly.tier or "normal"
end

function Replication:set_tier(subject, tier)
  if self.is_real then
    sandbox.fail "a real server takes only input, so a scenario cannot set a tier"
  end
  local group = group_of(self, subject)
  self.tiers[group] = net.check_tier(tier, schema.here "the tier of s:set_tier")
  if self.is_simulated then
    native.set_tier(self.session.world, group, self.tiers[group])
  end
end

function Replication:policy(subject)
  return net.layered(self.settings.tiers[self:tier(subject)])
end

function Replication:sent(client, subject)
  if self.is_real then
    sandbox.fail "s.net:sent is for a simulated link, and this one is real"
  end
  return native.snapshot_counts(self.session.world, client_id(self, client), group_of(self, subject))
end

---@param self scenario.Replication
---@param client any
---@param subject any
---@param is_shown boolean
---@return table?
local function view(self, client, subject, is_shown)
  local world, viewer, body = self.session.world, client_id(self, client), self.assemblies.body_numbers[subject]
  if body then
    return native.remote_body(world, viewer, body, is_shown)
  elseif self.assemblies.assembly_numbers[subject] then
    sandbox.fail "a view is of one body, not of a whole assembly; take one from assembly.bodies or assembly:body(name)"
  elseif self.is_real then
    local player = check_player(subject, schema.here "the other player's number on the server")
    return native.remote_character(world, viewer, player, is_shown)
  end
  local id = id_of(self, subject)
  if not id or id == viewer then
    sandbox.fail "a client has snapshots of bodies and of other characters; the second argument is neither"
  end
  return native.remote_character(world, viewer, assert(id), is_shown)
end

function Replication:newest(client, subject)
  return view(self, client, subject, false)
end

function Replication:shown(client, subject)
  return view(self, client, subject, true)
end

---@param session scenario.Session
---@param level native.Level
---@param settings table<string, any>
---@param link? scenario.Network
---@return scenario.Replication
function replication.new(session, level, settings, link)
  local server = link and link.server
  local is_real = link ~= nil and not server
  return setmetatable({
    session = session,
    assemblies = require("tools.scenario.assemblies").new(level, session.world, server, is_real),
    is_real = is_real,
    settings = settings,
    is_simulated = server ~= nil,
    tiers = {},
  }, Replication)
end

return replication
