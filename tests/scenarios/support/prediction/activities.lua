-- One long activity of each kind, each started by the button of its name.
use "strict.lua"

mode "spiral" {
  state = { angle = 0 },
  button = "spiral",
  tick = function(self, c, dt)
    self.angle = self.angle + dt * (1 + c:random())
    c.velocity = vec3(math.cos(self.angle), math.sin(self.angle), 0.2) * 300
    c:slide(dt)
  end,
}

montage "stroll" {
  root = { { frame = 0, at = { 0, 0, 0 } }, { frame = 90, at = { 600, 100, 0 }, yaw = 90 } },
  notifies = { { frame = 18, name = "step" }, { frame = 20, name = "step" }, { frame = 10, to = 40, name = "open" } },
}

ability "charge" { button = "ability", grants = { "State.Charging" }, montage = "stroll", cooldown = 5 }

fsm "breath" {
  initial = "calm",
  states = {
    calm = { to = { "inhale" } },
    inhale = { to = { "exhale" }, after = "exhale", duration = 0.1, grants = { "State.Inhaling" } },
    exhale = { to = { "inhale" }, after = "inhale", duration = 0.15 },
  },
}

tree "pacer" {
  {
    name = "out",
    tasks = { { "steer", forward = 1, seconds = 0.1 } },
    transitions = { { on = "succeeded", to = "aside" } },
  },
  {
    name = "aside",
    tasks = { { "steer", right = 1, seconds = 0.15 } },
    transitions = { { on = "succeeded", to = "out", delay = 0.05 }, { on = "event", event = "Halt", to = "halted" } },
  },
  { name = "halted", tasks = { { "wait", seconds = 100 } } },
}

behavior "starter" {
  buttons = { "montage", "machine", "modifiers" },
  tick = function(_, c)
    if c:pressed "montage" then
      c:play_montage "stroll"
    elseif c:pressed "machine" then
      c:try_transition("breath", "inhale")
    elseif c:pressed "modifiers" then
      c:add_modifier("max_walk_speed", { multiply = 0.5, duration = 0.6 })
      c:add_modifier("max_acceleration", { add = -1000, duration = 2 })
      c:add_move { velocity = { 0, 100, 0 }, duration = 1, additive = true }
      c:add_tag("State.Slowed", 0.7)
    end
  end,
}
