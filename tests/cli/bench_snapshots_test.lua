-- The work that the snapshot benchmark does. Its times depend on the machine, so they are only checked to be there.
local json = require "dkjson"
local lu = require "luaunit"
local support = require "tests.cli.support"

local folder = support.folder {}

local function assert_ranked(coders)
  lu.assertTrue(coders.AckedDelta.bytes_per_item < coders.AccumulatedDirtyBodyDelta.bytes_per_item)
  lu.assertTrue(coders.AccumulatedDirtyBodyDelta.bytes_per_item < coders.FullOnly.bytes_per_item)
  lu.assertTrue(coders.FullOnly.bytes_per_item < coders.raw_floats.bytes_per_item)
  lu.assertTrue(coders.zstd_of_changes.bytes_per_item < coders.zstd.bytes_per_item)
  for _, figures in pairs(coders) do
    lu.assertTrue(figures.encode_ns > 0 and figures.decode_ns > 0)
  end
end

function test_both_workloads_move_and_stay_within_their_budgets()
  local result = folder:bench("snapshots", "--characters", "16", "--ticks", "180", "--json")
  support.expect(result, 0)
  local figures = json.decode(result.stdout)
  local characters, cubes = figures.characters, figures.cubes
  lu.assertEquals({ characters.items, characters.rate_hz, cubes.items, cubes.rate_hz }, { 16, 30, 901, 60 })
  lu.assertTrue(characters.mean_changed > 15)
  lu.assertTrue(characters.coders.AckedDelta.bytes_per_item <= 8)
  lu.assertTrue(cubes.most_awake > 30 and cubes.mean_changed > 15)
  lu.assertTrue(cubes.coders.AckedDelta.kbit_per_s <= 180) -- the first seconds cost more than the mean
  lu.assertTrue(cubes.largest_packet < 1200)
  lu.assertEquals(cubes.coders.raw_floats.bytes_per_item, 28)
  assert_ranked(characters.coders)
  assert_ranked(cubes.coders)
end

function test_the_table_has_a_row_for_each_coder()
  local result = folder:bench("snapshots", "--characters", "2", "--ticks", "3")
  support.expect(result, 0)
  for _, name in ipairs { "FullOnly", "AccumulatedDirtyBodyDelta", "AckedDelta", "raw_floats", "zstd" } do
    lu.assertEquals(select(2, result.stdout:gsub("\n  " .. name .. " +%d", "")), 2)
  end
end

support.main()
