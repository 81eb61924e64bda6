-- Notes where its player saw the nearest character at the moment of firing.
behavior "sights" {
  buttons = { "fire" },
  state = { target = vec3(0, 0, 0) },
  tick = function(self, c)
    local other = c:pressed "fire" and c:nearby(10000)[1]
    if other then
      self.target = other:position_seen_by(c)
    end
  end,
}
