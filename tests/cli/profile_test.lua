-- `gait run --profile`. Calls are exact; times are only compared where one callback does a thousand times the work.
local lu = require "luaunit"
local support = require "tests.cli.support"

local folder = support.folder {
  ["scripts.lua"] = [[
behavior "caller" { tick = function(_, c) c:set_mode(c.tick % 2 == 0 and "walking" or "flying") end }
hook "flying" { enter = function() for _ = 1, 300000 do end end }
task "count" { tick = function() return "running" end }
tree "idle" { { name = "only", tasks = { { "count" }, { "wait", seconds = 100 } } } }
]],
  ["hooked.lua"] = [[
mode "drift" { tick = function() end }
hook "drift" { tick = function() end }
]],
  ["drift.lua"] = [[
scenario "drifts" {
  level = level { box { min = { -500, -500, -100 }, max = { 500, 500, 0 } } },
  use = { "hooked.lua" },
  run = function(s)
    s:spawn():set_mode "drift"
    s:step(7)
  end,
}
]],
  ["run.lua"] = [[
for _, name in ipairs { "first", "second" } do
  scenario(name) {
    level = level { box { min = { -500, -500, -100 }, max = { 500, 500, 0 } } },
    use = { "scripts.lua", name == "second" and "glide" or nil },
    run = function(s)
      s:spawn { at = { 0, 0, 0 }, tree = "idle" }
      s:step(50)
    end,
  }
end
]],
}

local function rows_of(output)
  local rows = {}
  for ms, calls, label in output:gmatch "(%d+%.%d+) +%S+%% +(%d+) +%S+  ([^\n]+)" do
    rows[label] = { ms = tonumber(ms), calls = tonumber(calls) }
  end
  return rows
end

function test_each_callback_has_its_calls_over_all_scenarios()
  local result = folder:run("run", "run.lua", "--profile", "--jobs", "2", "--threads", "2")
  support.expect(result, 0)
  local rows = rows_of(result.stdout)
  lu.assertEquals(rows["tick of behavior 'caller' (scripts.lua:1)"].calls, 100)
  lu.assertEquals(rows["enter of hook 'flying' (scripts.lua:2)"].calls, 50)
  lu.assertEquals(rows["tick of mode 'walking' (native)"].calls, 50)
  lu.assertEquals(rows["tick of task 'count' (scripts.lua:3)"].calls, 100)
  lu.assertEquals(rows["tick of task 'wait' (native)"].calls, 100)
  lu.assertTrue(
    rows["enter of hook 'flying' (scripts.lua:2)"].ms > rows["tick of behavior 'caller' (scripts.lua:1)"].ms
  )
end

function test_a_hook_on_a_scripted_mode_is_named_as_a_hook()
  local rows = rows_of(folder:run("run", "drift.lua", "--profile").stdout)
  lu.assertEquals(rows["tick of mode 'drift' (hooked.lua:1)"].calls, 7)
  lu.assertEquals(rows["tick of hook 'drift' (hooked.lua:2)"].calls, 7)
end

function test_another_format_keeps_the_table_off_its_output()
  local result = folder:run("run", "run.lua", "--profile", "--output", "tap")
  lu.assertNotStrContains(result.stdout, "us/call")
  lu.assertStrContains(result.stderr, "us/call")
end

support.main()
