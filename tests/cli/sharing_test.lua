-- gait run with --jobs, --shard and --watch.
local lu = require "luaunit"
local support = require "tests.cli.support"

local FLOOR = "return level { box { min = { -500, -500, -100 }, max = { 500, 500, %d } } }"

local suite = support.folder {
  ["floor.lua"] = 'print "loading the level"\n' .. FLOOR:format(0),
  ["many.lua"] = [[
for number = 1, 9 do
  scenario("case " .. number) { level = number == 7 and "missing.lua" or "floor.lua", run = function(s)
    s:spawn()
    s:step(1000 // number)
    print(number, "\xFF")
    s:measure("random", math.random())
    assert(number ~= 4)
  end }
end]],
  ["units.lua"] = "local count = 0\nfunction test_a() count = 1 end\nfunction test_b() assert(count == 1) end",
}

function TestJobsChangeNothing()
  for _, output in ipairs { "text", "tap" } do
    local alone = suite:run("run", ".", "--output", output)
    support.expect(alone, 2, "9 passed, 2 failed")
    lu.assertEquals(suite:run("run", ".", "--output", output, "--jobs", "3"), alone)
  end
  suite:run("run", ".", "--trace", "alone.csv", "--filter", "case 9")
  suite:run("run", ".", "--trace", "shared.csv", "--filter", "case 9", "--jobs", "3")
  lu.assertEquals(assert(suite:read "shared.csv"), suite:read "alone.csv")
end

function TestWorkersRepeatNothingThatLoadingSays()
  local folder = support.folder {
    ["floor.lua"] = FLOOR:format(0),
    ["loud.lua"] = 'print "loading the script"\nbehavior "loud" {}',
    ["odd.ini"] = "[/Script/Engine.CharacterMovementComponent]\nMaxWalkSped=1\n",
    ["a.lua"] = [[print "loading the file"
for n = 1, 4 do scenario("a" .. n) { level = "floor.lua", use = { "loud.lua" }, run = function(s) s:spawn() end } end]],
  }
  for _, command in ipairs { "run a.lua", "sweep a.lua --vary mass=1:2:2" } do
    local alone = folder:shell(("gait %s --ini odd.ini --jobs 1"):format(command))
    support.expect(alone, 0, "loading the script", "MaxWalkSped")
    lu.assertEquals(folder:shell(("gait %s --ini odd.ini --jobs 3"):format(command)), alone)
  end
  support.expect(folder:run("--worker", "1"), 2, "only for Gait itself")
end

function TestShardsCoverEachCaseOnce()
  local function verdicts(found, ...)
    for verdict, name in suite:run("run", ".", "--output", "tap", ...).stdout:gmatch "\n([%a ]+) %d+ %- ([^\n]+)" do
      found[#found + 1] = verdict .. " " .. name
    end
    table.sort(found)
    return found
  end
  local sharded = {}
  for shard = 1, 3 do
    verdicts(sharded, "--shard", shard .. "/3")
  end
  lu.assertEquals(#sharded, 11)
  lu.assertEquals(sharded, verdicts {})
  support.expect(suite:run("run", ".", "--shard", "50/50"), 0, "0 passed, 0 failed")
end

function TestWatchFollowsWhatTheRunReads()
  local folder = support.folder {
    ["floor.lua"] = FLOOR:format(0),
    ["lib/pace.lua"] = 'behavior "pace" { params = { speed = require "number" } }',
    ["lib/number.lua"] = "return 100",
    ["tests/watched.lua"] = [[
scenario "watched" { level = "../floor.lua", use = { "../lib/pace.lua" }, run = function(s)
  local hero = s:spawn()
  s:measure("speed", hero.params.pace.speed)
  s:measure("floor", hero.position.z // 1)
end }]],
  }
  local result = folder:shell(([[
touch log
gait run tests --watch >> log 2>&1 & watcher=$!
trap 'kill $watcher; cat log' EXIT
round() { until (($(grep -c Watching log) >= $1)); do kill -0 $watcher; sleep 0.02; done; }
save() { echo "$2" > saving; mv saving "$1"; }
round 1; save lib/number.lua 'return 150'
round 2; save lib/number.lua 'return +'
round 3; save lib/number.lua 'return 75'
round 4; save floor.lua '%s'
round 5; save tests/added.lua 'function test_added() end'
round 6]]):format(FLOOR:format(20)))
  support.expect(
    result,
    0,
    "watched: speed 100 -> 150 (+50%)",
    "number.lua:1: unexpected symbol",
    "watched: speed 150 -> 75 (-50%)",
    "watched: floor 0 -> 20\n",
    "tests/added.lua changed",
    "2 passed, 0 failed\n\nNo measure changed."
  )
end

function TestWatchesTheBuffersOfAMesh()
  local folder = support.folder {
    ["a.lua"] = 'scenario "a" { level = "floor.gltf", run = function() end }',
    ["floor.gltf"] = '{ "asset": { "version": "2.0" }, "buffers": [{ "uri": "my%20floor.bin", "byteLength": 4 }] }',
    ["my floor.bin"] = "1234",
  }
  local result = folder:shell [[
touch log
gait run a.lua --watch >> log 2>&1 & watcher=$!
trap 'kill $watcher; cat log' EXIT
round() { until (($(grep -c Watching log) >= $1)); do kill -0 $watcher; sleep 0.02; done; }
round 1; echo 567 > "my floor.bin"; round 2]]
  support.expect(result, 0, "my floor.bin changed")
end

support.main()
