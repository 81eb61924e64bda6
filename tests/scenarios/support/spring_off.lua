hook "climb_to_top" {
  on_end = function(_, c, interrupted)
    return interrupted or c:launch(c.forward * 300 + c.up * 500)
  end,
}
