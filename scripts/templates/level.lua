-- Centimeters: X forward, Y right, Z up. `gait metrics` says how wide a gap and how high a ledge can be.
return level {
  box { name = "floor", min = { -2000, -2000, -100 }, max = { 2000, 2000, 0 } },
  stairs { at = { 400, 0, 0 }, steps = 5, rise = 20, run = 40, width = 400 },
  box { name = "terrace", min = { 600, -200, 0 }, max = { 1400, 200, 100 } },
  ramp { at = { 200, 800, 0 }, length = 600, width = 300, height = 200 },
  trigger { name = "goal", min = { 1000, -200, 100 }, max = { 1100, 200, 400 } },
  start { name = "gate", at = { 0, 0, 0 }, yaw = 0 },
}
