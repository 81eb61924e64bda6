-- The panel on the right: the link, and a slider for every parameter.
local colors = require "tools.play.colors"
local group_params = require "tools.play.group_params"
local native = require "gait.native"
local network = require "tools.scenario.network"
local saving = require "tools.play.saving"

local ui = native.ui
local sliders = {}

local VALUE_COLUMN = 196 -- pixels
local LONGEST_LABEL = 27 -- characters; a longer name gets a line of its own
local REACH = 3 -- a slider runs from 0 to this many times the default

local LINK = {
  { key = "rtt_ms", label = "round trip", high = 500, format = "%.0f ms" },
  { key = "jitter_ms", label = "jitter", high = 100, format = "%.0f ms" },
  { key = "loss", label = "loss", high = 1, format = "%.2f" },
}

---@generic K, V
---@param original table<K, V>
---@param key K
---@param value V?
---@return table<K, V>
local function copy_with(original, key, value)
  local copy = {}
  for name, item in pairs(original) do
    copy[name] = item
  end
  copy[key] = value
  return copy
end

---@param app play.App
---@param world native.World
local function link_section(app, world)
  local link, own = app.tuning.link or {}, app.timeline.link
  if own == false then
    ui.text("This scenario has net = false.", colors.dim)
    return
  end
  for _, condition in ipairs(LINK) do
    ui.text(condition.label)
    ui.same_line(90)
    local present = link[condition.key] or own and own[condition.key] or 0
    local value = ui.slider("##" .. condition.key, present, 0, condition.high, condition.format)
    if value then
      -- A typed value may lie past the slider's end.
      local ok, problem = pcall(network.parse_conditions, ("%s=%.17g"):format(condition.key, value))
      if not ok then
        return app:tell((tostring(problem):gsub(" in %-%-net", "")), true)
      end
      link = copy_with(link, condition.key, value)
      local is_perfect = not own and (link.rtt_ms or 0) + (link.jitter_ms or 0) + (link.loss or 0) == 0
      app:tune { params = app.tuning.params, link = not is_perfect and link or nil }
      return
    end
  end
  if app.tuning.link or own then
    local counts = native.net_counts(world)
    ui.text(("%d corrections, the largest %.1f cm"):format(counts.corrections, counts.largest_error), colors.dim)
  end
end

---@param id string
---@param value number
---@param default number
---@param is_whole boolean
---@return number?
local function number_slider(id, value, default, is_whole)
  local is_small = is_whole or id:find "time" or id:find "friction" or id:find "control" or id:find "factor"
  local far = default ~= 0 and default * REACH or is_small and REACH or 1000
  local moved = ui.slider(id, value, math.min(far, 0), math.max(far, 0), "%.6g")
  return moved and (is_whole and math.floor(moved + 0.5) or tonumber(("%.4g"):format(moved)))
end

---@param param native.Param
---@param id string
---@param value any
---@param default any
---@return any # the new value, or nil
local function editor(param, id, value, default)
  if type(value) == "boolean" then
    return (ui.checkbox(id, value))
  elseif param.type == "string" then
    ui.text(("%q"):format(value), colors.dim)
    return nil
  elseif type(value) == "string" then
    return (ui.choice(id, value, param.choices))
  elseif type(value) == "number" then
    return number_slider(id, value, default, param.type == "integer")
  elseif value == nil then
    ui.text("none", colors.dim)
    return nil
  end
  local function as_list(whole)
    return type(whole) == "userdata" and { whole.x, whole.y, whole.z } or whole
  end
  local edited
  for index, part in ipairs(as_list(value)) do
    local new = editor(param, id .. index, part, as_list(default)[index])
    edited = new ~= nil and copy_with(as_list(value), index, new) or edited
  end
  return edited and type(value) == "userdata" and native.to_vec3(edited) or edited
end

---@param app play.App
---@param param native.Param
local function param_row(app, param)
  local name, tuned = param.name, app.tuning.params
  local value = tuned[name]
  if value == nil then
    value = app.timeline.params[name]
  end
  if value == nil then
    value = param.default
  end
  local label = name:match "[^.]*$"
  ui.text(label, tuned[name] ~= nil and colors.changed or colors.text)
  if #label <= LONGEST_LABEL and type(value) ~= "userdata" and type(value) ~= "table" or type(value) == "boolean" then
    ui.same_line(#label <= LONGEST_LABEL and VALUE_COLUMN or 0)
  end
  local edited = editor(param, "##" .. name, value, param.default)
  if edited ~= nil and edited ~= value then
    app:tune { params = copy_with(tuned, name, edited), link = app.tuning.link }
  end
end

---@type table<native.Library, play.Group[]>
local groups_by_library = setmetatable({}, { __mode = "k" })

---@param app play.App
---@param library native.Library
local function params_section(app, library)
  app.search = ui.text_field("search the parameters", app.search) or app.search
  if not next(app.tuning.params) then
    ui.text("Ctrl+click a slider to type a value.", colors.dim)
  else
    if ui.button "Save changed" then
      app:attempt(saving.params, app.tuning.params)
    end
    ui.same_line()
    if ui.button "Reset all" then
      app:tune { params = {}, link = app.tuning.link }
    end
  end
  groups_by_library[library] = groups_by_library[library] or group_params(library)
  for _, group in ipairs(groups_by_library[library]) do
    local found = {}
    for _, param in ipairs(group) do
      found[#found + 1] = param.name:find(app.search:lower(), 1, true) and param or nil
    end
    local is_searching = app.search ~= ""
    local label = ("%s##%s%s"):format(group.name, group.is_script and "script" or "", is_searching and "found" or "all")
    for _, param in ipairs(found[1] and ui.section(label, is_searching or group.is_open) and found or {}) do
      param_row(app, param)
    end
  end
end

---Moving a slider may close the stage's world, so this is the last panel of a frame.
---@param app play.App
---@param stage play.Stage
function sliders.draw(app, stage)
  if ui.section("Network", true) then
    link_section(app, stage.world)
  end
  params_section(app, stage.library)
end

return sliders
