-- The shapes of the level language, measured with rays, and the gym.
local lu = require "luaunit"

local GYM = "../../levels/gym.lua"
local PRECISION = 0.01

---A character that stays out of the way, to cast rays with.
local function observer(s)
  return s:spawn { at = { 0, 0, 5000 }, mode = "flying" }
end

local function hit_below(hero, x, y)
  return hero:trace({ x, y, 3000 }, { x, y, -1000 })
end

local function assert_near(found, x, y, z)
  lu.assertAlmostEquals({ found.x, found.y, found.z }, { x, y, z }, PRECISION)
end

---@param height number? nil where there must be nothing
local function assert_top(hero, x, y, height)
  local hit = hit_below(hero, x, y)
  local where = ("at (%g, %g)"):format(x, y)
  lu.assertEquals(hit ~= nil, height ~= nil, where)
  if height then
    lu.assertAlmostEquals(hit.point.z, height, PRECISION, where)
  end
end

local function shape_test(name, items, check)
  scenario(name) {
    level = level(items),
    run = function(s)
      check(observer(s), s)
    end,
  }
end

shape_test("a level may be empty", {}, function(hero)
  assert_top(hero, 0, 0, nil)
end)

shape_test("a box spans min to max", { box { min = { -100, 20, -5 }, max = { 300, 50, 70 } } }, function(hero)
  assert_top(hero, 299.9, 49.9, 70)
  assert_top(hero, -99.9, 20.1, 70)
  assert_top(hero, 300.1, 30, nil)
  assert_top(hero, 0, 19.9, nil)
  assert_near(hero:trace({ 0, 30, -100 }, { 0, 30, 0 }).point, 0, 30, -5)
end)

shape_test("a box turns about its center", {
  box { center = { 1000, 0, 0 }, size = { 400, 20, 100 }, yaw = 45 },
  box { min = { -200, -10, 0 }, max = { 200, 10, 30 }, yaw = 90 },
}, function(hero)
  assert_top(hero, 1100, 100, 50)
  assert_top(hero, 1100, -100, nil)
  assert_top(hero, 0, 199, 30)
  assert_top(hero, 11, 0, nil)
  lu.assertEquals(hero:trace({ -100, 0, 10 }, { 0, 0, 10 }).normal, vec3(-1, 0, 0))
end)

shape_test("pitch raises a box's front and roll lowers its right, before the yaw", {
  box { center = { 0, 0, 0 }, size = { 400, 400, 20 }, pitch = 30 },
  box { center = { 1000, 0, 0 }, size = { 400, 400, 20 }, roll = 30 },
  box { center = { 2000, 0, 0 }, size = { 400, 400, 20 }, roll = 30, pitch = 30, yaw = 90 },
}, function(hero)
  local cosine = math.sqrt(0.75)
  assert_near(hit_below(hero, 0, 0).normal, -0.5, 0, cosine)
  assert_near(hit_below(hero, 1000, 0).normal, 0, 0.5, cosine)
  assert_near(hit_below(hero, 2000, 0).normal, -0.5, -0.5 * cosine, 0.75)
end)

shape_test("a ramp rises from the middle of its low edge", {
  ramp { at = { 100, 0, 10 }, length = 400, width = 300, height = 200 },
  ramp { at = { 0, 1000, 0 }, length = 400, width = 300, height = 200, yaw = 90 },
}, function(hero)
  assert_top(hero, 99, 0, nil)
  assert_top(hero, 300, 149, 110)
  assert_top(hero, 300, -151, nil)
  assert_near(hero:trace({ 900, 0, 200 }, { 0, 0, 200 }).point, 500, 0, 200)
  assert_top(hero, 0, 1100, 50)
end)

shape_test("stairs rise step by step", {
  stairs { at = { 100, 0, 10 }, steps = 8, rise = 20, run = 30, width = 300 },
  stairs { at = { 0, 1000, 0 }, steps = 2, rise = 20, run = 30, width = 100, yaw = 180 },
}, function(hero)
  for step = 1, 8 do
    assert_top(hero, 100 + 30 * step - 29, 149, 10 + 20 * step)
    assert_top(hero, 100 + 30 * step - 1, -149, 10 + 20 * step)
  end
  assert_top(hero, 99, 0, nil)
  assert_top(hero, 341, 0, nil)
  assert_top(hero, -45, 1000, 40)
end)

for _, radius in ipairs { 5, 60, 500, 3000 } do
  local shape = cylinder { at = { 10, 20, 30 }, radius = radius, height = 40 }
  shape_test("a cylinder of radius " .. radius .. " keeps close to its circle", { shape }, function(hero)
    assert_top(hero, 10, 20, 70)
    local axis = vec3(10, 20, 50)
    for degrees = 0, 359, 0.7 do
      local outward = vec3(math.cos(math.rad(degrees)), math.sin(math.rad(degrees)), 0)
      local reach = (hero:trace(axis + outward * (radius + 50), axis).point - axis):length()
      lu.assertAlmostEquals(reach, radius - 0.125, 0.125 + PRECISION)
    end
  end)
end

local CORNERS = { { 0, 0, 0 }, vec3(100, 0, 0), { 0, 100, 0 } }

shape_test("a mesh blocks from both sides, and can be placed", {
  mesh { vertices = CORNERS, triangles = { { 1, 2, 3 } } },
  mesh { vertices = CORNERS, triangles = { { 1, 2, 3 } }, scale = 2, yaw = 90, at = { 1000, 0, 7 } },
}, function(hero)
  assert_top(hero, 10, 10, 0)
  assert_top(hero, 60, 60, nil)
  assert_near(hero:trace({ 10, 10, -50 }, { 10, 10, 50 }).normal, 0, 0, -1)
  assert_top(hero, 850, 10, 7)
  assert_top(hero, 1010, 10, nil)
end)

local function tilted_grid(cells)
  local vertices, triangles = {}, {}
  for row = 0, cells do
    for column = 0, cells do
      vertices[#vertices + 1] = { 10 * column, 10 * row, column }
      if row > 0 and column > 0 then
        local corner = #vertices
        triangles[#triangles + 1] = { corner, corner - 1, corner - cells - 1 }
        triangles[#triangles + 1] = { corner - 1, corner - cells - 2, corner - cells - 1 }
      end
    end
  end
  return mesh { vertices = vertices, triangles = triangles }
end

shape_test("a mesh may have over 100,000 triangles", { tilted_grid(230) }, function(hero)
  assert_top(hero, 2295, 2291, 229.5)
end)

local function cube(x, keys)
  local definition = keys or {}
  definition.center, definition.size = { x, 0, 0 }, { 100, 100, 100 }
  return definition
end

shape_test("lists nest, and hits carry names and tags", {
  { { box(cube(0, { name = "crate", tags = { "Surface.Wood.Oak" } })) }, {}, box(cube(200)) },
  version = 1,
}, function(hero)
  lu.assertEquals(hit_below(hero, 0, 0).name, "crate")
  lu.assertTrue(hit_below(hero, 0, 0):has_tag "Surface.Wood")
  lu.assertFalse(hit_below(hero, 200, 0):has_tag "Surface.Wood")
end)

shape_test("volumes and lines block nothing, and can be found", {
  water(cube(0)),
  trigger(cube(0, { name = "gate", yaw = 10 })),
  marker { name = "zone", tags = { "Zone" }, min = { 100, 0, 5000 }, max = { 200, 100, 5100 } },
  line { name = "rope", tags = { "Rope" }, from = { -500, 100, 5000 }, to = { 500, 100, 5000 } },
}, function(hero)
  assert_top(hero, 0, 0, nil)
  lu.assertNil(hero:trace({ 150, 50, 5500 }, { 150, 50, 4500 }))
  lu.assertEquals(hero:find_tagged("Zone", 500)[1].name, "zone")
  lu.assertEquals(hero:find_tagged("Rope", 500)[1].name, "rope")
end)

shape_test("a solid moves by its velocity, and spins about its own axis", {
  box(cube(0, { motion = { velocity = { 0, 0, 30 } } })),
  box { center = { 1000, 0, 0 }, size = { 400, 20, 20 }, motion = { spin = 90 } },
  ramp { at = { 2000, 0, 0 }, length = 400, width = 20, height = 400, motion = { spin = 90 } },
}, function(hero, s)
  s:wait(1)
  assert_top(hero, 0, 0, 80)
  assert_top(hero, 1000, 190, 10)
  assert_top(hero, 1190, 0, nil)
  assert_top(hero, 2000, 300, 300)
end)

local function rising(x, ends)
  return box(cube(x, { motion = { path = { { time = 0 }, { time = 1, offset = { 0, 0, 100 } } }, ends = ends } }))
end

shape_test("a path loops, runs back or stops", {
  rising(0),
  rising(200, "ping_pong"),
  rising(400, "stop"),
  box(cube(600, { motion = { path = { { time = 0, at = { 600, 0, 0 } }, { time = 5, at = { 600, 0, 400 } } } } })),
}, function(hero, s)
  s:wait(1.25)
  assert_top(hero, 0, 0, 75)
  assert_top(hero, 200, 0, 125)
  assert_top(hero, 400, 0, 150)
  assert_top(hero, 600, 0, 150)
end)

scenario "the first start is the default, and kill_z ends a fall" {
  level = level { start { at = { 1, 2, 3 }, yaw = 90 }, start { name = "b", at = { 500, 0, 0 } }, kill_z = -100 },
  run = function(s)
    local first, named = s:spawn(), s:spawn { at = "b" }
    assert_near(first.position, 1, 2, 3)
    lu.assertEquals(first.yaw, 90)
    assert_near(named.position, 500, 0, 0)
    s:wait(0.5)
    lu.assertEquals(#first:events "fell_out", 1)
  end,
}

-- The gym -------------------------------------------------------------------------------------------------------------

local function words(text)
  local list = {}
  for word in text:gmatch "%S+" do
    list[#list + 1] = word
  end
  return list
end

local STARTS = words [[
  origin ramp_20 ramp_40 ramp_46 ramp_55 stairs step_15 step_30 step_45 step_46 step_60 gaps crawl corner
  wall_run_left wall_run_right wall_run_curved glide zipline grapple slide ladder climb_200 climb_300 climb_500 vault
  lift shuttle disc pool
]]

scenario "every start of the gym is on firm, clear ground" {
  level = GYM,
  run = function(s)
    local heroes, spawned_at = {}, {}
    for index, name in ipairs(STARTS) do
      heroes[index] = s:spawn { at = name, name = name }
      spawned_at[index] = heroes[index].position
    end
    s:wait(8)
    for index, hero in ipairs(heroes) do
      lu.assertTrue(hero.grounded, STARTS[index])
      lu.assertTrue((hero.position - spawned_at[index]):length() < 0.5, STARTS[index])
      lu.assertNil(hero:sweep(hero.position, hero.position + vec3(200, 0, 0)), STARTS[index])
    end
  end,
}

scenario "the gym is open from the origin to the goal, and walled beyond it" {
  level = GYM,
  run = function(s)
    local hero = s:spawn()
    hero:steer(1, 0)
    s:wait(11)
    lu.assertEquals(#hero:events "trigger_entered", 1)
    lu.assertAlmostEquals({ hero.position.x, hero.position.y, hero.position.z }, { 6000 - 34, 0, 0 }, 0.5)
    for _, outward in ipairs { vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 1, 0), vec3(0, -1, 0) } do
      local wall = hero:trace({ 0, 0, 1500 }, outward:with_z(0.1) * 7000)
      lu.assertTrue(wall:has_tag "Surface.NoClimb" and wall:has_tag "Surface.NoWallRun")
    end
  end,
}

scenario "the gym's slopes, steps and stairs are as high and steep as their names say" {
  level = GYM,
  run = function(s)
    local tops = { ramp_20 = 200, ramp_40 = 200, ramp_46 = 200, stairs = 200, step_15 = 15, step_30 = 30, step_45 = 45 }
    for _, name in ipairs(words "ramp_20 ramp_40 ramp_46 ramp_55 stairs step_15 step_30 step_45 step_46 step_60") do
      local hero, highest = s:spawn { at = name }, 0
      hero:steer(1, 0)
      for _ = 1, 180 do
        s:step()
        highest = math.max(highest, hero.position.z)
      end
      lu.assertAlmostEquals(highest, tops[name] or 0, tops[name] and 0.5 or 10, name)
      hero:steer(0, 0)
    end
  end,
}

scenario "the gym's gap is too wide to jump, but not to glide" {
  level = GYM,
  use = { "glide" },
  run = function(s)
    for _, glides in ipairs { false, true } do
      local hero = s:spawn { at = "glide" }
      hero:steer(1, 0)
      s:wait(0.9)
      hero:tap "jump"
      if glides then
        hero:hold "glide"
      end
      s:step(2)
      s:wait_until(function()
        return hero.grounded
      end, 10)
      hero:steer(0, 0)
      lu.assertEquals(hero.floor.name, glides and "glide_landing" or "floor")
    end
  end,
}

scenario "the gym's walls can be run along" {
  level = GYM,
  run = function(s)
    for _, name in ipairs(words "wall_run_left wall_run_right wall_run_curved") do
      local hero = s:spawn { at = name }
      hero:steer(1, 0)
      s:wait(1)
      hero:tap "jump"
      hero:hold "wall_run"
      s:wait(0.8)
      lu.assertEquals(hero.mode, "wall_run", name)
      hero:steer(0, 0)
    end
  end,
}

scenario "the gym's tunnel lets only a crouching character through" {
  level = GYM,
  run = function(s)
    local hero = s:spawn { at = "crawl" }
    hero:steer(1, 0)
    s:wait(2)
    lu.assertTrue(hero.position.x < 500)
    hero:hold "crouch"
    s:wait(3)
    lu.assertTrue(hero.position.x > 1150)
  end,
}

scenario "the gym's pool can be left by its bank" {
  level = GYM,
  run = function(s)
    local hero = s:spawn { at = "pool" }
    hero:steer(1, 0)
    s:wait_until(function()
      return hero.mode == "swimming"
    end, 3)
    s:wait_until(function()
      return hero.grounded and hero.position.z >= 0
    end, 15)
    lu.assertTrue(hero.position.x > -3300)
  end,
}

scenario "the gym's lift, shuttle and disc carry whoever steps on" {
  level = GYM,
  run = function(s)
    local riders, boarded_at = {}, {}
    for index, name in ipairs(words "lift shuttle disc") do
      riders[index] = s:spawn { at = name }
      riders[index]:steer(1, 0)
    end
    s:wait(1.2)
    for index, rider in ipairs(riders) do
      rider:steer(0, 0)
      rider:stop()
      boarded_at[index] = rider.position
    end
    local disc_yaw = riders[3].yaw
    s:wait(4.8)
    assert_near(riders[1].position - boarded_at[1], 0, 0, 400)
    assert_near(riders[2].position - boarded_at[2], 1200, 0, 0)
    lu.assertAlmostEquals((riders[3].yaw - disc_yaw) % 360, 45 * 4.8, PRECISION)
  end,
}
