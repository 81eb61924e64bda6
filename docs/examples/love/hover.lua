-- Hold "hover" in the air to stop falling, for as long as the fuel lasts. Landing fills the tank.
mode "hover" {
  params = { speed = 500.0, tank = 2.5 }, -- cm/s; seconds
  state = { used = 0.0 },
  from = { "falling" },
  button = "hover",

  can_enter = function(self, c)
    return self.used < self.tank and c.vertical_speed <= 0
  end,

  tick = function(self, c, dt)
    self.used = self.used + dt
    c.velocity = c.move_input * self.speed + c.up * 30
    c:slide(dt)
    if self.used >= self.tank or not c:held "hover" then
      return "falling"
    end
  end,

  listens_for = { "landed" },
  on_event = function(self)
    self.used = 0
  end,
}
