-- 10 cm a tick for 30 ticks, from tick 100. Input may interrupt it once 20 have played.
montage "lunge" {
  fps = 60,
  root = { { frame = 0, at = { 0, 0, 0 } }, { frame = 30, at = { 300, 0, 0 } } },
}

behavior "lunger" {
  tick = function(_, c)
    if c.tick == 100 then
      c:play_montage "lunge"
    elseif c.montage and c.tick >= 120 and c.move_input:length() > 0 then
      c:stop_montage()
    end
  end,
}
