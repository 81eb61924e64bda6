behavior "store" {
  params = { step = 0.5 },
  state = {
    flag = true,
    amount = 3,
    place = vec3(1, 2, 3),
    count = integer(7),
    mood = choice { "calm", "angry" },
    history = array(3, integer(1)),
    spot = anchor(),
    friend = character(),
  },
  button = "change",
  tick = function(self, c)
    if c:pressed "change" then
      self.flag, self.amount, self.place = not self.flag, self.amount + self.step, self.place * 2
      self.count, self.mood = self.count + 1, "angry"
      self.history[#self.history] = self.count
      self.spot, self.friend = c:find_tagged("Ferry", 1000)[1].anchor, c:nearby(1000)[1]
    end
  end,
}

behavior "failing" {
  state = { count = 0 },
  button = "fail",
  tick = function(self, c)
    if c:pressed "fail" then
      self.count = 1
      c:teleport { 500, 0, 300 }
      c:add_modifier("max_walk_speed", { set = 1 })
      c:emit "half_done"
      error "out of luck"
    end
  end,
}

behavior "echo" {
  on_event = function(_, c, name, payload)
    if name == "shout" then
      c:emit("echo", payload)
    end
  end,
}
