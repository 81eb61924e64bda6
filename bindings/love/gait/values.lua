-- Turns Gait's values, fields and payloads into Lua's, and back.
local here = (...):match "^.*%."
local arguments = require(here .. "arguments")
local c = require(here .. "c")
local ffi = require "ffi"

local C = c.C
local values = {}

local DEEPEST_PAYLOAD = 8

---@alias gait.Vector { x: number, y: number, z: number }
---@alias gait.Pose { position: gait.Vector, rotation: { x: number, y: number, z: number, w: number } }

---@param v ffi.cdata*
---@return gait.Vector
function values.vector(v)
  return { x = v.x, y = v.y, z = v.z }
end

---@param text ffi.cdata*
---@return string?
function values.text(text)
  return text ~= nil and ffi.string(text) or nil
end

---@param names ffi.cdata* a gait_names
---@return string[]
function values.names(names)
  local list = {}
  for index = 1, names.count do
    list[index] = ffi.string(names.items[index - 1])
  end
  return list
end

---@param from ffi.cdata* a gait_transform
---@param to ffi.cdata* another
---@param share number
---@return gait.Pose
function values.pose_between(from, to, share)
  local p, q, a, b = from.position, to.position, from.rotation, to.rotation
  local rest = 1 - share
  local weight = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 and -share or share -- the short way round
  local x, y = a.x * rest + b.x * weight, a.y * rest + b.y * weight
  local z, w = a.z * rest + b.z * weight, a.w * rest + b.w * weight
  local length = math.sqrt(x * x + y * y + z * z + w * w)
  return {
    position = { x = p.x * rest + q.x * share, y = p.y * rest + q.y * share, z = p.z * rest + q.z * share },
    rotation = { x = x / length, y = y / length, z = z / length, w = w / length },
  }
end

-- From C --------------------------------------------------------------------------------------------------------------

---@param world gait.World
---@param value ffi.cdata* a gait_value
---@param rest ffi.cdata* the gait_bytes that follow it
---@return any
local function read(world, value, rest)
  local kind = value.kind
  if kind == C.GAIT_VALUE_BOOLEAN then
    return value.integer ~= 0
  elseif kind == C.GAIT_VALUE_INTEGER then
    return tonumber(value.integer)
  elseif kind == C.GAIT_VALUE_NUMBER then
    return value.number
  elseif kind == C.GAIT_VALUE_VEC3 then
    return values.vector(value.vector)
  elseif kind == C.GAIT_VALUE_TEXT then
    return ffi.string(value.text)
  elseif kind == C.GAIT_VALUE_CHARACTER or kind == C.GAIT_VALUE_PROP then
    return world:actor(value.integer)
  elseif kind == C.GAIT_VALUE_DATA then
    local solid = C.gait_world_solid(world:pointer(), value.integer)
    return (values.payload(world, solid.data)) -- no tail call, which would let go of `solid`
  elseif kind == C.GAIT_VALUE_TABLE then
    local contents, key = {}, C.gait_payload_read(rest)
    while key.kind ~= C.GAIT_VALUE_END do
      local name = read(world, key, rest)
      contents[name], key = read(world, C.gait_payload_read(rest), rest), C.gait_payload_read(rest)
    end
    return contents
  end
end

---@param world gait.World
---@param bytes ffi.cdata* a gait_bytes
---@return table
function values.payload(world, bytes)
  local rest = ffi.new("gait_bytes", bytes)
  return read(world, C.gait_payload_read(rest), rest) or {}
end

---@param world gait.World
---@param field ffi.cdata* a gait_field
---@param stored ffi.cdata*
---@return any
local function read_element(world, field, stored)
  local kind = field.type
  if kind == C.GAIT_BOOLEAN then
    return ffi.cast("const bool *", stored)[0]
  elseif kind == C.GAIT_NUMBER then
    return ffi.cast("const double *", stored)[0]
  elseif kind == C.GAIT_VEC3 then
    return values.vector(ffi.cast("const gait_vec3 *", stored))
  elseif kind == C.GAIT_STRING then
    return ffi.string(stored)
  elseif kind == C.GAIT_ANCHOR then
    local anchor = ffi.cast("const gait_anchor *", stored)[0]
    return anchor.is_set ~= 0 and values.vector(C.gait_world_anchor_point(world:pointer(), anchor))
  end
  local whole = ffi.cast(C.gait_type_size(kind) == 8 and "const int64_t *" or "const int32_t *", stored)[0]
  if kind == C.GAIT_CHOICE then
    return ffi.string(field.choices[whole])
  elseif kind == C.GAIT_CHARACTER or kind == C.GAIT_ACTOR then
    local actor = world:actor(whole)
    return actor ~= nil and actor:exists() and actor
  end
  return tonumber(whole)
end

---An array gives a list, an anchor its point, and an unset anchor or actor false.
---@param world gait.World
---@param fields ffi.cdata* a gait_fields
---@param block ffi.cdata* laid out by those
---@param name any
---@param what string
---@return any
function values.field(world, fields, block, name, what)
  local field = C.gait_find_field(fields, arguments.typed(name, "string", "the name"), what, c.error)
  c.check(field ~= nil)
  local stored = ffi.cast("const char *", block) + field.offset
  if field.length == 0 then
    return read_element(world, field, stored)
  end
  local list = {}
  for index = 1, field.length do
    list[index] = read_element(world, field, stored + (index - 1) * C.gait_type_size(field.type))
  end
  return list
end

-- To C ----------------------------------------------------------------------------------------------------------------

---@param value any
---@return boolean
local function is_vector(value)
  return type(value) == "table" and value.x ~= nil and value.y ~= nil and value.z ~= nil
end

---@param value any a string must be kept for as long as the result
---@param what string
---@return ffi.cdata* # a gait_value
local function to_value(value, what)
  local result = ffi.new "gait_value"
  if type(value) == "boolean" then
    result.kind, result.integer = C.GAIT_VALUE_BOOLEAN, value and 1 or 0
  elseif type(value) == "string" then
    result.kind, result.text = C.GAIT_VALUE_TEXT, value
  elseif type(value) == "table" then
    result.kind, result.vector = C.GAIT_VALUE_VEC3, arguments.vector(value, what)
  elseif arguments.number(value, what) % 1 == 0 and math.abs(value) <= 2 ^ 53 then
    result.kind, result.integer = C.GAIT_VALUE_INTEGER, value
  else
    result.kind, result.number = C.GAIT_VALUE_NUMBER, value
  end
  return result
end

---@param name any must be kept for as long as the result, as must the value
---@param value any
---@return ffi.cdata* # a gait_entry
function values.entry(name, value)
  local entry = ffi.new "gait_entry"
  entry.key = arguments.typed(name, "string", "the name")
  entry.value = to_value(value, ("'%s'"):format(name))
  return entry
end

---In the order of a script's payloads, so that equal tables have equal bytes.
local function comes_before(a, b)
  if type(a) == type(b) then
    return a < b
  end
  return type(a) == "number"
end

---@param payload ffi.cdata*
---@param value any
---@param depth integer
local function write(payload, value, depth)
  if type(value) ~= "table" or is_vector(value) then
    return C.gait_payload_write(payload, to_value(value, "a value in a payload"))
  elseif getmetatable(value) and value.actor_id then
    local actor = ffi.new "gait_value"
    actor.kind = value.actor_id > C.GAIT_MAX_CHARACTERS and C.GAIT_VALUE_PROP or C.GAIT_VALUE_CHARACTER
    actor.integer = value:pointer() and value.actor_id
    return C.gait_payload_write(payload, actor)
  elseif depth == DEEPEST_PAYLOAD or payload.size > C.GAIT_MAX_PAYLOAD then
    error(("a payload is over the limit of %d bytes and %d levels"):format(C.GAIT_MAX_PAYLOAD, DEEPEST_PAYLOAD), 0)
  end
  local keys = {}
  for key in pairs(value) do
    keys[#keys + 1] = type(key) == "string" and key or arguments.whole(key, "a payload's key", -2 ^ 53, 2 ^ 53)
  end
  table.sort(keys, comes_before)
  C.gait_payload_write(payload, ffi.new("gait_value", C.GAIT_VALUE_TABLE))
  for _, key in ipairs(keys) do
    write(payload, key, depth)
    write(payload, value[key], depth + 1)
  end
  C.gait_payload_write(payload, ffi.new("gait_value", C.GAIT_VALUE_END))
end

local outgoing = ffi.new "gait_payload"

---@param contents any a table, or nil
---@return ffi.cdata* # a gait_bytes, which lasts until the next call
function values.pack(contents)
  outgoing.size = 0
  if contents ~= nil then
    write(outgoing, arguments.typed(contents, "table", "a payload"), 0)
  end
  return ffi.new("gait_bytes", outgoing.data, outgoing.size)
end

return values
