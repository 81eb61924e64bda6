-- Walking, jumping and falling as a designer would script them, for `gait bench movement --lua`.
-- luacheck: read globals mode
local IN_AIR = { acceleration = 2048 * 0.35, friction = 0, braking = 0 } -- the default air control

mode "lua_walking" {
  tick = function(_, c, dt)
    if c.grounded then
      c:accelerate(dt)
      if c:pressed "jump" then
        c.velocity = c.velocity:with_z(c.params.jump_z_velocity)
        c:emit "jumped"
      end
    else
      c:accelerate(dt, IN_AIR)
      c.velocity = c.velocity + c.gravity * dt
    end
    c:slide(dt)
  end,
}
