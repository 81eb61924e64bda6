-- Ice, mud, belts and pads: give a solid a `surface`, and it works with no script.
-- Controls: walk and "jump" as ever.
--
--   surface = { friction = 0.1 }            ice
--   surface = { speed = 0.4 }               mud
--   surface = { conveyor = { 200, 0, 0 } }  a belt
--   surface = { bounce = 0.9 }              a pad
--
-- This script only adds what a game wants with them: footsteps that carry the floor's `data`, for sounds and dust.
behavior "surfaces" {
  params = { stride = range(150, 1, 10000) }, -- cm from one footstep to the next
  state = { walked = 0 },
  during = { "walking" },

  after_move = function(self, c, dt)
    local walked = self.walked + (c.grounded and c.velocity:length() * dt or 0) -- without what a belt carries it
    local floor = walked >= self.stride and c.floor
    self.walked = floor and walked % self.stride or walked
    if floor then
      c:emit("footstep", { material = floor.data.material, friction = floor.surface.friction })
    end
  end,
}
