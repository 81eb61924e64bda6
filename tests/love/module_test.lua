-- The module in LuaJIT. It is on the package path, and GAIT names the program to compare with.
local ffi = require "ffi"
local gait = require "gait"
local lu = require "luaunit"

local C = gait.C
local YARD, HOVER = "docs/examples/love/yard.lua", "docs/examples/love/hover.lua"

local function output_of(command)
  local pipe = assert(io.popen(command .. " 2>&1"))
  local output = pipe:read "*a"
  pipe:close()
  return output
end

local FOLDER = output_of("mktemp -d"):match "[^\n]+"

local function file(name, text)
  local stream = assert(io.open(FOLDER .. "/" .. name, "w"))
  stream:write(text)
  stream:close()
  return FOLDER .. "/" .. name
end

local function world_of(path, names)
  local scripts = gait.load_scripts(names)
  local level = gait.load_level(path, scripts)
  return gait.world { level = level, scripts = scripts }, level, scripts
end

local function yard(extra)
  return world_of(YARD, { "switch", "door", HOVER, extra })
end

local function named(list, name)
  for _, item in ipairs(list) do
    if item.name == name then
      return item
    end
  end
end

-- The declarations ----------------------------------------------------------------------------------------------------

function TestEveryStructHasTheCompilersLayout()
  local program, ours =
    { "#include <gait_lua.h>", "#include <gait/system.h>", "#include <stdio.h>", "int main(void) {" }, {}
  local headers = output_of "cat runtime/include/gait_lua.h runtime/include/gait/system.h"
  for name in output_of("cat runtime/include/gait.h"):gmatch '#include "(.-)"' do
    headers = headers .. output_of("cat runtime/include/" .. name)
  end
  for name in headers:gmatch "typedef %a+ [%w_]+ %b{} ([%w_]+);" do -- the enums too
    table.insert(program, ('printf("%s %%zu %%zu\\n", sizeof(%s), _Alignof(%s));'):format(name, name, name))
    table.insert(ours, ("%s %d %d\n"):format(name, ffi.sizeof(name), ffi.alignof(name)))
  end
  lu.assertTrue(#ours > 100)
  local source = file("sizes.c", table.concat(program, "\n") .. "}\n")
  local command = "${CC:-cc} -Iruntime/include %s -o %s/sizes && %s/sizes"
  lu.assertEquals(table.concat(ours), output_of(command:format(source, FOLDER, FOLDER)))
end

function TestEveryExportedFunctionCanBeReached()
  local count = 0
  for name in output_of('nm -D --defined-only "$GAIT_LOVE"/gait/*.so'):gmatch " T (gait_[%w_]+)" do
    lu.assertEquals(type(C[name]), "cdata")
    count = count + 1
  end
  lu.assertTrue(count > 300)
  lu.assertEquals({ C.GAIT_MAX_SPEED, C.GAIT_MAX_CHARACTERS }, { 1e6, 65535 })
  lu.assertErrorMsgContains("has no 'gait_wrold'", function()
    return C.gait_wrold
  end)
end

-- Playing -------------------------------------------------------------------------------------------------------------

local PLAY = [[
  hero:steer(1, 0.01)
  hero:look(0.337, -12.5)
  hero:tap "crouch"
  step(20)
  hero:hold "hover"
  hero:tap "jump"
  step(115)
  hero:release "hover"
  step(160)
]]

function TestTheHashIsThatOfAScenario()
  local scenario = [[scenario "same" { level = %q, use = { "switch", "door", %q }, run = function(s)
    local hero, step = s:spawn { params = { hover = { speed = 600 } } }, function(ticks) s:step(ticks) end
    %s print("hash " .. s:hash()) end }]]
  local root = output_of("pwd"):match "[^\n]+" .. "/"
  local output = output_of('"$GAIT" run ' .. file("same.lua", scenario:format(root .. YARD, root .. HOVER, PLAY)))
  local world = yard()
  local hero = world:spawn { params = { hover = { speed = 600 } } }
  assert(loadstring("local hero, step = ... " .. PLAY))(hero, function(ticks)
    world:step(ticks)
  end)
  lu.assertStrContains(output, "hash " .. world:hash())
  lu.assertTrue(world:find("door"):state "door.is_open")
end

function TestFramesOfAnyLengthDrawASteadyWalk()
  local world, level = world_of(
    file(
      "lane.lua",
      [[return level { box { min = { -9000, -500, -100 }, max = { 9000, 500, 0 } },
        box { name = "tram", center = { 0, 900, 0 }, size = { 10, 20, 30 }, motion = { velocity = { 120, 0, 0 } } } }]]
    )
  )
  local hero, tram = world:spawn { params = { max_walk_speed = 300 } }, named(level:solids(), "tram")
  hero:steer(1)
  world:step(60)
  world:update(1 / 60)
  local from, tram_from, seconds = hero:status().drawn_position.x, world:pose(tram).position.x, 0
  for frame = 1, 200 do
    local dt = (frame * 7 % 23 + 1) / 1000
    seconds = seconds + dt
    world:update(dt)
    lu.assertAlmostEquals(hero:status().drawn_position.x, from + 300 * seconds, 1e-3)
    lu.assertAlmostEquals(world:pose(tram).position.x, tram_from + 120 * seconds, 1e-3)
  end
  local tick = world:tick()
  lu.assertEquals(tick, 61 + math.floor(seconds * 60))
  world:update(3600)
  lu.assertEquals(world:tick(), tick + 15)
end

function TestAPressBetweenTwoTicksIsNotLost()
  local world = yard()
  local hero = world:spawn()
  hero:hold("jump", true)
  hero:hold("jump", false)
  world:step()
  lu.assertEquals(hero:status().mode, "falling")
end

function TestSolidsAreTheLevelsBoxes()
  local world, level = yard()
  local solids = level:solids()
  local function span_of_y(solid)
    local low, high, offset = math.huge, -math.huge, world:pose(solid).position.y
    for index = 2, #solid.triangles, 3 do
      low, high = math.min(low, solid.triangles[index] + offset), math.max(high, solid.triangles[index] + offset)
    end
    return { low, high }
  end
  for _, solid in ipairs(solids) do
    lu.assertEquals(#solid.triangles, 12 * 9)
  end
  local door = named(solids, "door")
  lu.assertEquals({ door.moves, solids[1].moves, named(solids, "goal").kind }, { true, false, "trigger" })
  lu.assertEquals({ span_of_y(solids[1]), span_of_y(door) }, { { -450, 450 }, { -150, 150 } })
  local hit = world:ray({ 2300, 0, 50 }, { x = 2800, y = 0, z = 50 })
  lu.assertEquals({ hit.name, hit.normal.x, hit.walkable }, { "door", -1, false })
  lu.assertAlmostEquals(hit.distance, 210, 0.1)

  world:find("door"):send "Activate"
  lu.assertIs(named(world:step(70), "arrived").actor, world:find "door")
  lu.assertEquals(span_of_y(door), { 140, 440 })
  lu.assertNil(world:ray({ 2300, 0, 50 }, { 2800, 0, 50 }))
end

function TestRigidBodiesFall()
  local text = [[return level { box { min = { -500, -500, -100 }, max = { 500, 500, 0 } },
    assembly { name = "crate", bodies = { { shape = "box", size = { 40, 40, 40 }, at = { 0, 0, 300 }, mass = 5 } } } }]]
  local world, level = world_of(file("crate.lua", text))
  world:step(180)
  local crate = level:solids()[2]
  lu.assertTrue(crate.moves and #crate.triangles > 0)
  lu.assertAlmostEquals(world:pose(crate).position.z, 20 - 300, 1) -- its triangles are where it began
end

local ECHO = [[
prop "spark" { state = { bright = true } }
behavior "echo" {
  params = { word = "hi" },
  state = { count = integer(0), spot = vec3(), marks = array(2, 0.5), friend = actor(),
    side = choice { "left", "right" } },
  on_event = function(self, c, name, payload)
    if name == "Ping" then
      self.count, self.friend = self.count + 1, payload.who
      print("pinged", self.count)
      c:emit("pong", payload)
    elseif name == "Spark" then
      c:emit("sparked", { spark = c:spawn "spark" })
    elseif name == "Break" then
      error "broken on purpose"
    end
  end,
}]]

local function with_printed(fn)
  local lines, usual = {}, gait.print
  gait.print = function(line)
    lines[#lines + 1] = line
  end
  fn()
  gait.print = usual
  return lines
end

function TestValuesCrossBothWays()
  local world = yard(file("echo.lua", ECHO))
  local hero = world:spawn { name = "ada", params = { ["echo.word"] = "yo" } }
  local door = world:find "door"
  local sent = { 7, 0.25, deep = { at = { x = 1, y = 2, z = 3 }, no = false }, text = "é", who = door }
  local lines = with_printed(function()
    hero:send("Ping", sent)
    local pong = named(world:step(), "pong")
    lu.assertIs(pong.actor, hero)
    lu.assertIs(pong.payload.who, door)
    pong.payload.who, sent.who = nil, nil
    lu.assertEquals(pong.payload, sent)
  end)
  lu.assertStrContains(lines[1], "pinged\t1")
  lu.assertIs(hero:state "echo.friend", door)
  hero:set_state("echo.spot", { 4, 5, 6 })
  hero:set_state("echo.side", "right")
  hero:set_param("max_walk_speed", 123)
  lu.assertEquals(
    { hero:state "echo.count", hero:state "echo.spot", hero:state "echo.marks", hero:state "echo.side" },
    { 1, { x = 4, y = 5, z = 6 }, { 0.5, 0.5 }, "right" }
  )
  lu.assertEquals({ hero:param "max_walk_speed", hero:param "echo.word", door:param "door.seconds" }, { 123, "yo", 1 })

  hero:send "Spark"
  local spark = named(world:step(), "sparked").payload.spark
  lu.assertIs(world:find_all("spark")[1], spark)
  lu.assertEquals({ spark.kind, spark:state "spark.bright" }, { "spark", true })
  spark:remove()
  world:step()
  lu.assertFalse(spark:exists())
  lu.assertErrorMsgContains("was removed", spark.status, spark)
end

function TestAScriptMayPrintLongAfterTheLoopIsCompiled()
  local late = 'behavior "late" { tick = function(self, c) if c.tick == 2000 then print "now" end end }'
  local world = yard(file("late.lua", late))
  world:spawn()
  lu.assertEquals(#with_printed(function()
    for _ = 1, 2001 do
      world:step()
    end
  end), 1)
end

function TestRestoreBringsBackStateControlsAndCharacters()
  local world = yard()
  local hero, other = world:spawn(), world:spawn { at = { 0, 200, 0 } }
  hero:steer(1)
  local saved = world:save()
  world:step(30)
  local hash = world:hash()
  hero:steer(-1)
  other:remove()
  lu.assertErrorMsgContains("was removed", other.steer, other, 1)
  world:restore(saved)
  local late = world:spawn { at = { 0, -200, 0 } }
  world:restore(saved)
  lu.assertEquals(hero:status().drawn_position, hero:status().position)
  lu.assertEquals({ other:exists(), late:exists() }, { true, false })
  world:step(30)
  lu.assertEquals(world:hash(), hash)
  world:spawn { at = { 0, -200, 0 } } -- with the id that `late` had
  lu.assertErrorMsgContains("was removed", late.status, late)
  lu.assertErrorMsgContains("this world's save", world.restore, (yard()), saved)
end

-- Mistakes ------------------------------------------------------------------------------------------------------------

function TestMistakesAreNamed()
  local world, level, scripts = yard(file("echo.lua", ECHO))
  local hero, circle = world:spawn(), {}
  circle[1] = circle
  for _, case in ipairs {
    { "did you mean 'glide'", gait.load_scripts, { "glyde" } },
    { "bad.lua:2:", gait.load_scripts, { file("bad.lua", "\nmode {") } },
    { "nowhere.lua", gait.load_level, "nowhere.lua" },
    { "the level's path must be a string, not nil", gait.load_level },
    { "did you mean 'level'", gait.world, { levle = level } },
    { "expected a level", gait.world, { level = scripts } },
    { "'tick_rate' must be a whole number from 1 to 1000, not 0.5", gait.world, { level = level, tick_rate = 0.5 } },
    { "door", gait.world, { level = level, scripts = gait.load_scripts { "switch" } } },
    { "did you mean 'max_walk_speed'", world.spawn, world, { params = { max_walk_sped = 1 } } },
    { "the z of 'at' must be a finite number, not nil", world.spawn, world, { at = { 1, 2 } } },
    { "attic", world.spawn, world, { at = "attic" } },
    { "dt must be a finite number", world.update, world, 0 / 0 },
    { "with a colon", world.update, 0.1 },
    { "with a colon", hero.hold, "jump" },
    { "did you mean 'door'", world.find_all, world, "dor" },
    { "did you mean 'hover'", hero.hold, hero, "hovr" },
    { "did you mean 'hover.used'", hero.state, hero, "hover.use" },
    { "must be a finite number", hero.set_param, hero, "max_walk_speed", "fast" },
    { "over the limit", hero.send, hero, "Ping", circle },
    { "over the limit", hero.send, hero, "Ping", { ("x"):rep(2000) } },
  } do
    lu.assertErrorMsgContains(unpack(case))
  end
  lu.assertErrorMsgMatches(".*echo.lua:%d+: .*broken on purpose.*hero.*", function()
    hero:send "Break"
    world:step()
  end)
  local tick = world:tick()
  world:step()
  lu.assertEquals(world:tick(), tick + 1)
end

-- Ownership -----------------------------------------------------------------------------------------------------------

---Lists what is destroyed, of the objects that `fn` makes.
local function destroyed_in(fn)
  local log, usual = {}, {}
  for _, kind in ipairs { "world", "level", "library", "smoother" } do
    local name = "gait_" .. kind .. "_destroy"
    usual[name] = C[name]
    C[name] = function(pointer)
      log[#log + 1] = kind
      usual[name](pointer)
    end
  end
  fn(log)
  for name, destroy in pairs(usual) do
    C[name] = destroy
  end
  return log
end

local function collect()
  for _ = 1, 3 do
    collectgarbage()
  end
end

function TestAnyOrderOfDestroyingAndForgettingFreesEachOnceAndTheWorldFirst()
  for _, order in ipairs { "123", "132", "213", "231", "312", "321" } do
    for _, destroys in ipairs { true, false } do
      local log = destroyed_in(function(so_far)
        local objects = { yard() }
        for digit in order:gmatch "." do
          if objects[1] then
            lu.assertEquals(so_far, {})
            objects[1]:spawn():steer(1)
            objects[1]:step(2)
          end
          for _ = 1, destroys and 2 or 0 do
            objects[tonumber(digit)]:destroy()
          end
          objects[tonumber(digit)] = false
          collect()
        end
      end)
      local last = { log[3], log[4] }
      table.sort(last)
      lu.assertEquals({ #log, log[1], log[2], last }, { 4, "smoother", "world", { "level", "library" } })
    end
  end
end

function TestWhatFailedToLoadIsFreed()
  lu.assertEquals(
    destroyed_in(function()
      lu.assertError(gait.load_scripts, { "glyde" })
      collect()
    end),
    { "library" }
  )
end

function TestNothingCanBeUsedAfterDestroy()
  local world, level, scripts = yard()
  local hero, door, solid, saved = world:spawn(), world:find "door", level:solids()[1], world:save()
  world:destroy()
  lu.assertEquals({ hero:exists(), door:exists() }, { false, false })
  local point = { 0, 0, 0 }
  for object, calls in pairs {
    [world] = {
      step = {},
      update = { 0 },
      spawn = {},
      find = { "door" },
      find_all = { "door" },
      pose = { solid },
      ray = { point, point },
      hash = {},
      tick = {},
      save = {},
      restore = { saved },
    },
    [hero] = {
      status = {},
      steer = { 1 },
      look = { 1 },
      hold = { "jump" },
      release = { "jump" },
      param = { "mass" },
      teleport = { point },
      send = { "a" },
      remove = {},
    },
    [door] = { status = {}, state = { "door.is_open" }, send = { "a" }, remove = {} },
  } do
    for method, arguments in pairs(calls) do
      lu.assertErrorMsgContains("after destroy", object[method], object, unpack(arguments))
    end
  end
  level:destroy()
  lu.assertErrorMsgContains("after destroy", level.solids, level)
  lu.assertErrorMsgContains("after destroy", gait.world, { level = level, scripts = scripts })
end

function TestAnEagerCollectorChangesNothing()
  local function play()
    local hero = yard():spawn { name = "a" .. 1, params = { hover = { tank = 3 } } } -- only it holds the world
    local seen = {}
    for tick = 1, 300 do
      hero:steer(1)
      hero:hold "hover"
      for _, event in ipairs(hero.world:step()) do
        seen[#seen + 1] = { event.name, event.payload.to, event.payload.trigger }
      end
      seen[#seen + 1] = { tick, hero:status(), hero:state "hover.used", hero.world:find("door"):param "door.offset" }
    end
    return seen
  end
  local calm = play()
  local pause, speed = collectgarbage("setpause", 0), collectgarbage("setstepmul", 2000)
  local eager = play()
  collectgarbage("setpause", pause)
  collectgarbage("setstepmul", speed)
  lu.assertEquals(eager, calm)
end

local failures = lu.LuaUnit.run()
os.execute("rm -r " .. FOLDER)
os.exit(failures == 0, true) -- closing the state runs the last finalizers
