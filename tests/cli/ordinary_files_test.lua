-- Files give the same result however an editor saved them, and whatever they and their folders are called.
local lu = require "luaunit"
local support = require "tests.cli.support"

-- NAME stands for the start of a file's name. Each file bears on the path of the character, which the scenario prints.
local FILES = {
  ["NAME.lua"] = [[
-- Café
local seconds = require "NAME helper"
scenario "crosses" {
  level = "NAME level.lua",
  use = { "NAME script.lua" },
  run = function(s)
    local hero, highest = s:spawn(), 0
    hero:play_montage "stride"
    s:wait(1)
    hero:steer(1, 0)
    for _ = 1, seconds * 60 do
      s:step()
      highest = math.max(highest, hero.position.z)
    end
    assert(highest > 20 and hero.grounded and hero.position.z < -50 and hero.velocity.x > 450)
    print(hero.position, highest, s:hash())
  end,
}
]],
  ["NAME helper.lua"] = "return 3\n",
  ["NAME script.lua"] = 'montage "stride" {\n  clip = { file = "NAME.bvh", scale = 1 },\n}\n',
  ["NAME level.lua"] = 'return level {\n  mesh { file = "NAME.obj" },\n  mesh { file = "NAME.map" },\n}\n',
  ["NAME.obj"] = "# Café\nv 3 0 -9\nv 30 -3 -9\nv 30 -3 9\nv 3 0 9\nv -9 0 9\nv -9 0 -9\nf 1 2 3 4\nf 1 4 5 6\n",
  ["NAME.map"] = [[
// Café
{
"classname" "worldspawn"
{
( 60 -99 0 ) ( 60 -98 0 ) ( 60 -99 1 ) a 0 0 0 1 1
( 60 -99 0 ) ( 60 -99 1 ) ( 61 -99 0 ) a 0 0 0 1 1
( 60 -99 0 ) ( 61 -99 0 ) ( 60 -98 0 ) a 0 0 0 1 1
( 90 99 8 ) ( 90 100 8 ) ( 91 99 8 ) a 0 0 0 1 1
( 90 99 8 ) ( 91 99 8 ) ( 90 99 9 ) a 0 0 0 1 1
( 90 99 8 ) ( 90 99 9 ) ( 90 100 8 ) a 0 0 0 1 1
}
}
{
"classname" "info_player_start"
"origin" "-20 0 24"
}
]],
  ["NAME.bvh"] = [[
HIERARCHY
ROOT root
{
  OFFSET 0 0 0
  CHANNELS 2 Xposition Zposition
}
MOTION
Frames: 2
Frame Time: 0.5
0 0
7 90
]],
  ["NAME.ini"] = "; Café\n[/Script/Engine.CharacterMovementComponent]\nMaxWalkSpeed=480.5\n",
}

local function replacing(pattern, replacement)
  return function(text)
    return (text:gsub(pattern, replacement))
  end
end

local WAYS = {
  crlf = replacing("\n", "\r\n"),
  cr = replacing("\n", "\r"),
  bom = replacing("^", "\xEF\xBB\xBF"),
  tabs = function(text)
    return (text:gsub("\n *", "\n\t"):gsub(" ([%d{}(=])", "\t%1"))
  end,
  trailing_spaces = replacing("\n", " \t \n"),
  blank_lines = replacing("\n", "\n\n"),
  no_final_newline = replacing("\n$", ""),
  windows_code_page = replacing("é", "\xE9"),
}

local function outcome(subfolder, name, save)
  local folder = support.folder()
  for file, text in pairs(FILES) do
    folder:write(subfolder .. file:gsub("NAME", name), (save(text):gsub("NAME", name)))
  end
  local result = folder:run("run", subfolder .. name .. ".lua", "--ini", subfolder .. name .. ".ini")
  support.expect(result, 0, "1 passed")
  return result.output:match "\n(.*)"
end

function test_each_way_of_saving()
  local clean = outcome("", "a", tostring)
  for way, save in pairs(WAYS) do
    lu.assertEquals(outcome("", "a", save), clean, way)
  end
end

function test_names_and_folders_with_all_of_them_at_once()
  local function save(text)
    return WAYS.bom(WAYS.crlf(WAYS.trailing_spaces(WAYS.tabs(WAYS.no_final_newline(text)))))
  end
  lu.assertEquals(outcome("Mes données/v1.2 (copy) 100%/", "höhle 洞窟", save), outcome("", "a", tostring))
end

support.main()
