-- Tells a key that was meant for Gait, but is misspelt or in the wrong section, from one that is none of its business.
local native = require "gait.native"
local unreal_keys = require "loader.settings.unreal_keys"
local values = require "loader.settings.values"

local stray_keys = {}

local END_LETTERS = 4
local LETTERS_FOR_TWO_EDITS = 8

---@class settings.StrayKeys
---@field homes table<string, { class: settings.Class, name: string }> of each of Gait's keys, by folded name
---@field by_end table<string, string[]> those names, by their first letters and by their last
local Strays = {}
Strays.__index = Strays

---A slip leaves one end of a name whole, so only a few names need comparing with each of a large file's keys.
---@param folded string
---@return string[]
local function ends_of(folded)
  local letters = #folded > 2 * END_LETTERS and END_LETTERS or 1
  return { folded:sub(1, letters), folded:sub(-letters) }
end

---@param folded string
---@param most_edits integer
---@return string? # the folded name of Gait's key
function Strays:nearest(folded, most_edits)
  local candidates = {}
  for _, letters in ipairs(ends_of(folded)) do
    for _, name in ipairs(self.by_end[letters] or {}) do
      candidates[#candidates + 1] = math.abs(#name - #folded) <= most_edits and name or nil
    end
  end
  local nearest, edits = native.nearest_name(folded, candidates)
  return edits <= most_edits and nearest or nil
end

---@param section settings.Section
---@return boolean # whether its class may well have a mass, a gravity or the like of its own
local function may_have_common_keys(section)
  local name = section.title:lower()
  return not section.is_engine or name:find "component$" ~= nil or name:find "volume$" ~= nil
end

---@param section settings.Section
---@param key string one that is not read there
---@return string? # a warning
function Strays:advice(section, key)
  local folded = values.folded(key)
  if unreal_keys.is_not_simulated(folded) then
    return nil
  end
  -- In a class that Gait does not read, a like name is more often the class's own key than a slip.
  local most_edits = section.rank and #folded >= LETTERS_FOR_TWO_EDITS and 2 or 1
  local meant = self.homes[folded] and folded or self:nearest(folded, most_edits)
  local home = self.homes[meant]
  if not home then
    return nil
  end
  local is_at_home = home.class == section.class
  local is_common = unreal_keys.is_common(home.name) and not (is_at_home and section.rank)
  if is_common and (meant ~= folded or may_have_common_keys(section)) then
    return nil
  end
  local with_default = self.homes["default" .. folded]
  if with_default and with_default.class == section.class then
    home, is_at_home = with_default, true
  elseif meant == folded then
    return ("%s has no effect in %s; it belongs in [%s]"):format(key, section.title, home.class.header)
  end
  local place = is_at_home and "" or (" in [%s]"):format(home.class.header)
  return ("unknown key '%s' in %s is ignored; did you mean '%s'%s?"):format(key, section.title, home.name, place)
end

---@param classes settings.Class[]
---@return settings.StrayKeys
function stray_keys.new(classes)
  local self = setmetatable({ homes = {}, by_end = {} }, Strays)
  local function add(folded, home)
    if self.homes[folded] then
      return
    end
    self.homes[folded] = home
    for _, letters in ipairs { 1, END_LETTERS } do
      for _, part in ipairs { folded:sub(1, letters), folded:sub(-letters) } do
        self.by_end[part] = self.by_end[part] or {}
        table.insert(self.by_end[part], folded)
      end
    end
  end
  for _, class in ipairs(classes) do
    for _, key in ipairs(class.keys) do
      local home = { class = class, name = values.unreal_name(key) }
      add(values.folded(home.name), home)
      add(values.folded(key.name), home)
    end
  end
  return self
end

return stray_keys
