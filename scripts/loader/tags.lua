-- Checks of tags and tag queries.
local native = require "gait.native"
local schema = require "loader.schema"

local tags = {}

---Every tag that a definition tests, with its place, and every one that a definition grants.
---@type { tag: string, place: schema.Place }[], string[]
tags.tested, tags.granted = {}, {}

---@type schema.Check
function tags.tag(value, place)
  schema.succeed(place, native.tag_hash(schema.string(value, place)))
  return value
end

---@type schema.Check
function tags.test(value, place)
  table.insert(tags.tested, { tag = tags.tag(value, place), place = place })
  return value
end

tags.list, tags.tests = schema.list(tags.tag), schema.list(tags.test)

tags.grants = schema.list(function(value, place)
  table.insert(tags.granted, tags.tag(value, place))
  return value
end)

local check_query = schema.record { any = tags.tests, all = tags.tests, none = tags.tests, exact = schema.boolean }

---A tag, a query or a function. Gives a query, with the function as its `condition`.
---@type schema.Check
function tags.condition(value, place)
  if type(value) == "function" then
    return { condition = value }
  end
  return type(value) == "string" and { all = { tags.test(value, place) } } or check_query(value, place)
end

return tags
