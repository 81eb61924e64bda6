-- The rules that simulation scripts rely on. The scripts under test are in scripting/.
local lu = require "luaunit"

local YARD = level {
  box { name = "ground", min = { -3000, -3000, -100 }, max = { 3000, 3000, 0 } },
  box { name = "wall", min = { -3000, 1000, 0 }, max = { 3000, 1100, 2000 } },
  box { tags = { "Ferry" }, center = { 0, -500, 100 }, size = { 100, 100, 100 }, motion = { velocity = { 60, 0, 0 } } },
}

local function rule(name, script, run, options)
  scenario(name) { level = YARD, use = { "scripting/" .. script .. ".lua" }, net = options and options.net, run = run }
end

local function assert_tick_fails(s, message)
  lu.assertErrorMsgContains(message, s.step, s)
end

-- The tick ------------------------------------------------------------------------------------------------------------

---The callbacks that run during `action`, in order.
local function calls_in(hero, action, ...)
  local before, calls = #hero:events "called", {}
  action(...)
  for index, event in ipairs(hero:events "called") do
    calls[index - before] = index > before and event.what or nil
  end
  return table.concat(calls, ", ")
end

rule("behaviors, then entry, then the mode and its hooks, each in load order", "order", function(s)
  local hero = s:spawn()
  hero:hold "outer"
  lu.assertEquals(
    calls_in(hero, s.step, s),
    "first behavior, second behavior, outer enter, first hook enter, outer tick, first hook tick, second hook tick"
  )
end)

rule("a returned mode skips its gates, is entered at once and first ticks next tick", "order", function(s)
  local hero = s:spawn { mode = "outer" }
  hero.state.outer.next = "inner"
  lu.assertEquals(
    calls_in(hero, s.step, s),
    "first behavior, second behavior, outer tick, outer exit inner, inner enter"
  )
  lu.assertEquals(hero.mode, "inner")
  lu.assertEquals(calls_in(hero, s.step, s), "first behavior, second behavior, inner tick")
end)

rule("set_mode skips the gates, and runs exit and then enter at once", "order", function(s)
  local hero = s:spawn { mode = "outer" }
  lu.assertEquals(calls_in(hero, hero.set_mode, hero, "inner"), "outer exit inner, inner enter")
  lu.assertEquals(hero:events "mode_changed", { { name = "mode_changed", tick = 0, from = "outer", to = "inner" } })
end)

-- Gates ---------------------------------------------------------------------------------------------------------------

rule("a mode with no button and no can_enter never enters by itself", "gates", function(s)
  local hero = s:spawn()
  s:step(5)
  lu.assertEquals(hero.mode, "walking")
end)

rule("every gate must pass", "gates", function(s)
  for index, closed in ipairs { "from", "button", "can_enter", "none" } do
    local hero = s:spawn { at = { 200 * index, 0, closed == "from" and 0 or 500 } }
    hero.state.gated.is_open = closed ~= "can_enter"
    if closed ~= "button" then
      hero:hold "gated"
    end
    s:step()
    lu.assertEquals(hero.mode == "gated", closed == "none", closed)
  end
end)

rule("a button gate means held, not just pressed", "gates", function(s)
  local hero = s:spawn { at = { 0, 0, 500 } }
  hero:hold "gated"
  s:step(5)
  hero.state.gated.is_open = true
  s:step()
  lu.assertEquals(hero.mode, "gated")
end)

rule("the highest priority wins, then the mode loaded last, and the winner stays", "gates", function(s)
  local contestant, tied = s:spawn(), s:spawn { at = { 200, 0, 0 } }
  contestant:hold "contest"
  tied:hold "tie"
  s:step(4)
  lu.assertEquals({ contestant.mode, #contestant:events "mode_changed" }, { "high", 1 })
  lu.assertEquals({ tied.mode, #tied:events "mode_changed" }, { "later", 1 })
end)

rule("what can_enter returns is handed to enter, but not after set_mode", "gates", function(s)
  local hero = s:spawn()
  hero:tap "find"
  s:step()
  hero:set_mode "walking"
  hero:set_mode "finder"
  local found = hero:events "found"
  lu.assertEquals(found[1].solid, "ground")
  lu.assertNil(found[2].solid)
end)

rule("can_enter may not write", "gates", function(s)
  local hero = s:spawn()
  hero:hold "write"
  for _, write in ipairs { "state", "velocity", "move", "emit", "random" } do
    hero.state.writer.write = write
    assert_tick_fails(s, "can_enter may not write")
  end
  lu.assertEquals({ hero.mode, hero.state.writer.count, hero.position.x, #hero:events() }, { "walking", 0, 0, 0 })
end)

-- Hooks and jumps -----------------------------------------------------------------------------------------------------

local function spawn_beside_wall(s)
  local hero = s:spawn { at = { 0, 950, 1000 }, velocity = { 600, 0, 0 } }
  hero:hold "wall_run"
  return hero
end

rule("a hook vetoes a native mode", "hooks", function(s)
  local hero = spawn_beside_wall(s)
  hero.state.wall_run.is_forbidden = true
  s:step(5)
  lu.assertEquals(hero.mode, "falling")
  hero.state.wall_run.is_forbidden = false
  s:step()
  lu.assertEquals(hero.mode, "wall_run")
end)

rule("a hook ends a native mode", "hooks", function(s)
  local hero = spawn_beside_wall(s)
  s:step(9)
  lu.assertEquals(hero.mode, "wall_run")
  s:step()
  lu.assertEquals(hero.mode, "falling")
end)

rule("can_jump allows, vetoes or leaves it to the mode, and a veto wins", "hooks", function(s)
  for index, case in ipairs {
    { height = 0, verdicts = { "none", "none" }, jumps = 1 },
    { height = 500, verdicts = { "none", "none" }, jumps = 0 },
    { height = 0, verdicts = { "veto", "none" }, jumps = 0 },
    { height = 500, verdicts = { "allow", "none" }, jumps = 1 },
    { height = 0, verdicts = { "allow", "veto" }, jumps = 0 },
    { height = 0, verdicts = { "veto", "allow" }, jumps = 0 },
  } do
    local hero = s:spawn { at = { 200 * index, 0, case.height } }
    hero.state.judge.verdict, hero.state.other_judge.verdict = table.unpack(case.verdicts)
    hero:tap "jump"
    s:step()
    lu.assertEquals(#hero:events "jumped", case.jumps, "case " .. index)
  end
end)

-- State and events ----------------------------------------------------------------------------------------------------

local function plain_fields(hero)
  local store = hero.state.store
  return { store.flag, store.amount, store.place, store.count, store.mood, { table.unpack(store.history) } }
end

rule("every type of field starts at its default, is written and rolls back", "fields", function(s)
  local hero, friend = s:spawn { params = { store = { step = 0.25 } } }, s:spawn { at = { 200, 0, 0 } }
  local store, defaults = hero.state.store, { true, 3, vec3(1, 2, 3), 7, "calm", { 1, 1, 1 } }
  lu.assertEquals(plain_fields(hero), defaults)
  lu.assertEquals({ math.type(store.amount), math.type(store.count) }, { "float", "integer" })
  local saved, hash = s:save(), s:hash()

  hero:tap "change"
  s:step()
  lu.assertEquals(plain_fields(hero), { false, 3.25, vec3(2, 4, 6), 8, "angry", { 1, 1, 8 } })
  lu.assertEquals(plain_fields(friend), defaults)
  lu.assertTrue(store.friend == friend)
  local spot = store.spot.point
  s:wait(1)
  lu.assertAlmostEquals(store.spot.point.x - spot.x, 60, 1e-6)

  s:restore(saved)
  lu.assertEquals(plain_fields(hero), defaults)
  lu.assertNil(store.spot)
  lu.assertNil(store.friend)
  lu.assertEquals(s:hash(), hash)
end, { net = false })

rule("a field refuses a value of another type", "fields", function(s)
  local store = s:spawn().state.store
  local function write(target, key, value)
    target[key] = value
  end
  lu.assertErrorMsgContains("must be a boolean", write, store, "flag", 1)
  lu.assertErrorMsgContains("must be a finite number, not NaN", write, store, "amount", 0 / 0)
  lu.assertErrorMsgContains("must be a vec3", write, store, "place", 1)
  lu.assertErrorMsgContains("must be a whole number", write, store, "count", 1.5)
  lu.assertErrorMsgContains("did you mean 'angry'?", write, store, "mood", "angy")
  lu.assertErrorMsgContains("must be from 1 to 3", write, store.history, 4, 1)
  lu.assertErrorMsgContains("must be an anchor", write, store, "spot", "wall")
  lu.assertErrorMsgContains("must be a character", write, store, "friend", 2)
end)

rule("a failed callback leaves the character as it was", "fields", function(s)
  local hero = s:spawn()
  local position = hero.position
  hero:tap "fail"
  assert_tick_fails(s, "out of luck")
  lu.assertEquals(hero.position, position)
  lu.assertEquals({ hero.mode, hero.state.failing.count, hero.params.max_walk_speed }, { "walking", 0, 600 })
  lu.assertEquals(hero:events(), {})
end)

rule("whatever a failed callback wrote first is undone", "first_writes", function(s)
  local hero = s:spawn()
  s:step(30)
  local saved = s:save()
  local function hash_after(kind, fails)
    s:restore(saved)
    hero.state.writer.kind, hero.state.writer.fails = kind, fails
    hero:tap "write"
    if fails then
      assert_tick_fails(s, "out of luck")
    else
      s:step()
    end
    hero.state.writer.kind, hero.state.writer.fails = 0, false
    return s:hash()
  end
  local untouched = hash_after(0, false)
  for kind = 1, hero.params.writer.kinds do
    lu.assertNotEquals(hash_after(kind, false), untouched, "kept write " .. kind)
    lu.assertEquals(hash_after(kind, true), untouched, "undone write " .. kind)
  end
end, { net = false })

rule("a payload reaches scripts and the scenario whole", "fields", function(s)
  local hero = s:spawn()
  local sent =
    { yes = true, no = false, whole = 3, part = 0.1, text = "hi", at = vec3(1, 2, 3), deep = { 5, { a = 6 } } }
  s:step(2)
  hero:emit("shout", { sent = sent, speaker = hero })
  local echo = hero:events("echo")[1]
  lu.assertEquals({ echo.sent, echo.tick, math.type(echo.sent.whole) }, { sent, 2, "integer" })
  lu.assertTrue(echo.speaker == hero)
  lu.assertErrorMsgContains("not a function", hero.emit, hero, "shout", { print })
  lu.assertErrorMsgContains("over the limit of 1024 bytes", hero.emit, hero, "shout", { ("x"):rep(2000) })
end)

rule("others are seen as they were at the end of the last tick, whoever ticks first", "others", function(s)
  local first, second = s:spawn(), s:spawn { at = { 0, 200, 0 } }
  first:steer(1, 0)
  second:steer(-1, 0)
  s:step(10)
  local first_was, second_was = first.position, second.position
  s:step()
  lu.assertEquals({ first.state.watch.seen_position, first.state.watch.seen_ticks }, { second_was, 10 })
  lu.assertEquals({ second.state.watch.seen_position, second.state.watch.seen_ticks }, { first_was, 10 })
end, { net = false }) -- no client can foresee the other's first steps

rule("others are read-only", "others", function(s)
  local hero, other = s:spawn(), s:spawn { at = { 0, 200, 0 } }
  for _, button in ipairs { "push", "bribe" } do
    hero:tap(button)
    assert_tick_fails(s, "another character is read-only")
  end
  lu.assertEquals({ other.position.x, other.state.watch.ticks }, { 0, 2 })
end)

-- The sandbox ---------------------------------------------------------------------------------------------------------

local function ask(s, question)
  local hero = s:spawn()
  hero:emit("ask", { question = question })
  return hero:events("answer")[1].value
end

rule("pairs and next go through keys in sorted order", "sandbox", function(s)
  local sorted = { -1.5, 2, 10, "Zebra", "apple", "pear", true }
  lu.assertEquals(ask(s, "key_order"), { sorted, sorted })
end)

rule("table.sort keeps equal items in order", "sandbox", function(s)
  local expected = {}
  for digit = 0, 9 do
    for number = digit == 0 and 10 or digit, 40, 10 do
      expected[#expected + 1] = number
    end
  end
  lu.assertEquals(ask(s, "sorted_by_last_digit"), expected)
end)

-- tests/c/math_test.c checks the accuracy. Three of these differ from glibc's in the last bit, so its use would show.
rule("math and ^ give the same bits on every machine", "sandbox", function(s)
  lu.assertEquals(ask(s, "math"), {
    0.8414709848078965, -- sin(1)
    0.54030230586813977, -- cos(1)
    1.5574077246549021, -- tan(1)
    0.46364760900080609, -- atan(1, 2)
    2.7182818284590455, -- exp(1)
    1.0986122886681098, -- log(3)
    1.4142135623730951, -- 2 ^ 0.5
    2.0052411193823749, -- 1.1 ^ 7.3
  })
end)

rule("frozen tables still work as classes", "sandbox", function(s)
  lu.assertEquals(ask(s, "classes"), { 9, 4, 25, 8, true })
end)

rule("frozen tables still work as lists and payloads", "sandbox", function(s)
  lu.assertEquals(ask(s, "list"), { 3, { "a", "b", "c" }, "abc", 3, { "a", "b", "c" } })
end)

rule("frozen tables still work as options and vectors", "sandbox", function(s)
  lu.assertAlmostEquals((ask(s, "options") - vec3(0, 50, 0)):length(), 0, 1e-9)
end)

rule("frozen tables cannot be written", "sandbox", function(s)
  lu.assertErrorMsgContains("captured table 'LIST'", ask, s, "write")
end)

rule("a closure may write the locals of its own callback", "sandbox", function(s)
  lu.assertEquals({ ask(s, "closure"), ask(s, "closure") }, { 5, 5 })
end)
