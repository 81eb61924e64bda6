local lu = require "luaunit"

scenario "one second in the gym" {
  level = "../../levels/gym.lua",
  run = function(s)
    local hero = s:spawn {}
    local start = hero.position
    hero:steer(1, 0)
    s:wait(1)
    lu.assertTrue((hero.position - start):length() > 100)
  end,
}
