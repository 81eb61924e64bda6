-- Springs off the top of a climb, in place of walking on.
hook "climb_to_top" {
  on_end = function(_, c, interrupted)
    if not interrupted then
      c:launch(c.forward * 300 + c.up * 500)
    end
  end,
}
