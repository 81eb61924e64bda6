-- Which of a game's classes apply: those that --class names, or the only character that the ini files have.
local text = require "loader.text"

local class_choice = {}

local MOST_LISTED = 40
local ENGINE_CLASS = "CharacterMovementComponent"
local ENDINGS = { "_c$", "component$", "movement$", "character$", "pawn$", "_$" }

---@param class settings.Section
---@return string # "hero" for HeroCharacter, HeroMovementComponent and BP_Hero_C
local function stem_of(class)
  local stem = class.name:lower():match("^[^:]*"):gsub("^bp_", "")
  for _, ending in ipairs(ENDINGS) do
    stem = stem:gsub(ending, "")
  end
  return stem
end

---@param classes settings.Section[]
---@param wanted fun(class: settings.Section): boolean?
---@return settings.Section[]
local function those(classes, wanted)
  local found = {}
  for _, class in ipairs(classes) do
    found[#found + 1] = wanted(class) and class or nil
  end
  return found
end

---@param cause string
---@param classes settings.Section[]
local function refuse(cause, classes)
  local lines = { text.one_line(cause) }
  for place = 1, math.min(#classes, MOST_LISTED) do
    lines[#lines + 1] = text.one_line(("  %s (%s)"):format(classes[place].title, classes[place].origin))
  end
  lines[#lines + 1] = #classes > MOST_LISTED and ("  and %d more"):format(#classes - MOST_LISTED) or nil
  error(table.concat(lines, "\n"), 0)
end

---@param a settings.Section
---@param b settings.Section
---@return boolean # whether they are a character and its movement component
local function are_partners(a, b)
  return a.role ~= b.role and stem_of(a) == stem_of(b)
end

---@param classes settings.Section[]
---@return settings.Section[]? # with the component first, since a character sets its component's values
local function as_one_character(classes)
  if #classes < 2 then
    return classes
  elseif #classes == 2 and are_partners(classes[1], classes[2]) then
    return classes[1].role == "component" and classes or { classes[2], classes[1] }
  end
end

---@param classes settings.Section[]
---@param name string
---@return settings.Section[]
local function named(classes, name)
  local wanted = name:lower():match "^%[?(.-)%]?$"
  local found = those(classes, function(class)
    local header = class.header:lower():gsub("_c$", "")
    local ending = wanted:gsub("_c$", "")
    return header == ending or header:sub(-#ending - 1):gsub("^/", ".") == "." .. ending
  end)
  if #found == 0 and wanted == ENGINE_CLASS:lower() then
    return {}
  end
  found = found[1] and found
    or those(classes, function(class)
      return wanted ~= "" and stem_of(class) == wanted
    end)
  if #classes == 0 then
    refuse(("--class: no class '%s'; no class of a game sets movement keys in the ini files"):format(name), {})
  elseif #found == 0 then
    refuse(("--class: no class '%s' sets movement keys in the ini files; these do:"):format(name), classes)
  elseif not as_one_character(found) then
    refuse(("--class: '%s' fits several classes; name one:"):format(name), found)
  end
  return assert(as_one_character(found))
end

---@param classes settings.Section[]
---@param names string[]
---@return settings.Section[]
local function choose_by_name(classes, names)
  local chosen, roles = {}, {}
  for _, name in ipairs(names) do
    for _, class in ipairs(named(classes, name)) do
      chosen = those(chosen, function(earlier)
        return earlier ~= class
      end)
      chosen[#chosen + 1], roles[class.role] = class, true
    end
  end
  local top = chosen[#chosen]
  local partners = those(classes, function(class)
    return top and class.is_character and not roles[class.role] and are_partners(class, top)
  end)
  if #partners > 1 then
    refuse(("--class: several classes go with %s; add one with another --class:"):format(top.title), partners)
  end
  return table.move(chosen, 1, #chosen, #partners + 1, partners)
end

---Raises when the choice is not clear.
---@param classes settings.Section[]
---@param names string[] from --class
---@return settings.Section[] chosen later ones win
---@return settings.Section[] others
function class_choice.choose(classes, names)
  local characters = those(classes, function(class)
    return class.is_character
  end)
  local chosen = names[1] and choose_by_name(classes, names) or as_one_character(characters)
  if not chosen then
    local cause = "several classes set movement keys; pick one with --class, as in --class %s, "
      .. "or repeat --class for those that make up one character:"
    refuse(cause:format(characters[1].title), characters)
  end
  ---@cast chosen -nil
  local is_chosen = {}
  for _, class in ipairs(chosen) do
    is_chosen[class] = true
  end
  return chosen, those(classes, function(class)
    return not is_chosen[class]
  end)
end

return class_choice
