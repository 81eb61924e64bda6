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
