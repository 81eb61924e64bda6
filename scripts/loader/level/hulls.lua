-- The convex surfaces of the shapes, each around its own origin.
local native = require "gait.native"

local hulls = {}

local CYLINDER_TOLERANCE = 0.25 -- cm between a flat side and the true circle
local FEWEST_SIDES, MOST_SIDES = 16, 256

---By the number of corners, since every box and step has the same ones.
---@type table<integer, integer[][]>
local known_triangles = {}

---@param count integer of corners at each end
---@return integer[][]
local function prism_triangles(count)
  local triangles = {}
  for corner = 1, count do
    local following = corner % count + 1
    triangles[#triangles + 1] = { corner, following, count + following }
    triangles[#triangles + 1] = { corner, count + following, count + corner }
  end
  for corner = 2, count - 1 do
    triangles[#triangles + 1] = { 1, corner + 1, corner }
    triangles[#triangles + 1] = { count + 1, count + corner, count + corner + 1 }
  end
  return triangles
end

---The solid between two convex polygons whose corners correspond.
---@param first (vec3|number[])[]
---@param second (vec3|number[])[]
---@return native.Triangles
function hulls.prism(first, second)
  local count = #first
  local vertices = table.move(second, 1, count, count + 1, { table.unpack(first) })
  known_triangles[count] = known_triangles[count] or prism_triangles(count)
  return (assert(native.triangles(vertices, known_triangles[count])))
end

---@param points number[][]
---@param pitch number
---@param roll number
---@return number[][]
local function tilted(points, pitch, roll)
  local pitch_cos, pitch_sin = native.heading(pitch)
  local roll_cos, roll_sin = native.heading(roll)
  local turned = {}
  for index, point in ipairs(points) do
    local x, y, z = table.unpack(point)
    local rolled_y, rolled_z = y * roll_cos + z * roll_sin, z * roll_cos - y * roll_sin
    turned[index] = { x * pitch_cos - rolled_z * pitch_sin, rolled_y, x * pitch_sin + rolled_z * pitch_cos }
  end
  return turned
end

---@param min { x: number, y: number, z: number }
---@param max { x: number, y: number, z: number }
---@param pitch? number raises the +X end
---@param roll? number lowers the +Y side; applied before the pitch, as in Unreal
---@return native.Triangles
function hulls.box(min, max, pitch, roll)
  local x1, y1, z1, x2, y2, z2 = min.x, min.y, min.z, max.x, max.y, max.z
  local bottom = { { x1, y1, z1 }, { x2, y1, z1 }, { x2, y2, z1 }, { x1, y2, z1 } }
  local top = { { x1, y1, z2 }, { x2, y1, z2 }, { x2, y2, z2 }, { x1, y2, z2 } }
  if pitch or roll then
    return hulls.prism(tilted(bottom, pitch or 0, roll or 0), tilted(top, pitch or 0, roll or 0))
  end
  return hulls.prism(bottom, top)
end

---@param ramp { length: number, width: number, height: number }
---@return native.Triangles
function hulls.ramp(ramp)
  local function side(y)
    return { { 0, y, 0 }, { ramp.length, y, 0 }, { ramp.length, y, ramp.height } }
  end
  return hulls.prism(side(-ramp.width / 2), side(ramp.width / 2))
end

---One column for each step, so that every hull's top is a tread in the open.
---@param stairs { steps: integer, rise: number, run: number, width: number }
---@return native.Triangles[]
function hulls.stairs(stairs)
  local columns = {}
  for step = 1, stairs.steps do
    local min = { x = (step - 1) * stairs.run, y = -stairs.width / 2, z = 0 }
    local max = { x = step * stairs.run, y = stairs.width / 2, z = step * stairs.rise }
    columns[step] = hulls.box(min, max)
  end
  return columns
end

---A multiple of four sides puts a corner on each axis, at the exact radius.
---@param cylinder { radius: number, height: number }
---@return native.Triangles
function hulls.cylinder(cylinder)
  -- A side that spans the angle 2a lies within radius * a * a / 2 of the circle.
  local needed = math.pi * math.sqrt(cylinder.radius / (2 * CYLINDER_TOLERANCE))
  local sides = 4 * math.ceil(math.min(math.max(needed, FEWEST_SIDES), MOST_SIDES) / 4)
  local base, top = {}, {}
  for side = 1, sides do
    local cosine, sine = native.heading(360 * side / sides)
    base[side] = { cylinder.radius * cosine, cylinder.radius * sine, 0 }
    top[side] = { cylinder.radius * cosine, cylinder.radius * sine, cylinder.height }
  end
  return hulls.prism(base, top)
end

return hulls
