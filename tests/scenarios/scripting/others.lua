behavior "watch" {
  state = { ticks = 0, seen_ticks = 0, seen_position = vec3() },
  buttons = { "push", "bribe" },
  tick = function(self, c)
    local other = c:nearby(5000)[1]
    self.ticks = self.ticks + 1
    self.seen_ticks, self.seen_position = other.state.watch.ticks, other.position
    if c:held "push" then
      other.velocity = vec3(100, 0, 0)
    elseif c:held "bribe" then
      other.state.watch.ticks = 0
    end
  end,
}
