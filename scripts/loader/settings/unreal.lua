-- Which of Unreal's classes and keys Gait reads, and where their values go.
local net = require "loader.settings.net"

local unreal = {}

---A key of an ini file. It holds one typed value, or a struct when it has `fields`.
---@class settings.Key: settings.IniField
---@field fields? settings.IniField[]
---@field required? string a field that the struct must have
---@field store fun(settings: loader.Settings, value: any, origin: string) called for each of the key's final items

---@class settings.Class
---@field name string
---@field header string of its section in a stock project
---@field keys settings.Key[]

---Parameters that Unreal keeps in PhysicsSettings, under "Default" and their name.
unreal.PHYSICS_PARAMS = { gravity_z = true, terminal_velocity = true, fluid_friction = true }

---@type settings.IniField[]
local ROTATOR_FIELDS = {
  { name = "pitch", type = "number" },
  { name = "yaw", type = "number" },
  { name = "roll", type = "number" },
}

---@type settings.IniField[]
unreal.CHANNEL_FIELDS = {
  { name = "channel", type = "name" },
  { name = "name", type = "name" },
  { name = "default_response", type = "choice", choices = { "ECR_Ignore", "ECR_Overlap", "ECR_Block" } },
  { name = "trace_type", type = "boolean" },
  { name = "static_object", type = "boolean" },
}

---@param param native.Param
---@param name string
---@return settings.Key
local function param_key(param, name)
  return {
    name = name,
    type = param.type,
    default = param.default,
    choices = param.choices,
    fields = param.name == "rotation_rate" and ROTATOR_FIELDS or nil,
    store = function(settings, value, origin)
      if type(value) == "table" then
        value = value.yaw or param.default -- a capsule stays upright, so only the yaw applies
      end
      settings.ini_params[param.name], settings.origins[param.name] = value, origin
    end,
  }
end

---@return settings.Key[]
local function network_keys()
  local keys = {}
  for index, field in ipairs(net.FIELDS) do
    keys[index] = { name = field.name, type = field.type, choices = field.choices }
    keys[index].store = function(settings, value)
      settings.net[field.name] = value
    end
  end
  for _, tier in ipairs(net.TIERS) do
    local function store(settings, given)
      settings.net.tiers[tier] = net.default_policy(tier)
      for name, value in pairs(given) do
        settings.net.tiers[tier][name] = value
      end
    end
    keys[#keys + 1] = { name = tier .. "_policy", type = "struct", fields = net.POLICY_FIELDS, store = store }
  end
  return keys
end

---@param settings loader.Settings
---@param given table<string, any>
local function store_channel(settings, given)
  given.default_response = given.default_response or "ECR_Block"
  settings.channels[given.name:lower()] = given
end

---@param params native.Param[]
---@return settings.Class[] # movement first, and then those that a project has once
function unreal.classes(params)
  local movement, physics = {}, {}
  for _, param in ipairs(params) do
    movement[#movement + 1] = param_key(param, param.name)
    physics[#physics + 1] = unreal.PHYSICS_PARAMS[param.name] and param_key(param, "default_" .. param.name) or nil
  end
  local channels = {
    name = "default_channel_responses",
    type = "struct",
    fields = unreal.CHANNEL_FIELDS,
    required = "name",
    store = store_channel,
  }
  return {
    { name = "CharacterMovementComponent", header = "/Script/Engine.CharacterMovementComponent", keys = movement },
    { name = "PhysicsSettings", header = "/Script/Engine.PhysicsSettings", keys = physics },
    { name = "CATNetworkSettings", header = "/Script/Gait.CATNetworkSettings", keys = network_keys() },
    { name = "CollisionProfile", header = "/Script/Engine.CollisionProfile", keys = { channels } },
  }
end

return unreal
