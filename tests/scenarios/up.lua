-- Characters with another up: turning, and meeting the rest of the world. turned_level.lua covers the modes.
local check = require "support.check"
local lu = require "luaunit"
local model = require "support.model"

local X, Y, Z = vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)
local SIZE = 1000

local function room(extra)
  return level {
    box { min = { -SIZE, -SIZE, -100 }, max = { SIZE, SIZE, 0 } },
    box { min = { -SIZE, -SIZE, SIZE }, max = { SIZE, SIZE, SIZE + 100 } },
    box { min = { SIZE, -SIZE, 0 }, max = { SIZE + 100, SIZE, SIZE } },
    extra or {},
  }
end

local function rule(name, run, extra, use)
  scenario(name) { level = room(extra), use = use, audit = true, run = run }
end

rule("it falls against its up, lands and jumps as high as ever", function(s)
  local hero = s:spawn { at = { 0, 0, 500 }, up = { 0, 0, -7 } }
  lu.assertEquals(hero.up, -Z)
  check.vector(hero.gravity, Z * model.GRAVITY, 1e-9, "gravity")
  check.vector(hero.center, { 0, 0, 500 - model.HEIGHT / 2 }, 1e-9, "the center")
  local seconds = s:wait_until(function()
    return hero.grounded
  end)
  check.near(seconds, math.sqrt(2 * 500 / model.GRAVITY), model.DT, "the fall's time")
  check.vector(hero.floor.normal, -Z, 1e-9, "the floor's normal")
  hero:tap "jump"
  local lowest = SIZE
  check.each_tick(s, 60, function()
    lowest = math.min(lowest, hero.position.z)
  end)
  check.near(SIZE - lowest, model.APEX, 0.5, "the jump's height")
end)

rule("forward turns by the shortest arc, and input goes with it", function(s)
  local hero = s:spawn { at = { 500, 0, 300 } }
  lu.assertTrue(hero:try_up(-X))
  check.vector(hero.forward, Z, 1e-9, "forward")
  check.vector(hero.right, Y, 1e-9, "right")
  s:wait_until(function()
    return hero.grounded
  end)
  hero:steer(1, 0)
  s:wait(0.6)
  check.vector(hero.velocity, Z * 600, 1e-6, "the velocity")
  check.near(hero.position.x, SIZE, 0.5, "the feet's x")
end)

rule("a turn in the air keeps the center and the velocity", function(s)
  local hero = s:spawn { at = { 0, 0, 400 }, velocity = { 100, 200, 300 } }
  local center = hero.center
  for _, up in ipairs { vec3(1, 2, 3), -Z, X, vec3(0, -1, -1), Z } do
    lu.assertTrue(hero:try_up(up))
    check.vector(hero.up, up:normalized(), 1e-12, "the up")
    check.vector(hero.center, center, 1e-9, "the center")
    check.vector(hero.position, center - hero.up * (model.HEIGHT / 2), 1e-9, "the position")
    check.vector(hero.velocity, { 100, 200, 300 }, 1e-9, "the velocity")
  end
end)

rule("with no room it does not turn", function(s)
  local hero = s:spawn { at = { -500, 0, 0 } }
  s:step()
  local position, forward = hero.position, hero.forward
  local has_turned, reason = hero:try_up(Y)
  lu.assertFalse(has_turned)
  lu.assertStrContains(reason, "room")
  lu.assertEquals({ hero.up, hero.position, hero.forward, hero.grounded }, { Z, position, forward, true })
end, {
  box { min = { -900, 50, 0 }, max = { -100, 100, 400 } },
  box { min = { -900, -100, 0 }, max = { -100, -50, 400 } },
})

rule("back at Z, the yaw is the world's again", function(s)
  local hero = s:spawn { at = { 0, 0, 400 } }
  for _, up in ipairs { X, Y, Z } do -- round an octant, which turns what is carried along by 90 degrees
    hero:try_up(up)
  end
  s:step()
  check.near(math.abs(hero.yaw), 90, 1e-6, "the yaw")
  check.vector(hero.forward, model.heading(hero.yaw), 1e-9, "forward")
  check.vector(hero.aim, hero.forward, 1e-6, "the aim")
end)

rule("a lean lasts while it is asked for, and ends once there is room", function(s)
  local hero = s:spawn { at = { 0, 0, 500 }, mode = "flying" }
  lu.assertTrue(hero:lean(X))
  s:step()
  check.vector(hero.up, X, 1e-12, "the up in that tick")
  s:step()
  lu.assertEquals(hero.up, Z)

  hero:lean(X)
  hero:move { -500, 0, 0 } -- into the gap
  s:wait(0.2)
  check.at_least(hero.up:angle_to(Z), 45, "the lean in a gap")
  hero:move { 0, 500, 0 }
  s:step()
  lu.assertEquals(hero.up, Z)
end, {
  box { min = { -900, -100, 400 }, max = { -200, 100, 588 - 40 } },
  box { min = { -900, -100, 588 + 40 }, max = { -200, 100, 800 } },
})

rule("a bad up is an error", function(s)
  local hero = s:spawn()
  lu.assertErrorMsgContains("up", hero.try_up, hero, vec3())
  lu.assertErrorMsgContains("finite", hero.try_up, hero, { 0, 0, 0 / 0 })
  lu.assertErrorMsgContains("up", s.spawn, s, { up = { 0, 0, 0 } })
  lu.assertErrorMsgContains("up", s.spawn, s, { up = { 0, math.huge, 0 } })
  lu.assertEquals(hero.up, Z)
end)

scenario "a direction of any size is that direction" {
  level = room(),
  net = false,
  run = function(s)
    local hero, way = s:spawn { at = { 0, 0, 500 }, up = { 1e-9, 0, -1 } }, vec3(1, 1, 1)
    hero:face(way * 1.7e308)
    check.vector(hero.forward, way:with_z(0):normalized(), 1e-6, "forward")
    hero:accelerate(0.01, { input = way * 1.7e308, acceleration = 1000 })
    check.vector(hero.velocity:with_z(0):normalized(), way:with_z(0):normalized(), 1e-6, "the way that it goes")
  end,
}

rule("one who stands on a wall blocks one who walks on the floor", function(s)
  local beam = s:spawn { at = { SIZE, 0, 100 }, up = -X, params = { mass = 1e5 } }
  local walker = s:spawn { at = { SIZE - 100, -300, 0 }, yaw = 90 }
  walker:steer(1, 0)
  s:wait(1.5)
  check.near(beam.position.y - walker.position.y, 2 * model.RADIUS, 1, "the distance between the axes")
  walker:teleport { SIZE - model.HEIGHT - model.RADIUS - 2, -300, 0 }
  s:wait(1.5)
  check.at_least(walker.position.y, 300, "the y of one who passes its head")
end)

rule("a trigger feels the capsule where it is", function(s)
  local hero = s:spawn { at = { SIZE, 0, 500 }, up = -X }
  local upright = s:spawn { at = { SIZE - 50, 300, 500 }, mode = "flying" }
  s:step(2)
  check.event_count(hero, "trigger_entered", 1)
  check.event_count(upright, "trigger_entered", 0)
end, { trigger { name = "reach", min = { SIZE - 200, -400, 400 }, max = { SIZE - 170, 400, 600 } } })

rule("a mover carries and turns one who stands under it", function(s)
  local hero = s:spawn { at = { 100, 0, 600 }, up = -Z, params = { orient_rotation_to_movement = true } }
  local forward = hero.forward
  s:wait(2)
  check.vector(hero.position, { 0, 100 + 200, 600 }, 2, "the position")
  check.at_most(hero.forward:angle_to(forward:rotate(90)), 1, "the error of its facing")
end, { box { center = { 0, 0, 610 }, size = { 400, 400, 20 }, motion = { velocity = { 0, 100, 0 }, spin = 45 } } })

rule("a rider takes its mount's up", function(s)
  local horse = s:spawn { at = { 0, 0, SIZE }, up = -Z, player = false }
  local hero = s:spawn { at = { 300, 0, 0 } }
  hero:ride(horse, { offset = { 0, 0, 180 } })
  s:wait(1)
  check.vector(hero.up, -Z, 1e-9, "the up")
  check.vector(hero.position, horse.position - Z * 180, 1e-6, "the position")
end)

rule("a history holds places of the world", function(s)
  local hero = s:spawn { at = { SIZE, 0, 300 }, up = -X }
  hero:steer(1, 0)
  s:wait(0.5)
  local earlier = hero.position
  s:wait(0.2)
  hero:try_up(Z)
  s:wait(0.3)
  check.vector(hero.state.trail.places:at(0.5), earlier, 0.3, "the place half a second ago")
end, nil, { "support/trail.lua" })

rule("a tilted character has no paths", function(s)
  local hero = s:spawn { at = { 0, 0, SIZE }, up = -Z }
  lu.assertEquals({ hero:find_path { 500, 0, SIZE } }, { nil, "tilted" })
end)

scenario "it pushes a rigid body with the capsule as it stands" {
  level = room {
    assembly {
      name = "crate",
      bodies = { { name = "crate", shape = "box", size = { 60, 60, 60 }, at = { SIZE - 130, 0, 30 }, mass = 10 } },
    },
  },
  net = false,
  run = function(s)
    local hero = s:spawn { at = { SIZE, -300, 40 }, up = -X }
    hero:steer(0, 1)
    s:wait(1.5)
    check.at_least(s:assembly("crate").bodies[1].position.y, 100, "the crate's y")
  end,
}
