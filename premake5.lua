-- The whole build. Premake 5 and Debian's Premake 4.3 (which runs Lua 5.1) both read it; see docs/building.md.

newoption { trigger = "to", value = "DIR", description = "Write everything under DIR instead of build/" }
newoption { trigger = "for", value = "PLATFORM", description = "Build for linux (the default), windows, macos or web" }
newoption { trigger = "libraries", value = "DIR", description = "Where .ci/dependencies put that platform's libraries" }
newoption { trigger = "werror", description = "Treat warnings as errors" }
newoption { trigger = "no-lto", description = "Leave link-time optimization out of Release" }

if not _ACTION then
  return
end

local OUTPUT = path.getabsolute(_OPTIONS["to"] or "build")
local CONFIGURATIONS = { "Release", "Debug", "Sanitize" }
local GENERATED = OUTPUT .. "/generated"

if not workspace then
  dofile ".ci/premake/premake4.lua"
end
local tools, embedding = dofile ".ci/premake/tools.lua", dofile ".ci/premake/embedding.lua"
local late_libraries = dofile ".ci/premake/late_libraries.lua"
local glob, read, write, is_clang = tools.glob, tools.read, tools.write, tools.is_clang

os.mkdir(GENERATED)

-- Platforms -----------------------------------------------------------------------------------------------------------

-- On Windows, gcc spills AVX registers as if the stack were aligned to 32 bytes, yet cannot align it to more than 16.
local UNALIGNED_VECTORS = "-Wa,-muse-unaligned-vector-move"

-- Linux takes its libraries from the system. The others link all of theirs statically, from the folder in --libraries.
local PLATFORMS = {
  linux = {
    build = { "-D_POSIX_C_SOURCE=200809L" },
    pic = { "-fPIC", "-fno-semantic-interposition" }, -- the second keeps calls open to inlining
    lto = "-flto=auto",
    links = { "enet", "jansson", "sodium", "z", "m", "pthread", "dl" },
  },
  windows = {
    extension = ".exe",
    -- ODE takes long to compile and few runs need it, so it is a DLL that .ci/recipes/ode.sh makes.
    build = { "-D_POSIX_C_SOURCE=200809L", "-D__USE_MINGW_ANSI_STDIO=1", "-DGAIT_ODE_IS_A_DLL", UNALIGNED_VECTORS },
    link = { "-static", "-Wl,--stack,0x800000", UNALIGNED_VECTORS }, -- as deep a stack as on Linux
    lto = "-flto=auto",
    links = { "enet", "jansson", "sodium", "z", "meshoptimizer", "Recast", "stdc++", "ws2_32", "winmm", "pthread" },
    lacks = { "/posix_channel%.c$", "/program/self%.c$" },
  },
  macos = {
    build = { "-D_DARWIN_C_SOURCE", "-Dst_mtim=st_mtimespec" },
    pic = { "-fPIC" },
    links = { "enet", "jansson", "sodium", "z", "meshoptimizer", "ode", "Recast", "c++", "iconv" },
  },
  web = {
    extension = ".mjs",
    build = { "-D_POSIX_C_SOURCE=200809L", "-msimd128" },
    link = { "-sSUPPORT_LONGJMP=wasm", "-sDEFAULT_TO_CXX" },
    lto = "-flto",
    links = { "jansson", "sodium", "z", "meshoptimizer", "ode", "Recast" },
    -- A page has no sockets, and starts no programs.
    lacks = {
      "^runtime/adapters/enet/",
      "^bindings/tools/udp%.c$",
      "^bindings/tools/workers%.c$",
      "/program/workers%.c$",
      "/program/confinement%.c$",
    },
  },
}
local SYSTEM = _OPTIONS["for"] or "linux"
local PLATFORM = PLATFORMS[SYSTEM] or error("--for must be linux, windows, macos or web", 0)
local IS_LINUX, IS_WINDOWS = SYSTEM == "linux", SYSTEM == "windows"

-- As `glob`, for this platform: FOLDER/SYSTEM/NAME.c in runtime/platform takes the place of FOLDER/NAME.c.
local function sources_in(wildcard, except)
  local found = {}
  for _, file in ipairs(glob(wildcard, table.join(except or {}, PLATFORM.lacks or {}))) do
    local folder, name = file:match "^(.*)/(.*)$"
    local is_platform_code = folder:find "^runtime/platform"
    local is_foreign = is_platform_code and PLATFORMS[path.getname(folder)] and path.getname(folder) ~= SYSTEM
    local is_replaced = is_platform_code and os.isfile(("%s/%s/%s"):format(folder, SYSTEM, name))
    found[#found + 1] = not is_foreign and not is_replaced and file or nil
  end
  return found
end

-- One of those, given by its path within runtime/platform.
local function platform_file(name)
  local usual = "runtime/platform/" .. name
  local own = ("%s/%s/%s"):format(path.getdirectory(usual), SYSTEM, path.getname(usual))
  return os.isfile(own) and own or usual
end

-- Flags ---------------------------------------------------------------------------------------------------------------

-- The first two keep fused multiply-adds out, so that every compiler and CPU gives the same bits.
local FLOAT_FLAGS = { "-ffp-contract=off", "-fno-tree-vectorize", "-fno-math-errno" }
local C_FLAGS = { "-std=c17", "-Wall", "-Wextra", "-Wshadow", "-Wstrict-prototypes" }
local SANITIZERS = { "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all" }
-- Enough for a backtrace or a profile. Following variables through optimized code takes much of the compiler's time.
local LINES_ONLY = "-g1"
-- One set of objects serves the programs and the shared libraries.
local PIC_FLAGS = PLATFORM.pic or {}
local INCLUDES = { "runtime", "runtime/include" }
local BINDINGS = { "bindings" }
local RUNTIME = { "libgait_adapters", "libgait_recast", "libgait", PLATFORM.links }

local LUA = IS_LINUX and os.isdir("/usr/include/lua5.4") and "lua5.4" or "lua"
local LUA_FLAGS = IS_LINUX and { "-isystem/usr/include/" .. LUA } or {}

-- For clang-tidy and clangd.
local function compile_flags()
  local lines = table.join(C_FLAGS, PLATFORM.build, FLOAT_FLAGS, LUA_FLAGS)
  for _, folder in ipairs(table.join(INCLUDES, BINDINGS)) do
    table.insert(lines, "-I" .. path.getabsolute(folder))
  end
  return table.concat(lines, "\n") .. "\n"
end

write(OUTPUT .. "/compile_flags.txt", compile_flags())

-- Projects ------------------------------------------------------------------------------------------------------------

workspace "gait"
configurations(CONFIGURATIONS)
location(OUTPUT .. "/make")
includedirs(INCLUDES)
buildoptions { FLOAT_FLAGS, PLATFORM.build }
linkoptions { FLOAT_FLAGS, PLATFORM.link or {} }
if not IS_LINUX then
  local libraries = _OPTIONS["libraries"] or error("--for needs --libraries", 0)
  buildoptions { "-isystem" .. libraries .. "/include", "-DGAIT_LINKS_ALL_LIBRARIES" }
  linkoptions("-L" .. libraries .. "/lib")
end
symbols "On"
if _OPTIONS["werror"] then
  buildoptions "-Werror"
end

filter "configurations:Release"
buildoptions { "-O2", LINES_ONLY }
if PLATFORM.lto and not _OPTIONS["no-lto"] then
  buildoptions(PLATFORM.lto)
  linkoptions(SYSTEM == "web" and {} or { "-O2", PLATFORM.lto, LINES_ONLY })
end

filter "configurations:Sanitize"
buildoptions { "-O1", "-fno-omit-frame-pointer", LINES_ONLY, SANITIZERS }
linkoptions(SANITIZERS)

-- Starts a project. Release goes to build/FOLDER and the others to build/CONFIGURATION/FOLDER.
local function target(name, target_kind, folder, sources)
  project(name)
  kind(target_kind)
  location(OUTPUT .. "/make")
  files(sources)
  if target_kind == "ConsoleApp" and PLATFORM.extension then
    targetextension(PLATFORM.extension)
  end
  for _, config in ipairs(CONFIGURATIONS) do
    local root = config == "Release" and OUTPUT or OUTPUT .. "/" .. config:lower()
    filter("configurations:" .. config)
    targetdir(root .. "/" .. folder)
    objdir(root .. "/obj/" .. name)
  end
  filter {}
end

local function c_target(...)
  target(...)
  language "C"
  buildoptions(C_FLAGS)
end

local function library(name, sources)
  c_target("lib" .. name, "StaticLib", "lib", sources)
  targetname(name)
  buildoptions(PIC_FLAGS)
end

-- Only adapters load libraries, and a host that is linked with -static gets a warning for the mere call.
local LATE_LIBRARY = platform_file "late_library.c"
local FIXED_LOCALE = "runtime/platform/windows/fixed_locale.c" -- only for the DLLs

-- A generated file that names a library which Linux loads on first use, in a list.
local function late_names(file, source_of)
  return IS_LINUX and { write(GENERATED .. "/" .. file, source_of()) } or {}
end

library(
  "gait",
  sources_in("runtime/**.c", { "^runtime/adapters/", "^runtime/platform/program/", LATE_LIBRARY, FIXED_LOCALE })
)

library("gait_adapters", {
  sources_in("runtime/adapters/**.c", { "^runtime/adapters/draco/" }),
  LATE_LIBRARY,
  late_names("sonames.c", function()
    return late_libraries.soname_source(GENERATED, "meshoptimizer") .. late_libraries.soname_source(GENERATED, "ode")
  end),
})

local function cpp_library(name, sources)
  target("lib" .. name, "StaticLib", "lib", sources)
  targetname(name)
  language "C++"
  buildoptions { "-std=c++17", "-Wall", "-Wextra" }
  buildoptions "-fno-lto" -- CC links it, and may not read the intermediate code of CXX
end

cpp_library("gait_recast", {
  glob "runtime/adapters/recast/*.cpp",
  late_names("recast_names.cpp", function()
    return late_libraries.soname_source(GENERATED, "Recast") .. late_libraries.recast_symbols_source()
  end),
})
buildoptions { PIC_FLAGS, "-fno-exceptions", "-fno-rtti", "-fno-sanitize=vptr" } -- so that it needs no C++ runtime
filter "configurations:Sanitize"
buildoptions(IS_LINUX and is_clang(os.getenv "CXX" or "g++") and { "-fno-sanitize=function" } or {}) -- likewise
filter {}

cpp_library("gait_draco", glob "runtime/adapters/draco/*.cpp")
buildoptions "-fno-sanitize=vptr" -- that check needs a C++ runtime, which a link by CC leaves out

c_target("gait-draco", "ConsoleApp", "bin", { "runtime/adapters/draco/main.c", platform_file "program/confinement.c" })
if SYSTEM == "macos" then
  files(path.getabsolute(platform_file "program/self.c")) -- it takes a thread to end with its parent there
  links { "libgait_draco", "draco", "c++", "libgait", "iconv" }
else -- static, so that it starts quickly and a host can ship it as one file
  links { "libgait_draco", ":libdraco.a", ":libstdc++.a", "m" }
end
-- It must lie beside each program or library that starts it.
if not IS_WINDOWS then
  postbuildcommands {
    "$(SILENT) cd $(TARGETDIR)/.. && mkdir -p tests fuzz lib/public && "
      .. "ln -sf ../bin/gait-draco tests/ && ln -sf ../bin/gait-draco fuzz/ && ln -sf ../../bin/gait-draco lib/public/",
  }
end
-- ASan must find the shared C++ library at the start, or it stops at the first exception.
filter "configurations:Sanitize"
linkoptions "-Wl,--push-state,--no-as-needed,-l:libstdc++.so.6,--pop-state"
filter {}

-- Lua is linked statically so that its `^` reaches our portable pow, and the rest bindings/lua/vm_metering.c. On Linux
-- the linker redirects these calls. Elsewhere .ci/recipes/lua.sh renames them, since not every linker can.
local LUA_WRAPS, LUA_UNWRAPS = {}, {}
for name in read("bindings/lua/wrapped_calls.txt"):gmatch "(%S+)[^\n]*" do
  table.insert(LUA_WRAPS, "--wrap=" .. name)
  table.insert(LUA_UNWRAPS, ("-D__real_%s=%s"):format(name, name))
end
LUA_WRAPS = IS_LINUX and { "-Wl," .. table.concat(LUA_WRAPS, ",") } or {}
-- The second part takes the wrappers' files from their archive before Lua needs them.
local LUA_LINK_FLAGS =
  { LUA_WRAPS, SYSTEM == "macos" and {} or "-Wl,-u,__wrap_strcoll,-u,__wrap_pow,-u,__wrap_luaT_callTM" }
local STATIC_LUA = IS_LINUX and ":lib" .. LUA .. ".a" or LUA

local function uses_lua()
  includedirs(BINDINGS)
  buildoptions(IS_LINUX and LUA_FLAGS or LUA_UNWRAPS)
end

local function links_lua(libraries)
  uses_lua()
  linkoptions(LUA_LINK_FLAGS)
  links { libraries, "libgait_lua", STATIC_LUA, RUNTIME }
  if IS_LINUX then
    dependson "gait-draco"
  end
end

-- A host needs only the loader and the shipped library. The commands' table of files takes the place of this one.
local HOST_SCRIPTS =
  glob("scripts/**.lua", { "^scripts/meta/", "^scripts/scenarios/", "^scripts/templates/", "^scripts/tools/" })
local HOST_STREAMS = "bindings/host/streams.c" -- only for the public library
library("gait_lua", {
  glob "bindings/lua/*.c",
  glob "bindings/files/*.c",
  glob "bindings/sim/*.c",
  glob("bindings/host/*.c", { HOST_STREAMS }),
  write(GENERATED .. "/host_files.c", embedding.source(GENERATED, {}, HOST_SCRIPTS)),
})
uses_lua()

library(
  "gait_tools",
  { sources_in("bindings/tools/*.c", { "/main%.c$", "/launcher%.c$" }), sources_in "runtime/platform/program/**.c" }
)
uses_lua()

local function scenarios_of_modes()
  local found = {}
  for _, mode in ipairs(glob "scripts/modes/*.lua") do
    local scenario = mode:gsub("/modes/", "/scenarios/")
    found[#found + 1] = read(scenario) and scenario or nil
  end
  return found
end

local COMMAND_FILES = write(
  GENERATED .. "/command_files.c",
  embedding.source(
    GENERATED,
    { "argparse", "dkjson", "luaunit" },
    table.join(
      glob("scripts/**.lua", { "^scripts/meta/internal/", "^scripts/scenarios/" }),
      glob "scripts/scenarios/moves/*.lua", -- these three for `gait new --from`
      scenarios_of_modes(),
      { "levels/gym.lua" },
      glob "scripts/tools/**.js",
      glob "scripts/tools/**.css"
    )
  )
)

-- The object file of the programs' manifest, which is among their resources.
local function compiled_manifest()
  local script = write(GENERATED .. "/manifest.rc", '1 24 "bindings/tools/windows.manifest"\n')
  local object = GENERATED .. "/manifest.o"
  local problem = tools.output_of(("x86_64-w64-mingw32-windres '%s' '%s' 2>&1"):format(script, object))
  return problem == "" and { ("'%s'"):format(object) } or error(problem, 0)
end

-- The wrapper is in runtime/platform/program/windows/streams.c.
local ON_WINDOWS = IS_WINDOWS and { compiled_manifest(), "-Wl,--wrap=fwrite" } or {}

local function program(name, folder, sources, more_links)
  c_target(name, "ConsoleApp", folder, { sources, COMMAND_FILES })
  links_lua { more_links, "libgait_tools" }
  linkoptions(ON_WINDOWS)
end

program("gait", "bin", { "bindings/tools/main.c", "bindings/tools/launcher.c" }, {})

-- The same commands for a page, in a module that JavaScript calls. Its files are in memory, and begin as the levels.
if SYSTEM == "web" then
  local drawing = { "bindings/play/inspection.c", "bindings/play/level_drawing.c", "bindings/window/surfaces.c" }
  program("gait-web", "bin", { glob "bindings/web/*.c", drawing }, {})
  linkoptions {
    -- -O2 would run the Binaryen that conda-forge pairs with Emscripten, which is too old for it. Without any, the C
    -- library is one that the package has built already.
    _OPTIONS["no-lto"] and "-O0" or "-O1",
    "-Wno-version-check -g0 --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node",
    "-sEXPORTED_FUNCTIONS=_gait_web_call,_gait_web_command,_malloc,_free,_strerror",
    "-sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,UTF8ToString,stackSave,stackRestore",
    "-sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=8MB",
    "--embed-file " .. path.getabsolute "levels" .. "@/project/levels",
  }
end

-- Only the window's program needs SDL and OpenGL.
library("gait_window", glob "bindings/window/*.c")
includedirs(BINDINGS)

cpp_library("gait_ui", glob "bindings/window/*.cpp")
includedirs(BINDINGS)
buildoptions(IS_LINUX and { "-isystem/usr/include/imgui" } or {})

local SDL_NEEDS = IS_WINDOWS and { "gdi32", "imm32", "ole32", "oleaut32", "setupapi", "uuid", "version" } or {}

program(
  "gait-play",
  "bin",
  { "bindings/tools/main.c", glob("bindings/play/*.c") },
  { "libgait_window", "libgait_ui", "imgui", "stb", "SDL2", SDL_NEEDS, SYSTEM == "macos" and "c++" or "stdc++" }
)

library("gait_testing", glob("tests/c/*.c", { "_test%.c$" }))
uses_lua()

for _, test in ipairs(glob("tests/c/*_test.c")) do
  c_target(path.getbasename(test), "ConsoleApp", "tests", { test })
  links_lua { "libgait_testing", "cmocka" }
end

-- These need clang, and its counters of coverage in CFLAGS, as in the variant `asan` of .ci/variant.
for _, fuzzer in ipairs(glob("tests/fuzz/*_fuzz.c")) do
  c_target(path.getbasename(fuzzer), "ConsoleApp", "fuzz", { fuzzer, glob("tests/fuzz/*.c", { "_fuzz%.c$" }) })
  links_lua {}
  linkoptions "-fsanitize=fuzzer"
end

program("gait-bench", "bin", {
  "bindings/tools/main.c",
  glob "tests/bench/program/*.c",
  write(
    GENERATED .. "/bench_folder.c",
    ("const char gait_bench_folder[] = %s;\n"):format(embedding.c_string(path.getabsolute "tests/bench/program"))
  ),
}, { "zstd" })

program(
  "gait-gallery",
  "bin",
  { "bindings/tools/main.c", "bindings/play/inspection.c", "tests/docs/gallery/start.c" },
  {}
)

if os.isfile("tests/bench/bullet.cpp") then
  target("bench-bullet", "ConsoleApp", "bin", { "tests/bench/bullet.cpp" })
  language "C++"
  buildoptions { "-std=c++17", "-Wall", "-Wextra", "-isystem/usr/include/bullet" }
  links { RUNTIME, "BulletDynamics", "BulletCollision", "LinearMath" }
end

-- Public libraries ----------------------------------------------------------------------------------------------------

local VERSION = read("runtime/include/gait/base.h"):match '#define GAIT_VERSION "(.-)"'
local ABI = 0 -- in the sonames; it rises when a program linked with the last release would break

-- When it merges objects, gcc must be told to finish link-time optimization. clang always does, and refuses the flag.
local function machine_code_flags()
  return is_clang(os.getenv "CC" or "cc") and {} or { "-flinker-output=nolto-rel" }
end

-- Each public header belongs to one library. Those that are not named here are the core's.
local HEADER_OWNERS = {
  ["gait/clips.h"] = "gait-adapters",
  ["gait/files.h"] = "gait-adapters",
  ["gait/ini.h"] = "gait-adapters",
  ["gait/dynamics.h"] = "gait-adapters",
  ["gait/navigation.h"] = "gait-adapters",
  ["gait/udp.h"] = "gait-adapters",
  ["gait_lua.h"] = "gait-lua",
  ["gait/program.h"] = "programs", -- which is no library, so it is neither exported nor installed
}

local function headers_of(library_name)
  local headers = {}
  for _, header in ipairs(glob "runtime/include/**.h") do
    if (HEADER_OWNERS[header:match "^runtime/include/(.*)"] or "gait") == library_name then
      table.insert(headers, header)
    end
  end
  return headers
end

-- Each has its `header` as a host includes it, its `name`, and the `text` of its declaration.
local function declarations_in(headers)
  local found = {}
  for _, header in ipairs(headers) do
    local code = read(header):gsub("/%*.-%*/", ""):gsub("\\\n", ""):gsub("\n#[^\n]*", ""):gsub('extern "C" {', "")
    for text in code:gsub("%b{}", ";"):gmatch "[^;]+" do
      local first_word, name = text:match "[%w_]+", text:match "([%w_]+)%("
      if name and first_word ~= "typedef" and first_word ~= "static" then
        table.insert(found, { header = header:match "^runtime/include/(.*)", name = name, text = text })
      end
    end
  end
  return found
end

local function functions_in(headers)
  local names = {}
  for index, declared in ipairs(declarations_in(headers)) do
    names[index] = declared.name
  end
  return names
end

-- A DLL beside the programs, with its import library in lib/. Its .def file names what it exports, and
-- Microsoft's tools make their own import library from that.
local function public_dll(name, exports, bases)
  local file = "lib" .. name .. ".dll"
  local list = ("LIBRARY %s\nEXPORTS\n  %s\n"):format(file, table.concat(exports, "\n  "))
  c_target("public-" .. name, "ConsoleApp", "bin", { FIXED_LOCALE })
  targetname("lib" .. name)
  targetextension ".dll"
  linkoptions { "-shared", ("'%s'"):format(write(GENERATED .. "/" .. name .. ".def", list)) }
  linkoptions { "-Wl,-u," .. table.concat(exports, ",-u,"), "-Wl,--out-implib,$(TARGETDIR)/../lib/" .. file .. ".a" }
  for _, base in ipairs(bases) do
    dependson("public-" .. base)
  end
end

-- Merges what the library's headers declare, and all that this needs of the project's archives, into one object of
-- machine code in which only the declared functions are global. The static and the shared library in lib/public are
-- both made of that object. `bases` are the public libraries that it calls, and `needs` the others.
local function public_library(library_def)
  local name = library_def.name
  local headers, bases = headers_of(name), library_def.bases or {}
  local exports = functions_in(headers)
  write(GENERATED .. "/" .. name .. ".headers", table.concat(headers, "\n") .. "\n")
  if IS_WINDOWS then
    return public_dll(name, exports, bases)
  end
  c_target("public-" .. name, "ConsoleApp", "lib/public", library_def.sources or {})
  targetname(name .. ".o")
  buildoptions(PIC_FLAGS)
  linkoptions { "-r", "-nostdlib", PIC_FLAGS, machine_code_flags() }
  linkoptions("-Wl,-u," .. table.concat(exports, ",-u,"))

  local stem, needs = "$(TARGETDIR)/lib" .. name, table.concat(library_def.needs, " ")
  local base_files, required = {}, {}
  for index, base in ipairs(bases) do
    base_files[index] = "$(TARGETDIR)/lib" .. base .. ".so." .. VERSION
    required[index] = base .. " = " .. VERSION
    dependson("public-" .. base)
  end
  -- A host's own search path does not serve what a library needs in turn.
  local beside = bases[1] and "'-Wl,-rpath,$$ORIGIN'" or ""
  local linked = table.concat({ beside, table.concat(base_files, " "), needs }, " ")
  local kept = "-G " .. table.concat(exports, " -G ")
  local soname = ("lib%s.so.%d"):format(name, ABI)
  local shared_flags = "-Wl,-soname," .. soname .. ",-z,defs,--as-needed " .. (os.getenv "LDFLAGS" or "")
  local steps = {
    ("`$(CC) -print-prog-name=objcopy` --localize-hidden %s $(TARGET)"):format(kept),
    ("rm -f %s.a && $(AR) -rcs %s.a $(TARGET)"):format(stem, stem),
    ("$(CC) -shared -o %s.so.%s %s $(TARGET) %s"):format(stem, VERSION, shared_flags, linked),
  }
  postbuildcommands("$(SILENT) (" .. table.concat(steps, " && ") .. ") || (rm -f $(TARGET) && false)")

  -- Installing puts the folders' variables above these lines.
  write(
    GENERATED .. "/" .. name .. ".pc",
    table.concat({
      "Name: " .. name,
      "Description: " .. library_def.description,
      "Version: " .. VERSION,
      "Requires: " .. table.concat(required, ", "),
      "Cflags: -I${includedir}",
      "Libs: -L${libdir} ${rpath} -l" .. name,
      "Libs.private: " .. needs .. "\n",
    }, "\n")
  )
end

public_library {
  name = "gait",
  description = "A deterministic character-movement runtime",
  needs = { "-lm", "-lpthread" },
}
links { "libgait", IS_WINDOWS and "pthread" or {} }

-- The adapters call into the core beneath its headers. It has no global state, so they carry their own copy of that.
public_library {
  name = "gait-adapters",
  description = "File readers, rigid bodies, paths and UDP for Gait",
  bases = { "gait" },
  needs = { "-lenet", "-ljansson", "-lsodium", "-lz", "-lm", "-lpthread", "-ldl" },
}
links { "libgait_adapters", "libgait_recast", "libgait", IS_WINDOWS and PLATFORM.links or {} }
dependson "gait-draco"

public_library {
  name = "gait-lua",
  description = "Lua scripts, levels and settings for Gait",
  bases = { "gait-adapters", "gait" },
  sources = { HOST_STREAMS },
  needs = { "-lm", "-lpthread", "-ldl" },
}
linkoptions(LUA_LINK_FLAGS)
linkoptions(IS_LINUX and { "-Wl,--wrap=stdin,--wrap=stdout,--wrap=stderr" } or {})
links { "libgait_lua", STATIC_LUA, IS_WINDOWS and { ":libgait-adapters.dll.a", ":libgait.dll.a" } or {} }

-- The test that calls every public function gets its calls from the same declarations.
if os.isfile("tests/c/every_call.lua") then
  local headers, code = table.join(headers_of "gait", headers_of "gait-adapters", headers_of "gait-lua"), {}
  for index, header in ipairs(headers) do
    code[index] = read(header)
  end
  local source = dofile("tests/c/every_call.lua")(declarations_in(headers), table.concat(code))
  project "every_call_test"
  includedirs "tests/c"
  files { write(GENERATED .. "/every_call.c", source) }
end
