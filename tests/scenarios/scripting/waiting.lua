mode "by_rope" {
  near = "Prop.Rope",
  can_enter = function()
    return true
  end,
  tick = function() end,
}

mode "by_wall" {
  near_wall = true,
  button = "lean",
  tick = function() end,
}

behavior "watch" {
  state = { calls = 0 },
  waits_for_input = true,
  tick = function(self)
    self.calls = self.calls + 1
  end,
}

behavior "picky" {
  state = { calls = 0, last = choice { "none", "landed", "bell" } },
  listens_for = { "landed", "bell" },
  on_event = function(self, _, name)
    self.calls, self.last = self.calls + 1, name
  end,
}

behavior "airborne" {
  state = { calls = 0, calls_after = 0 },
  during = { "falling", "flying" },
  tick = function(self)
    self.calls = self.calls + 1
  end,
  after_move = function(self)
    self.calls_after = self.calls_after + 1
  end,
}

behavior "tank" {
  state = { fuel = 3 },
  button = "burn",
  idles = true,
  tick = function(self, c)
    c:emit "tank_ticked"
    self.fuel = c:held "burn" and self.fuel - 1 or math.min(self.fuel + 1, 3)
  end,
}
