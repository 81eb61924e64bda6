-- A task for state trees: it turns the character on the spot, and succeeds when the turn is done.
task "template_name" {
  params = { degrees = 90.0, rate = 180.0 }, -- a tree can give others: { "template_name", degrees = 45 }
  state = { turned = 0.0 }, -- starts afresh each time the task does

  tick = function(self, c, dt)
    local step = math.min(self.rate * dt, self.degrees - self.turned)
    self.turned = self.turned + step
    c:look(c.look_yaw + step)
    return self.turned >= self.degrees and "succeeded" or "running"
  end,
}

-- The smallest tree that runs it.
tree "template_name_alone" {
  { name = "working", tasks = { "template_name" }, transitions = { { on = "succeeded", to = "done" } } },
  { name = "done" },
}
