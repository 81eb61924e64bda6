-- `gait graph`.
local lu = require "luaunit"
local support = require "tests.cli.support"

local expect = support.expect

local folder = support.folder {
  ["door.lua"] = [[
fsm "door" {
  initial = "shut", from_any = { "broken" },
  states = { shut = { to = { "open" } }, open = { duration = 2, after = "shut" }, broken = { final = true } },
}]],
  ["cat.lua"] = [[
local function is_hungry() return true end
tree "cat" {
  { name = "eat", enter_if = is_hungry, tasks = { { "wait", seconds = 1.5 } } },
  { name = "rest", transitions = { { on = "event", event = "Noise.Can", to = "eat", delay = 2 } }, { name = "nap" } },
}]],
  ["odd.lua"] = [[
local ODD = 'a" ] x -> y [\\N &lt;%s\255'
task "say" { params = { word = choice { ODD } } }
tree "node" { { name = "edge", tasks = { { "say", word = ODD } } } }]],
  ["pets.lua"] = [[
for _, use in ipairs { { "door.lua" }, { "door.lua", "cat.lua" } } do
  scenario(#use .. " scripts") { level = "unread.lua", use = use, run = error }
end]],
  ["broken.lua"] = '\nfsm "door" { initial = "ajar", states = { shut = {} } }',
}

---@param ... string
---@return string[] # each visible arrow as "from -> to", by the first lines of the labels
local function arrows(...)
  local result, names, found = folder:run("graph", ...), {}, {}
  expect(result, 0)
  for id, name in result.stdout:gmatch '\n +([%w_]+) %[label="([^\\"]*)' do
    names[id] = name
  end
  for from, to, style in result.stdout:gmatch "\n +([%w_]+) %-> ([%w_]+)([^\n]*)" do
    found[#found + 1] = not style:find "invis" and (names[from] or "start") .. " -> " .. names[to] or nil
  end
  return found
end

function test_a_machine_has_an_arrow_for_each_transition()
  lu.assertItemsEquals(arrows "door.lua", { "start -> shut", "shut -> open", "open -> shut", "any state -> broken" })
  expect(folder:run("graph", "door.lua"), 0, "after 2 s", 'label="broken", peripheries=2')
end

function test_a_tree_shows_its_order_conditions_tasks_and_transitions()
  lu.assertEquals(arrows "cat.lua", { "2. rest -> 1. eat" })
  expect(folder:run("graph", "cat.lua"), 0, [["1. eat\nif is_hungry()\nwait(seconds = 1.5)"]], "Noise.Can", "after 2 s")
end

function test_a_scenario_file_stands_for_its_scripts_each_drawn_once()
  lu.assertEquals(#arrows "pets.lua", 5)
  lu.assertEquals(arrows("pets.lua", "--name", "cat"), arrows "cat.lua")
end

function test_a_shipped_script_is_named_without_a_path()
  lu.assertTableContains(arrows "character", "attack -> idle")
  expect(folder:run("graph", "guard"), 0, "tree 'guard'", "fsm 'character'")
end

function test_a_designers_text_stays_text()
  expect(folder:run("graph", "odd.lua"), 0, [[say(word = a\" ] x -> y [\\N &amp;lt;%s]] .. '\u{FFFD})"]')
end

function test_graphviz_reads_it()
  lu.skipIf(not os.execute "command -v dot >/dev/null", "Graphviz is not installed")
  for file, text in pairs { ["odd.lua"] = "[\\N &amp;lt;%s", guard = "if must_climb()" } do
    local path = folder:write("graph.dot", folder:run("graph", file).stdout)
    lu.assertTrue(os.execute("dot -Tsvg -O " .. support.quote(path)))
    lu.assertStrContains(folder:read "graph.dot.svg", text)
  end
end

function test_what_cannot_be_drawn_is_refused()
  expect(folder:run("graph", "door.lua", "--name", "dor"), 2, "no fsm or tree 'dor'; did you mean 'door'?")
  expect(folder:run("graph", "glide"), 2, "glide: there is no fsm or tree to draw")
  expect(folder:run("graph", "gaurd"), 2, "did you mean 'guard'?")
  expect(folder:run("graph", "gone.lua"), 2, "gone.lua")
  expect(folder:run("graph", "broken.lua"), 2, "broken.lua:2: no state 'ajar'")
end

support.main()
