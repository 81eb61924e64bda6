-- Resolved settings as text, JSON or ini.
local json = require "tools.json"
local net = require "loader.settings.net"
local schema = require "loader.schema"
local text = require "tools.text"
local unreal = require "loader.settings.unreal"
local values = require "loader.settings.values"

local formats = {}

---@param settings loader.Settings
---@param library native.Library
---@return { params: table<string, any>, net: table<string, any>, channels: table<string, any>[] }
local function resolved(settings, library)
  local params, channels = settings:resolver(library)({}, {}), json.list {}
  for _, param in ipairs(library:params()) do
    if params[param.name] == nil then
      params[param.name] = param.default
    end
  end
  for index, name in ipairs(schema.sorted_names(settings.channels)) do
    channels[index] = settings.channels[name]
  end
  return { params = params, net = settings.net, channels = channels }
end

---@param settings loader.Settings
---@param library native.Library
---@return string
function formats.json(settings, library)
  return json.encode(resolved(settings, library), "") .. "\n"
end

---@param lines string[]
---@param prefix string
---@param group table<string, any>
local function list_values(lines, prefix, group)
  for _, name in ipairs(schema.sorted_names(group)) do
    local value = group[name]
    if type(value) == "table" then
      list_values(lines, prefix .. name .. ".", value)
    else
      local shown = type(value) == "string" and value or json.encode(value)
      lines[#lines + 1] = text.one_line(prefix .. name .. " = " .. shown) .. "\n"
    end
  end
end

---@param settings loader.Settings
---@param library native.Library
---@return string
function formats.text(settings, library)
  local all, lines = resolved(settings, library), {}
  list_values(lines, "", all.params)
  list_values(lines, "net.", all.net)
  for _, channel in ipairs(all.channels) do
    list_values(lines, "channels.", { [channel.name] = channel.default_response })
  end
  for _, list in ipairs { "classes", "other_classes" } do
    local titles = {}
    for index, class in ipairs(settings[list]) do
      titles[index] = class.title
    end
    list_values(lines, "ini.", { [list] = titles[1] and table.concat(titles, ", ") })
  end
  list_values(lines, "ini.not_simulated.", settings.unused)
  return table.concat(lines)
end

---@param field settings.Field
---@param value any
---@return string # "Key=Value"
local function assignment(field, value)
  local written
  if field.name == "rotation_rate" then
    written = ("(Pitch=0,Yaw=%s,Roll=0)"):format(text.exact(value))
  elseif field.type == "vec3" then
    written = ("(X=%s,Y=%s,Z=%s)"):format(text.exact(value.x), text.exact(value.y), text.exact(value.z))
  elseif field.type == "boolean" or field.type == "choice" then
    written = tostring(value):gsub("^%l.*", values.pascal_case)
  elseif field.type == "name" then
    written = value:find "^[%w_]+$" and value or '"' .. value:gsub('["\\]', "\\%0") .. '"'
  else
    written = text.exact(value)
  end
  return values.unreal_name(field) .. "=" .. written
end

---@param fields settings.Field[]
---@param struct table<string, any>
---@return string[]
local function assignments(fields, struct)
  local written = {}
  for _, field in ipairs(fields) do
    written[#written + 1] = struct[field.name] ~= nil and assignment(field, struct[field.name]) or nil
  end
  return written
end

---@param sections string[] grows, unless there are no lines
---@param header string
---@param lines string[]
local function add_section(sections, header, lines)
  sections[#sections + 1] = #lines > 0 and ("[%s]\n%s\n"):format(header, table.concat(lines, "\n")) or nil
end

---@param given { param: native.Param, value: any }[] native parameters
---@param class? settings.Section the game's class in force, which would hide values in the engine's section
---@return string
function formats.ini_of_params(given, class)
  local movement, physics, sections = {}, {}, {}
  for _, item in ipairs(given) do
    local is_physics = unreal.PHYSICS_PARAMS[item.param.name]
    local line = (is_physics and "Default" or "") .. assignment(item.param, item.value)
    table.insert(is_physics and physics or movement, line)
  end
  add_section(sections, class and class.header or "/Script/Engine.CharacterMovementComponent", movement)
  add_section(sections, "/Script/Engine.PhysicsSettings", physics)
  return table.concat(sections, "\n")
end

---@param settings loader.Settings
---@param library native.Library
---@return string
function formats.ini(settings, library)
  local all, params, channels = resolved(settings, library), {}, {}
  for index, param in ipairs(library:params()) do
    params[index] = { param = param, value = all.params[param.name] }
  end
  local network = assignments(net.FIELDS, all.net)
  for _, tier in ipairs(net.TIERS) do
    local policy = table.concat(assignments(net.POLICY_FIELDS, all.net.tiers[tier]), ",")
    network[#network + 1] = ("%sPolicy=(%s)"):format(values.pascal_case(tier), policy)
  end
  for index, channel in ipairs(all.channels) do
    local fields = table.concat(assignments(unreal.CHANNEL_FIELDS, channel), ",")
    channels[index] = ("+DefaultChannelResponses=(%s)"):format(fields)
  end

  local sections = { formats.ini_of_params(params) }
  add_section(sections, "/Script/Gait.CATNetworkSettings", network)
  add_section(sections, "/Script/Engine.CollisionProfile", channels)
  return table.concat(sections, "\n")
end

return formats
