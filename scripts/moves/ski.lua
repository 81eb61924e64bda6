-- Ski and jetpack: trade height for speed and back again, and burn fuel to climb.
-- Controls: hold "ski" on slopes. Hold "jet" to thrust upward.
--
-- Clipping at every seam of a curved slope would bleed speed, so through gentle bends it follows from the height alone.
mode "ski" {
  params = {
    turn_rate = range(60, 0, 3600), -- degrees/s
    sharpest_bend = range(25, 0, 90), -- degrees in one tick; a sharper one is an impact
    max_speed = range(4000, 1, 100000), -- cm/s
  },
  from = { "walking", "falling" },
  button = "ski",
  priority = 12,
  blocked_by = { "State.Posture.Low" },

  can_enter = function(_, c)
    return c.immersion < 0.5
  end,

  tick = function(self, c, dt)
    local most = self.turn_rate * dt * c.move_input:length()
    local turn = math.max(-most, math.min(c.velocity:angle_to(c.move_input, c.up), most))
    local start, velocity = c.position, c.velocity:rotate(turn, c.up):clamp_length(self.max_speed)
    c.velocity = velocity + c.gravity * (dt / 2)
    local hit = c:slide(dt, { ground = false })
    if not hit then
      c.velocity = c.velocity + c.gravity * (dt / 2)
    elseif velocity:angle_to(c.velocity) <= self.sharpest_bend then
      local squared = velocity:dot(velocity) + 2 * c.gravity:dot(c.position - start)
      c.velocity = c.velocity:normalized() * math.sqrt(math.max(squared, 0))
    end
    if not c:held "ski" or c.immersion >= 0.5 then -- after the move, since the next mode begins in the next tick
      return c.grounded and "walking" or "falling"
    end
  end,

  can_jump = function(_, c)
    return c.grounded
  end,
}

local JETS_IN = { walking = true, falling = true, ski = true }

behavior "ski_jet" {
  params = {
    thrust = range(2600, 0, 100000), -- cm/s²
    burn_time = range(1.5, 0.01, 1000), -- seconds on a full tank, which adds that times the thrust to the speed
    refill_time = range(4, 0.01, 1000), -- seconds with the button up
  },
  state = { fuel = 1.0 }, -- from 0 to 1
  buttons = { "jet" },
  idles = true,

  tick = function(self, c, dt)
    if not c:held "jet" then
      self.fuel = math.min(self.fuel + dt / self.refill_time, 1)
    elseif self.fuel > 0 and JETS_IN[c.mode_role] and not (c.immersion >= 0.5 or c.mount or c:has_move "dash") then
      local floor = c.floor
      if floor and c.velocity:dot(floor.normal) < 0 then
        c.velocity = c.velocity:project_on_plane(floor.normal) -- or the slope ahead would catch it at once
      end
      local burnt = math.min(self.fuel, dt / self.burn_time)
      self.fuel = self.fuel - burnt
      c:add_impulse(c.up * (self.thrust * c.params.mass * burnt * self.burn_time))
    end
  end,
}
