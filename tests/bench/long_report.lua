-- Ten minutes on a million triangles of rough ground, to measure a report's size. See docs/performance.md.
local CELLS, CELL_SIZE = 708, 30 -- cells along a side, and cm

local vertices, triangles = {}, {}
for row = 0, CELLS do
  for column = 0, CELLS do
    local x, y = (column - CELLS / 2) * CELL_SIZE, (row - CELLS / 2) * CELL_SIZE
    vertices[#vertices + 1] = vec3(x, y, 300 * math.sin(x / 1100) * math.cos(y / 900) + 8 * math.random())
    if row > 0 and column > 0 then
      local here, above = #vertices, #vertices - CELLS - 1
      triangles[#triangles + 1] = { here, here - 1, above }
      triangles[#triangles + 1] = { here - 1, above - 1, above }
    end
  end
end

scenario "ten minutes on a million triangles" {
  level = level { mesh { vertices = vertices, triangles = triangles } },
  run = function(s)
    local hero = s:spawn { at = { 0, 0, 20 } }
    hero:steer(1, 0)
    for _ = 1, 600 do
      local at = hero.position
      local homeward = math.deg(math.atan(-at.y, -at.x))
      hero:look(at:length() > 9000 and homeward or hero.look_yaw + math.random(-60, 60), 0)
      hero:tap "jump"
      s:wait(1)
    end
  end,
}
