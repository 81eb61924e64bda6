-- What scenarios saved by the window rely on.
local lu = require "luaunit"

local FLOOR = level { box { min = { -5000, -5000, -100 }, max = { 5000, 5000, 0 } } }

---@param name string
---@param run fun(s: Scenario)
local function case(name, run)
  scenario(name) { level = FLOOR, use = { "glide" }, net = false, run = run }
end

case("resumes from a state given by name", function(s)
  local hero = s:spawn {
    resume = { tick = 600, mode = "falling", grounded = false, position = vec3(50, 0, 900), ["glide.stamina"] = 0.5 },
  }
  s:step()
  lu.assertEquals({ s.tick, hero.mode, hero.position.x, hero.state.glide.stamina }, { 601, "falling", 50, 0.5 })
end)

case("refuses a state that these scripts cannot have", function(s)
  lu.assertErrorMsgContains("has 'mode', which does not fit", s.spawn, s, { resume = { mode = "soaring" } })
  lu.assertErrorMsgContains("first character", s.spawn, s, { resume = {} })
end)

case("drops counts and solids that are out of range", function(s)
  local hero = s:spawn { resume = { base = 99, floor_owner = 99, modifier_count = 99, ["tags.node_count"] = -5 } }
  hero:steer(1, 0)
  s:wait(1)
  lu.assertEquals({ hero.mode, hero.velocity.x }, { "walking", 600 })
end)

case("drops a slot that is past its count, which no save would keep", function(s)
  local hero = s:spawn { resume = { ["tags[1].added"] = 3 } }
  local saved, hash = s:save(), s:hash()
  hero:add_tag "Wet"
  s:restore(saved)
  lu.assertEquals(s:hash(), hash)
end)

case("a debug line is neither state nor an event", function(s)
  local hero = s:spawn()
  local hash = s:hash()
  for _ = 1, 1000 do
    hero:draw_line(hero.position, hero.eye)
  end
  lu.assertEquals({ s:hash(), #hero:events() }, { hash, 0 })
end)
