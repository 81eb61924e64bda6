-- The example game in LÖVE, with real key events, and the guide's example. GAIT_LOVE names what .ci/love assembled.
local driver = require "tests.window.driver"
local examples = require "tests.docs.examples"
local lu = require "luaunit"
local support = require "tests.cli.support"

local GAME = support.quote(assert(os.getenv "GAIT_LOVE"))

---Returns once the game takes keys.
local function start(folder, source)
  local settings = ("DISPLAY=%s XDG_DATA_HOME=%s"):format(driver.ENVIRONMENT.DISPLAY, support.quote(folder.path))
  local game = driver.start(folder, "log", ("env %s SDL_VIDEODRIVER=x11 love %s"):format(settings, source))
  driver.xdotool "search --sync --onlyvisible --name '^Gait' windowsize --sync %1 320 200 windowfocus --sync"
  game:retry("answer to a key", function() -- SDL drops keys that come with the focus
    driver.xdotool "key r"
    return game:find "Back at the start"
  end)
  return game
end

function TestThePlayerHoversOverTheGapAndOpensTheDoor()
  local folder = support.folder()
  local game <close> = start(folder, GAME)
  driver.xdotool "keydown Shift_L keydown w"
  game:await "Hovering"
  game:await "The door is open"
  game:await "You made it"
  driver.xdotool "keyup Shift_L key r"
  game:await "Back at the start\n"
  lu.assertEquals(game:await "([^\n]+)\n", "Back at the start") -- with no hovering, by way of the pit
  driver.xdotool "keyup w"
  lu.assertNotStrContains(folder:read "log", "Error")
end

function TestAPackedGameFindsItsFilesBesideIt()
  local folder = support.folder()
  local pack = [[
    mkdir gait && cp %s/{hover,yard}.lua . && cp %s/gait/*.so gait/
    (cd %s && zip -q - {conf,main,view,gait}.lua gait/*.lua) >game.love
  ]]
  support.expect(folder:shell(pack:format(GAME, GAME, GAME)), 0)
  local _ <close> = start(support.folder(), support.quote(folder.path .. "/game.love"))
end

function TestTheGuide()
  for _, text in pairs(examples.pages_for "love") do
    examples.run(text, "love", ("cp -r %s/gait %s/gait.lua ."):format(GAME, GAME))
  end
end

support.main()
