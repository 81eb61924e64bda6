-- Plays in a real window on a virtual display of its own, with real key and mouse events.
package.path = "tests/cli/?.lua;" .. package.path
local lu = require "luaunit"
local support = require "support"

local quote = support.quote
local PATIENCE = 30 -- seconds

local FLOOR = "return level { box { min = { -9000, -9000, -100 }, max = { 9000, 9000, %d } } }"

local HOVER = [[
mode "hover" {
  params = { rise = %d },
  state = { ticks = integer(0) },
  button = "hover",
  tick = function(self, c, dt)
    self.ticks = self.ticks + 1
    c.velocity = (c.move_input * 300):with_z(self.rise)
    c:draw_line(c.position, c.position + c.velocity)
    c:slide(dt)
    if not c:held "hover" then return "falling" end
  end,
}
]]

local function sleep(seconds)
  os.execute("sleep " .. seconds)
end

---Runs a command in the background, with its output in a file of the folder. Closing the result ends it.
local function start(folder, log, command)
  local line = ("cd %s; timeout 300 %s >%s 2>&1 </dev/null & echo $!"):format(quote(folder.path), command, log)
  local pipe <close> = assert(io.popen(line))
  local id, read_to = pipe:read "l", 0
  local process = {}
  ---Gives the captures of the first match after the last one.
  function process.await(pattern)
    for _ = 1, PATIENCE * 20 do
      local found = { (folder:read(log) or ""):find(pattern, read_to + 1) }
      if found[1] then
        read_to = found[2]
        return table.unpack(found, 3)
      end
      sleep(0.05)
    end
    lu.fail(("no '%s' in:\n%s"):format(pattern, folder:read(log)))
  end
  local function stop()
    os.execute(("kill %s 2>/dev/null"):format(id))
  end
  return setmetatable(process, { __close = stop })
end

local screen <close> = start(support.folder(), "log", "Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1360x800x24")
local DISPLAY = ":" .. screen.await "%f[^\n\0](%d+)\n"
local ENVIRONMENT = { DISPLAY = DISPLAY, SDL_VIDEODRIVER = "x11" }

local function xdotool(words)
  lu.assertTrue(os.execute(("DISPLAY=%s timeout %d xdotool %s"):format(DISPLAY, PATIENCE, words)))
end

local function new_folder()
  return support.folder { ["floor.lua"] = FLOOR:format(0), ["hover.lua"] = HOVER:format(100) }
end

local function play(folder, arguments)
  local command = "env DISPLAY=%s SDL_VIDEODRIVER=x11 %s play floor.lua --use hover.lua --bind hover=H %s"
  local game = start(folder, "log", command:format(DISPLAY, quote(support.program), arguments or ""))
  game.await "playing floor.lua"
  xdotool(("search --sync --onlyvisible --name %s windowfocus --sync"):format(quote "^Gait"))
  sleep(0.3) -- SDL drops keys that come with the focus
  return game
end

---Saves, and checks that `gait run` ends at the hash that the window had. Gives the file's text and its last trace row.
local function save_and_run(folder, game)
  xdotool "key F5"
  local name, hash = game.await "saved (play_%d+%.lua): ticks %d+ to %d+, hash (%x+)"
  local saved = folder:read(name)
  lu.assertStrContains(saved, ('lu.assertEquals(s:hash(), "%s")'):format(hash))
  support.expect(folder:run("run", name, "--trace", "trace.jsonl"), 0, "1 passed")
  return saved, require("dkjson").decode(folder:read("trace.jsonl"):match "([^\n]+)\n$"), name
end

function TestEditsBreaksAndMendsWhilePlaying()
  local folder = new_folder()
  folder:write("play_001.lua", "-- mine")
  local game <close> = play(folder)
  xdotool "keydown w keydown h sleep 0.5 keyup h keydown Right sleep 0.3 keyup Right key space sleep 0.3"
  local first, before, name = save_and_run(folder, game)
  lu.assertEquals(name, "play_002.lua")
  lu.assertEquals(folder:read "play_001.lua", "-- mine")
  lu.assertStrContains(first, 'hero:hold "jump"')
  lu.assertNotStrContains(first, "resume")
  lu.assertTrue(before.position[1] > 50 and before.state.hover.ticks > 0)

  folder:write("hover.lua", HOVER:format(200))
  game.await "reloaded the scripts"
  folder:write("hover.lua", "mode 'hover' {\n  tick = = 1 }")
  game.await "hover.lua:2: "
  xdotool "keydown h sleep 0.4 keyup h"
  folder:write("hover.lua", HOVER:format(300))
  game.await "reloaded the scripts"
  folder:write("floor.lua", FLOOR:format(-20))
  game.await "reloaded the level"
  xdotool "keydown h sleep 0.4"
  local second, after = save_and_run(folder, game)
  xdotool "keyup h keyup w"
  lu.assertEquals({ after.mode, after.velocity[3] }, { "hover", 300 })
  local kept_ticks = tonumber(second:match '%["hover.ticks"%] = (%d+)')
  lu.assertTrue(kept_ticks > before.state.hover.ticks, "it hovered while the file was broken, and kept its count")
end

function TestReplaysTheInputAfterAChangeWhilePaused()
  local folder = new_folder()
  local game <close> = play(folder)
  xdotool "keydown h sleep 0.6 key p sleep 0.3 keyup h"
  local _, old = save_and_run(folder, game)
  folder:write("hover.lua", HOVER:format(200))
  game.await "replayed the input"
  local _, new = save_and_run(folder, game)
  lu.assertEquals(new.tick, old.tick)
  lu.assertTrue(old.position[3] > 10)
  lu.assertAlmostEquals(new.position[3], 2 * old.position[3], 1)
  xdotool "key comma sleep 0.3"
  lu.assertEquals(select(2, save_and_run(folder, game)).tick, old.tick - 1)
end

function TestPlaysOverASimulatedLink()
  local folder = new_folder()
  local game <close> = play(folder, "--net rtt_ms=150,loss=0.1")
  xdotool "keydown w sleep 0.6 keydown bracketleft sleep 0.1 keyup bracketleft sleep 0.3 key p sleep 0.6 keyup w"
  lu.assertTrue(select(2, save_and_run(folder, game)).position[1] > 50)
end

function TestJoinsARealServer()
  local folder = new_folder()
  folder:write("hover.lua", (HOVER:format(100):gsub("c:slide%(dt%)", 'c:slide(dt) print "hovering"')))
  local server <close> = start(folder, "served", quote(support.program) .. " serve floor.lua --use hover.lua --port 0")
  local game <close> = play(folder, "--connect " .. server.await "Listening on (127%.0%.0%.1:%d+)")
  server.await "joined from"
  xdotool "keydown h sleep 0.5 keyup h"
  server.await "hovering"
  xdotool "key F10"
  server.await " left\n"
  game.await "hovering"
end

function TestSavesWhatASliderChanged()
  local folder = new_folder()
  local game <close> = play(folder)
  local function click(x, y)
    xdotool(("mousemove %d %d sleep 0.4 mousedown 1 sleep 0.4 mouseup 1 sleep 0.4"):format(x, y))
  end
  click(1200, 147) -- the section of the script
  click(1315, 168) -- its one slider
  click(1090, 130) -- "Save changed"
  local rise = load(folder:read(game.await "saved (params_%d+%.lua)"))()["hover.rise"]
  lu.assertTrue(rise > 200 and rise <= 300)
  xdotool "keydown h sleep 0.3"
  local _, last = save_and_run(folder, game)
  xdotool "keyup h"
  lu.assertEquals(last.velocity[3], rise)
end

function TestScreenshotsOfAScenarioDifferWithTime()
  local folder, pictures = support.folder(), {}
  for index, seconds in ipairs { "0", "1.5" } do
    local path = ("%s/%d.png"):format(folder.path, index)
    local arguments = { "play", "scripts/scenarios/glide.lua", "--screenshot", path, "--at", seconds }
    support.expect(support.run(arguments, { environment = ENVIRONMENT }), 0)
    pictures[index] = support.read(path)
    lu.assertEquals({ (">I4I4"):unpack(pictures[index], 17) }, { 1360, 800, 25 })
  end
  lu.assertTrue(pictures[1] ~= pictures[2])
end

function TestRefusesBadUsage()
  local function refused(arguments, message)
    support.expect(support.run({ "play", table.unpack(arguments) }, { environment = ENVIRONMENT }), 2, message)
  end
  refused({ "absent.lua" }, "absent.lua: cannot read")
  refused({ "--start", "stars" }, "did you mean 'stairs'?")
  refused({ "--bind", "jump=Spice" }, "there is no key 'Spice'")
  refused({ "--bind", "jump=P" }, "the window itself uses P")
  refused({ "--screenshot", "absent/picture.png" }, "cannot write the screenshot")
end

function TestPointsToTheReportWithoutADisplay()
  local command = "env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER %s play 2>&1; echo status $?"
  local pipe <close> = assert(io.popen(command:format(quote(support.program))))
  lu.assertStrMatches(pipe:read "a", "gait: there is no display.*%-%-report.*status 2\n")
end

support.main()
