-- Every name that docs/unreal.md gives for Gait exists.
local lu = require "luaunit"
local support = require "tests.cli.support"

local function text_of(pattern)
  local pipe <close> = assert(io.popen("cat " .. pattern))
  return pipe:read "a"
end

local page = support.read "docs/unreal.md"
local meta = text_of "scripts/meta/*.lua"
local header = text_of "runtime/include/gait/*.h"
local params = support.run({ "settings", "--json" }).stdout
local runtime = text_of "runtime/movement/*.[ch] runtime/world/*.c runtime/net/*.c"

local function has(text, before, name, after)
  return text:find(before .. name .. after) ~= nil
end

local function exists(name)
  local method, field = name:match "^c:(.*)", name:match "^c%.(.*)"
  if method then
    return has(meta, "\nfunction %w*Character:", method, "%(")
  elseif field then
    return has(meta, "@field ", field, "%?? ")
  elseif name:find "^gait_" then
    return has(header, " ", name, "%(")
  elseif name:find "^gait " then
    local command, option = name:match "^gait (%l+) ?(.*)"
    local help = support.run { command, "--help" }
    return help.status == 0 and help.stdout:find(option, 1, true) ~= nil
  end
  -- A parameter, a key, a word that defines, or the name of a mode, a button or an event.
  return has(params, '"', name, '":')
    or has(meta, "@field ", name, "%?? ")
    or has(meta, "\nfunction ", name, "%(")
    or has(runtime, '"', name, '"')
end

TestUnrealNames = {}

function TestUnrealNames.test_gaits_names_exist()
  local count, missing = 0, {}
  for cell in page:gmatch "\n|[^|\n]*|([^\n]*)" do
    for name in cell:gmatch "`(.-)`" do
      count = count + 1
      missing[#missing + 1] = not exists(name) and name or nil
    end
  end
  lu.assertEquals(missing, {})
  lu.assertTrue(count > 100)
end

function TestUnrealNames.test_a_wrong_name_would_be_noticed()
  for _, name in ipairs { "c:fly", "c.speed_limit", "gait_fly", "gait fly", "gait run --fly", "max_run_speed" } do
    lu.assertFalse(exists(name), name)
  end
end

support.main()
