-- Attacks once, unless it is told to stop, and stays in a state that names the outcome.
use "attack_task"

tree "sparring" {
  {
    name = "attacking",
    tasks = { "attack" },
    transitions = {
      { on = "succeeded", to = "done" },
      { on = "failed", to = "thwarted" },
      { on = "event", event = "Order.Stop", to = "stopped" },
    },
  },
  { name = "done" },
  { name = "thwarted" },
  { name = "stopped" },
}
