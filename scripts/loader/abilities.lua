-- `ability`.
local definitions = require "loader.definitions"
local native = require "gait.native"
local schema = require "loader.schema"
local tags = require "loader.tags"

---@type Kind
return {
  name = "ability",
  check = definitions.body({
    tags = tags.list,
    requires = tags.tests,
    blocked_by = tags.tests,
    grants = tags.grants,
    cancels = tags.list,
    blocks = tags.list,
    cooldown = schema.not_negative,
    duration = schema.positive,
    montage = schema.string,
    button = schema.name,
  }, { "can_activate", "on_activate", "tick", "on_end", "on_event" }),
  build = function(definition, all)
    local body, place = definition.body, definition.place
    local numbers =
      { button = definitions.button(definition, body.button), montage = definitions.montage(all, body.montage, place) }
    schema.succeed(place, native.add_ability(definitions.scope(definition), body, numbers))
  end,
}
