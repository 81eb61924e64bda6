-- Montages with round numbers. All run at 30 frames a second.

local function line(fields)
  fields.root = { { frame = 0 }, { frame = 30, at = { 300, 0, 0 } } }
  return fields
end

local function rising(fields)
  fields.root = { { frame = 0 }, { frame = 30, at = { 300, 0, 120 } } }
  return fields
end

montage "line"(line {})
montage "brisk"(line { rate = 2 })
montage "eased_in"(line { blend_in = 0.2 })
montage "eased_out"(line { blend_out = 0.2 })
montage "warped"(line { warps = { { frame = 6, to = 24, target = "goal" } } })
montage "rise"(rising {})
montage "rise_with_gravity"(rising { gravity = true })
montage "leap"(rising { airborne = true, warps = { { frame = 0, to = 30, target = "goal" } } })
montage "gesture" { frames = 30 }

montage "corner" {
  root = { { frame = 0 }, { frame = 15, at = { 100, 0, 0 }, yaw = 90 }, { frame = 30, at = { 100, 200, 0 } } },
}

-- It covers 100 cm in "wind_up", 10 in each round of "hold" and 200 in "strike".
montage "combo" {
  root = {
    { frame = 0 },
    { frame = 10, at = { 100, 0, 0 } },
    { frame = 20, at = { 110, 0, 0 } },
    { frame = 30, at = { 310, 0, 0 } },
  },
  sections = {
    { frame = 0, name = "wind_up" },
    { frame = 10, name = "hold", loop = true },
    { frame = 20, name = "strike" },
  },
  notifies = { { frame = 10, name = "round" }, { frame = 12, to = 25, name = "glow" } },
}

montage "corrected"(line {
  points = { hand = { { frame = 0, at = { 20, 10, 100 } }, { frame = 30, at = { 50, 10, 160 } } } },
  additive = {
    root = { { frame = 10 }, { frame = 20, at = { 0, 50, 0 }, yaw = 20 } },
    hand = { { frame = 10 }, { frame = 15, at = { 0, 0, 8 } }, { frame = 20, at = { 0, 0, 0 } } },
  },
})

montage "stride" { clip = { file = "stride.bvh", points = { head = "Hips_end" } } }
montage "half_stride" { clip = { file = "stride.bvh", frames = { 2, 4 } } }

-- Callbacks report themselves as "called" events.
local function report(c, ...)
  c:emit("called", { text = table.concat({ ... }, " ") })
end

montage "marks" {
  frames = 10,
  notifies = {
    { frame = 10, name = "last" },
    { frame = 0, name = "first" },
    { frame = 2, to = 5, name = "outer" },
    { frame = 3, name = "point" },
    { frame = 5, to = 7, name = "next" },
  },
  on_start = function(_, c)
    report(c, "start")
  end,
  on_notify = function(_, c, name, phase)
    report(c, name, phase)
  end,
  on_end = function(_, c, interrupted)
    report(c, interrupted and "interrupted" or "finished")
  end,
}

hook "gesture" {
  on_start = function(_, c)
    report(c, "gesture")
  end,
}

for _, name in ipairs { "one", "two" } do
  hook "brisk" {
    on_end = function(_, c)
      report(c, name)
    end,
  }
end

montage "cut_short" {
  notifies = { { frame = 1, to = 9, name = "open" }, { frame = 2, name = "cut" }, { frame = 2, name = "never" } },
  on_notify = function(_, c, name, phase)
    report(c, name, phase)
    if name == "cut" then
      c:play_montage "gesture"
    end
  end,
}

-- A mode's hook runs after the tick's root motion is taken, and before the playhead moves.
montage "hurried"(line {})
hook "walking" {
  tick = function(_, c)
    if c.montage == "hurried" and c.montage_frame >= 10 then
      c:set_play_rate(3)
    end
  end,
}
