-- Steps a scenario, and prints the lines that tests/determinism/run compares with hashes.txt.

local FNV_PRIME = 0x100000001b3

local Digest = {}
Digest.__index = Digest

---@param value integer
function Digest:add(value)
  local mixed = (self.value ~ value) * FNV_PRIME
  self.value = mixed ~ (mixed >> 32)
end

---Every tick counts, since a teleport or a wall can erase a difference before the next line is printed.
---@param ticks integer
function Digest:step(ticks)
  for _ = 1, ticks do
    self.s:step()
    self:add(tonumber(self.s:hash(), 16))
  end
end

---@param label? string the tick by default
function Digest:print(label)
  print(("hash %s %s %016x"):format(self.name, label or self.s.tick, self.value))
end

---Events are not part of the state, but their order must not vary either.
---@param heroes Hero[]
function Digest:print_events(heroes)
  for _, hero in ipairs(heroes) do
    for _, event in ipairs(hero:events()) do
      self:add(event.tick)
      for _, byte in utf8.codes(event.name) do
        self:add(byte)
      end
    end
  end
  self:print "events"
end

---@param s Scenario
---@param name string one word
return function(s, name)
  return setmetatable({ s = s, name = name, value = 0 }, Digest)
end
