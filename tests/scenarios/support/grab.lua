-- Holds on to the nearest ladder. It keeps an anchor and a cooldown, which a rollback must restore.
local COOLDOWN_TICKS = 30

mode "grab" {
  state = { grip = anchor(), offset = vec3(0, 0, 0), cooldown = integer(0) },
  button = "grab",

  can_enter = function(self, c)
    return self.cooldown == 0 and c:find_tagged("Ladder", 100)[1]
  end,

  enter = function(self, c, ladder)
    self.grip, self.offset, self.cooldown = ladder.anchor, c.position - ladder.point, COOLDOWN_TICKS
    c:emit "grabbed"
  end,

  tick = function(self, c, dt)
    self.cooldown = math.max(self.cooldown - 1, 0)
    c.velocity = (self.grip.point + self.offset - c.position) / dt
    c:slide(dt)
  end,
}
