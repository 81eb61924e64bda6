-- Every character's events so far, which rewind with the world.
local sandbox = require "loader.sandbox"
local schema = require "loader.schema"

local event_log = {}

---@class scenario.EventLog
---@field private world native.World
---@field private lists table<integer, native.Event[]> by character; only ever appended to, so saves can share them
---@field private unread? table<integer, native.Event[]> by character; those that `read_new` has yet to give
local Log = {}
Log.__index = Log

---@alias scenario.SavedEvents table<integer, { list: native.Event[], count: integer }>

---@param lists table<integer, native.Event[]>
---@param event native.Event
local function append(lists, event)
  local list = lists[event.character] or {}
  lists[event.character], list[#list + 1] = list, event
end

---A prediction that was undone did not happen. A networked world has no saves, so its lists are not shared.
---@param list native.Event[]
---@param retraction { event: string, predicted_tick: integer }
local function retract(list, retraction)
  for index = #list, 1, -1 do
    if list[index].name == retraction.event and list[index].tick == retraction.predicted_tick then
      table.remove(list, index)
      return
    end
  end
end

---Events wait in the world until someone asks, which keeps stepping cheap.
---@private
function Log:collect()
  for _, event in ipairs(self.world:take_events()) do
    append(self.lists, event)
    if event.name == "event_retracted" then
      retract(self.lists[event.character], event.payload)
    end
    if self.unread then
      append(self.unread, event)
    end
  end
end

---@param character integer
---@param name? string
---@return ScenarioEvent[] # copies
function Log:list(character, name)
  self:collect()
  local found = {}
  for _, event in ipairs(self.lists[character] or {}) do
    if name == nil or event.name == name then
      local copy = { name = event.name }
      for key, value in pairs(event.payload) do
        copy[key] = value
      end
      copy.tick = event.tick
      found[#found + 1] = copy
    end
  end
  return found
end

---@param character integer
---@return table<string, any> # what a hero gets from the log
function Log:methods(character)
  return {
    events = function(receiver, name)
      if type(receiver) ~= "userdata" then
        sandbox.fail "write hero:events(...), with a colon"
      elseif name ~= nil and type(name) ~= "string" then
        schema.string(name, schema.here "the name of hero:events")
      end
      return self:list(character, name)
    end,
  }
end

---@return table<integer, native.Event[]> # by character, those since the last call
function Log:read_new()
  self:collect()
  local unread = assert(self.unread)
  self.unread = {}
  return unread
end

---@return scenario.SavedEvents
function Log:save()
  self:collect()
  local saved = {}
  for character, list in pairs(self.lists) do
    saved[character] = { list = list, count = #list }
  end
  return saved
end

---@param saved scenario.SavedEvents
function Log:restore(saved)
  self.lists, self.unread = {}, self.unread and {}
  for character, past in pairs(saved) do
    self.lists[character] = #past.list == past.count and past.list or table.move(past.list, 1, past.count, 1, {})
  end
end

---@param world native.World
---@param is_followed boolean whether `read_new` will be called
---@return scenario.EventLog
function event_log.new(world, is_followed)
  return setmetatable({ world = world, lists = {}, unread = is_followed and {} or nil }, Log)
end

return event_log
