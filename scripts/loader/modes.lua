-- `mode`, `behavior` and `hook`.
local definitions = require "loader.definitions"
local native = require "gait.native"
local schema = require "loader.schema"

local NATIVE_MODES = native.mode_names()
local MODE_CALLBACKS = { "can_enter", "enter", "tick", "exit", "on_event", "can_jump" }

---@type Kind
local mode = {
  name = "mode",
  check = definitions.body({
    from = schema.list(schema.string),
    button = schema.name,
    priority = schema.number,
    crouch = schema.boolean,
    turn = schema.boolean,
  }, MODE_CALLBACKS, { "tick" }),
  build = function(definition, all)
    local body, from = definition.body, 0
    local names, place = definitions.names(all.mode, NATIVE_MODES), schema.inside(definition.place, "from")
    schema.succeed(place, not body.from or body.from[1], "'from' is empty; leave it out to enter from any mode")
    for _, name in ipairs(body.from or {}) do
      from = from | 1 << definitions.find(names, name, "mode", place) - 1
    end
    local gates = { from = from, priority = body.priority, crouch = body.crouch, turn = body.turn }
    gates.button = definitions.button(definition, body.button)
    schema.succeed(definition.place, native.add_mode(definitions.scope(definition), body, gates))
  end,
}

---@type Kind
local behavior = {
  name = "behavior",
  check = definitions.body({ button = schema.name }, { "tick", "can_jump", "on_event" }),
  build = function(definition)
    local button = definitions.button(definition, definition.body.button)
    schema.succeed(definition.place, native.add_behavior(definitions.scope(definition), definition.body, button))
  end,
}

---@type Kind
local hook = {
  name = "hook",
  may_repeat = true,
  check = definitions.body({}, MODE_CALLBACKS),
  is_late = function(definition)
    return not definitions.index_of(native.mode_names(), definition.name)
  end,
  build = function(definition)
    local index = definitions.find(native.mode_names(), definition.name, "mode", definition.place)
    schema.succeed(definition.place, native.hook_mode(definitions.scope(definition), definition.body, index))
  end,
}

return { mode, behavior, hook }
