-- Lets a scenario choose what scripts answer when asked about a jump or a wall-run.
behavior "rules" {
  state = { verdict = choice { "abstain", "allow", "veto" } },
  can_jump = function(self)
    if self.verdict ~= "abstain" then
      return self.verdict == "allow"
    end
  end,
}

hook "wall_run" {
  can_enter = function(_, c)
    return c.state.rules.verdict ~= "veto"
  end,
}
