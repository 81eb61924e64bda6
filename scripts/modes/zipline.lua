-- Hold "zipline" under a `line` tagged Zipline to ride it to its lower end. A level line is ridden the way one faces.
local PULL_SPEED = 400 -- cm/s at which the hands close in on the line

mode "zipline" {
  params = {
    reach = 150.0, -- cm from the character's center
    hang = 100.0, -- cm from the line down to the center
    min_speed = 400.0, -- cm/s
    max_speed = 1500.0, -- cm/s
    regrab_delay = 0.5, -- seconds
  },
  state = { finish = vec3(), direction = vec3(), speed = 0, ready_tick = 0 },
  from = { "walking", "falling" },
  button = "zipline",
  crouch = false,
  turn = false,

  can_enter = function(self, c)
    local line = c.tick >= self.ready_tick and c:find_tagged("Zipline", self.reach)[1]
    if line and line.from and line.to then
      local span = line.to - line.from
      local goes_back = span.z > 0 or span.z == 0 and span:dot(c.forward) < 0
      local finish = goes_back and line.from or line.to
      return (finish - line.point):length() > self.reach and { start = line.point, finish = finish }
    end
  end,

  enter = function(self, c, ride)
    ride = ride or { start = c.center, finish = c.center } -- after set_mode there is no line, so it ends at once
    self.finish, self.direction = ride.finish, (ride.finish - ride.start):normalized()
    self.speed = c.velocity:dot(self.direction)
    c:face(self.direction)
  end,

  tick = function(self, c, dt)
    local direction = self.direction
    local to_finish = self.finish - (c.center + c.up * self.hang)
    local remaining = to_finish:dot(direction)
    local to_line = to_finish - direction * remaining
    if remaining <= 0 or to_line:length() > self.reach + self.hang then
      return "falling"
    end
    self.speed = math.min(math.max(self.speed + c.gravity:dot(direction) * dt, self.min_speed), self.max_speed)
    c.velocity = direction * self.speed + (to_line / dt):clamp_length(PULL_SPEED)
    c:slide(dt)

    local is_blocked = c.velocity:dot(direction) <= self.speed / 2
    if is_blocked or not c:held "zipline" then
      return c.grounded and "walking" or "falling"
    end
  end,

  exit = function(self, c)
    self.ready_tick = c.tick + self.regrab_delay / c.dt
  end,

  can_jump = function()
    return true
  end,
}
