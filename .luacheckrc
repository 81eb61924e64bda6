-- Each kind of file has the globals that Gait gives it, so a level that calls `scenario` or a mode that prints is caught.

local function words(text)
  local list = {}
  for word in text:gmatch("%S+") do
    list[#list + 1] = word
  end
  return list
end

stds.vectors = { read_globals = { "vec3" } }
stds.simulation = {
  read_globals = words("use defaults mode behavior montage hook fsm ability task tree bind prop"
    .. " integer range choice array anchor character actor history"),
}
stds.level = { read_globals = words "level box ramp stairs cylinder sphere mesh water trigger marker gravity line start assembly" }
stds.scenario = { read_globals = { "scenario" } }
stds.premake = {
  -- These it defines or replaces for Premake 4.
  globals = words "workspace dependson filter symbols premake path",
  read_globals = words [[
    _ACTION _OPTIONS newoption solution configuration configurations project kind language location files flags
    includedirs buildoptions linkoptions links targetdir targetname targetextension objdir postbuildcommands
  ]],
}

local OUTSIDE_SANDBOX = "io os debug package load loadfile dofile"

std = "lua54+vectors"
max_line_length = 120
self = false

-- A callback names all of its arguments, used or not.
local function designer_file(globals, forbidden)
  return { std = "lua54+vectors+" .. globals, unused_args = false, not_globals = words(forbidden or "") }
end

for _, folder in ipairs(words "modes moves montages presets props states") do
  files["scripts/" .. folder .. "/**"] = designer_file("simulation", OUTSIDE_SANDBOX .. " print")
end
files["scripts/scenarios/**"] = designer_file("scenario+level+simulation", OUTSIDE_SANDBOX)
files["scripts/templates/**"] = files["scripts/scenarios/**"]
files["levels/**"] = designer_file("level", OUTSIDE_SANDBOX)
files["levels/*_props.lua"] = files["scripts/props/**"]
files["tests/**"] = designer_file("scenario+level+simulation")

local LOVE = { std = "luajit+love" }
files["bindings/love/gait**"] = LOVE
files["docs/examples/love/**"] = LOVE
files["docs/examples/love/hover.lua"] = files["scripts/modes/**"]
files["docs/examples/love/yard.lua"] = files["levels/**"]
files["docs/examples/three/gem.lua"] = files["scripts/props/**"]
files["docs/examples/three/islands.lua"] = files["levels/**"]
files["tests/love/module_test.lua"] = LOVE

-- LuaUnit finds its tests among the globals.
files["tests/**"].ignore = { "11[123]/[Tt]est.*" }

-- Definitions declare globals and functions without bodies, and nothing here uses them.
files["scripts/meta/**"] = { allow_defined_top = true, unused = false, ignore = { "12.", "131", "241" } }
files["tests/bench/program/native.lua"] = files["scripts/meta/**"]

files["premake5.lua"] = {
  std = "min+premake",
  read_globals = words "io.printf table.join os.getcwd os.isdir os.isfile os.matchfiles os.mkdir",
}
files[".ci/premake/**"] = files["premake5.lua"]
