-- Where a debugger is to stop, and why it cannot or did not stop there.
local bytecode = require "loader.bytecode"
local native = require "gait.native"
local paths = require "loader.paths"
local schema = require "loader.schema"

local breakpoints = {}

---@class debug.Breakpoints
---@field lines table<string, table<integer, true>> by the end of a path
---@field marks table<string|integer, true> events and ticks
---@field package ran table<string, table<integer, true>> the lines that have run, by path
---@field package events table<string, true> that have come
---@field package last_tick integer
local Breakpoints = {}
Breakpoints.__index = Breakpoints

---@param path string
---@param ending string
---@return boolean
local function ends_in(path, ending)
  return ("/" .. path):sub(-#ending - 1) == "/" .. ending or path == ending
end

---@param path string as it was loaded
---@param file string as a breakpoint has it
---@return boolean
local function is_same_file(path, file)
  path, file = paths.comparable(path), paths.comparable(file)
  return ends_in(path, file) or ends_in(file, (path:gsub("^[./]*", "")))
end

---@param moment debug.Moment
---@return string? # the reason to stop
function Breakpoints:at(moment)
  for file, lines in pairs(moment.kind == "line" and self.lines or {}) do
    if lines[moment.line] and is_same_file(moment.file, file) then
      return "breakpoint"
    end
  end
  for mark in pairs(moment.kind == "tick" and self.marks or {}) do
    if mark == moment.tick or moment.events[mark] then
      return mark == moment.tick and "tick" or "event " .. mark
    end
  end
  return moment.kind == "error" and "error" or nil
end

---Takes each moment of a run.
---@param moment debug.Moment
function Breakpoints:note(moment)
  if moment.kind == "line" then
    self.ran[moment.file] = self.ran[moment.file] or {}
    self.ran[moment.file][moment.line] = true
  elseif moment.kind == "tick" then
    self.last_tick = math.max(self.last_tick, moment.tick)
    for name in pairs(moment.events) do
      self.events[name] = true
    end
  end
end

---@param prototype bytecode.Prototype
---@param lines table<integer, true> gains those of the functions within it
---@return table<integer, true> lines
local function lines_within(prototype, lines)
  for _, child in ipairs(prototype.children) do
    for _, line in ipairs(child.lines) do
      lines[line] = true
    end
    lines_within(child, lines)
  end
  return lines
end

---@param path string
---@param wanted integer
---@return string? problem
local function check_line(path, wanted)
  local chunk, nearest = native.load_script(path, {}), nil
  if not chunk then
    return path .. " is no script"
  end
  for line in pairs(lines_within(bytecode.read(chunk), {})) do
    -- Of two that are as near, the later wins.
    nearest = nearest and math.abs(nearest - wanted - 0.25) < math.abs(line - wanted - 0.25) and nearest or line
  end
  local hint = nearest and ("; the nearest is line %d"):format(nearest) or ""
  return nearest ~= wanted and ("%s has no code of a function on line %d%s"):format(path, wanted, hint) or nil
end

---Raises for a line that can never be reached.
---@param file string
---@param line integer
---@param loaded string[] paths
---@param scenario_file? string which may yet require another
function breakpoints.check(file, line, loaded, scenario_file)
  local names, problem = {}, nil
  for _, path in ipairs(loaded) do
    if is_same_file(path, file) then
      problem = check_line(path, line)
      if not problem then
        return
      end
    end
    names[paths.name(path)] = true
  end
  local can_be_required = scenario_file
    and (native.file_kind(file) or native.file_kind(paths.resolve(scenario_file, file)))
  if problem or not can_be_required then
    local hint = native.suggest(paths.name(file), schema.sorted_names(names))
    error(problem or ("no file '%s' is loaded%s"):format(file, hint), 0)
  end
end

---@return { place: string, file?: string, line?: integer, mark?: string|integer }[] # in a fixed order
function Breakpoints:list()
  local list = {}
  for file, lines in pairs(self.lines) do
    for line in pairs(lines) do
      list[#list + 1] = { place = ("%s:%d"):format(file, line), file = file, line = line }
    end
  end
  for mark in pairs(self.marks) do
    list[#list + 1] = { place = tostring(mark), mark = mark }
  end
  table.sort(list, function(a, b)
    return a.place < b.place
  end)
  return list
end

---@param self debug.Breakpoints
---@param file string
---@param line integer
---@return string?
local function why_not_line(self, file, line)
  local reason = "nothing in that file ran; is it in 'use'?"
  for path, lines in pairs(self.ran) do
    if is_same_file(path, file) and lines[line] then
      return nil
    end
    reason = is_same_file(path, file) and "that line did not run" or reason
  end
  return reason
end

---@param self debug.Breakpoints
---@param mark string|integer
---@return string?
local function why_not_mark(self, mark)
  if type(mark) == "number" then
    return (mark < 1 or mark > self.last_tick) and ("the run has %d ticks, counted from 1"):format(self.last_tick)
      or nil
  end
  ---@cast mark string
  return not self.events[mark] and "no such event came" .. native.suggest(mark, schema.sorted_names(self.events)) or nil
end

---Ask at the end of a run.
---@return string # a line for each that it never came to
function Breakpoints:missed()
  local lines = {}
  for _, each in ipairs(self:list()) do
    local reason = each.file and why_not_line(self, each.file, each.line) or each.mark and why_not_mark(self, each.mark)
    lines[#lines + 1] = reason and ("never hit %s: %s\n"):format(each.place, reason) or nil
  end
  return table.concat(lines)
end

---@param lines table<string, table<integer, true>>
---@param marks table<string|integer, true>
---@return debug.Breakpoints
function breakpoints.new(lines, marks)
  return setmetatable({ lines = lines, marks = marks, ran = {}, events = {}, last_tick = 0 }, Breakpoints)
end

return breakpoints
