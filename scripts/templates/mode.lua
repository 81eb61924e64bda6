-- Hold "template_name" while falling to hang in the air, until the fuel runs out.
mode "template_name" {
  params = { -- tunable from outside, as template_name.speed
    speed = 400.0, -- cm/s
    duration = 1.0, -- seconds of fuel
  },
  state = { spent = 0.0 }, -- all that changes is declared here, so that it rolls back and is predicted
  from = { "falling" },
  button = "template_name",

  can_enter = function(self, c)
    return self.spent < self.duration and c.vertical_speed <= 0
  end,

  tick = function(self, c, dt)
    self.spent = self.spent + dt
    c.velocity = c.move_input * self.speed
    c:slide(dt)
    if self.spent >= self.duration or not c:held "template_name" then
      return "falling"
    end
  end,

  on_event = function(self, c, name)
    if name == "landed" then
      self.spent = 0
    end
  end,
}
