-- The examples in README.md and docs/ work as written. The tests of the window and of installing run their own share.
local examples = require "tests.docs.examples"
local lu = require "luaunit"
local markdown = require "tests.docs.markdown"
local support = require "tests.cli.support"

local PAGES = examples.pages_for "cli"
local ENVIRONMENT = "export SLURM_ARRAY_TASK_ID=2 PARALLEL_HOME=$PWD"

---What a page promises of the files that its examples leave.
local PROMISES = {
  ["docs/tuning.md"] = function(folder)
    local function swept(...)
      return folder:run("sweep", "jump_test.lua", "--vary", "jump_z_velocity=400:800:20", ...).stdout
    end
    lu.assertEquals(folder:read "joined.csv", swept())
    lu.assertEquals(folder:read "joined.jsonl", swept("--output", "jsonl"))
    lu.assertEquals(folder:read "task2.csv", swept("--shard", "2/4"))
    lu.assertStrContains(folder:read "results2.xml", 'tests="1" failures="0"')
  end,
}

TestPages = {}

for path, text in pairs(PAGES) do
  TestPages["test_" .. path:gsub("%W", "_")] = function()
    local folder = examples.run(text, "cli", ENVIRONMENT)
    if path ~= "docs/love.md" then -- whose Lua is a game's, and none of Gait's
      support.expect(folder:run("check", "."), 0)
    end
    if PROMISES[path] then
      PROMISES[path](folder)
    end
  end
end

function TestPages.test_no_promise_or_exception_is_left_over()
  local commands = {}
  for _, text in pairs(PAGES) do
    for _, block in ipairs((markdown.parse(text))) do
      for _, command in ipairs(examples.commands_in(block.code)) do
        commands[command] = true
      end
    end
  end
  for command in pairs(examples.NOT_RUN) do
    lu.assertTrue(commands[command], command)
  end
  for path in pairs(PROMISES) do
    lu.assertNotNil(PAGES[path], path)
  end
end

TestBrokenPages = {}

local function fence(language, code)
  return ("```%s\n%s\n```\n\n"):format(language, code)
end

local FAILING = fence("lua", '-- a.lua\nscenario "a" { level = "playground.lua", run = function() error "oh" end }')

for name, case in pairs {
  a_failing_scenario = { "this failed: gait run a.lua", FAILING .. fence("sh", "gait run a.lua") },
  a_failure_early_in_a_line = { "this failed", fence("sh", "gait fly && true\ntrue") },
  a_failure_in_a_pipe = { "this failed", fence("sh", "gait fly | cat") },
  wrong_output = { "the page shows", fence("sh", "echo one") .. fence("text", "two") },
  output_out_of_order = { "the page shows", fence("sh", "echo one; echo two") .. fence("text", "two\none") },
  output_of_nothing = { "follows no commands", fence("text", "one") },
  a_file_that_is_only_checked = { "nothing runs a.lua", FAILING .. fence("sh", "gait check a.lua") },
  a_file_replaced_unused = { "nothing ran the earlier a.lua", FAILING .. FAILING },
  a_fragment_of_lua = { "must name the file", fence("lua", "hero:wave()") },
  a_fragment_of_c = { "must name the file", fence("c", "gait_world_step(world, &error);") },
  an_unknown_language = { "no way to run", fence("python", "pass") },
  no_language = { "no way to run", fence("", "gait run .") },
  indented_code = { "put code in a fence", "Try:\n\n    gait run .\n" },
} do
  TestBrokenPages["test_" .. name] = function()
    lu.assertErrorMsgContains(case[1], examples.run, case[2], "cli")
  end
end

support.main()
