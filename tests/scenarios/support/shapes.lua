-- Level items that are placed later: each is a function from a frame to the item as that frame has it.
local model = require "model"

local shapes = {}

local function copy(fields)
  local result = {}
  for key, value in pairs(fields) do
    result[key] = value
  end
  return result
end

local function placed_motion(frame, motion)
  local placed = copy(motion)
  placed.velocity = motion.velocity and frame:world_direction(motion.velocity)
  placed.spin = motion.spin and motion.spin * frame.handedness
  placed.path = motion.path and {}
  for index, key in ipairs(motion.path or {}) do
    placed.path[index] = { time = key.time, offset = key.offset and frame:world_direction(key.offset) }
  end
  return placed
end

---Every such shape is symmetric about its own XZ plane, so a place and a yaw can mirror it.
local function placed_later(make_item)
  return function(fields)
    return function(frame)
      local placed = copy(fields)
      if fields.min then
        local min, max = vec3(table.unpack(fields.min)), vec3(table.unpack(fields.max))
        placed.center, placed.size, placed.min, placed.max = (min + max) / 2, max - min, nil, nil
      end
      if placed.center then
        placed.center = frame:world_point(placed.center)
      else
        placed.at = frame:world_point(fields.at or { 0, 0, 0 })
      end
      placed.yaw = frame:world_yaw(fields.yaw or 0)
      placed.motion = fields.motion and placed_motion(frame, fields.motion)
      return make_item(placed)
    end
  end
end

shapes.box = placed_later(box)
shapes.cylinder = placed_later(cylinder)
shapes.ramp = placed_later(ramp)
shapes.stairs = placed_later(stairs)
shapes.trigger = placed_later(trigger)
shapes.water = placed_later(water)

function shapes.mesh(vertices, triangles)
  return function(frame)
    local placed = {}
    for index, vertex in ipairs(vertices) do
      placed[index] = frame:world_point(vertex)
    end
    return mesh { vertices = placed, triangles = triangles }
  end
end

---A mesh through the points `vertex_at(0, 0)` to `vertex_at(columns, rows)`, with two triangles in each cell.
function shapes.grid(columns, rows, vertex_at)
  local vertices, triangles = {}, {}
  for column = 0, columns do
    for row = 0, rows do
      vertices[#vertices + 1] = vertex_at(column, row)
      if column > 0 and row > 0 then
        local here, behind = #vertices, #vertices - rows - 1
        triangles[#triangles + 1] = { behind - 1, here - 1, here }
        triangles[#triangles + 1] = { behind - 1, here, behind }
      end
    end
  end
  return shapes.mesh(vertices, triangles)
end

---A mesh without thickness: the line through the points { x, z }, stretched along Y.
function shapes.sheet(profile)
  return shapes.grid(#profile - 1, 1, function(column, row)
    local x, z = table.unpack(profile[column + 1])
    return { x, row == 0 and -3000 or 3000, z }
  end)
end

---A solid that rises along +X from the origin.
function shapes.slope(angle, length)
  return shapes.ramp { length = length, width = 6000, height = length * model.tan(angle) }
end

---A solid whose side is at x = 0 and whose top covers x >= 0.
function shapes.step(height)
  return shapes.box { min = { 0, -3000, -100 }, max = { 3000, 3000, height } }
end

function shapes.floor(height)
  return shapes.box { min = { -5000, -5000, height - 100 }, max = { 5000, 5000, height } }
end

shapes.FLOOR = shapes.floor(0)

---Its top, at z = 0, covers x <= 0.
shapes.LEDGE = shapes.box { min = { -3000, -3000, -500 }, max = { 0, 3000, 0 } }

return shapes
