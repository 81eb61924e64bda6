-- The network settings, with their defaults and ranges.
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

return net
