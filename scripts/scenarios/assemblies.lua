local lu = require "luaunit"

local YARD = "../../levels/assemblies.lua"

scenario "steps onto the cart and rides it" {
  level = YARD,
  net = false,
  run = function(s)
    local hero, cart = s:spawn { at = "cart" }, s:assembly "cart"
    hero:steer(0.5, 0)
    s:wait_until(function()
      return hero.position.x > 370
    end, 3)
    hero:steer(0, 0)
    s:wait(0.5)
    local bed = cart:body "bed"
    local seat = hero.position - bed.position
    cart:set_motor("rear_left", 720)
    cart:set_motor("rear_right", 720)
    s:wait(4)
    lu.assertTrue(bed.position.x > 1200)
    lu.assertTrue((hero.position - bed.position - seat):length() < 5)
    s:measure("distance", bed.position.x - 400)
  end,
}

scenario "walks over the seesaw, which tips and comes back" {
  level = YARD,
  net = false,
  run = function(s)
    local hero, plank = s:spawn { at = "seesaw" }, s:assembly("seesaw"):body "plank"
    hero:steer(0.3, 0)
    s:wait_until(function()
      return plank.rotation.y > 0.05
    end, 6)
    lu.assertEquals(hero.floor.name, "plank")
    s:wait_until(function()
      return plank.rotation.y < -0.05
    end, 8)
    lu.assertTrue(hero.position.x > 900)
  end,
}

scenario "walks through the crates, which topple" {
  level = YARD,
  net = false,
  run = function(s)
    local hero, top = s:spawn { at = "crates" }, s:assembly("crates"):body "crate6"
    hero:steer(1, 0)
    s:wait(4)
    lu.assertTrue(hero.position.x > 800)
    lu.assertTrue(top.position.z < 150)
  end,
}
