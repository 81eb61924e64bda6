-- A meter forward, which the warp stretches to end on the target. It stands still for its last frames.
montage "leap" {
  root = { { frame = 0 }, { frame = 15, at = { 100, 0, 0 } }, { frame = 20, at = { 100, 0, 0 } } },
  warps = { { frame = 0, to = 15, target = "landing" } },
}
