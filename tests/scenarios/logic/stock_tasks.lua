-- A tree for each stock task, which ends in the state "succeeded" or "failed". The event "Abort" leaves it early.
local function trial(name, ...)
  tree(name) {
    state = { other = character() },
    {
      name = "busy",
      tasks = { ... },
      transitions = {
        { on = "succeeded", to = "succeeded" },
        { on = "failed", to = "failed" },
        { on = "event", event = "Abort", to = "aborted" },
      },
    },
    { name = "succeeded" },
    { name = "failed" },
    { name = "aborted" },
  }
end

montage "bow" { fps = 60, frames = 10 }
ability "kneel" { duration = 10 / 60, blocked_by = { "Proud" } }

task "drive" {
  buttons = { "horn" },
  enter = function(_, c)
    c:look(90, 10)
    c:steer(0.5, 0)
    c:hold "crouch"
    c:tap "horn"
  end,
}

trial("wait", { "wait", seconds = 0.5 })
trial("steer", { "steer", forward = 1, seconds = 1 })
trial("move_to", { "move_to", target = { 0, 900, 0 } })
trial("stuck", { "move_to", target = { 2000, 0, 0 }, patience = 0.5 })
trial("follow", { "move_to", character = bind "other", radius = 100 })
trial("face", { "face", target = { 0, -500, 0 } })
trial("press", { "press", button = "jump" })
trial("long_press", { "press", button = "crouch", seconds = 0.1 })
trial("play_montage", { "play_montage", montage = "bow" })
trial("activate", { "activate", ability = "kneel" })
trial("wait_for_tag", { "wait_for_tag", tag = "Ready" })
trial("wait_while_tag", { "wait_while_tag", tag = "Busy" })
trial("wait_for_event", { "wait_for_event", event = "Bell" })
trial("drive", "drive")

tree "twice" { { tasks = { { "press", button = "horn" } } } }

tree "both_hold" {
  tasks = { "drive" },
  { tasks = { { "press", button = "crouch" } }, transitions = { { on = "succeeded", to = "next" } } },
  { name = "after" },
}

tree "errand" {
  state = { goal = vec3(-1000, 0, 0) },
  {
    name = "busy",
    tasks = { { "move_to", target = bind "goal" } },
    transitions = { { on = "succeeded", to = "succeeded" }, { on = "failed", to = "failed" } },
  },
  { name = "succeeded", transitions = { { on = "event", event = "Go", store = { at = "goal" }, to = "busy" } } },
  { name = "failed" },
}
