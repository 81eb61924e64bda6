-- `mode`, `behavior` and `hook`.
local definitions = require "loader.definitions"
local native = require "gait.native"
local schema = require "loader.schema"
local tags = require "loader.tags"

local NATIVE_MODES = native.mode_names()
local MODE_CALLBACKS = { "can_enter", "enter", "tick", "after_move", "exit", "on_event", "can_jump" }
local GATES = { "from", "button", "can_enter", "near", "near_wall", "priority", "requires", "blocked_by" }

---@param definition Definition
---@param index integer the mode's
local function add_tag_gates(definition, index)
  local body = definition.body
  if body.requires or body.blocked_by then
    schema.succeed(definition.place, native.gate_mode(index, { all = body.requires, none = body.blocked_by }))
  end
end

---@param definition Definition one that `replaces` a mode
local function check_stand_in(definition)
  local replaced = definition.body.replaces
  for _, key in ipairs(GATES) do
    if definition.body[key] then
      local message = "mode '%s' replaces '%s', so it follows the ground and can have no '%s'"
      schema.fail(schema.inside(definition.place, key), message, definition.name, replaced, key)
    end
  end
end

---@param definition Definition
---@param all table<string, Definition[]>
---@param key string of a list of modes' names
---@param without string what leaving it out means
---@return integer[] indices
local function listed_modes(definition, all, key, without)
  local listed, indices = definition.body[key], {}
  local names, place = definitions.names(all.mode, NATIVE_MODES), schema.inside(definition.place, key)
  schema.succeed(place, not listed or listed[1], ("'%s' is empty; leave it out %s"):format(key, without))
  for index, name in ipairs(listed or {}) do
    indices[index] = definitions.find(names, name, "mode", place)
  end
  return indices
end

---@type Kind
local mode = {
  name = "mode",
  check = definitions.body({
    from = schema.list(schema.string),
    button = schema.name,
    near = schema.string,
    near_wall = schema.boolean,
    priority = schema.number,
    crouch = schema.boolean,
    turn = schema.boolean,
    replaces = schema.string,
    requires = tags.tests,
    blocked_by = tags.tests,
  }, MODE_CALLBACKS, { "tick" }),
  build = function(definition, all)
    local body = definition.body
    if body.replaces then
      check_stand_in(definition)
    end
    local from = listed_modes(definition, all, "from", "to enter from any mode")
    schema.succeed(
      definition.place,
      not (body.near or body.near_wall) or body.button or body.can_enter,
      "'near' and 'near_wall' only narrow where a mode enters by itself; give it a 'button' or a 'can_enter' too"
    )
    local gates = { from = from, priority = body.priority, crouch = body.crouch, turn = body.turn }
    gates.near, gates.near_wall, gates.replaces = body.near, body.near_wall, body.replaces
    gates.button = definitions.button(definition, body.button)
    schema.succeed(definition.place, native.add_mode(definitions.scope(definition), body, gates))
    if body.replaces then
      definitions.stand_ins[body.replaces] = definition.name
    end
    add_tag_gates(definition, #native.mode_names())
  end,
}

---@type Kind
local behavior = {
  name = "behavior",
  check = definitions.body({
    button = schema.name,
    during = schema.list(schema.name),
    idles = schema.boolean,
    waits_for_input = schema.boolean,
    for_mounts = schema.boolean,
  }, { "tick", "after_move", "can_jump", "on_event", "should_correct" }),
  build = function(definition, all)
    local body = definition.body
    schema.succeed(
      schema.inside(definition.place, "idles"),
      not body.idles or body.button or (body.buttons or {})[1] or next(body.state or {}),
      "it would idle for ever; give it a 'button' to wake it, or 'state' that another callback changes"
    )
    local gates = { waits_for_input = body.waits_for_input, for_mounts = body.for_mounts, idles = body.idles }
    gates.during = listed_modes(definition, all, "during", "to tick in every mode")
    gates.button = definitions.button(definition, body.button)
    local scope = definitions.scope(definition)
    gates.waking_buttons = 0
    for _, name in ipairs(body.buttons or {}) do
      gates.waking_buttons = gates.waking_buttons | definitions.button(definition, name)
    end
    schema.succeed(definition.place, native.add_behavior(scope, body, gates))
  end,
}

local MONTAGE_CALLBACKS = { "on_start", "on_notify", "on_end" }

---A mode and a montage may share a name; a hook's callbacks then tell which is meant.
---@param definition Definition
---@param all table<string, Definition[]>
---@return boolean
local function hooks_montage(definition, all)
  local is_montage = definitions.index_of(definitions.names(all.montage), definition.name) ~= nil
  local is_mode = definitions.index_of(definitions.names(all.mode, NATIVE_MODES), definition.name) ~= nil
  local body = definition.body
  return is_montage and not is_mode or is_montage == is_mode and (body.on_start or body.on_notify or body.on_end) ~= nil
end

---@param definition Definition
---@param all table<string, Definition[]>
local function build_hook(definition, all)
  local is_montage, place = hooks_montage(definition, all), definition.place
  local what = is_montage and "montage" or "mode"
  if is_montage and #all.montage == 0 then
    schema.fail(
      place,
      "no montage '%s' is loaded; list its script in 'use', as in use = { \"climbing\" }",
      definition.name
    )
  end
  local index =
    definitions.find(is_montage and native.montage_names() or native.mode_names(), definition.name, what, place)
  for _, key in
    ipairs(
      is_montage and { "can_enter", "enter", "tick", "after_move", "exit", "can_jump", "requires", "blocked_by" }
        or MONTAGE_CALLBACKS
    )
  do
    schema.succeed(
      schema.inside(place, key),
      not definition.body[key],
      ("'%s' is a %s, which has no '%s'"):format(definition.name, what, key)
    )
  end
  local add = is_montage and native.hook_montage or native.hook_mode
  schema.succeed(place, add(definitions.scope(definition), definition.body, index))
  add_tag_gates(definition, index)
end

---@type Kind
local hook = {
  name = "hook",
  may_repeat = true,
  check = definitions.body(
    { requires = tags.tests, blocked_by = tags.tests },
    table.move(MODE_CALLBACKS, 1, #MODE_CALLBACKS, #MONTAGE_CALLBACKS + 1, { table.unpack(MONTAGE_CALLBACKS) })
  ),
  is_late = function(definition, all)
    local built = hooks_montage(definition, all) and native.montage_names() or native.mode_names()
    return not definitions.index_of(built, definition.name)
  end,
  build = build_hook,
}

return { mode = mode, behavior = behavior, hook = hook }
