-- The native `climbing` mode, on walls of every shape.
local check = require "support.check"
local climber = require "support.climber"
local lu = require "luaunit"
local model = require "support.model"

local block, case, sheet, on_wall = climber.block, climber.case, climber.sheet, climber.on_wall
local RADIUS = model.RADIUS
local IN_THE_AIR = { -RADIUS - 10, 0, 300 }

local function climb_for(s, hero, seconds, inspect)
  check.each_tick(s, math.floor(seconds / hero.dt + 0.5), function()
    lu.assertEquals(hero.mode, "climbing")
    lu.assertTrue(hero:fits(hero.position), "fits")
    if inspect then
      inspect()
    end
  end)
end

local function check_faces(hero, direction, degrees)
  check.at_least(hero.forward:dot(direction:with_z(0):normalized()), math.cos(math.rad(degrees)), "the facing's cosine")
end

for kind, wall in pairs { solid = block(2000), mesh = sheet { { 0, 0 }, { 0, 350 }, { 0, 2000 } } } do
  case(("speeds up, brakes and hangs still on a flat %s"):format(kind), { wall }, function(s)
    local hero = on_wall(s, IN_THE_AIR, 30)
    climb_for(s, hero, 0.5)
    check.between(hero.position.x, -RADIUS - 0.5, -RADIUS, "x")
    check.near(hero.yaw, 0, 0.01, "the yaw")
    local start = hero.position
    hero:steer(1, 0)
    climb_for(s, hero, 1)
    local rise = (5 * 20 * 21 / 2 + 40 * 100) / 60 -- it gains 5 cm/s in each of 20 ticks
    check.vector(hero.position - start, { 0, 0, rise }, 0.01, "the way")
    hero:steer(0, 0)
    climb_for(s, hero, 2)
    local braking = (13 * 100 - 400 / 60 * 13 * 14 / 2) / 60 -- the 14th tick would leave under 10 cm/s
    check.vector(hero.position - start, { 0, 0, rise + braking }, 0.01, "the way")
  end)
end

case("steers along the wall wherever it looks, and no faster on a diagonal", { block(2000) }, function(s)
  local hero = on_wall(s, IN_THE_AIR)
  hero:look(140, -30)
  hero:steer(-1, 1)
  climb_for(s, hero, 1)
  check.vector(hero.velocity, vec3(0, 1, -1):normalized() * 100, 0.01, "the velocity")
  check.near(hero.yaw, 0, 0.01, "the yaw")
end)

-- Over 90 degrees a wall overhangs. Under 62.4 it is beyond the reach of the eyes' ray from its foot.
for _, angle in ipairs { 63, 78, 105, 118 } do
  local along = vec3(math.cos(math.rad(angle)), 0, math.sin(math.rad(angle)))
  local lip = along * (600 / along.z)
  local wall = sheet { { 0, 0 }, { lip.x, 600 }, { lip.x + 600, 600 } }
  case(("climbs a wall of %d degrees, and tops out"):format(angle), { wall }, function(s)
    local hero = s:spawn { at = { -300, 0, 0 } }
    hero:steer(1, 0)
    s:wait(1)
    climber.press(s, hero, "climb")
    climber.until_mode(s, hero, "climbing", 1)
    climb_for(s, hero, 1)
    check.vector(hero.velocity, along * 100, 0.1, "the velocity")
    climber.top_out(s, hero)
    check.stands_at(hero, 600)
  end)

  case(("climbs down a wall of %d degrees, if the drop is long enough"):format(angle), { wall }, function(s)
    local hero = s:spawn { at = { lip.x + 60, 0, 600 }, yaw = 180 }
    climber.press(s, hero, "climb")
    if 50 * model.tan(angle) < 212 and angle < 90 then
      lu.assertEquals(hero:last_trace("can_climb_down").reason, "there is no drop ahead that is deep enough")
      return
    end
    climber.until_mode(s, hero, "climbing", 2)
    hero:steer(-1, 0)
    climber.until_mode(s, hero, "walking")
    check.stands_at(hero, 0)
    check.at_most(hero:events("landed")[1].speed, 100, "the speed of the landing")
  end)
end

case("climbs a leaning solid", { ramp { length = 100, width = 600, height = 100 * model.tan(80) } }, function(s)
  local hero = on_wall(s)
  hero:steer(1, 0)
  climb_for(s, hero, 2)
  check.vector(hero.velocity, vec3(1, 0, model.tan(80)):normalized() * 100, 0.1, "the velocity")
end)

local WAVES = {}
for z = 0, 800, 20 do
  WAVES[#WAVES + 1] = { 30 * math.sin(z / 800 * 4 * math.pi), z }
end
WAVES[#WAVES + 1] = { 600, 800 }

case("follows a wall that bulges and hollows", { sheet(WAVES) }, function(s)
  local hero = on_wall(s)
  climber.top_out(s, hero)
  check.stands_at(hero, 800)
  check.event_count(hero, "mode_changed", 2)
end)

case("circles a pillar", { cylinder { at = { 150, 0, 0 }, radius = 150, height = 900 } }, function(s)
  local hero, axis = on_wall(s, IN_THE_AIR), vec3(150, 0, 0)
  climb_for(s, hero, 0.5)
  local start = hero.position
  hero:steer(0, 1)
  climb_for(s, hero, 2 * math.pi * (150 + RADIUS) / 100 + 1 / 6, function() -- speeding up costs 1/6 s
    check.near(model.flat_length(hero.position - axis), 150 + RADIUS, 2, "the distance from the axis")
    check_faces(hero, axis - hero.position, 8)
  end)
  check.vector(hero.position, start, 15, "the position after one round")
end)

for _, side in ipairs { -1, 1 } do
  local name = side < 0 and "left" or "right"

  case("rounds an outer corner to the " .. name, { block(900) }, function(s)
    local hero = on_wall(s, { -RADIUS - 1, 900 * side, 300 })
    hero:steer(0, side)
    climb_for(s, hero, 3)
    check.near(hero.yaw, -90 * side, 0.01, "the yaw")
    check.near(hero.position.y * side, 1000 + RADIUS, 0.5, "y")
    check.near(hero.position.x, 300 - 100 / 6 - 100 - RADIUS * math.pi / 2, 5, "x")
    check.near(hero.position.z, 300, 0.01, "z")
  end)

  for _, opening in ipairs { 45, 60, 90, 135 } do
    local along = model.heading((opening - 90) * -side + 180)
    local outward = vec3(0, 0, side):cross(along)
    local center = (along * 400 - outward * 10):with_z(450)
    local wing = box { center = center, size = { 800, 20, 900 }, yaw = (opening - 90) * -side }
    case(("turns an inner corner of %d degrees to the %s"):format(opening, name), { block(900), wing }, function(s)
      local hero = on_wall(s, { -RADIUS - 1, -180 * side, 300 })
      hero:steer(0, side)
      climb_for(s, hero, 3)
      check_faces(hero, -outward, 0.01)
      check.vector(hero.velocity, along * 100, 0.1, "the velocity")
      check.near(hero.position.z, 300, 0.01, "z")
    end)
  end
end

case("rounds the end of a wall without thickness", { sheet { { 0, 0 }, { 0, 900 } } }, function(s)
  local hero = on_wall(s, { -RADIUS - 1, 950, 300 })
  hero:steer(0, 1)
  climb_for(s, hero, 3)
  check.near(hero.position.x, RADIUS, 0.5, "x")
  check_faces(hero, vec3(-1, 0, 0), 0.01)
end)

for name, motion in pairs {
  travels = { velocity = { 80, -120, 0 } },
  ["comes nearer and rises"] = { velocity = { -60, 0, 15 } },
  spins = { spin = 40 },
  ["travels and spins"] = { velocity = { 100, 50, 0 }, spin = -25 },
} do
  local tower = box { name = "tower", center = { 200, 0, 400 }, size = { 400, 400, 800 }, motion = motion }

  ---A point in the tower's own frame, from the middle of its base.
  local function on_tower(s, point)
    local seconds = s.tick * model.DT
    local offset = point - vec3(200, 0, 0) - (vec3(0, 0, 0) + (motion.velocity or { 0, 0, 0 })) * seconds
    local yaw = (motion.spin or 0) * seconds
    return vec3(offset:dot(model.heading(yaw)), offset:dot(model.heading(yaw + 90)), offset.z), model.heading(yaw)
  end

  case("holds on to, tops out on and climbs down a wall that " .. name, { tower }, function(s)
    local hero = on_wall(s, IN_THE_AIR)
    climb_for(s, hero, 0.5)
    local start = on_tower(s, hero.position)
    climb_for(s, hero, 2, function()
      local place, inward = on_tower(s, hero.position)
      check.vector(place, start, 0.05, "the place on the wall")
      check_faces(hero, inward, 0.1)
    end)
    climber.top_out(s, hero)
    local place, inward = on_tower(s, hero.position)
    check.vector(place, { -200 - RADIUS + 100, start.y, 800 }, 1, "the place on the top")
    check_faces(hero, inward, 1)
    hero.yaw = hero.yaw + 180
    climber.press(s, hero, "climb")
    lu.assertEquals(hero.montage, "climb_down_ledge")
    climber.until_mode(s, hero, "climbing", 2)
    place, inward = on_tower(s, hero.position)
    check.vector(place, { -200 - RADIUS, start.y, 800 - 190 }, 3, "the place under the lip")
    check_faces(hero, inward, 1)
  end)
end

case(
  "falls with the speed of the wall that it lets go of",
  { block(900, { motion = { velocity = { 0, 200, 0 } } }) },
  function(s)
    local hero = on_wall(s, IN_THE_AIR)
    climb_for(s, hero, 0.5)
    climber.press(s, hero, "climb")
    lu.assertEquals(hero.mode, "falling")
    check.near(hero.velocity.y, 200, 0.01, "the speed along the wall")
  end
)

case("falls off the bottom of a wall", { box { min = { 0, -500, 500 }, max = { 100, 500, 1500 } } }, function(s)
  local hero = on_wall(s, { -RADIUS - 1, 0, 500 })
  hero:steer(-1, 0)
  climber.until_mode(s, hero, "falling", 4)
  check.between(hero.position.z, 500 - model.HEIGHT, 500 - model.HEIGHT + RADIUS, "the height at which it fell")
end)

case("walks when it descends onto the floor", { block(900) }, function(s)
  local hero = on_wall(s, IN_THE_AIR)
  hero:steer(-1, 0)
  check.near(climber.until_mode(s, hero, "walking"), 3 + 1 / 6, 0.05, "the seconds taken")
  check.stands_at(hero, 0)
end)

case("stops under a roof", { block(900), box { min = { -300, -500, 600 }, max = { 0, 500, 620 } } }, function(s)
  local hero = on_wall(s, IN_THE_AIR)
  hero:steer(1, 0)
  climb_for(s, hero, 3)
  check.between(hero.position.z, 600 - model.HEIGHT - 0.5, 600 - model.HEIGHT, "z")
end)

local NO_CLIMB = { "Surface.NoClimb" }

case("stops at a surface that may not be climbed, and can come back", {
  box { min = { 0, -500, 0 }, max = { 100, 100, 600 } },
  box { min = { 0, 100, 0 }, max = { 100, 900, 600 }, tags = NO_CLIMB },
  box { min = { 0, -500, 600 }, max = { 100, 900, 1500 }, tags = NO_CLIMB },
}, function(s)
  local hero = on_wall(s, IN_THE_AIR)
  hero:steer(0, 1)
  climb_for(s, hero, 3)
  check.between(hero.position.y, 100 - RADIUS, 100 + RADIUS, "y")
  hero:steer(1, -0.2)
  climb_for(s, hero, 5)
  check.between(hero.position.z, 600 - model.HEIGHT, 600, "z")
  hero:steer(-1, 0)
  climber.until_mode(s, hero, "walking")
end)

case("a stun drops a climber", { block(900), use = { "climbing", "character" } }, function(s)
  local hero = on_wall(s, IN_THE_AIR)
  climber.press(s, hero, "jump")
  lu.assertEquals(hero.montage, "hop_up")
  hero:add_tag "State.Status.Stunned"
  s:step()
  lu.assertEquals({ hero.mode, hero.montage }, { "falling" })
end)

-- Holds ---------------------------------------------------------------------------------------------------------------

case("holds lie on the wall, about the body", { block(900) }, function(s)
  local hero = on_wall(s, IN_THE_AIR)
  local holds = hero:find_holds()
  check.vector(holds.left_hand.point, { 0, -22, 300 + climber.EYE + 20 }, 0.05, "the left hand")
  check.vector(holds.right_hand.point, { 0, 22, 300 + climber.EYE + 20 }, 0.05, "the right hand")
  check.vector(holds.left_foot.point, { 0, -22, 300 + 25 }, 0.05, "the left foot")
  check.vector(holds.right_foot.point, { 0, 22, 300 + 25 }, 0.05, "the right foot")
  lu.assertEquals(s:spawn({ at = { -500, 0, 0 } }):find_holds(), {})
end)

case("holds are never above the lip", { block(300) }, function(s)
  local hero, at_the_lip = on_wall(s), 0
  hero:steer(1, 0)
  s:wait_until(function()
    for limb, hold in pairs(hero:find_holds()) do
      check.near(hold.point.x, 0, 0.001, limb .. "'s x")
      check.at_most(hold.point.z, 300, limb .. "'s z")
      at_the_lip = at_the_lip + (hold.point.z > 299.9 and 1 or 0)
    end
    return hero.mode == "walking"
  end)
  check.at_least(at_the_lip, 10, "the number of holds at the lip")
end)
