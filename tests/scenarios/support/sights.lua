-- Notes where its player saw the nearest character at the moment of firing.
behavior "sights" {
  buttons = { "fire" },
  state = { target = vec3(0, 0, 0) },
  tick = function(self, c)
    if c:pressed "fire" then
      self.target = c:nearby(10000)[1]:position_seen_by(c)
    end
  end,
}
