-- What spares scripts their calls and copies.
local lu = require "luaunit"

local RADIUS, NEAR = 34, 100

local function yard(thing)
  return level { box { min = { -2000, -2000, -100 }, max = { 2000, 2000, 0 } }, thing }
end

local function enters_only_within_a_meter(name, mode, thing)
  scenario(name) {
    level = yard(thing),
    use = { "scripting/waiting.lua" },
    run = function(s)
      local inside = s:spawn { at = { 500 - RADIUS - NEAR + 1, -100, 0 } }
      local outside = s:spawn { at = { 500 - RADIUS - NEAR - 1, 100, 0 } }
      inside:hold "lean"
      outside:hold "lean"
      s:step(2)
      lu.assertEquals({ inside.mode, outside.mode }, { mode, "walking" })
    end,
  }
end

local function block(height, more)
  more.min, more.max = { 500, -300, 0 }, { 600, 300, height }
  return box(more)
end

local SIDEWAYS = { velocity = { 0, 1, 0 } }
enters_only_within_a_meter("near finds a tag", "by_rope", block(50, { tags = { "Prop.Rope.Thick" } }))
enters_only_within_a_meter("near finds a mover", "by_rope", block(50, { tags = { "Prop.Rope" }, motion = SIDEWAYS }))
enters_only_within_a_meter("near passes over other tags", "walking", block(50, { tags = { "Prop.Ropes" } }))
enters_only_within_a_meter("near_wall finds what reaches the center", "by_wall", block(90, {}))
enters_only_within_a_meter("near_wall finds a mover", "by_wall", block(90, { motion = SIDEWAYS }))
enters_only_within_a_meter("near_wall passes over what is lower", "walking", block(86, {}))

scenario "a behavior that waits for input ticks once for each change" {
  level = yard(),
  use = { "scripting/waiting.lua" },
  run = function(s)
    local hero = s:spawn { at = { 0, 0, 0 } }
    local function calls_after(change, ...)
      change(hero, ...)
      s:step(5)
      return hero.state.watch.calls
    end
    lu.assertEquals(calls_after(hero.look, 90), 0)
    lu.assertEquals(calls_after(hero.steer, 1, 0), 1)
    lu.assertEquals(calls_after(hero.steer, 1, 0.5), 2)
    lu.assertEquals(calls_after(hero.tap, "crouch"), 4)
  end,
}

scenario "a definition hears only the events that it listens for" {
  level = yard(),
  use = { "scripting/waiting.lua" },
  run = function(s)
    local hero = s:spawn { at = { 0, 0, 0 } }
    hero:tap "jump"
    s:wait(1)
    lu.assertEquals(#hero:events "mode_changed", 2)
    lu.assertEquals({ hero.state.picky.calls, hero.state.picky.last }, { 1, "landed" })
    for _, name in ipairs { "bell", "bells", "Bell", "bel" } do
      hero:emit(name)
    end
    s:step()
    lu.assertEquals({ hero.state.picky.calls, hero.state.picky.last }, { 2, "bell" })
  end,
}

scenario "a behavior ticks only during its modes" {
  level = yard(),
  use = { "scripting/waiting.lua" },
  run = function(s)
    local hero = s:spawn { at = { 0, 0, 0 } }
    s:step(5)
    lu.assertEquals({ hero.state.airborne.calls, hero.state.airborne.calls_after }, { 0, 0 })
    hero:teleport { 0, 0, 1000 }
    hero:set_mode "falling"
    s:step(4)
    hero:set_mode "flying"
    s:step(3)
    lu.assertEquals({ hero.state.airborne.calls, hero.state.airborne.calls_after }, { 7, 7 })
  end,
}

scenario "a behavior that idles ticks from a press until its state is as declared again" {
  level = yard(),
  use = { "scripting/waiting.lua" },
  run = function(s)
    local hero = s:spawn { at = { 0, 0, 0 } }
    s:step(5)
    lu.assertEquals(#hero:events "tank_ticked", 0)
    hero:hold "burn"
    s:step(2)
    hero:release "burn"
    s:step(10)
    lu.assertEquals({ #hero:events "tank_ticked", hero.state.tank.fuel }, { 2 + 2, 3 })
    hero.state.tank.fuel = 0
    s:step(10)
    lu.assertEquals({ #hero:events "tank_ticked", hero.state.tank.fuel }, { 4 + 3, 3 })
  end,
}
