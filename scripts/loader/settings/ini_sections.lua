-- The sections of a stack of ini files, and which of Unreal's classes each one stands for.
local unreal_keys = require "loader.settings.unreal_keys"
local values = require "loader.settings.values"

local sections = {}

local LONGEST_TITLE = 200

---The engine's classes under a game's own, by rank.
local BASES = {
  movementcomponent = -5,
  navmovementcomponent = -4,
  pawnmovementcomponent = -3,
  pawn = -2,
  character = -1,
  charactermovementcomponent = 0,
}

---All that the files say under one header, in any letter case.
---@class settings.Section
---@field header string between the brackets
---@field name string the class's: the header without its path
---@field title string for messages: the name, or the header if the name is not unique
---@field origin string "file:line" of its first key
---@field is_engine boolean
---@field class? settings.Class whose keys it can hold
---@field role? "actor"|"component" when those are the movement keys
---@field is_character? boolean a game's class, with keys that show it to be a character or a character's movement
---@field has_params? boolean
---@field rank? integer set if it applies. A higher rank wins, whatever the order of the files

---@class settings.SectionIndex
---@field classes settings.Class[]
---@field movement_keys table<string, settings.Field>
---@field by_header table<string, settings.Section>
---@field list settings.Section[]
local Index = {}
Index.__index = Index

---@param name string in lower case
---@param class settings.Class
---@return boolean
local function is_named_after(name, class)
  return name:sub(-#class.name) == class.name:lower()
end

---@param header string
---@param origin string
---@return settings.Section
function Index:new_section(header, origin)
  local name = header:match "^.*[./](.*)" or header
  local section = { header = header, name = name, title = name:sub(1, LONGEST_TITLE), origin = origin }
  section.is_engine = header:lower():find "^/script/engine%." ~= nil
  name = name:lower()
  for place = 2, #self.classes do
    if is_named_after(name, self.classes[place]) then
      section.class, section.rank = self.classes[place], 0
      return section
    end
  end
  section.rank = (section.is_engine or section.name == header) and BASES[name] or nil
  if section.rank or not section.is_engine then
    section.class = self.classes[1]
    section.role = (name:find "movement" or name:find "movecomp" or name:find "component") and "component" or "actor"
    section.is_character = not section.rank and is_named_after(name, self.classes[1])
  end
  return section
end

---@param section settings.Section
---@return boolean
local function sounds_like_a_character(section)
  local name = section.title:lower()
  local is_other_mover = name:find "projectile" or name:find "vehicle" or name:find "rotating"
  return (name:find "character" or name:find "movement") ~= nil and not is_other_mover
end

---Ini files do not say what a class derives from, so its keys and its name have to.
---@param section settings.Section one of the game's
---@param key string
function Index:weigh(section, key)
  local is_param = self.movement_keys[values.folded(key)] ~= nil
  section.has_params = section.has_params or is_param
  if is_param and not unreal_keys.is_common(key) then
    section.is_character = true
  elseif is_param or unreal_keys.is_not_simulated(key) then
    section.is_character = section.is_character or sounds_like_a_character(section)
  end
end

---@param path string
---@param entries native.IniEntry[]
---@return settings.Section[] # that of each entry
function Index:add(path, entries)
  local owners, header, section = {}, nil, nil
  for place, entry in ipairs(entries) do
    if entry.section ~= header then
      section = self.by_header[entry.section:lower()]
      if not section then
        section = self:new_section(entry.section, path .. ":" .. entry.line)
        self.by_header[entry.section:lower()], self.list[#self.list + 1] = section, section
      end
    end
    ---@cast section -nil
    header, owners[place] = entry.section, section
    if section.role and not section.rank and header ~= "" and not entry.problem then
      self:weigh(section, entry.key)
    end
  end
  return owners
end

---@return settings.Section[] # those that --class can name, in the order of the files
function Index:game_classes()
  local found, by_name = {}, {}
  for _, section in ipairs(self.list) do
    if section.is_character or section.has_params then
      local namesake = by_name[section.name:lower()]
      if namesake then
        namesake.title, section.title = namesake.header:sub(1, LONGEST_TITLE), section.header:sub(1, LONGEST_TITLE)
      end
      found[#found + 1], by_name[section.name:lower()] = section, section
    end
  end
  return found
end

---@param classes settings.Class[]
---@return settings.SectionIndex
function sections.new(classes)
  local movement_keys = values.by_unreal_name(classes[1].keys)
  return setmetatable({ classes = classes, movement_keys = movement_keys, by_header = {}, list = {} }, Index)
end

return sections
