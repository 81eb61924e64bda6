-- The network settings, with their defaults and ranges.
local schema = require "loader.schema"
local warnings = require "loader.warnings"

local net = {}

---@class settings.IniField
---@field name string
---@field type string as in native.Param, or "name" or "struct"
---@field default? any
---@field choices? string[]
---@field clamp? [number, number] a value outside is moved into this range, with a warning
---@field least? number a value below is an error

---@type settings.IniField[]
net.FIELDS = {
  {
    name = "remote_physics_mode",
    type = "choice",
    default = "RemoteDynamic",
    choices = { "RemoteDynamic", "SnapshotPlayback" },
  },
  { name = "assembly_collision_channel_name", type = "name", default = "CATAssembly" },
}

---The defaults are those of the normal tier.
---@type settings.IniField[]
net.POLICY_FIELDS = {
  {
    name = "sync_mode",
    type = "choice",
    default = "AccumulatedDirtyBodyDelta",
    choices = { "FullOnly", "AccumulatedDirtyBodyDelta", "AckedDelta" },
  },
  { name = "target_snapshot_rate_hz", type = "number", default = 15, clamp = { 1, 60 } },
  { name = "delta_to_full_fallback_cost_ratio", type = "number", default = 0.85, clamp = { 0, 1 } },
  { name = "safety_full_snapshot_interval", type = "number", default = 4, least = 0 },
  { name = "passive_smoothing_time", type = "number", default = 0.12, clamp = { 0, 1 } },
  { name = "enable_sleep_suppression", type = "boolean", default = true },
}

net.TIERS = { "critical", "normal", "low" }

local TIER_DEFAULTS = {
  critical = { target_snapshot_rate_hz = 30, safety_full_snapshot_interval = 2, passive_smoothing_time = 0.08 },
  normal = {},
  low = { target_snapshot_rate_hz = 5, safety_full_snapshot_interval = 8, passive_smoothing_time = 0.2 },
}

---@param tier string
---@return table<string, any>
function net.default_policy(tier)
  local policy = {}
  for _, field in ipairs(net.POLICY_FIELDS) do
    policy[field.name] = TIER_DEFAULTS[tier][field.name] or field.default
  end
  return policy
end

---@return table<string, any> # the fields, and each tier's policy under `tiers`
function net.defaults()
  local settings = { tiers = {} }
  for _, field in ipairs(net.FIELDS) do
    settings[field.name] = field.default
  end
  for _, tier in ipairs(net.TIERS) do
    settings.tiers[tier] = net.default_policy(tier)
  end
  return settings
end

---Takes any letter case. Unlike `schema.one_of`, it lists all the choices even when one is near.
---@param choices string[]
---@return schema.Check
local function choice_of(choices)
  return function(value, place)
    local field = { name = "", type = "choice", choices = choices }
    local choice, problem = require("loader.settings.values").parse(field, schema.string(value, place))
    return choice or schema.fail(place, "%s %s", schema.describe(place), problem)
  end
end

net.check_tier = choice_of(net.TIERS)

---@param range [number, number]
---@return schema.Check
local function clamped_to(range)
  return function(value, place)
    local clamped = math.max(range[1], math.min(range[2], schema.number(value, place)))
    if clamped ~= value then
      local warning = "warning: %s is %g, outside %g to %g; clamped to %g"
      warnings.write(schema.located(place, warning:format(schema.describe(place), value, range[1], range[2], clamped)))
    end
    return clamped
  end
end

---@param fields settings.IniField[]
---@return table<string, schema.Check>
local function checks_of(fields)
  local plain, checks = { boolean = schema.boolean, name = schema.name, number = schema.not_negative }, {}
  for _, field in ipairs(fields) do
    checks[field.name] = field.choices and choice_of(field.choices)
      or field.clamp and clamped_to(field.clamp)
      or plain[field.type]
  end
  return checks
end

---A scenario's `snapshots`.
---@type schema.Check
function net.check(value, place)
  local checks = checks_of(net.FIELDS)
  checks.bandwidth = schema.not_negative
  function checks.tiers(tiers, tiers_place)
    local checked = {}
    for tier, policy in pairs(schema.map(schema.record(checks_of(net.POLICY_FIELDS)))(tiers, tiers_place)) do
      checked[net.check_tier(tier, tiers_place)] = policy
    end
    return checked
  end
  return schema.record(checks)(value, place)
end

---@param under table<string, any>
---@param over? table<string, any>
---@return table<string, any> # a copy of `under`, with what `over` gives at any depth
function net.layered(under, over)
  local result = {}
  for _, layer in ipairs { under, over } do
    for name, value in pairs(layer) do
      result[name] = type(value) == "table" and net.layered(result[name] or {}, value) or value
    end
  end
  return result
end

return net
