-- Reads a stack of Unreal ini files into settings. A slip in a key is a warning, and a bad value an error.
local class_choice = require "loader.settings.class_choice"
local layers = require "loader.settings.ini_layers"
local inputs = require "loader.inputs"
local native = require "gait.native"
local schema = require "loader.schema"
local sections = require "loader.settings.ini_sections"
local stray_keys = require "loader.settings.stray_keys"
local text = require "loader.text"
local unreal = require "loader.settings.unreal"
local unreal_keys = require "loader.settings.unreal_keys"
local values = require "loader.settings.values"
local warnings = require "loader.warnings"

local ini = {}

local MOST_WARNINGS = 200

---@class settings.IniReader
---@field settings loader.Settings
---@field strays settings.StrayKeys
---@field is_class_named boolean
---@field layers table<integer, table<settings.Key, settings.Layer>> by the rank of their sections
---@field named table<settings.IniField[], table<string, any>> each list of keys or fields, by folded name
---@field origin string "file:line" of the entry being read
---@field warnings integer
local Reader = {}
Reader.__index = Reader

---@param format string
---@param ... any
function Reader:fail(format, ...)
  error(self.origin .. ": " .. text.one_line(format:format(...)), 0)
end

---@param format string
---@param ... any
function Reader:warn(format, ...)
  self.warnings = self.warnings + 1
  if self.warnings <= MOST_WARNINGS then
    warnings.write(self.origin .. ": warning: " .. format:format(...))
  elseif self.warnings == MOST_WARNINGS + 1 then
    warnings.write(self.origin .. ": warning: further warnings are not shown")
  end
end

---@param fields settings.IniField[]
---@param name string
---@return any # the field of that name, or nil
function Reader:lookup(fields, name)
  self.named[fields] = self.named[fields] or values.by_unreal_name(fields)
  return self.named[fields][values.folded(name)]
end

---@param fields settings.IniField[]
---@param name string
---@param owner string
---@return any # the field of that name, or nil after a warning
function Reader:find(fields, name, owner)
  local field = self:lookup(fields, name)
  if not field and self.warnings <= MOST_WARNINGS then
    local names = {}
    for index, known in ipairs(fields) do
      names[index] = values.unreal_name(known)
    end
    local hint = native.suggest(name, names):match "^; did you mean.*" or ""
    self:warn("unknown key '%s' in %s is ignored%s", name:sub(1, 100), owner, hint)
  end
  return field
end

---@param field settings.IniField
---@param given native.IniValue
---@param title string
---@return any
function Reader:typed(field, given, title)
  local value, problem = values.parse(field, given)
  if problem then
    self:fail("%s %s", title, problem)
  elseif field.least and value < field.least then
    self:fail("%s must be %g or more, not %g", title, field.least, value)
  elseif field.clamp and (value < field.clamp[1] or value > field.clamp[2]) then
    local low, high = table.unpack(field.clamp)
    local clamped = value < low and low or high
    self:warn("%s is %g, outside %g to %g; clamped to %g", title, value, low, high, clamped)
    return clamped
  end
  return value
end

---@param key settings.Key
---@param given native.IniValue
---@return any # for a struct, the fields that were given
function Reader:value(key, given)
  local title = values.unreal_name(key)
  if not key.fields or (type(given) == "string" and key.type ~= "struct") then
    return self:typed(key, given, title)
  elseif type(given) == "string" then
    self:fail("%s must be a group such as (%s=...), not '%s'", title, values.unreal_name(key.fields[1]), given)
  end
  ---@cast given native.IniItem[]
  local struct = {}
  for _, item in ipairs(given) do
    if item.key == "" then
      self:fail("%s has an item without a name; write Name=Value, with a point for decimals", title)
    end
    local field = self:find(key.fields, item.key, title)
    if field then
      struct[field.name] = self:typed(field, item.value, title .. "." .. values.unreal_name(field))
    end
  end
  if key.required and not struct[key.required] then
    self:fail("%s needs a %s", title, values.pascal_case(key.required))
  end
  return struct
end

---For a key that nothing reads where it stands.
---@param section settings.Section
---@param entry native.IniEntry
function Reader:pass_over(section, entry)
  local advice = self.warnings <= MOST_WARNINGS and self.strays:advice(section, entry.key)
  if advice then
    self:warn("%s", advice)
  elseif section.role and section.rank then
    -- A character also has keys for health and the like, but a movement component has none but for movement.
    if section.role == "component" or unreal_keys.is_not_simulated(entry.key) then
      self.settings.unused[section.title .. "." .. entry.key] = self.origin
    end
  end
end

---For a section that does not apply.
---@param section settings.Section
---@param entry native.IniEntry
function Reader:skip_entry(section, entry)
  if section.is_character then
    return
  elseif not (section.role and self:lookup(section.class.keys, entry.key:match "^[%w_]*")) then
    self:pass_over(section, entry)
  elseif entry.problem and not self.settings.classes[1] then
    self:warn("cannot read '%s' in %s: %s", entry.key:sub(1, 60), section.title, entry.problem)
  elseif not entry.problem and not self.is_class_named then
    local advice = "%s has no effect in %s, which does not look like a character's class; if it is, add --class %s"
    self:warn(advice, entry.key, section.title, section.title)
  end
end

---@param value any
---@return string # equal for equal values, whatever their letter case
local function identity_of(value)
  if type(value) == "table" then
    local fields = {}
    for index, name in ipairs(schema.sorted_names(value)) do
      fields[index] = name .. "=" .. identity_of(value[name])
    end
    return "(" .. table.concat(fields, ",") .. ")"
  elseif type(value) == "userdata" then
    return identity_of { x = value.x, y = value.y, z = value.z }
  end
  return (type(value) == "number" and "%.17g" or "%q"):format(value):lower()
end

---@param section settings.Section one that applies
---@param entry native.IniEntry
---@param file integer
function Reader:read_entry(section, entry, file)
  if entry.problem and not entry.key:find "^[%w_]+[][%d]*$" then
    self:fail("cannot read '%s': %s", entry.key:sub(1, 60), entry.problem)
  end
  ---@type settings.Key?
  local key = self:lookup(section.class.keys, entry.key)
  if not key then
    return self:pass_over(section, entry)
  elseif entry.problem then
    self:fail("cannot read %s: %s", entry.key, entry.problem)
  end
  local of_rank = self.layers[section.rank] or {}
  self.layers[section.rank], of_rank[key] = of_rank, of_rank[key] or layers.new()
  if entry.operator == "!" then
    return layers.clear(of_rank[key])
  end
  local value = self:value(key, entry.value)
  layers.apply(of_rank[key], entry.operator, {
    value = value,
    identity = identity_of(value),
    file = file,
    line = entry.line,
    section = section,
    origin = self.origin,
  })
end

---@param path string
---@return native.IniEntry[]
function Reader:parse(path)
  inputs.note(path)
  local entries, message = native.read_ini(path)
  if not entries then
    error(message, 0)
  end
  if #entries == 0 then
    self.origin = path
    self:warn "the file has no settings"
  elseif entries[1].section == "" then
    self.origin = ("%s:%d"):format(path, entries[1].line)
    self:warn "lines before the first [section] are ignored"
  end
  return entries
end

---@param a { item: settings.Item }
---@param b { item: settings.Item }
---@return boolean
local function lies_beneath(a, b)
  if a.item.section.rank ~= b.item.section.rank then
    return a.item.section.rank < b.item.section.rank
  end
  return a.item.file < b.item.file or (a.item.file == b.item.file and a.item.line < b.item.line)
end

---Two keys can set one parameter, so all the items are put in one order.
function Reader:store()
  local stores, winners = {}, {}
  for _, of_rank in pairs(self.layers) do
    for key, layer in pairs(of_rank) do
      for _, item in ipairs(layers.items(layer)) do
        stores[#stores + 1] = { key = key, item = item }
      end
    end
  end
  table.sort(stores, lies_beneath)
  for _, store in ipairs(stores) do
    store.key.store(self.settings, store.item.value, store.item.origin)
    winners[store.key] = store.item
  end
  -- Whoever adds a file expects it to win, even with the engine's section.
  for _, store in ipairs(stores) do
    local top = winners[store.key]
    if store.item.section.rank <= 0 and store.item.file > top.file and store.item.identity ~= top.identity then
      self.origin = store.item.origin
      local warning = "%s has no effect, as the subclass sets it at %s; put it in [%s]"
      self:warn(warning, values.unreal_name(store.key), top.origin, top.section.header)
    end
  end
end

---Writes its warnings, and raises "file:line: cause".
---@param paths string[]
---@param class_names string[] from --class
---@param params native.Param[]
---@param settings loader.Settings receives the values
function ini.read(paths, class_names, params, settings)
  local classes = unreal.classes(params)
  local reader = setmetatable({ settings = settings, layers = {}, named = {}, warnings = 0 }, Reader)
  reader.strays, reader.is_class_named = stray_keys.new(classes), #class_names > 0
  local index, files = sections.new(classes), {}
  for file, path in ipairs(paths) do
    local entries = reader:parse(path)
    files[file] = { entries = entries, sections = index:add(path, entries) }
  end
  settings.classes, settings.other_classes = class_choice.choose(index:game_classes(), class_names)
  for rank, class in ipairs(settings.classes) do
    class.rank = rank
  end
  for file, path in ipairs(paths) do
    for place, entry in ipairs(files[file].entries) do
      local section = files[file].sections[place]
      reader.origin = path .. ":" .. entry.line
      if section.rank then
        reader:read_entry(section, entry, file)
      elseif entry.section ~= "" then
        reader:skip_entry(section, entry)
      end
    end
  end
  reader:store()
end

return ini
