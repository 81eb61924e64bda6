-- The velocity step, following the floor, crouching, and standing at edges.
local check = require "support.check"
local frames = require "support.frames"
local lu = require "luaunit"
local model = require "support.model"
local shapes = require "support.shapes"

local FLAT = frames.level { shapes.FLOOR }
local ZERO = vec3(0, 0, 0)

local function braked(velocity, dt)
  local direction, left = velocity:normalized(), dt
  while left > 0 do
    local slice = left > 1 / 33 and math.min(1 / 33, left / 2) or left
    left = left - slice
    velocity = velocity - (velocity * (2 * 8) + direction * 2048) * slice
    if velocity:dot(direction) <= 0 then
      return ZERO
    end
  end
  return velocity:length() <= 10 and ZERO or velocity
end

---The velocity step with walking's defaults, written out apart from the runtime's.
local function next_velocity(start, input, dt)
  local top_speed, velocity = 600 * input:length(), start
  local function is_over()
    return velocity:dot(velocity) > 1.01 * top_speed ^ 2
  end
  if input == ZERO then
    return braked(start, dt)
  elseif is_over() then
    velocity = braked(start, dt)
    if velocity:length() < top_speed and input:dot(start) > 0 then
      velocity = start:normalized() * top_speed
    end
  else
    velocity = start + (input:normalized() * start:length() - start) * math.min(8 * dt, 1)
  end
  return (velocity + input * (2048 * dt)):clamp_length(is_over() and velocity:length() or top_speed)
end

for _, tick_rate in ipairs { 10, 30, 60, 240 } do
  scenario(("walking follows the formulas through turns, stops and excess speed at %d Hz"):format(tick_rate)) {
    level = FLAT,
    tick_rate = tick_rate,
    run = function(s)
      local velocity, dt = vec3(2500, 0, 0), 1 / tick_rate
      local hero = s:spawn { velocity = velocity }
      local position = hero.position
      for _, input in ipairs { { 1, 0 }, { 0, 1 }, { 0.3, 0.4 }, { -1, 0 }, { 0.1, 0 }, { 0.6, -0.8 }, { 0, 0 } } do
        hero:steer(input[1], input[2])
        check.each_tick(s, tick_rate * 2 // 5, function()
          velocity = next_velocity(velocity, vec3(input[1], input[2], 0), dt)
          position = position + velocity * dt
          check.vector(hero.velocity, velocity, 1e-6, "the velocity")
          check.vector(hero.position, position, 1e-6, "the position")
        end)
      end
    end,
  }
end

scenario "a light touch walks no slower than the least analog speed" {
  level = FLAT,
  params = { min_analog_walk_speed = 150 },
  run = function(s)
    local hero = s:spawn()
    hero:steer(0.1, 0)
    s:wait(2)
    check.near(hero.velocity.x, 150, 1e-6, "the speed")
  end,
}

frames.everywhere "the horizontal speed is kept up a ramp, down it and across it" {
  level = { shapes.slope(40, 2000) },
  net = false,
  run = function(s)
    check.trials(s, { 0, 60, 90, 180 }, function(yaw)
      local hero = frames.walker(s, { 1000, 0, model.feet_on_slope(40, 1000) }, 600, yaw)
      local start = hero.position
      check.each_tick(s, 60, function(tick)
        lu.assertTrue(hero.grounded, "grounded")
        check.vector((hero.position - start):with_z(0), model.heading(yaw) * (10 * tick), 0.05, "the way covered")
      end)
    end)
  end,
}

frames.everywhere "the horizontal speed is kept up a flight of stairs" {
  level = { shapes.FLOOR, shapes.stairs { steps = 30, rise = 20, run = 30, width = 400 } },
  run = function(s)
    local hero = frames.walker(s, { -100, 0, 0 }, 600)
    check.each_tick(s, 60, function(tick)
      lu.assertTrue(hero.grounded, "grounded")
      check.near(hero.position.x, -100 + 10 * tick, 0.5, "x")
    end)
  end,
}

frames.everywhere "against a wall the velocity is that of the way really covered" {
  level = { shapes.FLOOR, shapes.step(300) },
  run = function(s)
    local hero = frames.walker(s, { -100, 0, 0 }, 600, 40)
    local last = hero.position
    check.each_tick(s, 60, function()
      check.vector(hero.velocity, (hero.position - last) / model.DT, 0.01, "the velocity")
      last = hero.position
    end)
    check.between(last.x, -34.5, -34, "x")
    check.at_least(hero.velocity.y, 100, "the speed along the wall")
  end,
}

for _, drop in ipairs { 45, 100 } do
  local landings = drop <= 45 and 0 or 1
  frames.everywhere(("a drop of %d cm is %s"):format(drop, landings == 0 and "stepped down" or "a fall")) {
    level = { shapes.LEDGE, shapes.floor(-drop) },
    net = false,
    run = function(s)
      check.trials(s, { 100, 600, 3000 }, function(speed)
        local hero = frames.walker(s, { -15, 0, 0 }, speed)
        s:wait(1.5)
        check.stands_at(hero, -drop)
        check.event_count(hero, "landed", landings)
      end)
    end,
  }
end

scenario "crouching on the ground keeps the feet, halves the speed and forbids jumping" {
  level = FLAT,
  run = function(s)
    local hero = s:spawn()
    local feet = hero.position
    hero:hold "crouch"
    s:step()
    lu.assertTrue(hero.crouched)
    check.vector(hero.position, feet, 1e-9, "the feet")
    check.near(hero.center.z - feet.z, 40, 1e-9, "the half-height")
    hero:steer(1, 0)
    hero:tap "jump"
    s:wait(1)
    check.event_count(hero, "jumped", 0)
    check.near(hero.velocity.x, 300, 1e-6, "the speed")
    hero:release "crouch"
    s:step()
    lu.assertFalse(hero.crouched)
    check.near(hero.position.z, feet.z, 1e-9, "z")
    check.near(hero.eye.z - feet.z, 88 + 64, 1e-9, "the height of the eyes")
  end,
}

scenario "crouching and standing in the air keep the center" {
  level = FLAT,
  params = { gravity_scale = 0 },
  run = function(s)
    local hero = s:spawn { at = { 0, 0, 500 } }
    hero:hold "crouch"
    s:step()
    lu.assertAlmostEquals({ hero.center.z, hero.position.z }, { 588, 548 }, 1e-9)
    hero:release "crouch"
    s:step()
    lu.assertAlmostEquals({ hero.center.z, hero.position.z }, { 588, 500 }, 1e-9)
  end,
}

local function assert_held_at_edge(s, prepare)
  check.trials(s, { 0, 45, 80 }, function(yaw)
    local hero = frames.walker(s, { -50, 0, 0 }, 600, yaw)
    prepare(hero)
    s:wait(3)
    check.event_count(hero, "mode_changed", 0)
    check.between(hero.position.x, -model.RADIUS, model.RADIUS, "x")
    check.at_least(hero.position.z, -model.RADIUS, "z")
    hero:steer(-1, 0)
    s:wait(3)
    check.stands_at(hero, 0)
  end)
end

frames.everywhere "a character that cannot walk off ledges stops at the edge, and can walk back" {
  level = { shapes.LEDGE },
  params = { can_walk_off_ledges = false },
  net = false,
  run = function(s)
    assert_held_at_edge(s, function() end)
  end,
}

frames.everywhere "a crouched character does not walk off a ledge" {
  level = { shapes.LEDGE },
  net = false,
  run = function(s)
    assert_held_at_edge(s, function(hero)
      hero:hold "crouch"
    end)
  end,
}

frames.everywhere "a character that cannot walk off ledges still steps down, and jumps off" {
  level = { shapes.LEDGE, shapes.box { min = { 0, -500, -500 }, max = { 300, 500, -40 } }, shapes.floor(-500) },
  params = { can_walk_off_ledges = false },
  run = function(s)
    local hero = frames.walker(s, { -100, 0, 0 }, 600)
    s:wait(0.5)
    check.stands_at(hero, -40)
    hero:tap "jump"
    check.flight(s, hero)
    check.stands_at(hero, -500)
  end,
}

-- With its axis 30 cm past an edge, a capsule touches it 4 cm from the rim.
local PERCHES = {
  { name = "holds when there is no threshold", threshold = 0, drop = 400, holds = true },
  { name = "holds above a floor within reach", threshold = 10, drop = 75, holds = true },
  { name = "fails above a floor out of reach", threshold = 10, drop = 115, holds = false },
}
for _, perch in ipairs(PERCHES) do
  frames.everywhere("a perch on the capsule's rim " .. perch.name) {
    level = { shapes.LEDGE, shapes.floor(-perch.drop) },
    params = { perch_radius_threshold = perch.threshold },
    run = function(s)
      local hero = frames.walker(s, { 0, 0, 0 }, 30)
      s:wait(1)
      hero:steer(0, 0)
      s:wait(2)
      if perch.holds then
        lu.assertTrue(hero.grounded, "grounded")
        check.near(hero.position.x, 30, 0.01, "x")
        check.between(hero.position.z, -18, -16.9, "z") -- 0.5 cm of clearance is 1.06 cm of height here
      else
        check.stands_at(hero, -perch.drop)
      end
    end,
  }
end
