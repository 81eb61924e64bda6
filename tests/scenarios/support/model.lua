-- The default parameters and a little geometry, for working out what to expect. Centimeters, seconds and degrees.
local model = { DT = 1 / 60, GRAVITY = 980 * 1.75, RADIUS = 34, HEIGHT = 176 }

model.APEX = 600 ^ 2 / (2 * model.GRAVITY)

function model.tan(degrees)
  return math.tan(math.rad(degrees))
end

function model.heading(yaw)
  return vec3(math.cos(math.rad(yaw)), math.sin(math.rad(yaw)), 0)
end

function model.flat_length(vector)
  return vector:with_z(0):length()
end

---The height of the feet of a capsule that touches a slope rising along +X from the origin.
function model.feet_on_slope(angle, x)
  return x * model.tan(angle) + model.RADIUS * (1 / math.cos(math.rad(angle)) - 1)
end

return model
