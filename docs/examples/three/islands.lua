-- A tower to glide from, through a line of gems, to an island with a carousel.
local items = {
  start { at = { 0, 0, 500 } },
  box { min = { -300, -300, -400 }, max = { 300, 300, 500 } },
  box { min = { 2200, -900, -400 }, max = { 4200, 900, 0 } },
  box { min = { 4150, -900, 0 }, max = { 4200, 900, 120 } },
  box { name = "carousel", center = { 3000, 520, 20 }, size = { 600, 160, 40 }, motion = { spin = 40 } },
  stairs { at = { 2900, -600, 0 }, steps = 8, rise = 25, run = 60, width = 300 },
  trigger { name = "sea", min = { -9000, -9000, -900 }, max = { 9000, 9000, -700 } },
}
for x = 800, 2400, 400 do
  local center = { x, 0, 640 - x / 6 }
  items[#items + 1] =
    trigger { name = "gem", center = center, size = { 60, 60, 60 }, prop = "gem", motion = { spin = 120 } }
end
return level(items)
