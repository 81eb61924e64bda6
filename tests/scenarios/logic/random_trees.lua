-- Trees "random1" and so on, drawn from a seeded generator. A state's name spells its path: "s2_1" is in "s2".
local shape = require "random_shape"

local seed = 20240607

---@return integer # from 1 to `count`
local function draw(count)
  seed = seed * 6364136223846793005 + 1442695040888963407
  return (seed >> 33) % count + 1
end

local function one_of(list)
  return list[draw(#list)]
end

local function sometimes(odds, value)
  return draw(odds) == 1 and value or nil
end

local function outcome(self, c, chance)
  local lot = c:random()
  if lot < chance then
    return lot < chance / 2 and "succeeded" or "failed"
  elseif lot > 0.95 then
    c:send(shape.EVENTS[self.use % #shape.EVENTS + 1], { use = self.use })
  end
end

task "traced" {
  params = { use = integer(), depth = integer(), chance = 0 },
  state = { is_entered = false },
  enter = function(self, c)
    assert(not self.is_entered, "the state is not fresh")
    self.is_entered = true
    c:emit("traced", { call = "enter", use = self.use, depth = self.depth })
    return outcome(self, c, self.chance / 2)
  end,
  tick = function(self, c)
    assert(self.is_entered, "a tick came without an enter")
    return outcome(self, c, self.chance)
  end,
  exit = function(self, c)
    c:emit("traced", { call = "exit", use = self.use, depth = self.depth })
  end,
}

local uses = 0

local function draw_tasks(depth)
  local tasks = {}
  for index = 1, draw(2) do
    uses = uses + 1
    tasks[index] = { "traced", use = uses, depth = depth, chance = one_of { 0, 0.1, 0.4 } / (4 - depth) }
  end
  tasks[#tasks + 1] = sometimes(4, { "wait", seconds = draw(20) / 60 })
  return tasks
end

local function on_even_ticks(_, c)
  return c.tick % 2 == 0
end

local function draw_condition()
  return one_of { one_of(shape.TAGS), { none = { one_of(shape.TAGS) } }, on_even_ticks }
end

local function draw_transition(to)
  local on = one_of { "succeeded", "failed", "completed", "tick", "event", "event" }
  return {
    on = on,
    to = to,
    event = on == "event" and one_of(shape.EVENTS) or nil,
    condition = sometimes(on == "tick" and 1 or 3, draw_condition()),
    priority = sometimes(3, draw(3)),
    delay = sometimes(4, draw(5) / 60),
  }
end

local function draw_state(name, depth, states)
  local state = { tasks = draw_tasks(depth), select = one_of { "order", "random", "utility" }, transitions = {} }
  if depth > 0 then
    state.name, state.enter_if, state.utility = name, sometimes(3, draw_condition()), sometimes(2, draw(4))
  end
  table.insert(states, state)
  for index = 1, (depth == 0 or depth < 3 and draw(2) == 1) and draw(3) or 0 do
    state[index] = draw_state(name .. (depth > 0 and "_" or "") .. index, depth + 1, states)
  end
  return state
end

for number = 1, shape.TREES do
  local states = {}
  local root = draw_state("s", 0, states)
  for _, state in ipairs(states) do
    for index = 1, draw(3) - 1 do
      state.transitions[index] = draw_transition(one_of(states).name or "root")
    end
    table.insert(root.transitions, { on = "event", event = "Visit", to = state.name or "root" }) -- so all are reachable
  end
  root.evaluators = sometimes(3, draw_tasks(0))
  tree("random" .. number)(root)
end
