-- What each climbing trace finds, why it refuses, and the rays that it keeps.
local check = require "support.check"
local climber = require "support.climber"
local lu = require "luaunit"
local model = require "support.model"

local block, case, sheet = climber.block, climber.case, climber.sheet
local RADIUS, EYE = model.RADIUS, climber.EYE
local NEAR = 0.5 -- cm; a resting capsule clears its floor by up to this
local NO_CLIMB = { tags = { "Surface.NoClimb" } }

local BEFORE = { at = { -50, 0, 0 } }
local ON_TOP = { at = { 60, 0, 400 }, yaw = 180 }

local function aloft(height, rise)
  return { at = { -RADIUS - 1, 0, height }, velocity = { 0, 0, rise or 0 } }
end

local function slab(min_x, min_z, max_x, max_z)
  return box { min = { min_x, -1000, min_z }, max = { max_x, 1000, max_z } }
end

local function check_ray(ray, from, to, hit)
  check.vector(ray.from, from, NEAR, "the ray's start")
  check.vector(ray.to, to, NEAR, "the ray's end")
  lu.assertEquals(ray.hit, hit)
end

---`inspect` gets the two hits and the rays.
local function passes(trace, items, spawn, inspect)
  case(trace .. " passes", items, function(s)
    local hero = s:spawn(spawn)
    lu.assertNil(hero:last_trace(trace))
    local first, second = hero[trace](hero)
    lu.assertNotNil(first, second)
    local record = hero:last_trace(trace)
    lu.assertEquals({ record.passed, record.tick, record.reason }, { true, 0 })
    inspect(first, second, record.rays)
  end)
end

---`last_hit` is whether the last ray hit; nil when the trace casts none.
local function refuses(trace, reason, items, spawn, last_hit, argument)
  case(("%s refuses: %s"):format(trace, reason), items, function(s)
    local hero = s:spawn(spawn)
    local before = s:hash()
    lu.assertEquals({ hero[trace](hero, argument) }, { nil, reason })
    local record = hero:last_trace(trace)
    lu.assertEquals({ record.passed, record.reason }, { false, reason })
    lu.assertEquals((record.rays[#record.rays] or {}).hit, last_hit)
    lu.assertEquals(s:hash(), before)
  end)
end

passes("can_start_climbing", { block(400) }, BEFORE, function(wall, feet, rays)
  check.vector(wall.point, { 0, 0, EYE }, NEAR, "the wall")
  check.vector(wall.normal, { -1, 0, 0 }, 1e-6, "its normal")
  check.vector(feet.point, { -RADIUS, 0, 0 }, NEAR, "the feet")
  lu.assertEquals({ #rays, rays[1].capsule, rays[2].capsule }, { 2, true, false })
  check_ray(rays[2], { -50, 0, EYE }, { 0, 0, EYE }, true)
end)
for reason, trial in pairs {
  ["there is no wall ahead"] = { block(400), { at = { -RADIUS - 51, 0, 0 } }, false },
  ["the wall does not reach eye height"] = { block(EYE - 1), BEFORE, false },
  ["the surface is not steep enough"] = { sheet { { 0, 0 }, { 400, 400 * model.tan(59) } }, BEFORE, true },
  ["the surface overhangs too far"] = { sheet { { 120, 0 }, { -280, 400 * model.tan(59) } }, BEFORE, true },
  ["the surface is tagged Surface.NoClimb"] = { block(400, NO_CLIMB), BEFORE, true },
} do
  refuses("can_start_climbing", reason, { trial[1] }, trial[2], trial[3])
end

case("a character is not a wall", {}, function(s)
  s:spawn { at = { 40, 0, 0 } }
  lu.assertEquals({ s:spawn(BEFORE):can_start_climbing() }, { nil, "a character is in the way" })
end)

case("a trace can look another way", { block(400) }, function(s)
  local hero = s:spawn { at = { -50, 0, 0 }, yaw = 180 }
  lu.assertNil((hero:can_start_climbing()))
  lu.assertEquals(hero:can_start_climbing({ 5, 0, 3 }).name, "block")
end)

for _, trace in ipairs { "find_ledge", "has_reached_ledge" } do
  passes(trace, { block(400) }, aloft(200, 11), function(top, lip, rays)
    check.vector(top.point, { 65, 0, 400 }, 0.01, "the top")
    check.vector(lip.point, { 0, 0, 400 }, 0.05, "the lip")
    check.vector(lip.normal, { -1, 0, 0 }, 1e-6, "its normal")
    check_ray(rays[1], { -35, 0, 200 + EYE + 50 }, { 65, 0, 200 + EYE + 50 }, false)
    check_ray(rays[2], { 65, 0, 200 + EYE + 50 }, { 65, 0, 400 }, true)
  end)
  refuses(trace, "the wall goes on above", { block(400) }, aloft(197, 11), true)
  refuses(trace, "there is no top to stand on", { block(400) }, aloft(299, 11), false)
  refuses(trace, "the top is not walkable", { sheet { { 0, 300 }, { 100, 410 } } }, aloft(200, 11), true)
  refuses(trace, "there is no wall under the top", { sheet { { 0, 400 }, { 400, 400 } } }, aloft(200, 11), false)
  refuses(trace, "there is no room above the ledge", { block(400), slab(0, 570, 600, 600) }, aloft(200, 11), true)
end
refuses("has_reached_ledge", "it is not rising", { block(400) }, aloft(200, 10), false)

passes("can_climb_down", { block(400) }, ON_TOP, function(lip, hanging, rays)
  check.vector(lip.point, { 0, 0, 400 }, 0.05, "the lip")
  check.vector(lip.normal, { -1, 0, 0 }, 1e-6, "its normal")
  check.vector(hanging.point, { -RADIUS, 0, 400 - 190 }, NEAR, "the feet")
  check_ray(rays[1], { 60, 0, 488 }, { 60, 0, 400 }, true)
  check_ray(rays[2], { 10, 0, 488 }, { 10, 0, 400 }, true)
end)
for reason, trial in pairs {
  ["it is not on the ground"] = { { block(400) }, { at = { 60, 0, 420 }, yaw = 180 } },
  ["there is no drop ahead that is deep enough"] = { { block(400), slab(-500, 0, 0, 400 - 211) }, ON_TOP, false },
  ["the way to the edge is blocked"] = { { block(400), slab(0, 400, 10, 500) }, ON_TOP, true },
  ["there is no wall under the edge"] = { { slab(0, 390, 600, 400) }, ON_TOP, false },
  ["there is no room below the edge"] = { { block(400), slab(-300, 0, -50, 390) }, ON_TOP, false },
  ["the surface is tagged Surface.NoClimb"] = { { block(400, NO_CLIMB) }, ON_TOP, true },
} do
  refuses("can_climb_down", reason, table.unpack(trial))
end
refuses("can_climb_down", "there is no ground ahead", { block(400) }, {
  at = ON_TOP.at,
  yaw = 180,
  params = { climbing_down_ground_depth = 80 },
}, false)

case("can_climb_down takes a drop of just over 212, from up to 150 away", { block(213) }, function(s)
  lu.assertNotNil((s:spawn({ at = { 149, 0, 213 }, yaw = 180 }):can_climb_down()))
  lu.assertNil((s:spawn({ at = { 151, 200, 213 }, yaw = 180 }):can_climb_down()))
end)

local HURDLE = block(90, { depth = 60 })
passes("can_vault", { HURDLE }, BEFORE, function(top, landing, rays)
  check.vector(top.point, { 0, 0, 90 }, 1, "the top")
  check.between(landing.point.x, 60 + RADIUS, 60 + RADIUS + 30, "the landing's x")
  check.near(landing.point.z, 0, 0.01, "the landing's z")
  check_ray(rays[1], { -50, 0, 45 }, { 0, 0, 45 }, true)
end)
for reason, trial in pairs {
  ["it is not on the ground"] = { { HURDLE }, aloft(20) },
  ["there is no obstacle ahead"] = { { HURDLE }, { at = { -121, 0, 0 } }, false },
  ["the obstacle is too high"] = { { block(131, { depth = 60 }) }, BEFORE, true },
  ["the obstacle is too deep"] = { { block(90, { depth = 181 }) }, BEFORE, true },
  ["there is no top to vault over"] = {
    { sheet { { 0, 300 }, { 0, 390 } }, slab(-200, 0, 0, 300) },
    { at = { -50, 0, 300 } },
    false,
  },
  ["there is nowhere to land"] = {
    { block(390, { depth = 60 }), slab(-200, 0, 0, 300) },
    { at = { -50, 0, 300 } },
    false,
  },
  ["there is no room to vault"] = { { HURDLE, slab(0, 250, 60, 300) }, BEFORE, true },
} do
  refuses("can_vault", reason, table.unpack(trial))
end

passes("can_hop", { block(900) }, aloft(200), function(wall, feet, rays)
  check.vector(wall.point, { 0, 0, 300 + EYE }, 0.01, "the wall")
  check.vector(feet.point, { -35, 0, 300 }, 0.01, "the feet")
  check_ray(rays[1], { -35, 0, 300 + EYE }, { 0, 0, 300 + EYE }, true)
end)
refuses("can_hop", "there is no wall to catch", { block(450) }, aloft(200), false, "up")
refuses("can_hop", "there is no room to hop", { block(900) }, aloft(90), true, "down")
refuses("can_hop", "the surface is tagged Surface.NoClimb", { block(900, NO_CLIMB) }, aloft(200), false)

local function hovering(height, rise)
  return { at = { 0, 0, height }, velocity = { 0, 0, rise }, mode = "flying" }
end
passes("has_reached_floor", {}, hovering(1.5, -20), function(floor, _, rays)
  lu.assertEquals(floor.name, "floor")
  check_ray(rays[1], { 0, 0, 1.5 }, { 0, 0, 0 }, true)
end)
refuses("has_reached_floor", "there is no floor under the feet", {}, hovering(5, -20), false)
refuses("has_reached_floor", "it is not descending", {}, hovering(1.5, 20), true)
