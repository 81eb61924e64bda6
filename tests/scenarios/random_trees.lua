-- What holds for any tree under any events. The trees are drawn in logic/random_trees.lua.
local lu = require "luaunit"
local shape = require "logic.random_shape"
local story = require "support.story"

local TICKS = 150

---For each tick, the events to send and perhaps a timed tag to add.
local function draw_plan()
  local plan = {}
  for tick = 1, TICKS do
    plan[tick] = { tag = shape.TAGS[math.random(5 * #shape.TAGS)], seconds = math.random(10) / 60 }
    for index = 1, math.random(-3, 3) do
      plan[tick][index] = shape.EVENTS[math.random(#shape.EVENTS)]
    end
  end
  return plan
end

local function play(s, hero, step)
  for _, event in ipairs(step) do
    hero:send(event)
  end
  if step.tag then
    hero:add_tag(step.tag, step.seconds)
  end
  s:step()
end

local function assert_one_path(path, title)
  for depth, name in ipairs(path) do
    lu.assertEquals(name:match "^(.-)_?%d$", path[depth - 1] or "s", title)
  end
end

---Exits must undo enters like brackets. After each tick, what is open must be the tasks of the root and of each active
---state, with no gap.
---@return integer exits
local function assert_balanced(events, depths, title)
  local open, is_open, next_index, exits = {}, {}, 1, 0
  for tick, depth in ipairs(depths) do
    while events[next_index] and events[next_index].tick == tick do
      local event, top = events[next_index], open[#open]
      if event.call == "enter" then
        lu.assertNil(is_open[event.use], title)
        lu.assertTrue(top and (event.depth == top.depth or event.depth == top.depth + 1) or event.depth == 0, title)
        open[#open + 1], is_open[event.use] = event, true
      else
        lu.assertEquals(event.use, top.use, title)
        open[#open], is_open[event.use], exits = nil, nil, exits + 1
      end
      next_index = next_index + 1
    end
    lu.assertEquals(open[#open].depth, depth, title)
  end
  lu.assertEquals(next_index, #events + 1, title)
  return exits
end

local function for_each_tree(s, try)
  local empty = s:save()
  for number = 1, shape.TREES do
    local name = "random" .. number
    try(s:spawn { tree = name }, draw_plan(), name)
    s:restore(empty)
  end
end

scenario "in random trees every enter has one exit, and the active states form one path" {
  level = story.FLOOR,
  use = { "logic/random_trees.lua" },
  net = false,
  run = function(s)
    local exits = 0
    for_each_tree(s, function(hero, plan, name)
      local depths = {}
      for tick, step in ipairs(plan) do
        play(s, hero, step)
        assert_one_path(hero.active_states, name)
        depths[tick] = #hero.active_states
      end
      exits = exits + assert_balanced(hero:events "traced", depths, name)
    end)
    lu.assertTrue(exits > 20 * shape.TREES, "the trees are lively enough to show something")
  end,
}

scenario "in random trees saving and restoring at any tick changes nothing" {
  level = story.FLOOR,
  use = { "logic/random_trees.lua" },
  net = false,
  run = function(s)
    for_each_tree(s, function(hero, plan, name)
      local start, hashes = s:save(), {}
      for tick, step in ipairs(plan) do
        play(s, hero, step)
        hashes[tick] = s:hash()
      end
      local calls = table.concat(story.events(hero, "traced", "tick", "call", "use"), ",")
      s:restore(start)
      for tick, step in ipairs(plan) do
        local saved = s:save()
        for _ = 1, math.random(2) do -- another future, which must leave no trace
          play(s, hero, plan[math.random(TICKS)])
        end
        s:restore(saved)
        play(s, hero, step)
        lu.assertEquals(s:hash(), hashes[tick], name)
      end
      lu.assertTrue(table.concat(story.events(hero, "traced", "tick", "call", "use"), ",") == calls, name)
    end)
  end,
}
