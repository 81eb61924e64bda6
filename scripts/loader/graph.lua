-- Writes machines and trees as one Graphviz graph, with a cluster for each.

---@param text string
---@return string
local function quoted(text)
  return '"' .. text:gsub('[\\"]', "\\%0"):gsub("&", "&amp;"):gsub("\n", "\\n") .. '"'
end

---@param words string[]
---@param prefix string
---@param list string[]?
local function add_list(words, prefix, list)
  if list and #list > 0 then
    words[#words + 1] = prefix .. table.concat(list, ", ")
  end
end

---@param words string[]
---@param test table
local function add_condition(words, test)
  add_list(words, "if ", test.all)
  add_list(words, "if any of ", test.any)
  add_list(words, "unless ", test.none)
  words[#words + 1] = test.condition and "if (Lua)" or nil
end

---@param write fun(format: string, ...: any)
---@param id string
---@param definition Definition
local function write_machine(write, id, definition)
  local machine, body = assert(definition.compiled), definition.body
  local index_of = {}
  for index, name in ipairs(machine.names) do
    local state, words = body.states[name], { name }
    index_of[name] = index
    words[#words + 1] = state.montage and "plays " .. state.montage
    add_list(words, "grants ", state.grants)
    words[#words + 1] = state.can_enter and "guarded"
    write("%s_%d [label=%s, peripheries=%d]", id, index, quoted(table.concat(words, "\n")), state.final and 2 or 1)
  end
  write("%s_start [shape=point]", id)
  write("%s_start -> %s_%d", id, id, machine.initial)
  for index, name in ipairs(machine.names) do
    local state = body.states[name]
    for _, target in ipairs(state.to or {}) do
      if target ~= state.after then
        write("%s_%d -> %s_%d", id, index, id, index_of[target])
      end
    end
    if state.after then
      local label = state.duration and ("after %g s"):format(state.duration) or "after its montage"
      write("%s_%d -> %s_%d [label=%s]", id, index, id, index_of[state.after], quoted(label))
    end
  end
  for position, target in ipairs(body.from_any or {}) do
    if position == 1 then
      write('%s_any [label="any state", shape=plaintext, style=""]', id)
    end
    write("%s_any -> %s_%d [style=dashed]", id, id, index_of[target])
  end
end

---@param write fun(format: string, ...: any)
---@param id string
---@param definition Definition
local function write_tree(write, id, definition)
  for index, state in ipairs(definition.compiled.states) do
    local words, tasks, body = { state.label }, {}, state.bodies[1]
    for position, task in ipairs(state.tasks) do
      tasks[position] = task.name
    end
    add_condition(words, state.test)
    words[#words + 1] = body.link and "links to " .. body.link
    words[#words + 1] = body.select and "select: " .. body.select
    add_list(words, "tasks: ", tasks)
    write("%s_%d [label=%s]", id, index, quoted(table.concat(words, "\n")))
    if state.parent then
      write("%s_%d -> %s_%d [arrowhead=none, color=gray50, penwidth=2, weight=10]", id, state.parent, id, index)
    end
    for _, transition in ipairs(state.transitions) do
      local source = transition.source
      local label = { source.event or source.on }
      add_condition(label, transition.test)
      label[#label + 1] = source.delay and ("after %g s"):format(source.delay)
      label[#label + 1] = source.priority and ("priority %g"):format(source.priority)
      local style = "style=dashed, color=royalblue, fontcolor=royalblue, weight=0"
      write("%s_%d -> %s_%d [label=%s, %s]", id, index, id, transition.target, quoted(table.concat(label, "\n")), style)
    end
  end
end

---@param list Definition[]
---@return string
return function(list)
  local lines = {
    "digraph gait {",
    '  graph [fontname="sans-serif"]',
    '  node [shape=box, style=rounded, fontname="sans-serif", fontsize=11]',
    '  edge [fontname="sans-serif", fontsize=10]',
  }
  local function write(format, ...)
    lines[#lines + 1] = "    " .. format:format(...)
  end
  for number, definition in ipairs(list) do
    lines[#lines + 1] = ("  subgraph cluster_%d {"):format(number)
    write("label=%s", quoted(definition.place.title))
    local write_body = definition.kind.name == "fsm" and write_machine or write_tree
    write_body(write, "s" .. number, definition)
    lines[#lines + 1] = "  }"
  end
  return table.concat(lines, "\n") .. "\n}\n"
end
