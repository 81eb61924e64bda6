-- A yard with three things that move when they are pushed. Each lies 4 to 6 m ahead of the start that has its name.

---A bed on four wheels, low enough to step onto. The rear wheels have motors, which hold it while their speed is 0.
local function cart(x, y)
  local bodies = { { shape = "box", name = "bed", at = { x, y, 28 }, size = { 260, 150, 16 }, mass = 60 } }
  local joints = {}
  for index, name in ipairs { "rear_left", "rear_right", "front_left", "front_right" } do
    local is_rear = index <= 2
    local at = { x + (is_rear and -95 or 95), y + (index % 2 == 0 and 100 or -100), 22 }
    bodies[#bodies + 1] = { shape = "sphere", name = name, at = at, radius = 22, mass = 15, friction = 1.5 }
    local motor = is_rear and { torque = 500000 } or nil
    joints[index] = { kind = "hinge", name = name, body = name, to = "bed", axis = { 0, 1, 0 }, motor = motor }
  end
  return assembly { name = "cart", tier = "critical", bodies = bodies, joints = joints }
end

---The hinge is a little past the middle, so that the near end comes back down by itself.
local function seesaw(x, y)
  return {
    box { center = { x + 10, y, 20 }, size = { 20, 140, 40 }, name = "fulcrum" },
    assembly {
      name = "seesaw",
      bodies = { { shape = "box", name = "plank", at = { x, y, 55 }, size = { 600, 140, 10 }, pitch = 9, mass = 60 } },
      joints = { { kind = "hinge", body = "plank", at = { x + 10, y, 56 }, axis = { 0, 1, 0 } } },
    },
  }
end

---Three, two and one.
local function crates(x, y)
  local bodies = {}
  for row = 0, 2 do
    for column = 0, 2 - row do
      local at = { x, y + (column + row / 2 - 1) * 84, 40 + row * 80 }
      bodies[#bodies + 1] = { shape = "box", name = "crate" .. #bodies + 1, at = at, size = { 80, 80, 80 }, mass = 10 }
    end
  end
  return assembly { name = "crates", bodies = bodies }
end

return level {
  start { name = "cart", at = { 0, 0, 0 } },
  start { name = "seesaw", at = { 0, 800, 0 } },
  start { name = "crates", at = { 0, -800, 0 } },
  box { min = { -2000, -2000, -100 }, max = { 4000, 2000, 0 } },
  cart(400, 0),
  seesaw(600, 800),
  crates(400, -800),
}
