-- A file that a command writes is whole, or else the folder stays as it was.
local lu = require "luaunit"
local support = require "tests.cli.support"

local FILES = {
  ["floor.lua"] = "return level { box { min = { -900, -900, -100 }, max = { 900, 900, 0 } } }",
  ["a.lua"] = 'scenario "a" { level = "floor.lua", run = function(s) s:spawn() s:step(30) s:measure("m", 1) end }',
  ["long.lua"] = 'scenario "a" { level = "floor.lua", run = function(s) s:spawn() s:step(4e6) end }',
  ["pin.lua"] = [[behavior "pin" { tick = function(self, c)
    if c.mode == "falling" then c:move(vec3(0, 0, 60 - c.position.z)) c:stop() end end }]],
  ["a.bvh"] = support.read "tests/scenarios/support/stride.bvh",
  ["old.csv"] = "good",
  ["old.html"] = "good",
}

local function contents(folder)
  return folder:shell("find . -type d; find . -type f ! -name .script -exec cksum {} + | sort").output
end

function test_a_full_disk()
  for _, command in ipairs {
    "run a.lua --trace old.csv",
    "run a.lua --trace new.jsonl",
    "run a.lua --report old.html",
    "sweep a.lua --vary mass=1:2:2 --report old.html",
    "new project demo",
    "new mode hover",
    "clip a.bvh --output stride.lua",
    "soak floor.lua --use pin.lua",
    "bench movement --level floor.lua --characters 1 --ticks 1 --export old.csv",
  } do
    local folder = support.folder(FILES)
    local before = contents(folder)
    support.expect(folder:shell("ulimit -f 0; gait " .. command), 2, "cannot write", "File too large")
    lu.assertEquals(contents(folder), before, command)
  end
end

function test_a_full_standard_output()
  local result = support.folder(FILES):shell "gait run a.lua --output junit >/dev/full"
  support.expect(result, 2, "cannot write the output: No space left")
end

local START_LONG_RUN = [[
  env --default-signal gait run long.lua --trace old.csv --report old.html &
  until [ -s old.csv.partial ]; do sleep 0.01; done
]]

function test_an_interrupt()
  for name, number in pairs { HUP = 1, INT = 2, TERM = 15 } do
    local folder = support.folder(FILES)
    local before = contents(folder)
    local result = folder:shell(START_LONG_RUN .. ("kill -%s $!; wait $! || echo status $?"):format(name))
    support.expect(result, 0, "status " .. 128 + number)
    lu.assertEquals(contents(folder), before, name)
  end
end

function test_a_second_writer_and_a_killed_one()
  local folder = support.folder(FILES)
  support.expect(folder:run("run", "a.lua", "--trace", "alone.csv"), 0)
  support.expect(folder:shell(START_LONG_RUN .. "gait run a.lua --trace old.csv; kill -KILL $!; wait"), 0)
  lu.assertEquals(folder:read "old.csv", folder:read "alone.csv")
  lu.assertEquals(folder:read "old.html", "good")
  lu.assertNotNil(folder:read "old.csv.partial")
  support.expect(folder:run("run", "a.lua", "--trace", "old.csv"), 0)
  lu.assertNil(folder:read "old.csv.partial")
end

function test_links_and_permissions_are_kept()
  local folder = support.folder(FILES)
  local script = [[chmod 640 old.csv; ln -s old.csv link.csv; ln -s /dev/stdout out.jsonl
    gait run a.lua --trace link.csv; stat -c '%N %a' link.csv old.csv; gait run a.lua --trace out.jsonl]]
  support.expect(folder:shell(script), 0, "-> 'old.csv'", "'old.csv' 640", '"tick":30')
  lu.assertStrContains(folder:read "old.csv", "walking")
end

support.main()
