-- A move whose path is authored. Start it with c:play_montage "template_name".
montage "template_name" {
  fps = 30,
  root = { -- cm, in the character's own frame: x is forward
    { frame = 0, at = { 0, 0, 0 } },
    { frame = 10, at = { 220, 0, 0 } },
    { frame = 20, at = { 300, 0, 0 } },
  },
  notifies = { { frame = 10, name = "dust" } },

  on_end = function(self, c, interrupted)
    if not interrupted then
      c:stop()
    end
  end,
}
