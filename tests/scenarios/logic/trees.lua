-- A tree for each rule. Their tasks tell "+name" on entry, "name" on a tick and "-name" on exit.
local NAMES = { "a", "b", "c", "d", "p", "q", "x", "y", "global", "sense" }

local function say(c, what)
  c:emit("called", { what = what })
end

---It ends as `outcome` on its tick number `ticks`: on entry for 0, and by default never.
task "probe" {
  params = {
    who = choice(NAMES),
    ticks = -1,
    outcome = choice { "succeeded", "failed" },
    breaks_in = choice { "nothing", "enter", "tick", "exit" },
  },
  state = { count = 0 },
  enter = function(self, c)
    assert(self.breaks_in ~= "enter", "broken enter")
    say(c, "+" .. self.who)
    return self.ticks == 0 and self.outcome or nil
  end,
  tick = function(self, c)
    assert(self.breaks_in ~= "tick", "broken tick")
    say(c, self.who)
    self.count = self.count + 1
    return self.count == self.ticks and self.outcome or "running"
  end,
  exit = function(self, c)
    assert(self.breaks_in ~= "exit", "broken exit")
    say(c, "-" .. self.who)
  end,
}

local function probe(who, ticks, outcome)
  return { "probe", who = who, ticks = ticks, outcome = outcome }
end

---A state with a probe of its own name. `ticks` and `outcome` go to that, and `go` is short for its transitions.
local function state(name, body)
  body = body or {}
  body.name, body.tasks, body.transitions = name, body.tasks or { probe(name, body.ticks, body.outcome) }, body.go
  body.ticks, body.outcome, body.go = nil, nil, nil
  return body
end

local function on(trigger, to, more)
  more = more or {}
  more.on, more.to = trigger, to
  return more
end

local function hears(event, to, more)
  more = on("event", to, more)
  more.event = event
  return more
end

-- Selection -----------------------------------------------------------------------------------------------------------

tree "selection" {
  state("p", { enter_if = "P", state("a", { enter_if = "A" }), state("b", { enter_if = { any = { "B", "Bee" } } }) }),
  state("q", {
    enter_if = { none = { "Nothing" } },
    state("c", {
      enter_if = function(_, c)
        return c.position.x > 100
      end,
    }),
    state "d",
  }),
}

tree "entry" {
  state("a", { go = { hears("Go", "b"), hears("Go", "c") } }),
  state("p", { enter_if = "P", state("b", { enter_if = "B" }) }),
  state "c",
}

tree "lottery" {
  select = "random",
  { name = "light", tasks = { { "wait", seconds = 0 } } },
  { name = "heavy", utility = 3, tasks = { { "wait", seconds = 0 } } },
  { name = "weightless", utility = 0 },
  { name = "barred", utility = 100, enter_if = "Never" },
}

tree "utility" {
  select = "utility",
  state = { hunger = 0 },
  state("a", { ticks = 1, utility = 2 }),
  state("b", {
    ticks = 1,
    utility = function(self)
      return self.hunger
    end,
  }),
  state("c", { utility = 9, enter_if = "C" }),
}

-- Tasks ---------------------------------------------------------------------------------------------------------------

tree "order" {
  state("p", {
    tasks = { probe "p", probe "x" },
    go = { hears("Far", "c"), hears("Again", "p") },
    state("a", { tasks = { probe "a", probe "y" }, go = { hears("Near", "b"), hears("Same", "a") } }),
    state "b",
  }),
  state("q", { state "c" }),
}

tree "fresh" { state("p", { ticks = 5, state("a", { ticks = 2 }) }) }

tree "race" {
  state("a", {
    tasks = { probe("x", 3), probe("y", 2, "failed"), probe("a", 2) },
    go = { on("succeeded", "b"), on("failed", "c") },
  }),
  state "b",
  state "c",
}

tree "parent_finishes" {
  state("p", { ticks = 2, go = { on("succeeded", "c") }, state("a", { go = { on("completed", "b") } }), state "b" }),
  state "c",
}

tree "global" {
  tasks = { probe("global", 3) },
  evaluators = { probe("sense", 1) },
  state("a", { ticks = 1, go = { on("succeeded", "next") } }),
  state "b",
}

task "measure" {
  state = { height = 0 },
  tick = function(self, c)
    self.height = c.position.z
  end,
}

local function is_high(self)
  return self.height > 100
end

tree "senses" {
  state = { height = 0 },
  evaluators = { { "measure", height = bind "height" } },
  transitions = { on("tick", "root") },
  state("a", { enter_if = is_high }),
  state "b",
}

for _, callback in ipairs { "enter", "tick", "exit" } do
  tree("broken_" .. callback) {
    tasks = { probe "global" },
    state("p", { state("a", { tasks = { probe "x", { "probe", who = "a", breaks_in = callback }, probe("y", 1) } }) }),
  }
end

-- Transitions ---------------------------------------------------------------------------------------------------------

tree "triggers" {
  state("a", { ticks = 1, go = { on("failed", "x"), on("succeeded", "b") } }),
  state("b", { ticks = 1, outcome = "failed", go = { on("succeeded", "x"), on("failed", "c") } }),
  state("c", { ticks = 1, go = { on("completed", "d") } }),
  state("d", { ticks = 1, outcome = "failed", go = { on("completed", "y") } }),
  state "x",
  state "y",
}

tree "watch" {
  transitions = { on("tick", "p", { condition = "Alarm" }) },
  state "a",
  state("p", { state("b", { ticks = 1, go = { on("succeeded", "c") } }), state "c" }),
}

tree "events" {
  state("a", { go = { hears("Noise", "b", { condition = { none = { "Deaf" } } }) } }),
  state("b", { go = { hears("Noise", "c"), hears("Light", "d") } }),
  state "c",
  state "d",
}

tree "priority" {
  state("p", {
    go = { hears("Tie", "x"), hears("Urgent", "x", { priority = 1 }) },
    state("a", {
      go = {
        hears("Tie", "b"),
        hears("Tie", "y"),
        hears("Urgent", "b"),
        hears("Own", "b"),
        hears("Own", "y", { priority = 2 }),
      },
    }),
    state "b",
  }),
  state "x",
  state "y",
}

tree "delay" {
  state("a", { go = { hears("Go", "b", { delay = 2 / 60 }), hears("Leave", "c") } }),
  state "b",
  state("c", { go = { on("tick", "a") } }),
}

tree "linger" {
  params = { patience = -1 },
  state("p", {
    tasks = { { "probe", who = "p", ticks = bind "patience" } },
    go = { on("completed", "c") },
    state("a", { ticks = 1, go = { on("succeeded", "b", { delay = 3 / 60 }) } }),
    state "b",
  }),
  state "c",
}

tree "outranked_delay" {
  state("p", {
    go = { on("completed", "c", { priority = 1 }) },
    state("a", { ticks = 1, go = { on("succeeded", "b", { delay = 1 }) } }),
    state "b",
  }),
  state "c",
}

tree "outranking_delay" {
  state("p", {
    go = { on("completed", "c", { priority = 1, delay = 2 / 60 }) },
    state("a", { ticks = 1, go = { on("succeeded", "b") } }),
    state "b",
  }),
  state "c",
}

tree "bubbling" {
  state("x", { enter_if = "X" }),
  state("p", {
    go = { on("failed", "b", { condition = "Handled" }) },
    state("q", { go = { on("succeeded", "x") }, state("a", { ticks = 1, outcome = "failed" }) }),
  }),
  state "b",
}

tree "loop" {
  state("a", { go = { on("tick", "b") } }),
  state("b", { go = { on("tick", "a") } }),
}

tree "instant" {
  state("a", { ticks = 0, go = { on("succeeded", "b") } }),
  state("b", { ticks = 0, outcome = "failed", go = { on("failed", "c") } }),
  state "c",
}

-- Links and data ------------------------------------------------------------------------------------------------------

tree "errand" {
  params = { length = 1 },
  tasks = { probe "x" },
  state("a", { tasks = { { "probe", who = "a", ticks = bind "length" } }, go = { on("succeeded", "b") } }),
  state("b", { go = { hears("Restart", "root") } }),
}

tree "linking" {
  state("p", { link = "errand", go = { hears("Next", "q") } }),
  state("q", { link = "errand" }),
}

task "double" {
  params = { given = 0 },
  state = { result = 0 },
  tick = function(self)
    self.result = 2 * self.given
    return "succeeded"
  end,
}

tree "pipeline" {
  params = { start = 1 },
  state = { answer = 0 },
  state("a", { tasks = { { "double", given = bind "start", result = bind "answer" } }, go = { on("succeeded", "b") } }),
  state("b", { tasks = { { "probe", who = "b", ticks = bind "answer" } }, go = { on("succeeded", "c") } }),
  state "c",
}

local function is_loud(_, _, payload)
  return payload.volume > 5
end

tree "payloads" {
  state = { spot = vec3(0, 0, 0), volume = 0 },
  state("a", { go = { hears("Noise", "b", { condition = is_loud, store = { at = "spot", volume = "volume" } }) } }),
  state "b",
}

task "shout" {
  enter = function(_, c)
    for _, other in ipairs(c:nearby(1000)) do
      other:send "Noise"
    end
  end,
}

tree "shouting" { tasks = { "shout" } }

task "mutter" {
  enter = function(_, c)
    c:send "Noise"
  end,
}

tree "muttering" { state("a", { tasks = { probe "a", "mutter" }, go = { hears("Noise", "b") } }), state "b" }
