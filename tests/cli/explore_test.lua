local json = require "dkjson"
local lu = require "luaunit"
local support = require "tests.cli.support"

-- A walled corridor. The switch lies behind the start, and the door is open for just long enough to run there.
local CORRIDOR = [[
local function block(min, max) return box { min = min, max = max } end
return level {
  start { at = { 0, 0, 0 } },
  block({ -900, -200, -100 }, { 1300, 200, 0 }),
  block({ -900, -300, 0 }, { 1300, -200, 900 }), block({ -900, 200, 0 }, { 1300, 300, 900 }),
  block({ -1000, -300, 0 }, { -900, 300, 900 }), block({ 1300, -300, 0 }, { 1400, 300, 900 }),
  block({ -1000, -300, 900 }, { 1400, 300, 1000 }),
  box { name = "plate", center = { -700, 0, 2 }, size = { 80, 80, 4 }, prop = "switch", params = { target = "door" } },
  box { name = "door", min = { 800, -200, 0 }, max = { 820, 200, 900 }, prop = "door",
        params = { offset = { 0, 0, -905 }, seconds = 0.2, stays = 2.7 } },
  trigger { name = "goal", min = { 1100, -200, 0 }, max = { 1300, 200, 200 } },
  %s
}
]]

-- The same with a window over the door, and a ledge from which only a dash reaches it.
local SHORTCUT = CORRIDOR:gsub("max = { 820, 200, 900 }", "max = { 820, 200, 330 }"):gsub("%-905", "-335"):format [[
  stairs { at = { -250, 130, 0 }, steps = 10, rise = 30, run = 40, width = 140 },
]]

local PIT = [[
local function block(min, max) return box { min = min, max = max } end
return level {
  start { at = { 0, 0, 0 } },
  block({ -300, -300, -400 }, { 300, 300, 0 }), block({ 300, -300, -400 }, { 800, 300, -300 }),
  block({ -400, -400, -400 }, { 900, -300, 2000 }), block({ -400, 300, -400 }, { 900, 400, 2000 }),
  block({ 800, -300, -400 }, { 900, 300, 2000 }), block({ -400, -400, 600 }, { 900, 400, 700 }),
  %s
}
]]

local folder = support.folder {
  ["corridor.lua"] = CORRIDOR:format "",
  ["shortcut.lua"] = SHORTCUT,
  ["pit.lua"] = PIT:format "block({ -400, -300, -400 }, { -300, 300, 2000 }),",
  ["open.lua"] = PIT:format 'trigger { name = "../odd \\"one\\"", center = { 600, 0, -250 }, size = { 50, 50, 50 } },',
  ["spring.lua"] = [[behavior "spring" { button = "spring", tick = function(_, c)
    if c:pressed "spring" and c.grounded then c:launch(c.velocity + c.up * 1100) end end }]],
  ["faulty.lua"] = [[behavior "faulty" { button = "oops", tick = function(_, c)
    if c.position.x > 500 then error "too far" end end }]],
}
local PROPS = { "--use", "switch", "--use", "door", "--without", "crouch", "--without", "wall_run" }

---Every scenario that it writes must pass.
local function explore(level, status, ...)
  local result = folder:run("explore", level, "--json", "--out", "out/found", ...)
  support.expect(result, status)
  local found = json.decode(result.stdout, 1, json.null)
  if result.stdout:find '"scenario"' then
    support.expect(folder:run("run", "out/found"), 0, " 0 failed")
  end
  return found, result
end

local function with_props(...)
  return table.unpack(table.move({ ... }, 1, select("#", ...), #PROPS + 1, { table.unpack(PROPS) }))
end

TestExplore = {}

function TestExplore.test_it_solves_the_timed_door_nearly_as_quickly_as_can_be()
  local found = explore("corridor.lua", 0, with_props("--ticks", "400000", "--must-reach", "goal"))
  local there, back = 660 - 34, 660 - 34 + 1100 - 34 -- cm at 600 cm/s; starting and turning take under a second
  lu.assertTrue(
    found.triggers.goal.seconds > (there + back) / 600 and found.triggers.goal.seconds < (there + back) / 600 + 1
  )
  lu.assertTrue(select(2, folder:read(found.triggers.goal.scenario):gsub("s:step", "")) <= 6)
  found = explore("corridor.lua", 0, with_props("--ticks", "200000", "--avoid", "plate", "--must-not-reach", "goal"))
  lu.assertEquals(found.triggers.goal, json.null)
  lu.assertNil(folder:read "out/found/goal.lua")
end

function TestExplore.test_a_door_that_shuts_behind_makes_a_trap_unless_a_switch_is_inside_too()
  local found = explore("corridor.lua", 0, with_props("--ticks", "400000"))
  lu.assertEquals(#found.traps, 1)
  lu.assertTrue(found.traps[1].position[1] > 820)
  local inner = 'box { center = { 1000, 0, 2 }, size = { 80, 80, 4 }, prop = "switch", params = { target = "door" } },'
  folder:write("two_way.lua", CORRIDOR:format(inner))
  lu.assertEquals(explore("two_way.lua", 0, with_props("--ticks", "400000")).traps, {})
end

function TestExplore.test_a_dash_opens_a_way_past_the_door()
  local rule = { "--ticks", "400000", "--avoid", "plate", "--must-not-reach", "goal" }
  explore("shortcut.lua", 0, with_props(table.unpack(rule)))
  local _, result =
    explore("shortcut.lua", 1, with_props("--use", "dash", "--compare", "out/found", table.unpack(rule)))
  support.expect(
    result,
    1,
    "Now reached: goal, ",
    "FAIL 'goal' must not be reached, and was in",
    "by: out/found/goal.lua"
  )
end

function TestExplore.test_a_pit_is_one_trap_unless_a_move_can_leave_it()
  local found = explore("pit.lua", 0, "--ticks", "200000", "--without", "wall_run")
  lu.assertEquals({ #found.traps, #found.falls }, { 1, 0 })
  lu.assertAlmostEquals(found.traps[1].position[3], -300, 1)
  lu.assertEquals(explore("pit.lua", 0, "--ticks", "200000", "--without", "wall_run", "--use", "spring.lua").traps, {})
end

function TestExplore.test_threads_change_nothing_and_an_open_side_is_one_fall()
  local same = { "--ticks", "100000", "--set", "max_walk_speed=500", "--without", "wall_run" }
  local one, first = explore("open.lua", 0, "--threads", "1", table.unpack(same))
  local script = folder:read(one.falls[1].scenario)
  local _, second = explore("open.lua", 0, "--threads", "3", table.unpack(same))
  lu.assertEquals({ second.stdout, folder:read(one.falls[1].scenario) }, { first.stdout, script })
  lu.assertEquals({ #one.falls, one.triggers['../odd "one"'].scenario }, { 1, "out/found/___odd__one_.lua" })
end

function TestExplore.test_a_scripts_error_comes_with_its_scenario_and_the_search_goes_on()
  local found = explore("open.lua", 1, "--ticks", "100000", "--use", "faulty.lua", "--without", "wall_run")
  lu.assertEquals({ #found.errors, #found.falls }, { 1, 1 })
  lu.assertStrContains(found.errors[1].message, "faulty.lua:2: too far")
end

function TestExplore.test_shards_merge()
  for shard = 1, 2 do
    support.expect(
      folder:run("explore", "pit.lua", "--ticks", "300000", "--without", "wall_run", "--shard", shard .. "/2"),
      0
    )
  end
  local merged = json.decode(folder:run("explore", "pit.lua", "--merge", "--json").stdout)
  lu.assertEquals({ #merged.traps, merged.traps[1].scenario }, { 1, "explored/shard_1/trap_1.lua" })
  lu.assertTrue(merged.ticks >= 300000 and merged.ticks < 330000)
  support.expect(folder:run("explore", "open.lua", "--merge"), 2, "shard 1 is a search of pit.lua, not of open.lua")
  folder:run("explore", "pit.lua", "--ticks", "9000", "--shard", "2/2")
  support.expect(folder:run("explore", "pit.lua", "--merge"), 2, "shards 1 and 2 were run with different options")
  folder:run("explore", "pit.lua", "--ticks", "9000", "--shard", "2/2", "--out", "half")
  support.expect(folder:run("explore", "pit.lua", "--merge", "--out", "half"), 2, "shard 1 of 2 is missing")
end

function TestExplore.test_shards_of_different_classes_do_not_merge()
  folder:write("two.ini", "[/Script/Game.Light]\nMaxWalkSpeed=700\n[/Script/Game.Heavy]\nMaxWalkSpeed=300\n")
  for shard, class in ipairs { "Light", "Heavy" } do
    local options = { "--ini", "two.ini", "--class", class, "--shard", shard .. "/2", "--out", "classes" }
    support.expect(folder:run("explore", "pit.lua", "--ticks", "9000", table.unpack(options)), 0)
  end
  support.expect(folder:run("explore", "pit.lua", "--merge", "--out", "classes"), 2, "run with different options")
end

function TestExplore.test_a_full_table_gets_coarser()
  folder:write(
    "field.lua",
    "return level { start { at = { 0, 0, 0 } }, box { min = { -4000, -4000, -9 }, max = { 4000, 4000, 0 } } }"
  )
  local found = explore("field.lua", 0, "--ticks", "200000", "--megabytes", "1")
  lu.assertTrue(found.cell_size > 100 and found.ticks >= 200000 and #found.falls > 0)
end

function TestExplore.test_an_interrupt_prints_what_was_found()
  local script = "set -m\ngait explore pit.lua --ticks 100000000000 --out stopped &\n"
    .. "until [ -d stopped ]; do sleep 0.1; done; sleep 1; kill -TERM $!; wait $! || echo status $?"
  support.expect(folder:shell(script), 0, " places in ", "status 143")
  lu.assertNotNil(folder:read "stopped/findings.json")
end

function TestExplore.test_bad_input()
  folder:write("no_start.lua", "return level { box { min = { 0, 0, 0 }, max = { 9, 9, 9 } } }")
  folder:write(
    "no_floor.lua",
    "return level { start { at = { 500, 0, 50 } }, box { min = { 0, 0, 0 }, max = { 9, 9, 9 } } }"
  )
  folder:write("fenced.lua", PIT:format 'trigger { name = "fence", center = { 0, 0, 0 }, size = { 99, 99, 99 } },')
  folder:write("mine/findings.json", "{}")
  folder:write("kept/trap_1.lua", "-- mine")
  for message, arguments in pairs {
    ["no start to explore from"] = { "no_start.lua" },
    ["no floor under the start at (500, 0, 50)"] = { "no_floor.lua" },
    ["no trigger 'gaol'; did you mean 'goal'"] = { "corridor.lua", with_props("--must-reach", "gaol:5") },
    ["no button 'jmp'; did you mean 'jump'"] = { "pit.lua", "--without", "jmp" },
    ["never left the start"] = { "fenced.lua", "--avoid", "fence", "--ticks", "9000" },
    ["no start 'attic'"] = { "pit.lua", "--start", "attic" },
    ["another file has that name"] = { "pit.lua", "--out", "mine" },
    ["not the findings"] = { "pit.lua", "--compare", "mine" },
  } do
    support.expect(folder:run("explore", table.unpack(arguments)), 2, message)
  end
  support.expect(
    folder:run("explore", "pit.lua", "--out", "kept", "--ticks", "200000", "--without", "wall_run"),
    0,
    "trap_1_2.lua"
  )
  lu.assertEquals(folder:read "kept/trap_1.lua", "-- mine")
end

support.main()
