-- Curves and heat maps, as SVG.
local page = require "tools.page"

local charts = {}

local WIDTH, HEIGHT = 480, 330 -- pixels
local LEFT, RIGHT, TOP, BOTTOM = 70, 460, 30, 280 -- the plot's edges
local MOST_LABELS = 6
local SHADES = { { 68, 1, 84 }, { 59, 82, 139 }, { 33, 145, 140 }, { 94, 201, 98 }, { 253, 231, 37 } } -- viridis

---@class charts.Axis
---@field name string
---@field values number[] at the middle of each column or row

---@class charts.Cell
---@field column integer from 1
---@field row integer
---@field value? number
---@field has_failure boolean

---@param x number
---@param y number
---@param anchor "start"|"middle"|"end"
---@param words string|number
---@return string
local function label(x, y, anchor, words)
  local shown = type(words) == "number" and ("%.5g"):format(words) or page.escaped(tostring(words))
  return ('<text x="%.1f" y="%.1f" text-anchor="%s">%s</text>'):format(x, y, anchor, shown)
end

---@param axis charts.Axis
---@param place integer
---@param from number
---@param to number
---@return number pixels
local function middle_of(axis, place, from, to)
  return from + (to - from) * (place - 0.5) / #axis.values
end

---@param axis charts.Axis
---@return string[] shapes
local function bottom_axis(axis)
  local shapes = { label((LEFT + RIGHT) / 2, BOTTOM + 40, "middle", axis.name) }
  for place = 1, #axis.values, math.ceil(#axis.values / MOST_LABELS) do
    shapes[#shapes + 1] = label(middle_of(axis, place, LEFT, RIGHT), BOTTOM + 18, "middle", axis.values[place])
  end
  return shapes
end

---@param cells charts.Cell[]
---@return number low, number high never equal
local function extent(cells)
  local low, high = math.huge, -math.huge
  for _, cell in ipairs(cells) do
    low, high = math.min(low, cell.value or low), math.max(high, cell.value or high)
  end
  local margin = math.max(math.abs(low) * 0.01, 1e-9)
  if high - low < margin * 1e-4 then
    return low - math.max(margin, 1), high + math.max(margin, 1)
  end
  return low, high
end

---@param caption string
---@param across charts.Axis
---@param cells charts.Cell[] in order of column
---@return string
function charts.curve(caption, across, cells)
  local shapes, path, low, high = bottom_axis(across), {}, extent(cells)
  local spacing = 10 ^ math.floor(math.log((high - low) / 2, 10))
  spacing = spacing * ((high - low) / spacing > 12 and 5 or (high - low) / spacing > 6 and 2 or 1)
  local lowest, highest = math.floor(low / spacing), math.ceil(high / spacing)
  local function height_of(value)
    return BOTTOM + (TOP - BOTTOM) * (value / spacing - lowest) / (highest - lowest)
  end
  for rule = lowest, highest do
    local y = height_of(rule * spacing)
    shapes[#shapes + 1] = ('<path class="rule" d="M%d %.1fH%d"/>'):format(LEFT, y, RIGHT)
    shapes[#shapes + 1] = label(LEFT - 8, y + 4, "end", rule * spacing)
  end
  local dots, joins = {}, nil
  for _, cell in ipairs(cells) do
    local x, y = middle_of(across, cell.column, LEFT, RIGHT), cell.value and height_of(cell.value) or BOTTOM
    path[#path + 1] = cell.value and ("%s%.1f %.1f"):format(joins == cell.column and "L" or "M", x, y) or nil
    joins = cell.value and cell.column + 1
    if cell.value or cell.has_failure then
      local dot = '<circle class="%s" cx="%.1f" cy="%.1f" r="%d"><title>%.7g: %s</title></circle>'
      local class, shown = cell.has_failure and "failed" or "dot", cell.value and ("%.7g"):format(cell.value) or "none"
      dots[#dots + 1] = dot:format(class, x, y, #cells > 50 and 2 or 3, across.values[cell.column], shown)
    end
  end
  shapes[#shapes + 1] = ('<path class="line" d="%s"/>%s'):format(table.concat(path), table.concat(dots, "\n"))
  return page.figure(caption, WIDTH, HEIGHT, shapes)
end

---@param share number from 0 to 1
---@return string
local function shade(share)
  local along = share * (#SHADES - 1)
  local index, channels = math.min(math.floor(along), #SHADES - 2), {}
  for channel, from in ipairs(SHADES[index + 1]) do
    channels[channel] = math.floor(from + (SHADES[index + 2][channel] - from) * (along - index))
  end
  return ("#%02x%02x%02x"):format(table.unpack(channels))
end

---@param shapes string[] grows
---@param low number
---@param high number
local function add_legend(shapes, low, high)
  local swatches, size, right = 20, 5, RIGHT - 55
  local left = right - swatches * size
  for swatch = 0, swatches - 1 do
    local rectangle = '<rect x="%d" y="11" width="%d" height="10" fill="%s"/>'
    shapes[#shapes + 1] = rectangle:format(left + swatch * size, size, shade(swatch / (swatches - 1)))
  end
  shapes[#shapes + 1] = label(left - 5, 20, "end", low) .. label(right + 5, 20, "start", high)
end

---@param caption string
---@param across charts.Axis
---@param up charts.Axis
---@param cells charts.Cell[]
---@return string
function charts.heat_map(caption, across, up, cells)
  local shapes, low, high = bottom_axis(across), extent(cells)
  local width, height = (RIGHT - LEFT) / #across.values, (BOTTOM - TOP) / #up.values
  shapes[#shapes + 1] = ('<g transform="rotate(-90)">%s</g>'):format(label(-(TOP + BOTTOM) / 2, 12, "middle", up.name))
  for place = 1, #up.values, math.ceil(#up.values / MOST_LABELS) do
    shapes[#shapes + 1] = label(LEFT - 8, middle_of(up, place, BOTTOM, TOP) + 4, "end", up.values[place])
  end
  add_legend(shapes, low, high)
  local tile = '<rect x="%.2f" y="%.2f" width="%.2f" height="%.2f" fill="%s" shape-rendering="crispEdges">'
    .. "<title>%.7g, %.7g: %s</title></rect>"
  for _, cell in ipairs(cells) do
    local x, y = LEFT + (cell.column - 1) * width, BOTTOM - cell.row * height
    local fill = cell.value and shade((cell.value - low) / (high - low)) or "#e3e7ec"
    local shown = cell.value and ("%.7g"):format(cell.value) or "none"
    shapes[#shapes + 1] = tile:format(x, y, width, height, fill, across.values[cell.column], up.values[cell.row], shown)
    if cell.has_failure then
      local mark = '<circle class="failed" pointer-events="none" cx="%.1f" cy="%.1f" r="%.1f"/>'
      shapes[#shapes + 1] = mark:format(x + width / 2, y + height / 2, math.min(4, width / 3, height / 3))
    end
  end
  return page.figure(caption, WIDTH, HEIGHT, shapes)
end

return charts
