hook "wall_run" {
  state = { is_forbidden = false, ticks = integer() },
  params = { most_ticks = integer(10) },
  can_enter = function(self)
    if self.is_forbidden then
      return false
    end
  end,
  tick = function(self)
    self.ticks = self.ticks + 1
    if self.ticks == self.most_ticks then
      self.is_forbidden = true
      return "falling"
    end
  end,
}

local VERDICTS = { allow = true, veto = false }

for _, name in ipairs { "judge", "other_judge" } do
  behavior(name) {
    state = { verdict = choice { "none", "allow", "veto" } },
    can_jump = function(self)
      return VERDICTS[self.verdict]
    end,
  }
end
