-- The convex surfaces of the shapes, each around its own origin.
local native = require "gait.native"

local hulls = {}

local CYLINDER_TOLERANCE = 0.25 -- cm between a flat side and the true circle
local FEWEST_SIDES, MOST_SIDES = 16, 256

---The solid between two convex polygons whose corners correspond.
---@param first (vec3|number[])[]
---@param second (vec3|number[])[]
---@return native.Triangles
function hulls.prism(first, second)
  local count = #first
  local vertices, triangles = {}, {}
  for corner = 1, count do
    local following = corner % count + 1
    vertices[corner], vertices[count + corner] = first[corner], second[corner]
    triangles[#triangles + 1] = { corner, following, count + following }
    triangles[#triangles + 1] = { corner, count + following, count + corner }
  end
  for corner = 2, count - 1 do
    triangles[#triangles + 1] = { 1, corner + 1, corner }
    triangles[#triangles + 1] = { count + 1, count + corner, count + corner + 1 }
  end
  return (assert(native.triangles(vertices, triangles)))
end

---@param min { x: number, y: number, z: number }
---@param max { x: number, y: number, z: number }
---@param pitch? number raises the +X end
---@param roll? number lowers the +Y side; applied before the pitch, as in Unreal
---@return native.Triangles
function hulls.box(min, max, pitch, roll)
  local pitch_cos, pitch_sin = native.heading(pitch or 0)
  local roll_cos, roll_sin = native.heading(roll or 0)
  local function tilted(x, y, z)
    local rolled_z = z * roll_cos - y * roll_sin
    return { x * pitch_cos - rolled_z * pitch_sin, y * roll_cos + z * roll_sin, x * pitch_sin + rolled_z * pitch_cos }
  end
  local function rectangle(z)
    return { tilted(min.x, min.y, z), tilted(max.x, min.y, z), tilted(max.x, max.y, z), tilted(min.x, max.y, z) }
  end
  return hulls.prism(rectangle(min.z), rectangle(max.z))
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
