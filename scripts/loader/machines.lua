-- `fsm`.
local definitions = require "loader.definitions"
local native = require "gait.native"
local schema = require "loader.schema"
local tags = require "loader.tags"

local MOST_STATES = 64

local check_state = schema.record {
  to = schema.list(schema.string),
  final = schema.boolean,
  montage = schema.string,
  duration = schema.positive,
  after = schema.string,
  grants = tags.grants,
  can_enter = schema.callback,
  enter = schema.callback,
  tick = schema.callback,
  exit = schema.callback,
}

---@param names string[]
---@param listed string[]?
---@param place schema.Place
---@return integer # a bit for each
local function bits_of(names, listed, place)
  local bits = 0
  for _, name in ipairs(listed or {}) do
    bits = bits | 1 << definitions.find(names, name, "state", place) - 1
  end
  return bits
end

---@param definition Definition
---@param names string[]
---@param name string
---@param all table<string, Definition[]>
---@return table
local function compile_state(definition, names, name, all)
  local body, place = definition.body.states[name], schema.inside(schema.inside(definition.place, "states"), name)
  schema.succeed(
    place,
    not (body.final and (body.to or body.after)),
    ("the final state '%s' cannot lead anywhere"):format(name)
  )
  schema.succeed(
    place,
    not body.after or body.duration or body.montage,
    "'after' needs a 'duration' or a 'montage' to follow"
  )
  schema.succeed(place, not body.duration or body.after, "'duration' needs 'after', the state that follows")
  local from_any = bits_of(names, definition.body.from_any, schema.inside(definition.place, "from_any"))
  local listed = bits_of(names, body.to, schema.inside(place, "to"))
  return {
    body = body,
    to = body.final and 0 or from_any | listed | bits_of(names, { body.after }, schema.inside(place, "after")),
    after = definitions.index_of(names, body.after),
    montage = definitions.montage(all, body.montage, place),
  }
end

---@param definition Definition
---@param machine { names: string[], states: { to: integer }[], initial: integer }
local function warn_of_unreachable(definition, machine)
  local reached = 1 << machine.initial - 1
  for _ = 1, #machine.states do
    for index, state in ipairs(machine.states) do
      reached = reached | (reached >> index - 1 & 1) * state.to
    end
  end
  for index, name in ipairs(machine.names) do
    if reached >> index - 1 & 1 == 0 then
      local place = schema.inside(schema.inside(definition.place, "states"), name)
      definitions.warn(place, ("state '%s' of %s is unreachable: no transition leads to it"):format(name, place.title))
    end
  end
end

---@type Kind
return {
  name = "fsm",
  check = definitions.body(
    { initial = schema.string, from_any = schema.list(schema.string), states = schema.map(check_state) },
    { "tick", "on_event" },
    { "initial", "states" }
  ),
  build = function(definition, all)
    local place, names = definition.place, schema.sorted_names(definition.body.states)
    schema.succeed(place, #names <= MOST_STATES, ("%s is over the limit of %d states"):format(place.title, MOST_STATES))
    local initial = definitions.find(names, definition.body.initial, "state", schema.inside(place, "initial"))
    local machine = { names = names, states = {}, initial = initial }
    for index, name in ipairs(names) do
      machine.states[index] = compile_state(definition, names, schema.name(name, place), all)
    end
    warn_of_unreachable(definition, machine)
    definition.compiled = machine
    schema.succeed(place, native.add_machine(definitions.scope(definition), definition.body, machine))
  end,
}
