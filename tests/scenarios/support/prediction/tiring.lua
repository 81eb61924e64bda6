-- The top speed falls from 900 to 600 cm/s over 120 ticks.
behavior "tiring" {
  tick = function(_, c)
    c:add_modifier("max_walk_speed", { set = 900 - 300 * math.min(c.tick, 120) / 120, name = "tiring" })
  end,
}
