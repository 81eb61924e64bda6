-- Faults on the ground and in the air that character controllers are known for.
local check = require "support.check"
local frames = require "support.frames"
local lu = require "luaunit"
local model = require "support.model"
local shapes = require "support.shapes"

local PARAMS = { jump_z_velocity = 700, crouched_half_height = 50 }
local APEX = 700 ^ 2 / (2 * model.GRAVITY)

local function assert_stays_put(s, hero, ticks)
  local rest = hero.position
  check.each_tick(s, ticks, function()
    lu.assertTrue(hero.grounded, "grounded")
    check.vector(hero.position, rest, 0.01, "the resting position")
  end)
end

frames.everywhere "a seam between two floors is not felt" {
  level = {
    shapes.box { min = { -1000, -500, -100 }, max = { 0, 500, 0 } },
    shapes.box { min = { 0, -500, -100 }, max = { 1000, 500, 0 } },
  },
  net = false,
  run = function(s)
    check.trials(s, { -1, 0, 1, 10 }, function(x)
      local hero = s:spawn { at = { x, 0, 50 } }
      s:step(600)
      check.stands_at(hero, 0)
      check.vector(hero.position:with_z(0), { x, 0, 0 }, 0.01, "the place of rest")
    end)
    local hero = frames.walker(s, { -300, 0, 0 }, 600)
    local last, start_z = hero.position, hero.position.z
    check.each_tick(s, 60, function()
      lu.assertTrue(hero.grounded, "grounded")
      check.near(hero.position.x - last.x, 10, 0.05, "a tick's advance")
      check.near(hero.position.z, start_z, 0.01, "z")
      last = hero.position
    end)
  end,
}

frames.everywhere "the inner edges of a mesh are not felt" {
  level = {
    shapes.grid(12, 12, function(column, row)
      return { column * 50, row * 50, column * 50 * model.tan(20) }
    end),
  },
  net = false,
  run = function(s)
    local normal = vec3(-model.tan(20), 0, 1):normalized()
    local x = 100 + model.RADIUS * normal.x -- puts the contact on the vertex at (100, 100)
    check.trials(s, { 0, 45 }, function(yaw)
      local hero = frames.walker(s, { x, 100, model.feet_on_slope(20, x) }, 30, yaw)
      local start = hero.position
      check.each_tick(s, 600, function()
        lu.assertTrue(hero.grounded, "grounded")
        check.vector(hero.floor_normal, normal, math.rad(0.1), "the floor's normal")
        check.near((hero.position - start):dot(model.heading(yaw + 90)), 0, 0.05, "the sideways drift")
      end)
      check.near(model.flat_length(hero.position - start), 300, 0.05, "the distance")
    end)
  end,
}

local function corner_wall(side)
  local yaw = 180 - 15 * side
  local center = model.heading(yaw) * 400 + model.heading(yaw - 90 * side) * 10
  return shapes.box { center = center:with_z(200), size = { 800, 20, 400 }, yaw = yaw }
end

frames.everywhere "an acute corner stops a character without jitter, and lets it go" {
  level = { shapes.FLOOR, corner_wall(1), corner_wall(-1) },
  run = function(s)
    local hero = frames.walker(s, { -400, 0, 0 }, 600)
    s:step(100)
    local last = hero.position
    check.each_tick(s, 200, function()
      check.vector(hero.position, last, 0.01, "the position while pushing")
      last = hero.position
    end)
    check.between(last.x, -133.5, -131.3, "x")
    check.near(last.y, 0, 0.1, "y")
    hero:steer(-1, 0)
    s:step(30)
    check.at_least(last.x - hero.position.x, 100, "the way backed out")
  end,
}

frames.everywhere "an overhang does not press a character into the floor" {
  level = { shapes.FLOOR, shapes.sheet { { 0, 250 }, { 600, 250 - 600 * model.tan(20) } } },
  run = function(s)
    local hero = frames.walker(s, { 0, 0, 0 }, 600)
    local start_z = hero.position.z
    local function assert_level()
      check.near(hero.position.z, start_z, 0.05, "z")
    end
    check.each_tick(s, 120, assert_level)
    check.between(hero.position.x, 194.4, 197.4, "x")
    hero:steer(-1, 0)
    check.each_tick(s, 60, assert_level)
    check.at_most(hero.position.x, 0, "x after backing out")
  end,
}

local function valley_side(yaw)
  return shapes.ramp { length = 600 / model.tan(60), width = 1000, height = 600, yaw = yaw }
end

frames.everywhere "two steep faces hold a character between them, and it can jump out" {
  level = { valley_side(0), valley_side(180) },
  params = PARAMS,
  run = function(s)
    local hero = s:spawn { at = { 10, 0, 300 } }
    s:wait_until(function()
      return hero.position.z <= 35
    end, 2)
    s:step(10)
    check.each_tick(s, 120 - s.tick, function()
      lu.assertTrue(hero.grounded, "grounded")
    end)
    lu.assertTrue(hero.grounded, "grounded")
    check.near(hero.position.x, 0, 0.5, "x")
    check.between(hero.position.z, 34, 35, "z")
    hero:tap "jump"
    check.near(check.flight(s, hero), APEX, 1, "the apex")
  end,
}

for _, tick_rate in ipairs { 60, 240 } do
  frames.everywhere(("a step is climbed at 10 cm/s and %d Hz"):format(tick_rate)) {
    level = { shapes.FLOOR, shapes.step(30) },
    tick_rate = tick_rate,
    run = function(s)
      local hero = frames.walker(s, { -40, 0, 0 }, 10)
      local last_x = hero.position.x
      check.each_tick(s, 10 * tick_rate, function()
        local x = hero.position.x
        check.at_least(x - last_x, -0.01, "a tick's advance")
        last_x = x
      end)
      check.stands_at(hero, 30)
      check.near(last_x, 60, 5, "x")
    end,
  }
end

frames.everywhere "running down stairs never leaves the ground" {
  level = {
    shapes.LEDGE,
    shapes.stairs { at = { 360, 0, -240 }, yaw = 180, steps = 12, rise = 20, run = 30, width = 400 },
    shapes.floor(-240),
  },
  net = false,
  run = function(s)
    check.trials(s, { 600, 900 }, function(speed)
      local hero = frames.walker(s, { -100, 0, 0 }, speed)
      local last_z = hero.position.z
      check.each_tick(s, 60, function()
        lu.assertTrue(hero.grounded, "grounded")
        check.at_most(hero.position.z - last_z, 0.05, "a tick's rise")
        last_z = hero.position.z
      end)
      check.event_count(hero, "landed", 0)
      check.stands_at(hero, -240)
    end)
  end,
}

local function under_ceiling(name, ceiling, inspect)
  frames.everywhere(name) {
    level = { shapes.FLOOR, shapes.step(20), shapes.floor(ceiling + 100) },
    run = function(s)
      local hero = frames.walker(s, { -200, 0, 0 }, 600)
      check.each_tick(s, 60, function()
        check.at_most(hero.position.z + model.HEIGHT, ceiling + 0.1, "the top of the head")
      end)
      inspect(hero)
    end,
  }
end

under_ceiling("a step is climbed with 4 cm of headroom", 200, function(hero)
  check.stands_at(hero, 20)
  check.at_least(hero.position.x, 380, "x")
end)

under_ceiling("a step is refused for 2 cm too little headroom", 194, function(hero)
  lu.assertTrue(hero.position.x < 0, "short of the step")
end)

frames.everywhere "a 50 degree slope is not climbed as if it were steps" {
  level = { shapes.FLOOR, shapes.slope(50, 1000) },
  run = function(s)
    local hero = frames.walker(s, { -200, 0, 0 }, 600)
    check.each_tick(s, 120, function()
      check.stands_at(hero, 0)
    end)
    check.near(hero.position.x, -model.RADIUS * model.tan(25), 1, "x")
  end,
}

frames.everywhere "a 45 degree slope is walked up" {
  level = { shapes.FLOOR, shapes.slope(45, 1000) },
  run = function(s)
    local hero = frames.walker(s, { -200, 0, 0 }, 600)
    s:step(120)
    check.at_least(hero.position.z, 300, "z")
  end,
}

for _, angle in ipairs { 5, 30, 45 } do
  frames.everywhere(("nobody creeps down a %d degree slope"):format(angle)) {
    level = { shapes.slope(angle, 2000) },
    run = function(s)
      local hero = s:spawn { at = { 500, 0, model.feet_on_slope(angle, 500) + 5 } }
      s:step(30)
      assert_stays_put(s, hero, 3600)
      hero:steer(1, 0)
      s:step(60)
      hero:steer(0, 0)
      s:wait_until(function()
        return hero.velocity:length() == 0
      end, 1)
      assert_stays_put(s, hero, 600)
    end,
  }
end

frames.everywhere "the floor does not pull back a jump, even one lower than a step" {
  level = { shapes.FLOOR },
  net = false,
  run = function(s)
    local jumps = { { speed = 700, apex = 142.9, ticks = 49 }, { speed = 200, apex = 11.7, ticks = 14 } }
    check.trials(s, jumps, function(jump)
      local hero = s:spawn { at = { 0, 0, 0 }, params = { jump_z_velocity = jump.speed } }
      hero:tap "jump"
      local apex, ticks = check.flight(s, hero)
      check.near(apex, jump.apex, 0.5, "the apex")
      check.near(ticks, jump.ticks, 1, "the ticks in the air")
    end)
  end,
}

frames.everywhere "an edge supports a capsule up to its perch radius, and drops it cleanly beyond" {
  level = { shapes.LEDGE, shapes.floor(-500) },
  params = { perch_radius_threshold = 9.5 },
  run = function(s)
    local perched, dropped = s:spawn { at = { 20, -200, 0 } }, s:spawn { at = { 30, 200, 0 } }
    s:wait_until(function()
      return dropped.position.z < -100
    end, 1)
    check.at_most(#dropped:events "mode_changed", 1, "the changes of mode")
    s:step(300 - s.tick)
    lu.assertTrue(perched.grounded, "grounded")
    check.between(perched.position.z, -6.6, 0.5, "z")
    check.vector(perched.position:with_z(0), { 20, -200, 0 }, 0.01, "the perch")
  end,
}

local function spawn_and_settle(s, at)
  local hero = s:spawn { at = at }
  check.each_tick(s, 10, function()
    check.at_most(model.flat_length(hero.velocity), 1, "the horizontal speed")
    check.at_most(hero.position:length() + hero.velocity:length(), 1000, "the size of the outputs")
  end)
  return hero
end

local TO_CORNER = 2000 / math.sqrt(3) -- from the middle of a triangle with sides of 2000

frames.everywhere "a character spawned through a triangle comes out on top" {
  level = {
    shapes.mesh(
      { model.heading(0) * TO_CORNER, model.heading(120) * TO_CORNER, model.heading(240) * TO_CORNER },
      { { 1, 2, 3 } }
    ),
  },
  run = function(s)
    local hero = spawn_and_settle(s, { 0, 0, -68 })
    check.stands_at(hero, 0)
    check.vector(hero.floor_normal, { 0, 0, 1 }, 1e-4, "the floor's normal")
  end,
}

frames.everywhere "a character spawned in a wall comes out by the nearest face" {
  level = { shapes.box { min = { 0, -1000, -1000 }, max = { 1000, 1000, 1000 } } },
  run = function(s)
    local hero = spawn_and_settle(s, { 10, 0, 0 })
    check.between(hero.position.x, -34.5, -34, "x")
    check.near(hero:find_wall().normal:length(), 1, 1e-4, "the length of the wall's normal")
  end,
}

frames.everywhere "a character stays crouched until it is clear of a low roof" {
  level = { shapes.FLOOR, shapes.box { min = { 0, -500, 120 }, max = { 400, 500, 300 } } },
  params = PARAMS,
  run = function(s)
    local hero = s:spawn { at = { -100, 0, 0 } }
    local start_z = hero.position.z
    local function assert_fits()
      local feet = hero.position
      local height = 2 * (hero.center.z - feet.z)
      check.near(feet.z, start_z, 0.05, "z")
      if feet.x < 433.5 or feet.x >= 445 then
        lu.assertEquals(hero.crouched, feet.x < 433.5, "crouched")
      end
      check.near(height, hero.crouched and 100 or model.HEIGHT, 1e-6, "the capsule's height")
      local axis_to_roof = vec3(math.max(feet.x - 400, 0), 0, math.max(120 - (feet.z + height - model.RADIUS), 0))
      check.at_least(axis_to_roof:length(), model.RADIUS - 0.1, "the distance from the axis to the roof")
    end
    hero:hold "crouch"
    hero:steer(1, 0)
    s:wait_until(function()
      return hero.position.x >= 200
    end, 2)
    hero:steer(0, 0)
    hero:release "crouch"
    check.each_tick(s, 60, assert_fits)
    hero:steer(1, 0)
    check.each_tick(s, 90, assert_fits)
    check.at_least(hero.position.x, 445, "x")
  end,
}

---A repeated vertex at x = -20, three points in line at x = 0, and a sliver at x = 20, before scaling.
local function degenerate_triangles(scale)
  local vertices = {}
  local corners =
    { { -20, -150 }, { -20, 150 }, { 0, -150 }, { 0, 0 }, { 0, 150 }, { 20, -150 }, { 20, 150 }, { 20.001, 0 } }
  for index, corner in ipairs(corners) do
    vertices[index] = vec3(corner[1], corner[2], 0) * scale
  end
  return shapes.mesh(vertices, { { 1, 2, 2 }, { 3, 4, 5 }, { 6, 7, 8 } })
end

for _, scale in ipairs { 1, 0.01 } do
  frames.everywhere(("triangles without area, scaled by %g, change nothing"):format(scale)) {
    level = { shapes.sheet { { -1000, 0 }, { 1000, 0 } }, degenerate_triangles(scale) },
    net = false,
    run = function(s)
      local to_clean_floor = vec3(0, 1000, 0)
      local function assert_same_path(hero, twin)
        check.each_tick(s, 60, function()
          check.vector(hero.position + to_clean_floor, twin.position, 0.01, "the position")
        end)
        check.stands_at(hero, 0)
      end
      check.trials(s, { -20, 0, 20 }, function(x)
        local at = vec3(x * scale, 0, 100)
        assert_same_path(s:spawn { at = at }, s:spawn { at = at + to_clean_floor })
      end)
      local at = vec3(-300, 0, 0)
      assert_same_path(frames.walker(s, at, 600), frames.walker(s, at + to_clean_floor, 600))
    end,
  }
end

for _, tick_rate in ipairs { 30, 60, 100, 144, 240 } do
  frames.everywhere(("a running jump has the same height and range at %d Hz"):format(tick_rate)) {
    level = { shapes.FLOOR },
    params = PARAMS,
    tick_rate = tick_rate,
    run = function(s)
      local hero = frames.walker(s, { 0, 0, 0 }, 600)
      hero:tap "jump"
      check.near(check.flight(s, hero), APEX, 0.5, "the apex")
      check.near(hero.position.x, 489.8, 600 / tick_rate, "the range")
    end,
  }
end
