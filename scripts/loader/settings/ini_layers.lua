-- How the lines of a stack of ini files add up. To Unreal every key is a list, and a plain setting is its last item.
local layers = {}

---@class settings.Item
---@field value any
---@field identity string equal for equal values
---@field file integer which of the files gave it
---@field line integer
---@field section settings.Section
---@field origin string "file:line"

---@class settings.Layer
---@field items settings.Item[] in order; those no longer in `present` were removed
---@field present table<string, settings.Item> by identity
---@field file? integer the last file to assign without a prefix

---@return settings.Layer
function layers.new()
  return { items = {}, present = {} }
end

---@param layer settings.Layer
function layers.clear(layer)
  layer.items, layer.present = {}, {}
end

---@param layer settings.Layer
---@param operator string "=" replaces what earlier files gave, "+" adds if absent, "." adds and "-" removes
---@param item settings.Item
function layers.apply(layer, operator, item)
  if operator == "=" and layer.file ~= item.file then
    layer.file = item.file
    for identity, other in pairs(layer.present) do
      layer.present[identity] = other.file == item.file and other or nil
    end
  end
  if operator == "-" then
    layer.present[item.identity] = nil
  elseif operator ~= "+" or not layer.present[item.identity] then
    layer.items[#layer.items + 1], layer.present[item.identity] = item, item
  end
end

---@param layer settings.Layer
---@return settings.Item[]
function layers.items(layer)
  local items = {}
  for _, item in ipairs(layer.items) do
    items[#items + 1] = layer.present[item.identity] == item and item or nil
  end
  return items
end

return layers
