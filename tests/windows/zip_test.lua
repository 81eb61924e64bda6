-- The zip for Windows, under Wine. Most tests hold it to what the program for Linux, named in GAIT, does.
local dkjson = require "dkjson"
local driver = require "tests.window.driver"
local lu = require "luaunit"
local process = require "tests.cli.process"
local support = require "tests.cli.support"
local unpacked = require "tests.windows.unpacked"

local _ <close> = driver.screen
local expect, as_on_linux, quote = support.expect, unpacked.expect_as_on_linux, support.quote

local FLOOR =
  "return level { box { min = { -5000, -5000, -50 }, max = { 5000, 5000, 0 } }, start { at = { 0, 0, 0 } } }"

local HOP = [[
behavior "hop" {
  state = { ticks = integer(0) },
  tick = function(self, c)
    self.ticks = self.ticks + 1
  end,
}
]]

local WALK = [[
scenario "walks" {
  level = %q,
  use = { %q },
  run = function(s)
    local hero = s:spawn()
    hero:steer(1, 0)
    hero:tap "jump"
    s:wait(1.5)
    assert(hero.position.x > 20 and hero.state.hop.ticks > 0)
    assert(not s.net or s.net.corrections == 0 and s.net.bytes_down > 0)
    s:measure("x", hero.position.x)
  end,
}
]]

local GAME = { ["floor.lua"] = FLOOR, ["hop.lua"] = HOP, ["walk.lua"] = WALK:format("floor.lua", "hop.lua") }

local SLOPE = "v 0 0 0\nv 0 0 8\nv 8 4 8\nv 8 4 0\nf 1 2 3 4\n"

---@param path string in the repository
---@return string
local function sample(path)
  return (assert(support.read(path)))
end

TestContents = {}

function TestContents.test_it_needs_only_the_dlls_of_windows()
  local system = "advapi32 gdi32 imm32 kernel32 msvcrt ole32 oleaut32 setupapi shell32 user32 version winmm ws2_32"
  local listing = unpacked.shell(support.folder(), 'x86_64-w64-mingw32-objdump -p "$ROOT"/bin/*').output
  lu.assertStrContains(listing, "DLL Name: KERNEL32.dll")
  for name in listing:lower():gmatch "dll name: (%S+)%.dll" do
    lu.assertTrue(system:find(name, 1, true) ~= nil or name:find "^libgait" ~= nil, name)
  end
end

function TestContents.test_each_dll_exports_what_its_def_file_lists()
  for _, name in ipairs { "gait", "gait-adapters", "gait-lua" } do
    local script = [[x86_64-w64-mingw32-objdump -p "$ROOT/bin/libNAME.dll" |
      sed -n '/Name Pointer\] Table/,/^$/s/.*[0-9]\] //p' | sort >exported
      tail -n +3 "$ROOT/lib/NAME.def" | tr -d ' ' | sort | diff - exported && cat exported]]
    expect(unpacked.shell(support.folder(), (script:gsub("NAME", name))), 0, "gait_")
  end
end

function TestContents.test_it_has_the_manual_the_definitions_and_the_licenses()
  local licenses = "cglm dejavu draco enet imgui jansson lua lua-argparse lua-dkjson lua-unit meshoptimizer "
    .. "mingw-w64-common ode recast sdl2 sodium stb xxhash zlib"
  local paths = "LICENSE.txt play.cmd share/doc/gait/windows.md share/gait/scripts/meta/character.lua "
    .. licenses:gsub("%S+", "share/doc/gait/licenses/%0.txt")
  for path in paths:gmatch "%S+" do
    lu.assertTrue(#(support.read(unpacked.root .. "/" .. path) or "") > 0, path)
  end
end

function TestContents.test_its_prompt_finds_gait()
  local result = unpacked.shell(support.folder(), [[cd "$ROOT"; wine cmd /c "call prompt.cmd & gait --version"]])
  expect(result, 0, support.run({ "--version" }).stdout)
end

TestCommands = {}

function TestCommands.test_a_project_from_start_to_tuning()
  local result = as_on_linux(
    { ["Game.ini"] = sample "tests/fuzz/inputs/ini/utf16.ini" },
    [[gait new project 'größe 日本' && cd 'größe 日本'
    gait new mode hover && gait new tree guard && gait new mode mine --from glide
    gait run . && gait run . --jobs 3 --output tap && gait check .
    gait run jump_test.lua --trace 軌跡.jsonl --net rtt_ms=100,loss=0.1 --check-rollback || echo $?
    gait run jump_test.lua --trace a.csv --threads 2
    gait run jump_test.lua --trace b.csv --set air_control=1 --set gravity_scale=1.0001
    gait diff a.csv b.csv || echo $?
    gait graph guard.lua
    gait settings --ini ../Game.ini --set mass=50
    gait metrics
    gait sweep jump_test.lua --vary jump_z_velocity=400:800:40 --jobs 3 --out rows.csv --report rows.html || echo $?
    truncate -s 500 rows.csv
    gait sweep jump_test.lua --vary jump_z_velocity=400:800:40 --jobs 2 --out rows.csv --resume || echo $?
    gait tune jump_test.lua --vary jump_z_velocity=200:1500 --target apex=150
    gait --help && gait --manual]]
  )
  expect(result, 0, "Wrote größe 日本/jump_test.lua", "digraph", "were already there")
end

function TestCommands.test_those_whose_output_has_times()
  local folder = support.folder(GAME)
  local result = unpacked.shell(
    folder,
    [[gait run walk.lua --report 報告.html --profile
    gait soak floor.lua --ticks 20000
    gait explore "$(winepath -w "$ROOT/share/gait/levels/gym.lua")" --ticks 100000 --out 'found\here'
    gait run 'found\here'
    gait bench movement --characters 10 --ticks 20]]
  )
  expect(result, 0)
  lu.assertStrContains(folder:read "報告.html", "<title>Gait report</title>")
end

function TestCommands.test_the_pinned_hashes()
  local result = unpacked.run({ path = support.root }, "run", "tests\\determinism\\long_runs.lua", "--jobs", "2")
  local hashes = {}
  for line in result.stdout:gmatch "%f[^\n\0]hash ([^\n]*\n)" do
    hashes[#hashes + 1] = line
  end
  lu.assertEquals(table.concat(hashes), sample "tests/determinism/hashes.txt")
end

function TestCommands.test_numbers_as_text()
  as_on_linux({
    ["a.lua"] = [[function test_numbers()
      local numbers = { 0.5, 1.5, 2.5, 0.125, -0.0, 1e15, 1e100, 5e-324, 2 ^ -1022, 1.7976931348623157e308,
        1 / 0, -1 / 0 }
      for index = #numbers + 1, 2000 do
        numbers[index] = (math.random() - 0.5) * 10.0 ^ math.random(-30, 30)
      end
      for _, x in ipairs(numbers) do
        print(x, ("%.0f %.2f %.17g %e %g %+.3g %a %.3a %q"):format(x, x, x, x, x, x, x, x, x), x % 0.7, x // 3)
        print(tonumber(("%.17g"):format(x)) == x, tonumber(("%a"):format(x)) == x, vec3(x, 0, 0))
      end
      print(0 / 0, -(0 / 0), ("%d %x"):format(math.mininteger, -1), tonumber "2.2250738585072011e-308")
      print(("%a"):format(tonumber "9007199254740993.0000000000000000001"))
    end]],
  }, "gait run a.lua > numbers.txt")
end

function TestCommands.test_mistakes_read_as_on_linux()
  as_on_linux(
    GAME,
    [[for words in 'run missing.lua' 'check missing.glb' 'run walk.lua --trace missing/a.csv' \
      'run walk.lua --report walk.lua' 'new mode deep/er/walking' '--worker 1'; do
      gait $words || echo "status $?"; done]]
  )
end

function TestCommands.test_watching()
  local result = unpacked.shell(
    support.folder(GAME),
    [[touch log
    gait run . --watch --jobs 2 >> log 2>&1 & watcher=$!
    trap 'kill $watcher; cat log' EXIT
    round() { until (($(grep -c Watching log) >= $1)); do kill -0 $watcher; sleep 0.05; done; }
    round 1; sed -i 's/1\.5/2.5/' walk.lua
    round 2; echo 'function test_added() end' > saving; mv saving größe.lua
    round 3]]
  )
  expect(result, 0, "walk.lua changed", "Changed measures:\n  walks: x ", "größe.lua changed", "2 passed, 0 failed")
end

function TestCommands.test_ending_leaves_no_draft_and_no_worker()
  local folder = support.folder(GAME)
  folder:write(
    "busy.lua",
    'for i = 1, 2 do scenario("a" .. i) { level = "floor.lua", run = function(s) \n'
      .. "for y = 1, 20 do s:spawn { at = { 0, 80 * y, 0 } } end s:step(4e6) end } end"
  )
  local script =
    [[workers() { grep -las -- '--worke[r]' $(grep -las "$WINEPREFIX" /proc/*/environ | sed s/environ/cmdline/); }
    gait run busy.lua --trace a.jsonl & until [ -e a.jsonl.partial ]; do kill -0 $!; sleep 0.05; done
    kill -KILL $!; while [ -e a.jsonl.partial ]; do sleep 0.05; done
    gait run busy.lua --jobs 2 & until [ "$(workers | wc -l)" = 2 ]; do kill -0 $!; sleep 0.05; done
    kill -KILL $!; while workers; do sleep 0.05; done]]
  expect(unpacked.shell(folder, script), 0)
  lu.assertNil(folder:read "a.jsonl")
end

function TestCommands.test_a_console_gets_utf8_and_progress()
  local folder = support.folder(GAME)
  folder:write("größe.lua", 'function test_it() print "süß" end')
  local script = [[script -qec 'gait run größe.lua' /dev/null
    script -qec 'gait sweep walk.lua --vary mass=50:90:3 --jobs 1' /dev/null]]
  local shown = unpacked.shell(folder, script).output:gsub("\27%[1?C", " "):gsub("\27%[[%d;?]*%a", "")
  for _, text in ipairs { "größe.lua", "süß", "1 of 3 runs" } do
    lu.assertStrContains(shown, text)
  end
end

TestPaths = {}

function TestPaths.test_drives_shares_and_backslashes()
  local folder = support.folder {
    ["étage/floor.lua"] = FLOOR,
    ["lib/hop.lua"] = HOP,
    ["tests/relative.lua"] = WALK:format("..\\étage\\floor.lua", "..\\lib/hop.lua"),
    ["tests/absolute.lua"] = WALK:format("D:\\étage\\floor.lua", "\\\\studio\\game\\lib\\hop.lua"),
  }
  unpacked.mount(folder, "d:")
  unpacked.mount(folder, "unc/studio/game")
  local elsewhere = support.folder()
  for given, shown in pairs { ["D:\\"] = "D:/", ["d:/tests\\"] = "d:/", ["\\\\studio\\game"] = "//studio/game/" } do
    expect(unpacked.run(elsewhere, "run", given, "--jobs", "2"), 0, shown .. "tests/relative.lua", "2 passed")
    expect(unpacked.run(elsewhere, "check", given), 0, "0 errors")
  end
  expect(unpacked.run(elsewhere, "new", "project", "D:\\new\\game"), 0, "Wrote D:/new/game/jump_test.lua")
  expect(unpacked.run(elsewhere, "new", "mode", "\\\\studio\\game\\new\\game\\hover"), 0)
  expect(unpacked.run(elsewhere, "check", "D:\\new\\game\\hover.lua"), 0)
  lu.assertStrContains(folder:read "new/game/.gait/meta/project.lua", "hover")
  expect(unpacked.run(elsewhere, "new", "project", "Q:\\game"), 2, "cannot write Q:/game")
  expect(unpacked.run(elsewhere, "run", "D:\\tests\\relative.lua", "--report", "d:/ÉTAGE/floor.lua"), 2)
  lu.assertEquals(folder:read "étage/floor.lua", FLOOR)
end

function TestPaths.test_a_path_of_over_260_characters()
  local deep, files = ("a folder with a long name/"):rep(12), {}
  for name, text in pairs(GAME) do
    files[deep .. name] = text
  end
  as_on_linux(files, ("gait run . --trace '%strace.csv'"):format(deep))
end

function TestPaths.test_lines_that_end_in_cr_lf()
  local files = {
    ["slope.obj"] = SLOPE,
    ["Game.ini"] = "[CharacterMovementComponent]\nMaxWalkSpeed=123\n",
    ["yard.map"] = sample "docs/examples/game/yard.map",
    ["turn.bvh"] = sample "tests/fuzz/inputs/assets/turn.bvh",
    ["broken.lua"] = '\n\nscenario "a" { level = "floor.lua", run = function() error "here" end }\n',
    ["commands"] = "break hop.lua:4\ngoto 1\ncontinue\nself.ticks + 4100\nquit\n",
  }
  for name, text in pairs(GAME) do
    files[name] = "\u{FEFF}" .. text
  end
  for name, text in pairs(files) do
    files[name] = text:gsub("\n", "\r\n")
  end
  local result = as_on_linux(
    files,
    [[gait run . --ini Game.ini || echo $?; gait check slope.obj yard.map turn.bvh; gait debug walk.lua < commands]]
  )
  expect(result, 0, "broken.lua:3: here", "1 passed, 1 failed", "hop.lua:4", "410")
end

TestImports = {}

function TestImports.test_glb_levels()
  local folder = support.folder { ["slope.obj"] = SLOPE }
  local script = [[gltfpack -noq -i slope.obj -o plain.glb; gltfpack -cc -i slope.obj -o meshopt.glb
    draco_transcoder -i plain.glb -o draco.glb -qp 16]]
  expect(folder:shell(script), 0)
  local extensions = { plain = "", meshopt = "EXT_meshopt_compression", draco = "KHR_draco_mesh_compression" }
  for name, extension in pairs(extensions) do
    lu.assertStrContains(folder:read(name .. ".glb"), extension)
    local scenario = [[scenario "lands" { level = "ébène.glb", run = function(s)
      local hero = s:spawn { at = { 400, 400, 500 } }
      for _, y in ipairs { 400, -400 } do
        local hit = hero:trace({ 400, y, 900 }, { 400, y, -900 })
        print(hit and ("%.0f cm up"):format(hit.point.z))
      end
    end }]]
    local files = { ["ébène.glb"] = folder:read(name .. ".glb"), ["a.lua"] = scenario }
    expect(as_on_linux(files, "gait check ébène.glb && gait run a.lua"), 0, "200 cm up")
  end
  local damaged = folder:read("draco.glb"):gsub("DRACO", "DRECK")
  expect(as_on_linux({ ["a.glb"] = damaged }, "gait check a.glb || echo $?"), 0, "the Draco data cannot be decoded")
end

function TestImports.test_a_decoder_that_is_missing_or_never_ends()
  local folder = support.folder { ["slope.obj"] = SLOPE }
  local prepare = 'gltfpack -noq -i slope.obj -o a.glb; draco_transcoder -i a.glb -o b.glb; cp "$ROOT/bin/gait.exe" .'
  expect(unpacked.shell(folder, prepare .. "; wine gait.exe check b.glb"), 2, "/gait-draco.exe: No such file")
  local compile = "cd %s; x86_64-w64-mingw32-gcc -Iruntime -Iruntime/include -o %s/gait-draco.exe "
    .. "tests/windows/endless_decoder.c runtime/platform/program/windows/confinement.c"
  expect(folder:shell(compile:format(quote(support.root), folder.path)), 0)
  expect(folder:shell "wine gait.exe check b.glb", 2, "reading the file is over the limit of")
end

function TestImports.test_clips_and_fbx()
  local files = {
    ["a.bvh"] = sample "tests/fuzz/inputs/assets/turn.bvh",
    ["b.fbx"] = sample "tests/fuzz/inputs/fbx/layers_deflated.fbx",
    ["c.fbx"] = sample "tests/fuzz/inputs/fbx/mesh_binary.fbx",
  }
  local script = "gait clip a.bvh --output turn.lua; gait clip b.fbx --json; gait check c.fbx turn.lua"
  expect(as_on_linux(files, script), 0, "Walk", "0 errors")
end

function TestImports.test_the_shipped_scenarios_of_rigid_bodies_and_paths()
  local script = [[cd "$ROOT/share/gait/scripts/scenarios"; gait run assemblies.lua guard.lua gym_bot.lua]]
  expect(unpacked.shell(support.folder(), script), 0, " 0 failed")
end

TestDebugger = {}

function TestDebugger.test_an_editor_that_spells_paths_its_own_way()
  local folder, input = support.folder(GAME), {}
  unpacked.mount(folder, "e:")
  for seq, request in ipairs {
    { "initialize", { adapterID = "gait" } },
    { "launch", { program = "E:\\walk.lua" } },
    { "setBreakpoints", { source = { path = "e:\\Hop.lua" }, breakpoints = { { line = 4 } } } },
    { "configurationDone" },
    { "stackTrace", { threadId = 1 } },
    { "evaluate", { frameId = 1, expression = '"größe\\n" .. self.ticks' } },
    { "disconnect" },
  } do
    local text = dkjson.encode { seq = seq, type = "request", command = request[1], arguments = request[2] }
    input[seq] = ("Content-Length: %d\r\n\r\n%s"):format(#text, text)
  end
  folder:write("input", table.concat(input))
  local output, bodies, at = unpacked.shell(folder, "gait debug --dap < input").output, {}, 1
  while at <= #output do
    local length, start = output:match("^Content%-Length: (%d+)\r\n\r\n()", at)
    local message = dkjson.decode(output:sub(start, start + length - 1))
    bodies[message.command or message.event], at = message.body, start + length
  end
  lu.assertEquals(bodies.stopped.reason, "breakpoint")
  local frame = bodies.stackTrace.stackFrames[1]
  lu.assertEquals({ frame.source.name, frame.source.path, frame.line }, { "hop.lua", "E:\\hop.lua", 4 })
  lu.assertStrContains(bodies.evaluate.result, "größe")
end

TestNetwork = { tearDown = process.end_all }

local KEY = "a secret of some length"

---@param is_served_by_windows boolean and played from Linux; or the other way round
local function play_over_loopback(is_served_by_windows)
  local folder, words = support.folder(GAME), { "serve", "walk.lua", "--port", "0", "--json" }
  local server = is_served_by_windows and unpacked.in_place_of_linux(process.start, folder, words, KEY)
    or process.start(folder, words, KEY)
  local client_program = is_served_by_windows and support.program or unpacked.program
  local address = server:await("listening").address
  local options = { directory = folder.path, program = client_program, environment = { GAIT_KEY = KEY } }
  expect(support.run({ "run", "walk.lua", "--connect", address, "--max-corrections", "0" }, options), 0, "1 passed")
  server:signal "INT" -- which Wine passes on as Ctrl+C
  server:await "stopped"
  expect(server:finish(), 0)
end

function TestNetwork.test_a_windows_client_on_a_linux_server()
  play_over_loopback(false)
end

function TestNetwork.test_a_linux_client_on_a_windows_server()
  play_over_loopback(true)
end

TestWindow = {}

function TestWindow.test_a_screenshot_of_the_park()
  local folder = support.folder()
  local script = "export DISPLAY=%s; gait play park --at 1 --screenshot 'Bild ü.png'; gait play 'no \"such\\'"
  expect(unpacked.shell(folder, script:format(driver.ENVIRONMENT.DISPLAY)), 2, 'no "such/: a level file')
  local picture = assert(folder:read "Bild ü.png")
  local signature, width, height = (">c8 xxxxxxxx I4 I4"):unpack(picture)
  lu.assertEquals({ signature, width >= 640, height >= 400 }, { "\x89PNG\r\n\x1A\n", true, true })
  lu.assertTrue(#picture > width * height / 20, "a blank frame would take a tenth of that")
  assert(os.execute(("cp %s/*.png %s"):format(quote(folder.path), quote(os.getenv("GAIT_ZIP") .. ".png"))))
end

-- Each save is replayed by Linux's program, which must end at the window's hash.
function TestWindow.test_keys_and_a_script_that_is_saved_meanwhile()
  local folder = support.folder(GAME)
  local options = { environment = "SDL_VIDEODRIVER=windows" }
  local game <close> = unpacked.in_place_of_linux(driver.play, folder, "floor.lua --use '.\\hop.lua'", options)
  game:until_saved("keydown w key space", function(row)
    return row.position and row.position[1] > 50
  end)
  folder:write("hop.lua", (HOP:gsub("self.ticks %+ 1", "self.ticks +")))
  game:await "hop.lua:5: unexpected symbol"
end

TestHosts = {}

local COMPILE =
  [[x86_64-w64-mingw32-gcc -Wall -Wextra -Werror -I"$ROOT/include" -L"$ROOT/lib" %s -lgait-lua -lgait-adapters -lgait
  cp "$ROOT"/bin/{*.dll,gait-draco.exe} .; wine a.exe]]

function TestHosts.test_the_game_example()
  local script = 'cp "$ROOT"/share/doc/gait/examples/game/* .\n' .. COMPILE:format "game_host.c"
  expect(unpacked.shell(support.folder(), script), 0, "going 300 forward and 0 up", "on the bridge: walking")
end

function TestHosts.test_one_with_a_locale_and_no_manifest()
  local folder = support.folder {
    ["größe 日本/slope.obj"] = SLOPE,
    ["größe 日本/half.lua"] = "return 0.5",
    ["größe 日本/numbers.lua"] = [[print(require "half" + tonumber "1.25", ("%.2f"):format(1 / 4),
      "B" < "a", ("\xE4"):upper():byte())
      behavior "idle" {}]],
  }
  local prepare = "(cd größe*; gltfpack -noq -i slope.obj -o a.glb; draco_transcoder -i a.glb -o draco.gltf)\n"
  local result = unpacked.shell(folder, prepare .. COMPILE:format(quote(support.root .. "/tests/windows/host.c")))
  expect(result, 0, "1.75\t0.25\ttrue\t228", "2 triangles")
end

support.main()
