-- The names of scripts/meta with their types and docs, for the editor's completion.
local annotations = require "tools.annotations"
local native = require "gait.native"
local schema = require "loader.schema"

local vocabulary = {}

---The files whose functions only a scenario or a level has.
local NOT_FOR_SCRIPTS = { ["assemblies.lua"] = true, ["level.lua"] = true, ["scenario.lua"] = true }

---@class playground.Word
---@field name string
---@field type string of a field, or of a function's first result
---@field text string
---@field parameters? string of a function, in their brackets
---@field takes? string the type of its first parameter
---@field file_kind? "script"|"scenario" that alone has this global

---@class playground.Class
---@field parents string
---@field words playground.Word[]

---@param entry annotations.Entry a function
---@return string holder, playground.Word
local function function_word(entry)
  local holder, name, parameters = entry.name:match "^([%w_]*):" or "", entry.name:match "([%w_]+)(%(.*)"
  local word = { name = name, parameters = parameters, text = entry.text, type = "" }
  for _, member in ipairs(entry.members) do
    if member.name:find "^returns" then
      word.type = word.type == "" and member.type or word.type
    else
      word.takes = word.takes or member.type
    end
    word.text = member.text == "" and word.text or ("%s\n%s: %s"):format(word.text, member.name, member.text)
  end
  return holder == "Vec3" and "vec3" or holder, word
end

---@return table<string, playground.Class> # by name; the globals are under "_G"
function vocabulary.classes()
  local classes, sources = {}, native.embedded_files "scripts/meta/"
  local function class_named(name)
    classes[name] = classes[name] or { parents = "", words = {} }
    return classes[name]
  end
  sources["model.lua"] = nil -- the page draws only the figure
  for _, file in ipairs(schema.sorted_names(sources)) do
    for _, entry in ipairs((select(2, annotations.read(sources[file])))) do
      if entry.kind == "function" then
        local holder, word = function_word(entry)
        if holder == "" and file ~= "vec3.lua" then
          word.file_kind = NOT_FOR_SCRIPTS[file] and "scenario" or "script"
        end
        table.insert(class_named(holder == "" and "_G" or holder).words, word)
      elseif entry.kind == "class" then
        local class = class_named(entry.name)
        class.parents = entry.type ~= "" and entry.type or class.parents
        for _, member in ipairs(entry.members) do
          local name = member.name:match "^([%w_]+)%??$"
          class.words[#class.words + 1] = name and { name = name, type = member.type, text = member.text }
        end
      end
    end
  end
  return classes
end

return vocabulary
