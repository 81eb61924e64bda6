-- Walk or jump into a solid tagged Surface.Ladder to climb it: forward is up, back is down, and "jump" pushes off.
local TAG = "Surface.Ladder"
local GAP = 2 -- cm between the capsule and the ladder

mode "ladder" {
  params = {
    speed = 250.0, -- cm/s
    reach = 15.0, -- cm from the capsule
    jump_push = 400.0, -- cm/s away from the ladder
    top_out_speed = 200.0, -- cm/s, up and over the top
    regrab_delay = 0.4, -- seconds
  },
  -- The grip is an anchor, so it moves with the ladder. The feet are `height` above it.
  state = { grip = anchor(), height = 0, ready_tick = 0 },
  from = { "walking", "falling" },
  crouch = false,
  turn = false,

  can_enter = function(self, c)
    if c.input_forward > 0 and c.tick >= self.ready_tick then
      local ladder = c:find_tagged(TAG, c.params.capsule_radius + self.reach)[1]
      return ladder and c.move_input:normalized():dot(ladder.normal) < -0.5 and ladder
    end
  end,

  enter = function(self, c, ladder)
    self.grip = ladder -- nil after set_mode
    self.height = ladder and c.position.z - ladder.point.z or 0
  end,

  tick = function(self, c, dt)
    local radius, half_height = c.params.capsule_radius, c.params.capsule_half_height
    local nearest = c:find_tagged(TAG, 2 * half_height)[1]
    if not nearest or not self.grip or nearest.point.z > c.eye.z then
      return "falling"
    end
    local outward = nearest.normal:with_z(0):normalized()
    local to_hold = self.grip.point + (outward * (radius + GAP)):with_z(self.height) - c.position
    if to_hold:length() > half_height then
      return "falling" -- torn off
    end
    c:face(-outward)
    c.velocity = to_hold / dt + c.up * (c.input_forward * self.speed)
    c:slide(dt)
    self.height = c.position.z - self.grip.point.z

    if c.position.z > nearest.point.z then
      c:launch(c.velocity + (c.up - outward) * self.top_out_speed)
    elseif c.grounded and c.input_forward <= 0 then
      return "walking"
    end
  end,

  exit = function(self, c)
    if c:pressed "jump" then
      c.velocity = c.velocity - c.forward * self.jump_push
    end
    self.grip, self.ready_tick = nil, c.tick + self.regrab_delay / c.dt
  end,

  can_jump = function()
    return true
  end,
}
