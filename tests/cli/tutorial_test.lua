-- The commands and code in docs/tutorial.md and docs/tuning.md work as written.
local lu = require "luaunit"
local support = require "tests.cli.support"

local SEPARATOR = "-- next block --"

---A block of Lua is the file that its first line names. A block of text is part of what the last commands printed.
function TestTutorial()
  local script, expected = {}, {}
  for language, code in support.read("docs/tutorial.md"):gmatch "\n```(%a+)\n(.-)\n```" do
    if language == "lua" then
      script[#script + 1] = ("cat > %s <<'END'\n%s\nEND"):format(code:match "^%-%- (%S+%.lua)\n", code)
    elseif language == "sh" then
      script[#script + 1], expected[#expected + 1] = ("%s\necho '%s'"):format(code, SEPARATOR), ""
    else
      lu.assertEquals(language, "text")
      expected[#expected] = code
    end
  end
  local result = support.folder():shell(table.concat(script, "\n"))
  support.expect(result, 0)
  local count = 0
  for output in result.output:gmatch("(.-)" .. SEPARATOR:gsub("%p", "%%%0")) do
    count = count + 1
    lu.assertStrContains(output, expected[count])
  end
  lu.assertEquals(count, #expected)
  lu.assertTrue(count >= 6)
end

TestSharding = {}

---@param word string picks a block of commands in docs/tuning.md
---@return support.Folder # a new project in which they have run
local function run_example(word)
  local folder = support.folder()
  support.expect(folder:run("new", "project", "."), 0)
  for code in support.read("docs/tuning.md"):gmatch "\n```sh\n(.-)\n```" do
    if code:find(word, 1, true) then
      support.expect(folder:shell("export SLURM_ARRAY_TASK_ID=2 PARALLEL_HOME=$PWD\n" .. code), 0)
    end
  end
  return folder
end

---@param folder support.Folder
---@param ... string
---@return string
local function swept(folder, ...)
  return folder:run("sweep", "jump_test.lua", "--vary", "jump_z_velocity=400:800:20", ...).stdout
end

function TestSharding.test_xargs()
  local folder = run_example "xargs"
  lu.assertEquals(folder:read "joined.csv", swept(folder))
end

function TestSharding.test_gnu_parallel()
  lu.skipIf(not os.execute "parallel --version 2>/dev/null | grep -q GNU", "GNU Parallel is not installed")
  local folder = run_example "parallel"
  lu.assertEquals(folder:read "joined.jsonl", swept(folder, "--output", "jsonl"))
end

function TestSharding.test_a_task_of_an_array()
  local folder = run_example "SLURM"
  lu.assertEquals(folder:read "task2.csv", swept(folder, "--shard", "2/4"))
  lu.assertStrContains(folder:read "results2.xml", 'tests="1" failures="0"')
end

support.main()
