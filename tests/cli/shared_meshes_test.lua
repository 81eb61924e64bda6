-- A mesh file that is placed several times is stored once. Its flattened twin gives each placing a file of its own.
local dkjson = require "dkjson"
local lu = require "luaunit"
local support = require "tests.cli.support"

-- A ramp up along X to a deck 1 m high, with a wall at its end.
local PORCH = [[
o Ramp
v 0 0 -2
v 0 0 2
v 3 1 2
v 3 1 -2
f -4 -3 -2 -1
o Deck
v 3 1 -2
v 3 1 2
v 6 1 2
v 6 1 -2
f -4 -3 -2 -1
o Wall
v 6 0 -2
v 6 0 2
v 6 4 2
v 6 4 -2
f -4 -3 -2 -1
]]

local PLACINGS = [[
return function(file_of)
  local placings = {
    { at = { 0, 0, 0 } },
    { at = { 0, 2000, 0 }, yaw = 37, name = "porch", tags = { "Wood.Oak" } },
    { at = { 0, 4000, 0 }, yaw = -90, channel = "Props" },
    { at = { 0, 6000, 0 }, yaw = 140, motion = { spin = 5, velocity = { 10, 0, 0 } } },
    { at = { 0, 8000, 0 }, yaw = 10, motion = { path = { { time = 0 }, { time = 9, at = { 0, 8090, 0 }, yaw = 9 } } } },
  }
  local items = { box { min = { -3000, -3000, -100 }, max = { 3000, 11000, 0 } } }
  for index, placing in ipairs(placings) do
    placing.file = file_of(index)
    items[#items + 1] = mesh(placing)
  end
  return items
end
]]

-- Prints a line of numbers and words for each thing that a character finds on its way up each porch.
local VISIT = [[
local function tell(what, point, ...)
  print(("seen: %%s %%.4f %%.4f %%.4f"):format(what, point.x, point.y, point.z), ...)
end

scenario "visit" {
  level = %q,
  run = function(s)
    local heroes = {}
    for index, yaw in ipairs { 0, 37, -90, 140, 10 } do
      local at, ahead = vec3(0, 2000 * (index - 1), 0), vec3(math.cos(math.rad(yaw)), math.sin(math.rad(yaw)), 0)
      local hero = s:spawn { at = at - ahead * 100, yaw = yaw }
      for _, along in ipairs { 150, 450 } do
        local hit = hero:trace(at + ahead * along + vec3(0, 0, 900), at + ahead * along - vec3(0, 0, 900))
        tell("ray", hit.point, hit.name, hit:has_tag "Wood")
        tell("normal", hit.normal)
      end
      hero:look(yaw)
      hero:steer(1, 0)
      heroes[index] = hero
    end
    for _ = 1, 12 do
      s:step(10)
      for _, hero in ipairs(heroes) do
        tell(hero.mode, hero.position, hero.floor and hero.floor.name)
      end
    end
    for _, hit in ipairs(heroes[2]:find_tagged("Wood", 9000)) do
      tell("tagged", hit.point, hit.name)
    end
    heroes[3]:ignore_channel("Props", true)
    s:wait(0.6)
    tell("through", heroes[3].position)
  end,
}
]]

local function porches()
  local folder = support.folder {
    ["porch.obj"] = PORCH,
    ["placings.lua"] = PLACINGS,
    ["shared.lua"] = [[return level { require "placings"(function() return "porch.obj" end) }]],
    ["flat.lua"] = [[return level { require "placings"(function(index) return index .. ".obj" end) }]],
    ["visit_shared.lua"] = VISIT:format "shared.lua",
    ["visit_flat.lua"] = VISIT:format "flat.lua",
  }
  for index = 1, 5 do
    folder:write(index .. ".obj", PORCH)
  end
  return folder
end

local function words_seen(folder, file)
  local result, words = folder:run("run", file), {}
  support.expect(result, 0, "1 passed")
  for line in result.output:gmatch "seen: ([^\n]*)" do
    for word in line:gmatch "%S+" do
      words[#words + 1] = tonumber(word) or word
    end
  end
  return words, result.output
end

local function count_readings(folder, file)
  local result = folder:run("check", file)
  support.expect(result, 0)
  return select(2, result.output:gsub("m along X", ""))
end

local DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"

local function pixels_of(view)
  local pixels = {}
  for digits in view.runs:gmatch "..." do
    local run = 0
    for digit in digits:gmatch "." do
      run = run << 6 | DIGITS:find(digit, 1, true) - 1
    end
    for _ = 0, run & 511 do
      pixels[#pixels + 1] = run >> 9
    end
  end
  lu.assertEquals(#pixels, view.width * view.height)
  return pixels
end

local function level_of(...)
  local meshes = {}
  for index, keys in ipairs { ... } do
    meshes[index] = ('  mesh { file = "porch.obj", %s },\n'):format(keys)
  end
  return support.folder { ["porch.obj"] = PORCH, ["a.lua"] = "return level {\n" .. table.concat(meshes) .. "}" }
end

function test_a_character_walks_and_traces_as_on_the_flattened_twin()
  local folder = porches()
  lu.assertEquals({ count_readings(folder, "shared.lua"), count_readings(folder, "flat.lua") }, { 1, 5 })
  local shared, output = words_seen(folder, "visit_shared.lua")
  lu.assertAlmostEquals(shared, (words_seen(folder, "visit_flat.lua")), 0.02)
  lu.assertStrContains(output, "ray 150.0000 0.0000 50.0000\tRamp\tfalse")
  lu.assertStrContains(output, "ray 450.0000 0.0000 100.0000\tDeck\tfalse")
  lu.assertStrContains(output, "100.0000\tporch\ttrue")
  lu.assertStrContains(output, "seen: tagged")
end

function test_a_report_shows_the_same_picture_and_movers()
  local folder = porches()
  local function run_in_report(file)
    support.expect(folder:run("run", file, "--report", "out.html"), 0)
    return dkjson.decode(folder:read("out.html"):match 'class="case">(.-)</script>').run
  end
  local shared, flat = run_in_report "visit_shared.lua", run_in_report "visit_flat.lua"
  local shared_pixels, flat_pixels, differing = pixels_of(shared.top), pixels_of(flat.top), 0
  for index, pixel in ipairs(flat_pixels) do
    differing = differing + (shared_pixels[index] ~= pixel and 1 or 0)
  end
  lu.assertTrue(differing < 10, differing) -- corners round before a turn or after it; a porch has over 1,000 pixels
  lu.assertEquals({ #shared.movers, #flat.movers }, { 2, 2 })
end

function test_the_audit_finds_no_fault_on_placed_copies()
  support.expect(porches():run("soak", "shared.lua", "--ticks", "2400"), 0, "No faults")
end

function test_only_placings_with_the_same_triangles_share()
  local others = { "scale = 50", 'up = "z"', 'only = "Deck"', 'except = "Deck"', 'only = { "Deck", "Ramp" }' }
  for _, keys in ipairs(others) do
    lu.assertEquals(count_readings(level_of("", keys, "yaw = 90", keys .. ", at = { 0, 0, 900 }"), "a.lua"), 2, keys)
  end
  lu.assertEquals(count_readings(level_of(table.unpack(others)), "a.lua"), #others)
end

function test_a_placing_past_the_limit_is_an_error_at_its_line()
  local result = level_of("", "at = { 1999900, 0, 0 }"):run("check", "a.lua")
  support.expect(result, 2, "a.lua:3:", "porch.obj: a vertex is past the limit of 20 km")
end

function test_a_mesh_that_only_its_placing_brings_within_the_limit_is_flattened()
  local folder = level_of("at = { -2000000, 0, 0 }", "at = { -2000000, 900, 0 }")
  folder:write("porch.obj", "v 30000 0 0\nv 30001 0 0\nv 30000 0 1\nf 1 2 3\n")
  lu.assertEquals(count_readings(folder, "a.lua"), 2)
end

support.main()
