-- Side-on platformer: keep to a plane, dash eight ways, and slip past corners that you all but cleared.
-- Controls: steer sideways. "burst" dashes where the stick points, with forward for up.
--
-- A trigger with `data = { side_on = { 0, 1, 0 } }` gives the plane's normal. For a whole game, set `everywhere`.

---If this tick's move would clip a corner, shifts the character just enough to miss it.
---@param c Character
---@param velocity vec3
local function slip_past_corner(c, velocity)
  local ahead = velocity * c.dt + velocity:normalized() * c.radius
  local aside = c.plane and c:sweep(c.position, c.position + ahead) and c.plane:cross(velocity):normalized()
  for distance = 2, aside and c.params.side_on.slip or 0, 2 do
    for _, shift in ipairs { aside * distance, aside * -distance } do
      local start = c.position + shift
      if not (c:sweep(c.position, start) or c:sweep(start, start + ahead)) then
        c:move(shift)
        return
      end
    end
  end
end

behavior "side_on" {
  params = {
    everywhere = false,
    normal = vec3(0, 1, 0), -- of the plane, if it is everywhere
    slip = range(20, 0, 100), -- cm by which it may shift to miss a corner
  },

  tick = function(self, c)
    if self.everywhere and not c.plane and self.normal:length() > 0 then
      c.plane = self.normal
    end
    if c.grounded then
      c.state.side_on_burst.is_ready = true
    elseif c.plane and c.mode_role == "falling" and c.vertical_speed > 0 then
      slip_past_corner(c, c.up * c.vertical_speed)
    end
  end,

  listens_for = { "trigger_entered", "trigger_left" },
  on_event = function(_, c, name, trigger)
    if trigger.data and trigger.data.side_on then
      c.plane = name == "trigger_entered" and trigger.data.side_on or nil
    end
  end,
}

mode "side_on_burst" {
  params = {
    speed = range(1600, 0, 10000), -- cm/s
    duration = range(0.2, 0.01, 10), -- seconds
    exit_speed = range(500, 0, 10000), -- cm/s
  },
  state = { is_ready = true, direction = vec3(), seconds_left = 0 },
  button = "burst",
  priority = 15,
  blocked_by = { "State.Posture.Low" },

  can_enter = function(self, c)
    return self.is_ready and c.plane and c:pressed "burst"
  end,

  enter = function(self, c)
    local normal = c.plane or c.right
    local across = math.abs(c.aim:dot(normal)) -- to one who looks along the plane, up is where the look points
    local stick = c.move_input + c.up * (c.input_forward * across + c.aim:dot(c.up) * (1 - across))
    local eighths = math.floor(c.up:angle_to(stick:length() > 0.3 and stick or c.forward, normal) / 45 + 0.5)
    self.is_ready, self.direction, self.seconds_left = false, c.up:rotate(45 * eighths, normal), self.duration
  end,

  tick = function(self, c, dt)
    c.velocity = self.direction * self.speed
    slip_past_corner(c, c.velocity)
    c:slide(math.min(dt, self.seconds_left), { lift = false })
    self.seconds_left = self.seconds_left - dt
    if self.seconds_left < dt / 2 then
      return c.grounded and "walking" or "falling"
    end
  end,

  exit = function(self, c)
    c.velocity = c.velocity:clamp_length(self.exit_speed)
  end,
}
