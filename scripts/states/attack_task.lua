-- The task `attack`, for state trees: it starts on entry, runs until its montage ends, and cleans up on exit.
-- At the montage's "hit" notify, whoever stands in front of the attacker gets the event Combat.Hit.
use "character" -- for the ability and the montage

local REACH = 150 -- cm, from feet to feet

task "attack" {
  state = { has_started = false },

  enter = function(self, c)
    self.has_started = c:activate "attack" -- a refusal is an event, with its reason
  end,

  tick = function(self, c)
    if not self.has_started or not c:is_active "attack" then
      return "failed" -- refused, or cancelled by a stun
    elseif c.montage == "attack" then
      return "running"
    end
    return c.montage and "failed" or "succeeded" -- another montage may have cut in
  end,

  -- This runs however the state ends, so a transition in mid-swing leaves no montage or tag behind.
  exit = function(self, c)
    if self.has_started then
      c:end_ability "attack"
    end
  end,
}

hook "attack" {
  on_notify = function(_, c, name)
    if name ~= "hit" then
      return
    end
    for _, other in ipairs(c:nearby(REACH)) do
      if (other.position - c.position):dot(c.forward) > 0 then
        other:send("Combat.Hit", { by = c })
      end
    end
  end,
}
