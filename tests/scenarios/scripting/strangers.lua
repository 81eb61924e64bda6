-- It names no way to reach another character.
behavior "stranger" {
  state = { seen_x = 0 },
  on_event = function(self, c, name, payload)
    if name == "look" then
      self.seen_x = payload.at.position.x
    elseif name == "pry" then
      self.seen_x = c[payload.method](c, 1000)[1].position.x
    end
  end,
}
