-- Wall-run chains and slide hops: speed carries from wall to wall, into a slide and out of it.
-- Controls: hold "wall_run" beside a wall and "jump" to the next. Hold "crouch" to land in a slide, and "jump" out.
--
-- The native wall-run has one speed, and the ground brakes. Two short-lived modifiers lift both.
use "slide"

behavior "wall_chain" {
  params = {
    boost = range(100, 0, 10000), -- cm/s that each wall adds
    max_speed = range(1600, 0, 10000), -- cm/s, past which a wall adds none and keeps none
    grace = range(0.15, 0.01, 10), -- seconds after a fall in which the ground does not brake
  },
  during = { "falling" },

  tick = function(self, c)
    if c.velocity:project_on_plane(c.up):length() > c.params.max_walk_speed then
      for _, brake in ipairs { "braking_deceleration_walking", "braking_friction_factor" } do
        c:add_modifier(brake, { name = "wall_chain_grace", set = 0, duration = self.grace })
      end
    end
  end,
}

hook "wall_run" {
  enter = function(_, c)
    local chain, wall = c.params.wall_chain, c:find_wall()
    if wall then
      local carried = c.velocity:project_on_plane(c.up):project_on_plane(wall.normal):length()
      local speed = math.max(math.min(carried + chain.boost, chain.max_speed), c.params.wall_run_speed)
      c:add_modifier("wall_run_speed", { name = "wall_chain", set = speed })
    end
  end,

  exit = function(_, c)
    c:remove_modifier "wall_chain"
  end,
}
