-- What characters did in a run, read from their events, so that a run can prove what its hashes cover.
local lu = require "luaunit"

local Visits = {}
Visits.__index = Visits

---The payload's key that says what the event is about.
local SUBJECTS = { mode_changed = "to", montage_started = "montage", state_changed = "to" }

---@param kind string the name of an event
---@param subjects? string[] the modes, montages or states that such events must have named
function Visits:expect(kind, subjects)
  lu.assertNotNil(self[kind], ("the run has no event '%s'"):format(kind))
  for _, subject in ipairs(subjects or {}) do
    lu.assertTrue(self[kind][subject], ("the run has no event '%s' for '%s'"):format(kind, subject))
  end
end

---@param heroes Hero[]
return function(heroes)
  local visits = setmetatable({}, Visits)
  for _, hero in ipairs(heroes) do
    for _, event in ipairs(hero:events()) do
      visits[event.name] = visits[event.name] or {}
      visits[event.name][event[SUBJECTS[event.name]] or ""] = true
    end
  end
  return visits
end
