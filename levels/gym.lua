-- A walled course with a station for each way to move. Every start faces +X, toward its station.
-- The middle is open floor: the first start is at the origin, and nothing stands within 10 m of the line to the goal.

local HALF_SIDE = 6000
local FLOOR_DEPTH = 500
local EAST, WEST = 0, -5500 -- x of the two columns of starts; each station has its own y

---A box that stands on the floor, from `x` onward and centered on `y`.
---@param shape { x: number, y: number, length: number, width: number, height: number, name?: string, tags?: string[] }
local function block(shape)
  return box {
    min = { shape.x, shape.y - shape.width / 2, 0 },
    max = { shape.x + shape.length, shape.y + shape.width / 2, shape.height },
    name = shape.name,
    tags = shape.tags,
  }
end

---A block with stairs up its near side.
---@param shape { x: number, y: number, length: number, width: number, height: number, name: string }
local function tower(shape)
  local steps = shape.height // 20
  return {
    stairs { at = { shape.x - steps * 30, shape.y, 0 }, steps = steps, rise = 20, run = 30, width = 300 },
    block(shape),
  }
end

-- Ground --------------------------------------------------------------------------------------------------------------

local POOL = { near = -5000, far = -3200, left = 5100, right = 5700, depth = 300 }

local function floor()
  local function slab(min_x, min_y, max_x, max_y)
    return box { name = "floor", min = { min_x, min_y, -FLOOR_DEPTH }, max = { max_x, max_y, 0 } }
  end
  return { -- in four parts, around the pool
    slab(-HALF_SIDE, -HALF_SIDE, HALF_SIDE, POOL.left),
    slab(-HALF_SIDE, POOL.left, POOL.near, POOL.right),
    slab(POOL.far, POOL.left, HALF_SIDE, POOL.right),
    slab(-HALF_SIDE, POOL.right, HALF_SIDE, HALF_SIDE),
  }
end

local function perimeter()
  local walls = {}
  for side, outward in ipairs { vec3(1, 0, 0), vec3(0, 1, 0), vec3(-1, 0, 0), vec3(0, -1, 0) } do
    walls[side] = box {
      name = "perimeter",
      center = (outward * (HALF_SIDE + 100)):with_z(1000),
      size = { 200, 2 * HALF_SIDE + 400, 2000 + 2 * FLOOR_DEPTH },
      yaw = 90 * (side - 1),
      tags = { "Surface.NoClimb", "Surface.NoWallRun" },
    }
  end
  return walls
end

-- Walking and jumping -------------------------------------------------------------------------------------------------

local function ramp_of(degrees, y)
  local name, height = "ramp_" .. degrees, 200
  local length = height / math.tan(math.rad(degrees))
  return {
    start { name = name, at = { EAST, y, 0 } },
    ramp { name = name, at = { EAST + 500, y, 0 }, length = length, width = 300, height = height },
    block { x = EAST + 500 + length, y = y, length = 400, width = 300, height = height },
  }
end

local function staircase(y)
  return {
    start { name = "stairs", at = { EAST, y, 0 } },
    tower { name = "stairs_landing", x = EAST + 800, y = y, length = 400, width = 300, height = 200 },
    stairs { at = { EAST + 1500, y, 0 }, steps = 10, rise = 20, run = 30, width = 300, yaw = 180 },
  }
end

local function step_of(height, y)
  local name = "step_" .. height
  return {
    start { name = name, at = { EAST, y, 0 } },
    block { name = name, x = EAST + 500, y = y, length = 400, width = 200, height = height },
  }
end

local function gaps(y)
  local parts = {
    start { name = "gaps", at = { EAST + 100, y, 160 } },
    tower { name = "before_gaps", x = EAST, y = y, length = 600, width = 300, height = 160 },
  }
  local edge = EAST + 600
  for gap = 200, 600, 100 do
    parts[#parts + 1] =
      block { name = "after_gap_" .. gap, x = edge + gap, y = y, length = 500, width = 300, height = 160 }
    edge = edge + gap + 500
  end
  return parts
end

local function crawl_space(y)
  return {
    start { name = "crawl", at = { EAST, y, 0 } },
    block { x = EAST + 500, y = y - 125, length = 600, width = 50, height = 100 },
    block { x = EAST + 500, y = y + 125, length = 600, width = 50, height = 100 },
    box { name = "crawl_roof", min = { EAST + 500, y - 150, 100 }, max = { EAST + 1100, y + 150, 250 } },
  }
end

local function acute_corner(y)
  local tip = vec3(EAST + 1200, y, 150)
  local function wall(yaw)
    local along = vec3(math.cos(math.rad(yaw)), math.sin(math.rad(yaw)), 0)
    return box { name = "corner", center = tip - along * 400, size = { 800, 20, 300 }, yaw = yaw }
  end
  return { start { name = "corner", at = { EAST, y, 0 } }, wall(15), wall(-15) }
end

-- Wall-running --------------------------------------------------------------------------------------------------------

local WALL_DISTANCE = 50 -- from a start's line to the wall's face

---@param side -1|1 left or right
local function straight_wall(name, y, side)
  return {
    start { name = name, at = { EAST, y, 0 } },
    block { name = name, x = EAST + 500, y = y + side * (WALL_DISTANCE + 25), length = 2500, width = 50, height = 600 },
  }
end

---It begins on the right and bends to the left, so the runner is on the inside of the curve.
local function curved_wall(y)
  local radius, degrees_a_panel = 2000, 3
  local center = vec3(EAST + 500, y + WALL_DISTANCE - radius, 300)
  local panel_length = 2 * (radius + 50) * math.tan(math.rad(degrees_a_panel / 2))
  local parts = { start { name = "wall_run_curved", at = { EAST, y, 0 } } }
  for degrees = 0, 45, degrees_a_panel do
    local outward = vec3(math.sin(math.rad(degrees)), math.cos(math.rad(degrees)), 0)
    parts[#parts + 1] = box {
      name = "wall_run_curved",
      center = center + outward * (radius + 25),
      size = { panel_length, 50, 600 },
      yaw = -degrees,
    }
  end
  return parts
end

-- Through the air -----------------------------------------------------------------------------------------------------

local function glide_gap(y)
  return {
    start { name = "glide", at = { WEST + 1400, y, 1000 } },
    tower { name = "glide_tower", x = WEST + 1300, y = y, length = 600, width = 600, height = 1000 },
    block { name = "glide_landing", x = WEST + 3400, y = y, length = 1800, width = 600, height = 600 },
  }
end

local function zipline(y)
  return {
    start { name = "zipline", at = { WEST + 900, y, 500 } },
    tower { name = "zipline_tower", x = WEST + 800, y = y, length = 400, width = 400, height = 500 },
    line { name = "zipline", tags = { "Zipline" }, from = { WEST + 1100, y, 720 }, to = { WEST + 4000, y, 260 } },
  }
end

local function grapple_points(y)
  local parts = { start { name = "grapple", at = { WEST, y, 0 } } }
  for index = 1, 3 do
    parts[#parts + 1] = box {
      name = "grapple_" .. index,
      tags = { "Surface.Grapple" },
      center = { WEST + 1200 * index - 400, y, 900 },
      size = { 40, 40, 40 },
    }
  end
  return parts
end

-- Sliding and climbing ------------------------------------------------------------------------------------------------

local function slide_slope(y)
  local foot = WEST + 2700
  return {
    start { name = "slide", at = { WEST + 700, y, 400 } },
    tower { name = "slide_top", x = WEST + 600, y = y, length = 600, width = 400, height = 400 },
    ramp { name = "slide_slope", at = { foot, y, 0 }, length = 1500, width = 400, height = 400, yaw = 180 },
    box { name = "slide_bar", min = { foot + 300, y - 250, 100 }, max = { foot + 340, y + 250, 200 } },
    block { x = foot + 300, y = y - 230, length = 40, width = 40, height = 100 },
    block { x = foot + 300, y = y + 230, length = 40, width = 40, height = 100 },
  }
end

local function ladder(y)
  return {
    start { name = "ladder", at = { WEST, y, 0 } },
    box { name = "ladder", tags = { "Surface.Ladder" }, center = { WEST + 495, y, 250 }, size = { 10, 80, 500 } },
    block { name = "ladder_tower", x = WEST + 500, y = y, length = 400, width = 400, height = 500 },
  }
end

local function climbing_wall(height, y)
  local name = "climb_" .. height
  return {
    start { name = name, at = { WEST, y, 0 } },
    block { name = name, x = WEST + 500, y = y, length = 500, width = 400, height = height },
  }
end

local function vault_boxes(y)
  local parts = { start { name = "vault", at = { WEST, y, 0 } } }
  for index, height in ipairs { 60, 85, 110 } do
    local x = WEST + 800 * index - 300
    parts[#parts + 1] = block { name = "vault_" .. height, x = x, y = y, length = 60, width = 300, height = height }
  end
  return parts
end

-- Moving ground and water ---------------------------------------------------------------------------------------------

---A piston that rises out of the floor, so nobody can get under it.
local function lift(y)
  local up = { 0, 0, 400 }
  return {
    start { name = "lift", at = { WEST, y, 0 } },
    box {
      name = "lift",
      min = { WEST + 500, y - 150, -450 },
      max = { WEST + 800, y + 150, 10 },
      motion = {
        path = { { time = 0 }, { time = 2 }, { time = 5, offset = up }, { time = 6, offset = up } },
        ends = "ping_pong",
      },
    },
    block { name = "lift_top", x = WEST + 800, y = y, length = 400, width = 300, height = 410 },
  }
end

---Low enough to step onto, and with nothing to push a character against.
local function shuttle(y)
  local away = { 1200, 0, 0 }
  return {
    start { name = "shuttle", at = { WEST, y, 0 } },
    box {
      name = "shuttle",
      min = { WEST + 500, y - 150, 0 },
      max = { WEST + 900, y + 150, 20 },
      motion = {
        path = { { time = 0 }, { time = 2 }, { time = 6, offset = away }, { time = 7, offset = away } },
        ends = "ping_pong",
      },
    },
  }
end

local function disc(x, y)
  return {
    start { name = "disc", at = { x - 700, y, 0 } },
    cylinder { name = "disc", at = { x, y, 0 }, radius = 400, height = 20, motion = { spin = 45 } },
  }
end

---Sheer on three sides, with a sloping bank at the far end.
local function pool()
  local y, width, bottom = (POOL.left + POOL.right) / 2, POOL.right - POOL.left, -POOL.depth
  return {
    start { name = "pool", at = { WEST, y, 0 } },
    water { name = "pool", min = { POOL.near, POOL.left, bottom }, max = { POOL.far, POOL.right, -20 } },
    box { name = "pool_bottom", min = { POOL.near, POOL.left, -FLOOR_DEPTH }, max = { POOL.far, POOL.right, bottom } },
    ramp { name = "pool_bank", at = { POOL.far - 800, y, bottom }, length = 800, width = width, height = POOL.depth },
  }
end

return level {
  start { name = "origin", at = { 0, 0, 0 } },
  trigger { name = "goal", min = { 5000, -500, 0 }, max = { 5100, 500, 400 } },
  floor(),
  perimeter(),

  -- The east column, from left to right.
  curved_wall(-4600),
  straight_wall("wall_run_right", -3900, 1),
  straight_wall("wall_run_left", -3000, -1),
  acute_corner(-2200),
  crawl_space(-1400),
  { ramp_of(20, 1400), ramp_of(40, 1800), ramp_of(46, 2200), ramp_of(55, 2600) },
  staircase(3100),
  { step_of(15, 3600), step_of(30, 3900), step_of(45, 4200), step_of(46, 4500), step_of(60, 4800) },
  gaps(5400),

  -- The west column.
  glide_gap(-5200),
  zipline(-4200),
  grapple_points(-3200),
  slide_slope(-2200),
  ladder(-1400),
  { climbing_wall(200, 1400), climbing_wall(300, 2000), climbing_wall(500, 2600) },
  vault_boxes(3200),
  lift(3800),
  shuttle(4400),
  disc(WEST + 3700, 4400),
  pool(),
}
