-- Portals: shoot a pair onto any surfaces. What goes into one comes out of the other, as fast as it went in.
-- Controls: aim, and press "portal_a" or "portal_b".
--
-- A portal is two anchors, its middle and a point in front, so it moves and turns with its wall. The character passes
-- just before the move that would hit that wall.
local BUTTONS = { "portal_a", "portal_b" }

---How far the capsule reaches from its center along a unit vector.
---@param c Character
---@param direction vec3
---@return number
local function extent(c, direction)
  return c.radius + (c.half_height - c.radius) * math.abs(c.axis:dot(direction))
end

---@param self Fields
---@param c Character
---@param middle vec3
---@param normal vec3
---@return boolean
local function is_entering(self, c, middle, normal)
  local offset, approach = c.center - middle, -(c.velocity + c.move_input + c.gravity * c.dt):dot(normal) * c.dt
  local depth = offset:dot(normal)
  local is_over = offset:project_on_plane(normal):length() <= self.radius and depth > 0
  return is_over and approach > 0.005 and depth - extent(c, normal) <= approach + 1
end

---@param self Fields
---@param c Character
---@param inward vec3
---@param middle vec3 of the portal that it leaves by
---@param outward vec3
local function pass(self, c, inward, middle, outward)
  local axis = inward:cross(outward)
  axis = axis:length() > 1e-3 and axis or math.abs(inward:dot(c.up)) < 0.7 and c.up or c.right
  local angle = inward:angle_to(outward)
  local velocity, look = c.velocity:rotate(angle, axis), c.aim:rotate(angle, axis)
  local feet = middle + outward * (extent(c, outward) + 2) + (c.position - c.center)
  for lift = 0, self.radius, 5 do -- a low portal may put the feet in the floor
    if c:fits(feet + c.up * lift) then
      local is_level = look:project_on_plane(c.up):length() > 0.2
      local turn = c.aim:angle_to(is_level and look or outward, c.up)
      c:teleport(feet + c.up * lift)
      c:launch(velocity:with_part(outward, math.max(velocity:dot(outward), self.least_speed)))
      c:turn_view(turn)
      c.yaw = c.yaw + turn
      c:emit "passed_portal"
      return
    end
  end
end

---@param c Character
---@param middle vec3
---@param normal vec3
---@param radius number
local function draw_rim(c, middle, normal, radius)
  local spoke = normal:cross(math.abs(normal.z) < 0.7 and vec3(0, 0, 1) or vec3(1, 0, 0)):normalized() * radius
  for angle = 0, 330, 30 do
    c:draw_line(middle + normal + spoke:rotate(angle, normal), middle + normal + spoke:rotate(angle + 30, normal))
  end
end

behavior "portals" {
  params = {
    range = range(5000, 1, 100000), -- cm
    radius = range(90, 1, 1000), -- cm
    least_speed = range(200, 0, 10000), -- cm/s at which it comes out, and the only speed that it can gain
  },
  state = { middles = array(2, anchor()), fronts = array(2, anchor()) },
  buttons = BUTTONS,
  idles = true,

  tick = function(self, c)
    local middles, normals = {}, {} ---@type vec3[], vec3[]
    for index, button in ipairs(BUTTONS) do
      local hit = c:pressed(button) and c:trace(c.eye, c.eye + c.aim * self.range)
      if hit then
        self.middles[index], self.fronts[index] = hit, hit.anchor + hit.surface_normal * self.radius
      end
      if self.middles[index] and self.fronts[index] then
        middles[index] = self.middles[index].point
        normals[index] = (self.fronts[index].point - middles[index]):normalized()
        draw_rim(c, middles[index], normals[index], self.radius)
      end
    end
    for entry = 1, middles[1] and middles[2] and 2 or 0 do
      if is_entering(self, c, middles[entry], normals[entry]) then
        return pass(self, c, -normals[entry], middles[3 - entry], normals[3 - entry])
      end
    end
  end,
}
