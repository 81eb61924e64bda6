-- Writes machines and trees as one Graphviz graph, with a cluster for each.
local native = require "gait.native"
local schema = require "loader.schema"

local PARENT_STYLE = 'style="rounded,filled", fillcolor="#dde6f3"'
local TRIGGER_COLORS = {
  succeeded = "darkgreen",
  failed = "firebrick",
  completed = "gray25",
  tick = "royalblue3",
  event = "darkorange3",
}

---@alias graph.Write fun(format: string, ...: any)

---@param text string
---@return string # in which Graphviz finds no escape or entity
local function quoted(text)
  return '"' .. text:gsub('[\\"]', "\\%0"):gsub("&", "&amp;"):gsub("\n", "\\n") .. '"'
end

---@param lines string[]
---@return string
local function label_of(lines)
  return quoted(table.concat(lines, "\n"))
end

---@param lines string[]
---@param prefix string
---@param list string[]?
local function add_list(lines, prefix, list)
  if list and #list > 0 then
    lines[#lines + 1] = prefix .. table.concat(list, ", ")
  end
end

---Lua keeps no name for a function, so it is looked up in the source.
---@param fn function
---@return string
local function function_name(fn)
  local about = debug.getinfo(fn, "S")
  local next_line = (native.read_script(about.source:sub(2)) or ""):gmatch "[^\n]*\n?"
  for _ = 2, about.linedefined do
    next_line()
  end
  local name = (next_line() or ""):match "function%s+([%w_.]+)%s*%("
  return name and name .. "()" or ("the function on line %d"):format(about.linedefined)
end

---@param lines string[]
---@param test table
local function add_condition(lines, test)
  local exactly = test.exact and "exactly " or ""
  add_list(lines, "if " .. exactly, test.all)
  add_list(lines, "if " .. exactly .. "any of ", test.any)
  add_list(lines, "unless " .. exactly, test.none)
  lines[#lines + 1] = test.condition and "if " .. function_name(test.condition)
end

---@param write graph.Write
---@param id string
---@param definition Definition
local function write_machine(write, id, definition)
  local machine, body = definition.compiled, definition.body
  ---@cast machine -nil
  local index_of = {}
  write("%s_start [shape=point, width=0.12]", id)
  for index, name in ipairs(machine.names) do
    local state, lines = body.states[name], { name }
    index_of[name] = index
    add_condition(lines, { condition = state.can_enter })
    lines[#lines + 1] = state.montage and "plays " .. state.montage
    add_list(lines, "grants ", state.grants)
    write("%s_%d [label=%s, peripheries=%d]", id, index, label_of(lines), state.final and 2 or 1)
  end
  write("%s_start -> %s_%d", id, id, machine.initial)
  for index, name in ipairs(machine.names) do
    local state = body.states[name]
    for _, target in ipairs(state.to or {}) do
      if target ~= state.after then
        write("%s_%d -> %s_%d", id, index, id, index_of[target])
      end
    end
    if state.after then
      local label = state.duration and (" after %g s "):format(state.duration) or " after its \n montage "
      write("%s_%d -> %s_%d [label=%s]", id, index, id, index_of[state.after], quoted(label))
    end
  end
  for position, target in ipairs(body.from_any or {}) do
    if position == 1 then
      write('%s_any [label="any state\\nthat is not final", style="rounded,dashed"]', id)
    end
    write("%s_any -> %s_%d [style=dashed]", id, id, index_of[target])
  end
end

---@param use { name: string, arguments: table<string, any> }
---@return string
local function task_text(use)
  local arguments = {}
  for index, key in ipairs(schema.sorted_names(use.arguments)) do
    local value = use.arguments[key]
    local vector = native.to_vec3(value)
    local shown = vector and ("(%g, %g, %g)"):format(vector.x, vector.y, vector.z)
      or type(value) == "number" and ("%g"):format(value)
      or type(value) ~= "table" and tostring(value)
    arguments[index] = shown and key .. " = " .. shown or key
  end
  local separator = #table.concat(arguments) > 40 and ",\n" or ", "
  return ("%s(%s)"):format(use.name, table.concat(arguments, separator))
end

---@param state trees.State
---@param rank string its place in the order of selection, if that matters
---@return string
local function state_label(state, rank)
  local lines, own = { rank .. state.label }, state.bodies[1]
  local selection = own.select or state.bodies[#state.bodies].select
  add_condition(lines, state.test)
  lines[#lines + 1] = own.utility
    and "utility " .. (type(own.utility) == "function" and function_name(own.utility) or ("%g"):format(own.utility))
  lines[#lines + 1] = own.link and "links to " .. own.link
  lines[#lines + 1] = selection and "selects by " .. selection
  for _, group in ipairs { "evaluators", "tasks" } do
    for _, body in ipairs(state.bodies) do
      for _, use in ipairs(body[group] or {}) do
        lines[#lines + 1] = (group == "evaluators" and "evaluator " or "") .. task_text(use)
      end
    end
  end
  return label_of(lines)
end

---A state with children is a frame around them, headed by its own shaded box.
---@param write graph.Write
---@param id string
---@param state trees.State
---@param rank string
local function write_state(write, id, state, rank)
  local is_framed = state.parent and state.children[1]
  if is_framed then
    write('subgraph cluster_%s_%d { label=""; style=rounded; color=gray65', id, state.index)
  end
  local style = state.children[1] and ", " .. PARENT_STYLE or ""
  write("%s_%d [label=%s%s]", id, state.index, state_label(state, rank), style)
  for position, child in ipairs(state.children) do
    write_state(write, id, child, state.selection == 1 and state.children[2] and position .. ". " or "")
    write("%s_%d -> %s_%d [style=invis]", id, state.index, id, child.index) -- keeps the head above
  end
  if is_framed then
    write "}"
  end
end

---@param write graph.Write
---@param id string
---@param definition Definition
local function write_tree(write, id, definition)
  local states = definition.compiled.states
  write_state(write, id, states[1], "")
  for _, state in ipairs(states) do
    for _, transition in ipairs(state.transitions) do
      local source, target = transition.source, states[transition.target]
      local lines, color = { source.event or source.on }, TRIGGER_COLORS[source.on]
      add_condition(lines, transition.test)
      lines[#lines + 1] = source.delay and ("after %g s"):format(source.delay)
      lines[#lines + 1] = source.priority and ("priority %g"):format(source.priority)
      local style = ("color=%s, fontcolor=%s"):format(color, color)
      local label = quoted("  " .. table.concat(lines, "  \n  ") .. "  ") -- or it would touch its arrow
      write("%s_%d -> %s_%d [label=%s, %s]", id, state.index, id, target.index, label, style)
    end
  end
end

---@param list Definition[]
---@return string
return function(list)
  local lines = {
    "digraph gait {",
    '  graph [fontname="sans-serif", nodesep=0.4, ranksep=0.35, newrank=true]',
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
