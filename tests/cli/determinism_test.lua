-- The same scenario gives the same bits, whatever the process or the SIMD path.
local lu = require "luaunit"
local support = require "tests.cli.support"

local SCENARIO = [[
local lu = require "luaunit"
local random_play = require "random_play"

scenario "two minutes of every shipped mode" {
  level = %q,
  use = random_play.SCRIPTS,
  seed = %d,
  run = function(s)
    local bystander = s:spawn()
    bystander:steer(%g, 0)
    local entered = random_play.run(s, 30, function()
      print("hash " .. s:hash())
    end)
    for _, name in ipairs { "glide", "slide", "ladder", "grapple", "zipline", "wall_run", "swimming" } do
      lu.assertTrue(entered[name], name)
    end
  end,
}
]]

---The hash after each round.
---@param options { seed?: integer, forward?: number, simd?: string, flag?: string }
---@return string[]
local function hashes(options)
  local folder = support.folder {
    ["random_play.lua"] = assert(support.read "tests/scenarios/random_play.lua"),
    ["long.lua"] = SCENARIO:format(support.root .. "/levels/gym.lua", options.seed or 1, options.forward or 0),
  }
  local result = support.run(
    { "run", "long.lua", options.flag },
    { directory = folder.path, environment = { GAIT_SIMD = options.simd or "" } }
  )
  support.expect(result, 0, "1 passed")
  local found = {}
  for hash in result.stdout:gmatch "hash (%x+)" do
    found[#found + 1] = hash
  end
  lu.assertEquals(#found, 30)
  return found
end

local reference

TestDeterminism = {}

function TestDeterminism.setUp()
  reference = reference or hashes {}
end

function TestDeterminism.test_another_process_gives_the_same_hashes()
  lu.assertEquals(hashes {}, reference)
end

function TestDeterminism.test_the_portable_path_gives_the_same_hashes()
  lu.assertEquals(hashes { simd = "portable" }, reference)
end

function TestDeterminism.test_replaying_every_tick_gives_the_same_hashes()
  lu.assertEquals(hashes { flag = "--check-rollback" }, reference)
end

function TestDeterminism.test_another_seed_gives_another_hash()
  lu.assertNotEquals(hashes({ seed = 2 })[30], reference[30])
end

function TestDeterminism.test_other_input_gives_another_hash()
  lu.assertNotEquals(hashes({ forward = 0.001 })[30], reference[30])
end

function TestDeterminism.test_the_pinned_runs_load_every_shipped_mode()
  local listing <close> = assert(io.popen "ls scripts/modes")
  local shipped = {}
  for name in listing:read("a"):gmatch "(%S+)%.lua" do
    shipped[#shipped + 1] = name
  end
  lu.assertItemsEquals(require "tests.determinism.shipped", shipped)
end

support.main()
