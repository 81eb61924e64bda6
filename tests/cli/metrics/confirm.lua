-- Clears each size in sheet.lua and fails at 2 cm harder. metrics_test.lua supplies that file and tired.lua.
local lu = require "luaunit"
local sheet = require "sheet"

local RADIUS = 34

local function slab(from, to, top, bottom)
  return box { min = { from, -2000, bottom or -1000 }, max = { to, 2000, top } }
end

local FLOOR = slab(-9000, 9000, 0)

local function on_floor(name, run)
  scenario(name) {
    level = level { FLOOR },
    run = function(s)
      run(s, s:spawn())
    end,
  }
end

for name, right in pairs { top_speed = 0, top_speed_diagonal = 1 } do
  on_floor(name, function(s, hero)
    hero:steer(1, right)
    s:wait(2)
    local from = hero.position
    s:wait(1)
    lu.assertAlmostEquals((hero.position - from):length(), sheet[name], 0.1)
  end)
end

on_floor("start, stop and jump", function(s, hero)
  hero:steer(1, 0)
  s:wait_until(function()
    return hero.velocity.x >= sheet.top_speed * 0.999
  end)
  lu.assertAlmostEquals(hero.position.x, sheet.start_distance, 0.1)
  hero:steer(0, 0)
  s:wait(2)
  lu.assertAlmostEquals(hero.position.x - sheet.start_distance, sheet.stop_distance, 0.1)
  local rest, apex = hero.position.z, 0
  hero:tap "jump"
  for _ = 1, 60 do
    s:step()
    apex = math.max(apex, hero.position.z - rest)
  end
  lu.assertAlmostEquals(apex, sheet.jump_height, 0.1)
end)

---@param name string
---@param shapes fun(size: number): table
---@param crosses fun(s: Scenario, size: number): boolean
local function confirm(name, shapes, crosses)
  for _, margin in ipairs { 0, name == "crawl_height" and -2 or 2 } do
    local size = sheet[name] + margin
    scenario(("%s of %d"):format(name, size)) {
      level = level(shapes(size)),
      use = { "tired.lua" },
      params = { collides_with_characters = false },
      run = function(s)
        lu.assertEquals(crosses(s, size), margin == 0)
      end,
    }
  end
end

---A crowd tries every takeoff at once, half a centimeter apart. Gives whether anyone ends up beyond `goal`.
local function anyone_jumps(s, try)
  local crowd, run_up = {}, try.is_standing and 0 or sheet.start_distance
  for x = try.from, try.to, 0.5 do
    crowd[#crowd + 1] = s:spawn { at = { x - run_up, 0, 0 } }
    crowd[#crowd]:steer(try.is_standing and 0 or 1, 0)
  end
  s:wait_until(function()
    return try.is_standing and s.tick == 30 or crowd[1].velocity.x >= sheet.top_speed * 0.999
  end)
  for _, hero in ipairs(crowd) do
    hero:steer(1, 0)
    hero:tap "jump"
    hero:hold "wall_run"
  end
  s:wait(try.seconds or 3)
  for _, hero in ipairs(crowd) do
    if hero.grounded and hero.position.x > try.goal then
      return true
    end
  end
  return false
end

local function gap(size)
  return { slab(-9000, 0, 0), slab(size, 19000, 0) }
end

local function ledge(size)
  return { FLOOR, slab(0, 9000, size) }
end

confirm("gap_standing", gap, function(s, size)
  return anyone_jumps(s, { from = -10, to = RADIUS + 5, goal = size, is_standing = true })
end)

confirm("gap_running", gap, function(s, size)
  return anyone_jumps(s, { from = -10, to = RADIUS + 5, goal = size })
end)

confirm("wall_run_length", function(size)
  return { gap(size), box { min = { -9000, RADIUS + 2, -1000 }, max = { 19000, 500, 3000 } } }
end, function(s, size)
  return anyone_jumps(s, { from = -10, to = RADIUS + 5, goal = size, seconds = 9 })
end)

confirm("ledge_jump", ledge, function(s)
  return anyone_jumps(s, { from = -350, to = -RADIUS - 1, goal = RADIUS })
end)

---Walks at the obstacle, and presses "climb" once the trace passes. Gives whether it gets well past.
local function walks_past(s, button, trace)
  local hero = s:spawn { at = { -300, 0, 0 } }
  hero:steer(1, 0)
  if trace then
    pcall(s.wait_until, s, function()
      return hero[trace](hero)
    end, 2)
    hero:tap(button)
  elseif button then
    hero:hold(button)
  end
  s:wait(7)
  return hero.position.x > 300
end

confirm("ledge_step", ledge, function(s)
  return walks_past(s)
end)

confirm("ledge_vault", function(size)
  return { FLOOR, slab(0, 50, size) }
end, function(s)
  return walks_past(s, "climb", "can_vault")
end)

confirm("ledge_climb", ledge, function(s)
  return walks_past(s, "climb", "can_start_climbing")
end)

confirm("crawl_height", function(size)
  return { FLOOR, slab(0, 200, 1000, size) }
end, function(s)
  return walks_past(s, "crouch")
end)
