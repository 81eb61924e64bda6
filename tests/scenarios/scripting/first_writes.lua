-- A callback whose only write is of one of many kinds, and which then may fail.
-- stylua: ignore
local WRITES = {
  function(self) self.amount = 5 end,
  function(self) self.flag = true end,
  function(self) self.count = 2 end,
  function(self) self.place = vec3(1, 2, 3) end,
  function(self) self.row[2] = 1 end,
  function(self) self.trail:clear() end,
  function(_, c) c.state.writer.amount = 5 end,
  function(_, c) c.velocity = vec3(500, 0, 0) end,
  function(_, c) c.yaw = 40 end,
  function(_, c) c.crouched = true end,
  function(_, c) c:move(vec3(10, 0, 0)) end,
  function(_, c) c:accelerate(1, { input = vec3(1, 0, 0) }) end,
  function(_, c) c:launch(vec3(0, 0, 500)) end,
  function(_, c) c:teleport(vec3(90, 0, 0)) end,
  function(_, c) c:add_impulse(vec3(90000, 0, 0)) end,
  function(_, c) c:add_force(vec3(9e6, 0, 0)) end,
  function(_, c) c:turn_view(30) end,
  function(_, c) c:jump() end,
  function(_, c) c:face(vec3(0, 1, 0)) end,
  function(_, c) c:set_mode "flying" end,
  function(_, c) c:try_up(vec3(0, 0.1, 1)) end,
  function(_, c) c:try_shape { radius = 20, half_height = 40 } end,
  function(_, c) c:ignore_channel("Pawn", true) end,
  function(_, c) c:add_move { duration = 1, velocity = vec3(100, 0, 0) } end,
  function(_, c) c:add_modifier("max_walk_speed", { set = 1 }) end,
  function(_, c) c:add_tag "Marked" end,
  function(_, c) c:set_timer("bell", 1) end,
  function(_, c) c:random() end,
}

behavior "writer" {
  params = { kinds = integer(#WRITES) },
  state = {
    kind = integer(0),
    fails = false,
    amount = 0,
    flag = false,
    count = integer(0),
    place = vec3(),
    row = array(2, 0),
    trail = history("position", 1),
  },
  button = "write",
  tick = function(self, c)
    if c:pressed "write" then
      if self.kind > 0 then
        WRITES[self.kind](self, c)
      end
      assert(not self.fails, "out of luck")
    end
  end,
}
