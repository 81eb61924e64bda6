-- Counts the others' waves, greets whoever is near, and holds a card that only its own player may know.
behavior "company" {
  buttons = { "wave", "greet" },
  state = { waves = integer(0), card = integer(0), shown = integer(0), friend = character() },
  private = { "card" },
  tick = function(self, c)
    for _, other in ipairs(c:nearby(1000)) do
      if other:pressed "wave" then
        self.waves = self.waves + 1
        c:emit("peeked", { card = other.state.company.card, shown = other.state.company.shown })
      end
      if c:pressed "greet" then
        self.friend = other
        other:send("Hello", { from = c })
      end
    end
  end,
}
