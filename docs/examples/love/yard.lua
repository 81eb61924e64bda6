-- A gap that is too wide to jump, and then a plate that opens the door to the goal.
return level {
  start { at = { 0, 0, 0 } },
  box { min = { -500, -450, -300 }, max = { 400, 450, 0 } },
  box { min = { 1300, -450, -300 }, max = { 3200, 450, -80 } },
  box {
    name = "plate",
    center = { 2050, 0, -77 },
    size = { 200, 200, 6 },
    prop = "switch",
    params = { target = "door" },
  },
  box {
    name = "door",
    min = { 2510, -150, -80 },
    max = { 2540, 150, 200 },
    prop = "door",
    params = { offset = { 0, 290, 0 } },
  },
  box { name = "wall", min = { 2500, -450, -80 }, max = { 2550, -150, 260 } },
  box { name = "wall", min = { 2500, 150, -80 }, max = { 2550, 450, 260 } },
  box { name = "wall", min = { 2500, -150, 200 }, max = { 2550, 150, 260 } },
  box { name = "wall", min = { 3150, -450, -80 }, max = { 3200, 450, 40 } },
  trigger { name = "goal", center = { 2950, 0, 0 }, size = { 120, 120, 120 } },
  trigger { name = "pit", min = { -5000, -5000, -1200 }, max = { 8000, 5000, -1000 } },
}
