-- Creases and funnels in which random play found a character hanging or stuck.
local lu = require "luaunit"

---A square sheet through `point` that faces along `normal`.
local function sheet(point, normal)
  local across = normal:cross(vec3(0, 0, 1)):normalized() * 2000
  local along = across:cross(normal:normalized())
  return mesh {
    vertices = { point - across - along, point + across - along, point + across + along, point - across + along },
    triangles = { { 1, 2, 3 }, { 1, 3, 4 } },
  }
end

---Sheets with these normals, each touching the capsule of a default character at the origin.
local function around_origin(normals)
  local sheets = {}
  for index, normal in ipairs(normals) do
    sheets[index] = sheet(vec3(0, 0, 34) - normal:normalized() * 34.05, normal)
  end
  return sheets
end

for _, tick_rate in ipairs { 20, 60, 120 } do
  scenario(("steering into a steep crease does not hold up a fall at %d Hz"):format(tick_rate)) {
    level = level { around_origin { vec3(0, 1, 0), vec3(-2, -2, 1) } },
    tick_rate = tick_rate,
    audit = true,
    run = function(s)
      local hero = s:spawn { at = { 0, 0, 0 }, params = { max_acceleration = 12000 } }
      hero:steer(1, 0)
      s:wait(1.5)
      lu.assertTrue(hero.position.z < -200, tostring(hero.position))
    end,
  }
end

scenario "a funnel with nearly upright sides supports a character" {
  level = level { around_origin { vec3(0.36, 0.93, 0.008), vec3(-1, 0, 0), vec3(0, -1, 0) } },
  tick_rate = 20,
  audit = true,
  run = function(s)
    local hero = s:spawn { at = { 0, 0, 100 }, yaw = -80 }
    hero:steer(1, 0)
    s:wait(2)
    lu.assertTrue(hero.grounded)
    lu.assertAlmostEquals(hero.position.z, 0, 3)
    lu.assertEquals(#hero:events "landed", 1)
  end,
}

for _, degrees in ipairs { 10, 45, 47 } do
  local is_walked = degrees < 46
  scenario(
    ("a gutter that rises from the floor at %d degrees is %s"):format(degrees, is_walked and "walked" or "a wall")
  ) {
    level = level {
      around_origin { vec3(-math.tan(math.rad(degrees)), 2, 1), vec3(-math.tan(math.rad(degrees)), -2, 1) },
      box { min = { -500, -500, -100 }, max = { 500, 500, -0.05 } },
    },
    audit = true,
    run = function(s)
      local hero = s:spawn { at = { -100, 0, 0 } }
      hero:steer(1, 0)
      s:wait(1.5)
      lu.assertTrue(hero.grounded)
      lu.assertEquals(#hero:events "landed", 0)
      lu.assertTrue(
        is_walked and hero.position.x > 400 or not is_walked and hero.position:length() < 0.1,
        tostring(hero.position)
      )
    end,
  }
end

scenario "a character walks from a ramp into a gutter that falls more gently" {
  level = level { around_origin { vec3(0, 1, 0), vec3(0.13, -0.77, 0.63), vec3(0.33, 0, 1) } },
  audit = true,
  run = function(s)
    local hero = s:spawn { at = { -100, 0, 33 }, yaw = 7 }
    hero:steer(1, 0)
    s:wait(1.5)
    lu.assertTrue(hero.grounded)
    lu.assertTrue(hero.position.x > 400, tostring(hero.position))
  end,
}

scenario "a character that is jostled while wedged against another keeps its footing" {
  level = level {
    box { min = { -500, -500, -100 }, max = { 500, 500, 0 } },
    box { min = { -134.05, -500, 0 }, max = { -34.05, 500, 1000 } },
    box { min = { 94.1, -500, 0 }, max = { 200, 500, 1000 } },
  },
  audit = true,
  run = function(s)
    s:spawn { at = { 60, 0, 0 } }
    local hero = s:spawn { at = { 0, 0, 200 } }
    s:wait(1)
    lu.assertTrue(hero.grounded)
    s:spawn { at = { 0, 66, 180 }, mode = "flying" }
    s:step()
    lu.assertTrue(hero.grounded)
  end,
}

scenario "a character that another pushes up against a ceiling keeps its floor" {
  level = level {
    box { min = { -500, -500, -100 }, max = { 500, 500, 0 } },
    box { name = "shelf", min = { 33, -500, 158 }, max = { 500, 500, 160 } },
    box { name = "ceiling", min = { -500, -500, 336.1 }, max = { 500, 500, 400 } },
  },
  audit = true,
  run = function(s)
    local hero = s:spawn { at = { 34, 0, 160 } }
    s:spawn { at = { 0, 0, 0 } }
    s:wait(1.5)
    lu.assertTrue(hero.grounded)
    lu.assertEquals(hero:events "mode_changed", {})
  end,
}
