-- The workload of the sweep's figure in docs/performance.md: five seconds of running, turning and jumping in the gym.
scenario "five seconds" {
  level = "../../levels/gym.lua",
  run = function(s)
    local hero = s:spawn()
    hero:steer(1, 0)
    for second = 1, 5 do
      hero:look(second * 50)
      hero:tap "jump"
      s:wait(1)
    end
    s:measure("distance", hero.position:length())
  end,
}
