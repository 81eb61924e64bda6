-- Mistakes in tags, abilities, machines, tasks and trees give their file, line and cause.
local lu = require "luaunit"
local support = require "tests.cli.support"

local PASSED, FAILED, UNLOADABLE = 0, 1, 2

local SCENARIO = [[scenario "logic" {
  level = level { box { min = { -900, -900, -100 }, max = { 900, 900, 0 } } }, use = { "script.lua" },
  run = function(s) local hero = s:spawn { tree = %s }; hero:send("Go", { at = 1 }); s:step(3) end }]]

---Runs a script, with its tree "main" if it has one.
---@param script string
---@return support.Result
local function run(script)
  local scenario = SCENARIO:format(script:find 'tree "main"' and '"main"' or "nil")
  return support.folder({ ["script.lua"] = script, ["logic.lua"] = scenario }):run("run", "logic.lua")
end

---The message must name the line that ends in "-- here".
---@param status integer
---@param script string
---@param ... string parts of the cause
local function check(status, script, ...)
  local _, lines_before = script:match("^(.-)%-%- here"):gsub("\n", "")
  local result = run(script)
  support.expect(result, status, ("script.lua:%d:"):format(lines_before + 1), ...)
  lu.assertNil(result.output:find "traceback" or result.output:find "loader[./]", result.output)
end

---A tree whose last state holds `text`, after look-alikes and things that could mislead a search for its line.
---@param text string
---@return string
local function in_tree(text)
  return ([==[
task "count" { params = { to = 3 }, state = { n = 0 } }
tree "main" {
  params = { limit = 1 }, state = { spot = vec3(0, 0, 0) },
  { name = "first", tasks = { { "wait", seconds = 1 } }, -- a stray }, in a comment
    enter_if = function(_, c) local a, b = "}, {\"", [[
      }]]; if a == b then return { a, b } end end,
    transitions = { { on = "succeeded", to = "first" } } },
  --[[ { name = "gone" },
  ]]
  { name = "second", tasks = { "count" },
    { name = "inner", enter_if = "Some.Tag",
      tasks = { "count" }, transitions = { { on = "failed", to = "first" } } },
    {
      %s
    },
  },
}]==]):format(text)
end

---@param text string
---@param ... string
local function bad_state(text, ...)
  check(UNLOADABLE, in_tree(text .. " -- here"), ...)
end

---@param use string
---@param ... string
local function bad_use(use, ...)
  check(UNLOADABLE, in_tree(('tasks = {\n"count",\n%s, -- here\n}'):format(use)), ...)
end

---@param keys string
---@param ... string
local function bad_transition(keys, ...)
  local text = 'transitions = {\n{ on = "failed", to = "first" },\n{ %s }, -- here\n}'
  check(UNLOADABLE, in_tree(text:format(keys)), ...)
end

---@param keys string of the state "open"
---@return string
local function in_machine(keys)
  return ([[
fsm "door" {
  initial = "shut",
  states = {
    shut = { to = { "open" } },
    open = {
      %s, -- here
    },
  },
}]]):format(keys)
end

---@param callbacks string
---@return string
local function in_task(callbacks)
  return ('tree "main" { { tasks = { "odd" } } }\ntask "odd" {\n%s\n}'):format(callbacks)
end

---@param statement string
---@param ... string
local function bad_call(statement, ...)
  check(FAILED, ('use "character"\nbehavior "b" { tick = function(_, c)\n%s -- here\nend }'):format(statement), ...)
end

TestLoading = {}

function TestLoading.test_a_sound_tree_draws_no_message()
  local result = run(in_tree 'name = "last"')
  support.expect(result, PASSED)
  lu.assertEquals(result.stderr, "")
end

function TestLoading.test_unknown_states()
  bad_transition('on = "tick", to = "frist"', "no state 'frist'", "did you mean 'first'")
  bad_transition('on = "tick", to = "next"', "no next sibling")
  check(UNLOADABLE, in_machine 'to = { "shot" }', "no state 'shot'", "did you mean 'shut'")
  check(UNLOADABLE, in_machine 'duration = 1, after = "gone"', "no state 'gone'")
  check(UNLOADABLE, 'fsm "f" {\n states = { a = {} },\n initial = "b", -- here\n}', "no state 'b'")
end

function TestLoading.test_unknown_tasks_and_what_they_name()
  bad_use('"cuont"', "no task 'cuont'", "did you mean 'count'")
  bad_use('{ "wait", second = 1 }', "unknown key 'second'", "did you mean 'seconds'")
  bad_use('{ "wait" }', "needs 'seconds'")
  bad_use('{ "wait", seconds = -1 }', "0 or more")
  bad_use("{ seconds = 1 }", "must start with a task's name")
  bad_use('{ "count", to = "three" }', "'to' of task 'count'")
  bad_use('{ "press", button = "jmup" }', "no button 'jmup'")
  bad_use('{ "play_montage", montage = "none" }', "no montage 'none'")
  bad_use('{ "activate", ability = "none" }', "no ability 'none'")
end

function TestLoading.test_bad_bindings()
  bad_use('{ "count", to = bind "limt" }', "'limt'", "did you mean 'limit'")
  bad_use('{ "count", to = bind "spot" }', "another type")
  bad_use('{ "count", n = bind "limit" }', "which is a parameter")
  bad_transition('on = "event", event = "Go", to = "first", store = { at = "limit" }', "single value of state")
end

function TestLoading.test_bad_transitions()
  bad_transition('on = "success", to = "first"', "cannot be 'success'")
  bad_transition('on = "event", to = "first"', "go together")
  bad_transition('on = "tick"', "needs 'to'")
  bad_transition('on = "tick", to = "first", dealy = 1', "did you mean 'delay'")
end

function TestLoading.test_bad_tag_syntax()
  for _, tag in ipairs { "", "A..B", ".A", "A.", "A B", "A.B.C.D.E.F.G.H.I" } do
    bad_state(('enter_if = "%s"'):format(tag), ("'%s' is not a tag"):format(tag))
  end
  bad_transition('on = "event", event = "A-B", to = "first"', "is not a tag")
  check(UNLOADABLE, in_machine 'grants = { "A..B" }', "is not a tag")
  check(UNLOADABLE, 'ability "a" {\n blocked_by = { "A B" }, -- here\n}', "is not a tag")
end

function TestLoading.test_listens_for_needs_names_and_a_listener()
  check(UNLOADABLE, 'behavior "b" { on_event = function() end,\n listens_for = {} } -- here', "'listens_for' is empty")
  check(UNLOADABLE, 'ability "a" {\n listens_for = { "landed" } } -- here', "only narrows 'on_event'")
  check(UNLOADABLE, 'task "t" {\n listens_for = { "landed" } } -- here', "unknown key 'listens_for'")
end

function TestLoading.test_a_behaviors_gates_must_be_able_to_open()
  check(UNLOADABLE, 'behavior "b" { tick = print,\n idles = true } -- here', "would idle for ever")
  check(UNLOADABLE, 'behavior "b" { tick = print,\n during = {} } -- here', "'during' is empty")
  check(UNLOADABLE, 'behavior "b" { tick = print,\n during = { "faling" } } -- here', "did you mean 'falling'")
end

function TestLoading.test_duplicate_names()
  bad_state('name = "first"', "two states 'first'")
  for _, kind in ipairs { "task", "tree", "ability" } do
    check(UNLOADABLE, ('%s "twin" {}\n%s "twin" {} -- here'):format(kind, kind), "already defined at script.lua:1")
  end
  check(UNLOADABLE, '\ntask "wait" {} -- here', "stock task")
end

function TestLoading.test_links()
  bad_state('link = "main"', "links to itself: main -> main")
  bad_state('link = "mian"', "no tree 'mian'")
  check(UNLOADABLE, 'tree "a" { { link = "b" } }\ntree "b" {\n{ link = "a" }, -- here\n}', "a -> b -> a")
end

function TestLoading.test_a_state_that_holds_itself()
  check(UNLOADABLE, 'local s = {}; s[1] = s\ntree "main" { s } -- here', "limit of 15 levels")
end

function TestLoading.test_a_machine_that_contradicts_itself()
  check(UNLOADABLE, 'fsm "f" { initial = "a", states = {\n a = { final = true, to = { "a" } }, -- here\n} }', "final")
  check(UNLOADABLE, in_machine 'montage = "none"', "no montage 'none'")
end

function TestLoading.test_unreachable_states_are_warnings()
  local machine = 'fsm "f" { initial = "a", states = {\n a = {},\n b = { to = { "a" } }, -- here\n} }'
  check(PASSED, machine, "warning: state 'b' of fsm 'f' is unreachable")
  check(PASSED, 'tree "main" {\n{ name = "a" },\n{ name = "b" }, -- here\n}', "warning: state 'b' of tree 'main'")
end

TestRunning = {}

function TestRunning.test_a_wrong_return_value()
  for _, value in ipairs { '"done"', "true", "false", "42" } do
    check(
      FAILED,
      in_task(("tick = function()\nreturn %s -- here\nend"):format(value)),
      "tick of task 'odd'",
      "succeeded"
    )
  end
  check(FAILED, in_task 'enter = function()\nreturn "fialed" -- here\nend', "did you mean 'failed'")
  local utility = 'tree "main" { select = "utility", { utility = function()\nreturn "much" -- here\nend } }'
  check(FAILED, utility, "finite number")
end

function TestRunning.test_an_error_in_a_task_still_gives_its_exit()
  local callbacks = 'exit = function() print "left" end,\ntick = function() error "oops" end -- here'
  check(FAILED, in_task(callbacks), "oops", "left")
end

function TestRunning.test_a_condition_may_not_write()
  check(FAILED, 'tree "main" { { enter_if = function(_, c)\nc:add_tag "A" -- here\nend } }', "condition")
end

function TestRunning.test_bad_calls()
  bad_call('c:add_tag "A..B"', "is not a tag")
  bad_call('c:add_tag("A", 0)', "more than 0 seconds")
  bad_call('for n = 1, 300 do c:add_tag("T" .. n) end', "limit of 256 tags")
  bad_call('for _ = 1, 65 do c:add_tag("T", 1) end', "limit of 64 timed tags")
  bad_call('c:has_tag { anny = { "A" } }', "did you mean 'any'")
  bad_call('c:activate "atack"', "did you mean 'attack'")
  bad_call('c:try_transition("character", "stunned")', "no state 'stunned'")
  bad_call('c:fsm_state "body"', "no fsm 'body'")
  bad_call('c:send("Go", { text = ("x"):rep(1100) })', "1024")
  bad_call("c:steer(1, 0)", "only a task")
end

function TestRunning.test_a_payload_of_the_wrong_type()
  local result = run [[tree "main" { state = { spot = vec3(0, 0, 0) },
    { name = "a", transitions = { { on = "event", event = "Go", to = "a", store = { at = "spot" } } } } }]]
  support.expect(result, FAILED, "tree 'main'", "'at' in the payload of Go has the wrong type")
end

function TestRunning.test_a_loop_stops_at_the_limit_and_names_its_states()
  local result = run [[tree "main" {
    { name = "ping", transitions = { { on = "tick", to = "pong" } } },
    { name = "pong", transitions = { { on = "tick", to = "ping" } } } }]]
  support.expect(result, PASSED, "warning: tree 'main'", "limit of 5 transitions", "ping -> pong -> ping")
  lu.assertEquals(select(2, result.stderr:gsub("warning", "")), 1)
end

function TestRunning.test_a_loop_in_a_machine_names_its_states()
  local result = run [[local function to(state) return function(_, c) c:try_transition("f", state) end end
    fsm "f" { initial = "ping", states = {
      ping = { to = { "pong" }, enter = to "pong" }, pong = { to = { "ping" }, enter = to "ping" } } }]]
  support.expect(
    result,
    PASSED,
    "warning: fsm 'f'",
    "limit of 5 transitions",
    "ping -> pong -> ping -> pong -> ping -> pong"
  )
end

function test_private_names_only_state()
  for _, kind in ipairs { "behavior", "ability", "task" } do
    local script = kind .. ' "hand" { params = { size = 5 }, state = { cards = 0 }, private = %s } -- here'
    check(UNLOADABLE, script:format '{ "crads" }', "no state 'crads' to keep private", "did you mean 'cards'")
    check(UNLOADABLE, script:format '{ "size" }', "'size' is a parameter, and only state can be private")
    check(UNLOADABLE, script:format "true", "'private' in " .. kind, "must be a table")
  end
  check(UNLOADABLE, 'behavior "hand" { private = { "cards" } } -- here', "no state 'cards' to keep private")
end

function test_a_tree_cannot_expose_what_one_that_it_links_to_keeps_private()
  local script = [[
tree "inner" { state = { plan = 0 }, private = { "plan" }, { name = "idle" } } -- here
tree "main" { state = { plan = 0 }, { name = "linked", link = "inner" } }]]
  check(UNLOADABLE, script, "'plan' is private here, so it must be in tree 'main' too")
end

support.main()
