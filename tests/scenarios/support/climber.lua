-- Levels and moves that the climbing scenarios share. A wall's face is at x = 0 and looks toward -X.
local lu = require "luaunit"
local model = require "model"

local climber = { EYE = 152 }

climber.FLOOR = box { name = "floor", min = { -5000, -5000, -100 }, max = { 5000, 5000, 0 } }

---`fields` may give a `depth`, 600 by default, and any key of a box.
function climber.block(height, fields)
  fields = fields or {}
  return box {
    name = "block",
    min = { 0, -1000, 0 },
    max = { fields.depth or 600, 1000, height },
    tags = fields.tags,
    motion = fields.motion,
  }
end

---A mesh without thickness: the line through the points { x, z }, stretched along Y.
function climber.sheet(profile)
  local vertices, triangles = {}, {}
  for index, point in ipairs(profile) do
    vertices[2 * index - 1], vertices[2 * index] = { point[1], -1000, point[2] }, { point[1], 1000, point[2] }
    if index > 1 then
      triangles[#triangles + 1] = { 2 * index - 3, 2 * index - 2, 2 * index }
      triangles[#triangles + 1] = { 2 * index - 3, 2 * index, 2 * index - 1 }
    end
  end
  return mesh { vertices = vertices, triangles = triangles }
end

---Declares a scenario on the floor plus `items`, which may also have a `tick_rate`, and a `use` of scripts in
---this folder.
function climber.case(name, items, run, options)
  scenario(name) {
    level = level { climber.FLOOR, table.unpack(items) },
    use = items.use or { "climbing" },
    tick_rate = items.tick_rate,
    net = options and options.net,
    run = run,
  }
end

---Steps until the condition holds, and fails if the capsule overlaps anything on the way.
function climber.step_until(s, hero, condition, timeout)
  return s:wait_until(function()
    if not hero:fits(hero.position) then
      lu.fail(("it overlaps something at %s, in tick %d"):format(hero.position, s.tick))
    end
    return condition()
  end, timeout)
end

function climber.until_mode(s, hero, mode, timeout)
  return climber.step_until(s, hero, function()
    return hero.mode == mode and not hero.montage
  end, timeout)
end

function climber.until_montage(s, hero, name, timeout)
  return climber.step_until(s, hero, function()
    return hero.montage == name
  end, timeout)
end

function climber.press(s, hero, button)
  hero:tap(button)
  s:step()
end

---Starts a climb, from the ground or from the air; by default from just before the wall.
function climber.on_wall(s, at, yaw)
  local hero = s:spawn { at = at or { -model.RADIUS - 20, 0, 0 }, yaw = yaw }
  climber.press(s, hero, "climb")
  lu.assertNil(hero:last_trace("can_start_climbing").reason)
  climber.until_mode(s, hero, "climbing", 1)
  return hero
end

---Climbs until it stands on the top, and lets go of the stick on the way over.
function climber.top_out(s, hero)
  hero:steer(1, 0)
  climber.until_montage(s, hero, "climb_to_top", 15)
  hero:steer(0, 0)
  climber.until_mode(s, hero, "walking", 2)
end

return climber
