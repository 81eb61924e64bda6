-- Stands in for the window, and packs what tools.play.scene draws for the page. scripts/playground/types.js has the
-- layouts. Require this before anything of tools.play that draws.
local native = require "gait.native"
local text = require "tools.text"

local canvas = {}

local NO_TURN = { x = 0, y = 0, z = 0, w = 1 }
local LONGEST_CAPTION = 80 -- bytes

---@class playground.Picture
---@field view table the window's `gait_view`
---@field captions { at: vec3, text: string, color: integer }[]
---@field boxes any
---@field capsules any
---@field lines any
---@field poses any of the placings that move, in their order
---@field level? { meshes: any[], placings: native.Placing[], poses: any } in the first picture of a level

local picture ---@type playground.Picture
local new_level ---@type { meshes: any[], placings: native.Placing[], poses: any }?
local all_solids, moving_solids = {}, {}

---Raises.
---@param level native.Level
---@return true
function canvas.load_level(level)
  local meshes, placings = native.level_surfaces(level)
  new_level, all_solids, moving_solids = { meshes = {}, placings = placings, poses = "" }, {}, {}
  for index, mesh in ipairs(meshes) do
    new_level.meshes[index] = native.bytes(mesh)
  end
  for index, placing in ipairs(placings) do
    all_solids[index], moving_solids[#moving_solids + 1] = placing.solid, placing.moves and placing.solid or nil
  end
  return true
end

---@param world native.World
---@param view table
function canvas.begin_scene(world, view)
  if new_level then
    new_level.poses = native.bytes(native.packed_poses(world, view.seconds, view.share, all_solids))
  end
  picture = {
    view = view,
    level = new_level,
    poses = native.bytes(native.packed_poses(world, view.seconds, view.share, moving_solids)),
    lines = { native.level_lines(world, view.seconds, view.share) },
    boxes = {},
    capsules = {},
    captions = {},
  }
end

---@param shape table
---@param color integer
function canvas.shape(shape, color)
  local list = shape.shape == "box" and picture.boxes or picture.capsules
  local at, size, turn = shape.position, shape.size, shape.rotation or NO_TURN
  list[#list + 1] = ("<fff fff ffff >I4"):pack(
    at.x,
    at.y,
    at.z,
    size.x,
    size.y,
    size.z,
    turn.x,
    turn.y,
    turn.z,
    turn.w,
    color
  )
end

---@param from vec3
---@param to vec3
---@param color integer
function canvas.line(from, to, color)
  picture.lines[#picture.lines + 1] = ("<fff fff >I4"):pack(from.x, from.y, from.z, to.x, to.y, to.z, color)
end

---@param at vec3
---@param words string
---@param color integer
function canvas.caption(at, words, color)
  table.insert(picture.captions, { at = at, text = text.printable(words:sub(1, LONGEST_CAPTION)), color = color })
end

function canvas.end_scene()
  for _, list in ipairs { "boxes", "capsules", "lines" } do
    picture[list] = native.bytes(table.concat(picture[list]))
  end
  new_level = nil
end

---@return playground.Picture # the last that was drawn
function canvas.picture()
  return picture
end

native.window = canvas --[[@as native.Window]]

return canvas
