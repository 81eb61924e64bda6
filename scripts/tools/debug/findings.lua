-- What an inspector told of one tick: which gates were shut, and who changed which field.
local describe = require "loader.describe"
local libraries = require "tools.libraries"
local native = require "gait.native"
local paths = require "loader.paths"
local schema = require "loader.schema"

local findings = {}

local BY_CALLBACK = { can_enter = true, can_jump = true, can_activate = true, condition = true }
local UNTRIED = {
  mode = "no mode is tried while the character rides, or has fallen out",
  jump = "the button 'jump' was not pressed",
  ability = "nothing tried to activate it",
  state = "nothing led to it",
}

---@class debug.Source
---@field title string a native step, or a callback and its definition
---@field place? string "file:line"

---@class debug.Remark
---@field gate? string nil if nothing stopped it
---@field reason? string
---@field place? string the last line of the callback that said no

---@class debug.Record
---@field sources debug.Source[] the step, and the callbacks within it
---@field returned? debug.Source the last callback
---@field vetoed? debug.Source the last that said no
---@field remarks table<string, debug.Remark[]> by "kind name"
---@field called table<string, true> the definitions whose callbacks ran, by title
---@field values table<string, any>
---@field writes table<string, Write[]>

---@class debug.Findings
---@field package inspector native.Inspector
---@field library native.Library
---@field package records table<integer, debug.Record> by character
---@field fields table<string, true> those that it watches
---@field is_unfinished? boolean
local Findings = {}
Findings.__index = Findings

---@param a any
---@param b any
---@return boolean
local function is_same(a, b)
  return a == b or type(a) == "table" and describe.value(a) == describe.value(b)
end

---Whatever has changed since it last looked is the doing of the source that was running.
---@param self debug.Findings
---@param record debug.Record
local function note_writes(self, record)
  local source = record.sources[#record.sources]
  for field in pairs(self.fields) do
    local value, writes = self.inspector:read(field), record.writes[field] or {}
    if source and not is_same(value, record.values[field]) then
      writes[#writes + 1] = { by = source.title, place = source.place, before = record.values[field], after = value }
    end
    record.values[field], record.writes[field] = value, writes
  end
end

---Takes what an inspector's handler gets.
---@param kind string
---@param id integer
---@param ... any
function Findings:hear(kind, id, ...)
  local record = self.records[id]
    or kind == "step" and { sources = {}, remarks = {}, called = {}, values = {}, writes = {} }
  if not record or kind == "print" or kind == "error" then
    return
  end
  self.records[id] = record
  note_writes(self, record)
  local sources = record.sources
  if kind == "step" then
    sources[1] = { title = ... }
  elseif kind == "call" then
    sources[#sources + 1] = { title = ("%s of %s"):format(...) }
    record.called[select(2, ...)] = true
  elseif kind == "line" or kind == "back" then
    sources[#sources].place = ("%s:%d"):format(...)
  elseif kind == "return" then
    local has_said_no, has_answered = ...
    record.returned = table.remove(sources)
    record.vetoed = has_said_no and record.returned or record.vetoed
    sources[#sources] = has_answered and record.returned or sources[#sources] -- what follows is its doing
  else
    local name, owner, gate, reason = ...
    local key = ("%s %s%s"):format(kind, owner and owner .. "." or "", name)
    local callback = BY_CALLBACK[gate] and (kind == "jump" and record.vetoed or record.returned)
    record.remarks[key] = record.remarks[key] or {}
    table.insert(record.remarks[key], { gate = gate, reason = reason, place = callback and callback.place or nil })
  end
end

---@class debug.Subject
---@field kind "mode"|"jump"|"ability"|"state"|"behavior"|"script"
---@field name string a state's follows its machine's or its tree's, and a dot
---@field parts? debug.Subject[] what a script, a machine or a tree has

---@param library native.Library
---@return debug.Subject[]
function findings.subjects(library)
  local subjects = { { kind = "jump", name = "jump" } }
  for _, name in ipairs(library:modes()) do
    subjects[#subjects + 1] = { kind = "mode", name = name }
  end
  for _, line in ipairs(libraries.lines(library, "subjects")) do
    local kind, name = line:match "^(.-)\t(.*)$"
    subjects[#subjects + 1] = { kind = kind, name = name }
  end
  return subjects
end

---What is no subject itself: a behavior, a machine, a tree, or a script by its name in `use`.
---@param library native.Library
---@param name string
---@param names string[] gains all of theirs
---@return debug.Subject?
local function find_script(library, name, names)
  local parts, is_found, subjects = {}, false, findings.subjects(library)
  for _, line in ipairs(libraries.lines(library, "definitions")) do
    local kind, defined, file = line:match "^(%S+) (%S+) (.*)$"
    local stem, has_states = paths.name(file):match "(.*)%.%a+$", kind == "fsm" or kind == "tree"
    local own_name = (kind == "behavior" or has_states) and defined or nil
    names[#names + 1] = stem
    names[#names + 1] = own_name
    if name == stem or name == own_name or name == paths.name(file) then
      is_found, parts[#parts + 1] = true, kind == "behavior" and { kind = kind, name = defined } or nil
      for _, subject in ipairs(subjects) do
        local is_its_state = has_states and subject.kind == "state" and subject.name:match "^[^.]*" == defined
        parts[#parts + 1] = (is_its_state or subject.kind == kind and subject.name == defined) and subject or nil
      end
    end
  end
  return is_found and { kind = "script", name = name, parts = parts } or nil
end

---@param library native.Library
---@param name string a state's may leave out its machine or tree
---@return debug.Subject? subject, string? problem
function findings.find_subject(library, name)
  local names, by_last_word = {}, nil
  for index, subject in ipairs(findings.subjects(library)) do
    if subject.name == name then
      return subject
    end
    names[index], by_last_word = subject.name, by_last_word or subject.name:match "%.(.*)" == name and subject or nil
  end
  local subject = by_last_word or find_script(library, name, names)
  local known = {}
  for _, each in ipairs(names) do
    known[each] = true
  end
  local hint = native.suggest(name, schema.sorted_names(known))
  return subject, ("no mode, ability, state or script '%s'%s"):format(name, hint)
end

---@param place? string
---@param text string
---@return string
local function located(place, text)
  return place and place ~= "" and place .. ": " .. text or text
end

---@param record debug.Record
---@param name string
---@return string?
local function why_it_ended(record, name)
  for _, write in ipairs(record.writes.mode) do
    if write.before == name then
      return located(write.place, ("it was active, and %s changed the mode to '%s'"):format(write.by, write.after))
    end
  end
end

---@param record debug.Record
---@param subject debug.Subject
---@return boolean
local function is_active(record, subject)
  return subject.kind == "mode" and (record.values.mode == subject.name or record.values.mode_role == subject.name)
end

---@param id integer
---@param subject debug.Subject
---@return string? reason nil if it happened, or the mode is active
---@return boolean? is_notable it got past its button
function Findings:why_not(id, subject)
  local record, refusal, has_passed = self.records[id], nil, false
  if not record then
    return "the character had no part in this tick"
  elseif subject.kind == "behavior" then
    return record.called[("behavior '%s'"):format(subject.name)] and "it ran, beside the active mode"
      or "it did not run; a behavior runs each tick, unless it waits for its 'button' or for input"
  elseif subject.kind == "script" then
    local lines = {}
    for index, part in ipairs(subject.parts) do
      lines[index] = ("%s '%s': %s"):format(part.kind, part.name, self:answer(id, part))
    end
    return lines[1] and table.concat(lines, "\n") or "that script has no mode, behavior, ability or state"
  elseif is_active(record, subject) then
    return nil
  end
  for _, remark in ipairs(record.remarks[subject.kind .. " " .. subject.name] or {}) do
    has_passed = has_passed or not remark.gate
    refusal = remark.gate and (refusal or remark) or nil
  end
  if has_passed and subject.kind ~= "mode" then
    return nil
  elseif has_passed and not refusal then
    return why_it_ended(record, subject.name), true
  elseif not refusal then
    return self.is_unfinished and "the tick has not come to it yet" or UNTRIED[subject.kind]
  end
  local request = table.concat({ subject.kind, subject.name, refusal.gate, refusal.reason }, "\t")
  local place = refusal.place or subject.kind ~= "jump" and self.library:report("locate_gate", request) or nil
  return located(place, refusal.reason), refusal.gate ~= "button" and refusal.gate ~= "" or subject.kind == "jump"
end

---As `why_not`, with words for what happened too.
---@param id integer
---@param subject debug.Subject
---@return string
function Findings:answer(id, subject)
  return self:why_not(id, subject) or is_active(self.records[id], subject) and "it is active" or "nothing stopped it"
end

---@param write Write
---@return string
local function write_as_text(write)
  local change = ("%s -> %s"):format(describe.value(write.before), describe.value(write.after))
  return located(write.place, ("%s: %s"):format(write.by, change))
end

local WRITES = {
  __tostring = function(writes)
    local lines = {}
    for index, write in ipairs(writes) do
      lines[index] = write_as_text(write)
    end
    return lines[1] and table.concat(lines, "\n") or "nothing changed it"
  end,
}

---@param id integer
---@param field string one that it watches
---@return Write[]
function Findings:who_wrote(id, field)
  local writes = self.records[id] and self.records[id].writes[field] or {}
  return setmetatable(table.move(writes, 1, #writes, 1, {}), WRITES)
end

---@param inspector native.Inspector
---@param library native.Library
---@param fields table<string, true>
---@return debug.Findings
function findings.new(inspector, library, fields)
  local watched = { mode = true, mode_role = true }
  for field in pairs(fields) do
    watched[field] = true
  end
  return setmetatable({ inspector = inspector, library = library, fields = watched, records = {} }, Findings)
end

return findings
