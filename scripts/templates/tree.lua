-- Walks out and back, and stands still for a while when it hears a noise.
tree "template_name" {
  {
    name = "patrol",
    transitions = { { on = "event", event = "Noise.Heard", to = "listen" } },
    {
      name = "out",
      tasks = { { "move_to", target = { 600, 0, 0 } } },
      transitions = { { on = "succeeded", to = "back" } },
    },
    {
      name = "back",
      tasks = { { "move_to", target = { 0, 0, 0 } } },
      transitions = { { on = "succeeded", to = "out" } },
    },
  },
  { name = "listen", tasks = { { "wait", seconds = 1 } }, transitions = { { on = "succeeded", to = "patrol" } } },
}
