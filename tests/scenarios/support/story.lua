-- Reads back the order of callbacks, which the scripts in logic/ tell with the event "called".
local story = {}

story.FLOOR = level { box { min = { -5000, -5000, -100 }, max = { 5000, 5000, 0 } } }

---The callbacks that run during `action`, in order.
function story.during(hero, action, ...)
  local before, calls = #hero:events "called", {}
  action(...)
  for index, event in ipairs(hero:events "called") do
    calls[index - before] = index > before and event.what or nil
  end
  return table.concat(calls, " ")
end

---The callbacks of a method of the hero.
function story.of(hero, method, ...)
  return story.during(hero, hero[method], hero, ...)
end

---The callbacks of the next ticks, with a bar between ticks.
function story.ticks(s, hero, count)
  local ticks = {}
  for tick = 1, count or 1 do
    ticks[tick] = story.during(hero, s.step, s)
  end
  return table.concat(ticks, " | ")
end

---For each event of a name, the values of these keys.
---@return string[]
function story.events(hero, name, ...)
  local lines = {}
  for index, event in ipairs(hero:events(name)) do
    local values = {}
    for position, key in ipairs { ... } do
      values[position] = tostring(event[key])
    end
    lines[index] = table.concat(values, " ")
  end
  return lines
end

return story
