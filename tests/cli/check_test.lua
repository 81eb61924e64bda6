-- `gait check`.
local lu = require "luaunit"
local support = require "tests.cli.support"

local expect = support.expect

local FLOOR = "return level { box { min = { -100, -100, -10 }, max = { 100, 100, 0 } } }"

local DOOR = [[
fsm "door" {
  initial = "shut",
  states = { shut = {},
    jammed = {} },
}
ability "unlock" { requires = { "Item.Key" } }]]

---@param keys string
---@param body? string
---@return string # one line
local function scenario(keys, body)
  return ('scenario "it" { level = "floor.lua", %s run = function(s) %s end }\n'):format(keys, body or "error 'ran'")
end

---@param files table<string, string>
---@param ... string paths
---@return support.Result
local function check(files, ...)
  files["floor.lua"] = files["floor.lua"] or FLOOR
  return support.folder(files):run("check", ...)
end

function test_sound_files_pass_without_running()
  local result = check({ ["a.lua"] = 'print "noise"\n' .. scenario 'use = { "ledge_hang" },' }, ".")
  lu.assertEquals({ result.status, result.output }, { 0, "Checked 2 files: 0 errors, 0 warnings\n" })
end

function test_the_shipped_examples_are_clean()
  expect(support.run { "check", "scripts/scenarios", "scripts/states", "levels" }, 0, "0 errors, 0 warnings")
end

function test_each_warning_is_printed_once()
  local uses = scenario 'use = { "door.lua" },' .. scenario 'use = { "door.lua", "glide" },'
  local result = check({ ["door.lua"] = DOOR, ["a.lua"] = uses }, ".")
  expect(result, 0)
  lu.assertStrMatches(
    result.output,
    "door.lua:4: warning: state 'jammed' of fsm 'door' is unreachable[^\n]*\n"
      .. "door.lua:6: warning: the tag Item.Key is tested, but granted nowhere\n"
      .. "Checked 3 files: 0 errors, 2 warnings\n"
  )
end

function test_a_scenario_or_a_script_can_grant_a_tag()
  local granting = scenario('use = { "door.lua" },', 's:spawn():add_tag "item.key.Brass"')
  expect(check({ ["door.lua"] = DOOR, ["a.lua"] = granting }, "."), 0, "1 warning\n")
  local finder = '\nlocal KEY = "Item.Key"\nbehavior "find" { tick = function(_, c) c:add_tag(KEY) end }'
  expect(check({ ["door.lua"] = DOOR .. finder }, "door.lua"), 0, "1 warning\n")
end

function test_every_file_and_scenario_is_reported()
  local result = check({
    ["a.lua"] = scenario "sede = 1," .. scenario "params = { max_wlak_speed = 1 }," .. scenario 'use = { "glid" },',
    ["helpers.lua"] = "local x = = 1\nreturn x",
    ["mode.lua"] = '\nmode "m" { tik = 1 }',
    ["room.lua"] = "return level {\n  box { mni = 1 },\n}",
  }, ".")
  expect(result, 2, "a.lua:1: unknown key 'sede'", "a.lua:2: ", "max_wlak_speed", "a.lua:3: no shipped script 'glid'")
  expect(result, 2, "helpers.lua:1: ", "mode.lua:2: ", "room.lua:2: ", "6 errors")
end

function test_a_broken_script_does_not_hide_a_broken_level()
  local files =
    { ["a.lua"] = scenario 'use = { "b.lua" },', ["b.lua"] = "mode 'm' {", ["floor.lua"] = "return level {" }
  expect(check(files, "a.lua"), 2, "b.lua:1: ", "floor.lua:1: ", "2 errors")
  expect(check(files, "."), 2, "2 errors")
end

function test_a_broken_script_does_not_hide_the_others_or_get_them_blamed()
  local files = {
    ["a.lua"] = scenario 'use = { "b.lua", "hooks.lua", "c.lua", "glid", "gone.lua" },',
    ["b.lua"] = "mode 'm' {",
    ["hooks.lua"] = 'hook "m" {}',
    ["c.lua"] = '\nmode "n" { tik = 1 }',
  }
  for _, path in ipairs { "a.lua", "." } do
    expect(check(files, path), 2, "b.lua:1: ", "c.lua:2: ", "a.lua:1: no shipped script 'glid'", "gone.lua", "4 errors")
  end
end

function test_a_script_is_checked_with_those_that_its_scenario_uses()
  local files = { ["hooks.lua"] = 'hook "glide" {}', ["tests/floor.lua"] = FLOOR }
  files["tests/a.lua"] = scenario 'use = { "glide", "../hooks.lua" },'
  expect(check(files, "."), 0, "0 errors")
  expect(check(files, "hooks.lua"), 2, "hooks.lua:1: ")
end

function test_meshes_are_loaded_and_other_files_refused()
  local files = { ["good.obj"] = "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n", ["bad.obj"] = "v 0 0 0\nf 1 2 9\n" }
  files["notes/a.txt"] = "text"
  expect(check(files, "good.obj"), 0, "Checked 1 file: 0 errors")
  expect(check(files, "bad.obj", "gone.lua", "notes/a.txt"), 2, "bad.obj", "gone.lua: no such file", "3 errors")
  expect(check(files, "notes"), 2, "no .lua files in notes")
end

support.main()
