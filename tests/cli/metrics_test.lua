-- Each figure of gait metrics is confirmed by scenarios that share no code with it.
local dkjson = require "dkjson"
local lu = require "luaunit"
local support = require "tests.cli.support"

local folder = support.folder {
  ["confirm.lua"] = support.read "tests/cli/metrics/confirm.lua",
  ["tired.lua"] = [[
use "climbing"
hook "climbing" {
  state = { seconds = 0.0 },
  tick = function(self, c, dt)
    self.seconds = self.seconds + dt
    return self.seconds > 3 and not c.montage and "falling" or nil
  end,
}]],
}

local function measured(...)
  local result = folder:run("metrics", "--json", ...)
  support.expect(result, 0)
  return dkjson.decode(result.stdout)
end

local function confirm(...)
  local sheet, fields = measured("--use", "tired.lua", ...), {}
  for name, value in pairs(sheet) do
    fields[#fields + 1] = type(value) == "number" and ("%s = %q"):format(name, value) or nil
  end
  lu.assertEquals(#fields, 13)
  folder:write("sheet.lua", "return { " .. table.concat(fields, ", ") .. " }")
  support.expect(folder:run("run", "confirm.lua", ...), 0, "19 passed, 0 failed")
end

TestMetrics = {}

function TestMetrics.test_the_default_character()
  confirm()
end

function TestMetrics.test_another_character()
  folder:write(
    "other.ini",
    "[/Script/Engine.CharacterMovementComponent]\nMaxWalkSpeed=420\nJumpZVelocity=500\nMaxStepHeight=30"
  )
  confirm("--ini", "other.ini", "--set", "crouched_half_height=55", "--set", "wall_run_gravity_scale=1")
end

function TestMetrics.test_the_table_and_the_page()
  folder:write("<b>.lua", 'use "climbing"\nuse "sprint"')
  local result =
    folder:run("metrics", "--use", "<b>.lua", "--hold", "sprint", "--tick-rate", "20", "--report", "sheet.html")
  support.expect(result, 0, "Highest ledge, by climb  no limit")
  lu.assertTrue(tonumber(result.stdout:match "Top speed +([%d.]+)") > 600)
  local page = folder:read "sheet.html"
  lu.assertEquals(select(2, page:gsub("<polyline", "")), 7)
  lu.assertStrContains(page, "using &lt;b&gt;.lua; holding sprint")
end

function TestMetrics.test_a_character_that_cannot_move()
  local sheet = measured("--set", "max_walk_speed=0", "--set", "jump_z_velocity=0", "--tick-rate", "10")
  lu.assertEquals({ sheet.top_speed, sheet.unlimited }, { 0, {} })
  lu.assertNil(sheet.ledge_step)
end

function TestMetrics.test_a_late_takeoff_in_coyote_time()
  local sheet = measured("--set", "coyote_time=0.3", "--tick-rate", "20", "--set", "wall_run_gravity_scale=3")
  lu.assertTrue(sheet.takeoffs.gap_running > sheet.start_distance + 34)
end

function TestMetrics.test_leaping_over_the_tunnel_is_not_crawling()
  folder:write(
    "leap.lua",
    [[behavior "leap" { tick = function(self, c)
      if c.grounded and c:trace(c.center, c.center + vec3(40, 0, 0)) then c:launch(vec3(0, 0, 1500)) end
    end }]]
  )
  local result = folder:run("metrics", "--use", "leap.lua", "--tick-rate", "10", "--set", "wall_run_gravity_scale=3")
  lu.assertAlmostEquals(tonumber(result.stdout:match "Lowest crawl space +(%d+)"), 2 * 40, 1)
end

function TestMetrics.test_says_when_the_climbing_script_is_missing()
  local result = folder:run("metrics", "--use", "sprint", "--set", "jump_z_velocity=0", "--tick-rate", "10")
  support.expect(result, 0, "to measure it, add --use climbing")
end

function TestMetrics.test_refusals()
  support.expect(folder:run("metrics", "--set", "max_walk_speed=1e5"), 2, "too fast to measure")
  support.expect(folder:run("metrics", "--hold", "jmup"), 2, "did you mean 'jump'?")
  support.expect(folder:run("metrics", "--set", "mas=1"), 2, "did you mean 'mass'?")
  support.expect(folder:run("metrics", "--use", "glid"), 2, "did you mean 'glide'?")
  support.expect(folder:run("metrics", "--report", "sheet.txt"), 2, "ends in .html")
end

support.main()
