local dkjson = require "dkjson"
local lu = require "luaunit"
local support = require "tests.cli.support"

local function row(scenario, tick, x, stamina)
  local line =
    '{"version":1,"scenario":"%s","tick":%d,"character":"hero","position":[%d,0,0],"state":{"glide":{"stamina":%d}}}\n'
  return line:format(scenario, tick, x, stamina or 3)
end

local function diff(a, b, ...)
  return support.folder({ ["a.jsonl"] = a, ["b.jsonl"] = b }):run("diff", "a.jsonl", "b.jsonl", ...)
end

local START = row("one", 1, 0) .. row("one", 2, 10)

TestDiff = {}

function TestDiff.test_identical()
  support.expect(diff(START, START), 0, "identical: 2 rows")
  support.expect(diff(START, (START:gsub("one", "renamed"))), 0, "identical: 2 rows")
end

function TestDiff.test_names_the_first_field_and_the_largest_distance()
  local a = START .. row("one", 3, 20) .. row("one", 4, 30) .. row("one", 5, 40)
  local b = START .. row("one", 3, 20, 2) .. row("one", 4, 37) .. row("one", 5, 41)
  support.expect(
    diff(a, b),
    1,
    "tick 3, hero in 'one': state.glide.stamina\n  a.jsonl: 3\n  b.jsonl: 2\n",
    "7 cm at tick 4"
  )
  local result = dkjson.decode(diff(a, b, "--json").stdout)
  lu.assertEquals({ result.rows, result.first.tick, result.largest.distance }, { 5, 3, 7 })
end

function TestDiff.test_pairs_rows_after_a_scenario_of_another_length()
  local a, b = START .. row("two", 1, 5), START .. row("one", 3, 900) .. row("two", 1, 9)
  support.expect(diff(a, b), 1, "tick 3, hero in 'one'", "a.jsonl: lacks it", "4 cm at tick 1, hero in 'two'")
  support.expect(diff(b, a), 1, "tick 3, hero in 'one'", "b.jsonl: lacks it")
end

function TestDiff.test_refuses_what_is_not_a_trace()
  support.expect(diff(START, START .. '{"version":1,"scen'), 2, "b.jsonl:3: not a row of a trace")
  support.expect(diff("", START), 2, "a.jsonl:1: not a row of a trace")
  support.expect(diff(START, '{"version":2}'), 2, "needs a newer Gait")
  support.expect(support.folder():run("diff", "a.jsonl", "b.jsonl"), 2, "a.jsonl: No such file")
end

support.main()
