-- Run with --threads, this shares a scripted, colliding crowd between threads. The hash must not change.
local lu = require "luaunit"

local BUTTONS = { "jump", "crouch", "glide", "sprint" }

scenario "a crowd that starts packed spreads out" {
  level = level { box { min = { -5000, -5000, -100 }, max = { 5000, 5000, 0 } } },
  use = { "glide", "dash", "slide", "sprint", "character" },
  net = false,
  run = function(s)
    local crowd = {}
    for index = 1, 60 do
      crowd[index] = s:spawn { at = { index % 8 * 50, index // 8 * 50, 0 } }
      crowd[index]:steer(1, 0)
    end
    for _ = 1, 6 do
      for _, hero in ipairs(crowd) do
        hero:look(math.random(0, 359))
        hero:hold(BUTTONS[math.random(#BUTTONS)])
        hero:release(BUTTONS[math.random(#BUTTONS)])
      end
      s:wait(0.4)
    end
    for _, hero in ipairs(crowd) do
      lu.assertEquals(#hero:nearby(30), 0)
    end
    print(s:hash())
  end,
}
