-- The program that decodes Draco data: its limits, and what gait makes of one that is missing or misbehaves.
local lu = require "luaunit"
local new_gltf = require "tests.cli.gltf"
local support = require "tests.cli.support"

local expect = support.expect

local DECODER = support.program:match ".*/" .. "gait-draco"
local GREETING = "gait-draco " .. support.run({ "--version" }).stdout:match "^gait (.*)"
local GREET = ("printf %%s %s\n"):format(support.quote(GREETING))
local BROKE_DOWN = "a.gltf: the file is damaged: its decoder broke down on it"

-- Its one packed primitive is too large to wait in a socket, so a decoder that ends early breaks off the sending.
local PACKED_BYTES = 1 << 20
local REQUEST_BYTES = 12 + PACKED_BYTES

---A folder with a copy of gait, and a file whose Draco data is all zeros.
local function with_no_decoder()
  local gltf = new_gltf()
  local positions = gltf:accessor("VEC3", { 0, 0, 0, 1, 0, 0, 0, 0, 1 })
  local view = gltf:add("bufferViews", { buffer = 0, byteOffset = #gltf.bytes, byteLength = PACKED_BYTES })
  gltf.bytes = gltf.bytes .. ("\0"):rep(PACKED_BYTES)
  local packing = { bufferView = view, attributes = { POSITION = 0 } }
  local primitive = { attributes = { POSITION = positions }, extensions = { KHR_draco_mesh_compression = packing } }
  gltf:node { name = "it", mesh = gltf:add("meshes", { primitives = { primitive } }) }
  local folder = support.folder(gltf:files())
  expect(folder:shell(("cp %s ."):format(support.quote(support.program))), 0)
  return folder
end

---@param script string what a shell does in the decoder's place
---@param command? string
local function check_with(script, command)
  local folder = with_no_decoder()
  folder:write("gait-draco", "#!/bin/sh\n" .. script)
  return folder:shell("chmod +x gait-draco; " .. (command or "./gait check a.gltf")), folder
end

---@param answer string the bytes that it gives once it has read the request
local function check_answer(answer)
  local escaped = answer:gsub(".", function(byte)
    return ("\\%03o"):format(byte:byte())
  end)
  return (check_with(GREET .. ("head -c %d >/dev/null; printf '%s'"):format(REQUEST_BYTES, escaped)))
end

local function triangle(x, last_corner)
  return ("=I4I4I4 fffffffff I4I4I4"):pack(1, 3, 3, 0, 0, 0, x, 0, 0, 0, 0, 1, 0, 1, last_corner)
end

function test_a_missing_decoder_is_named_with_its_place()
  local folder = with_no_decoder()
  local needs = "a.gltf: reading Draco data needs the program gait-draco, which cannot be started: "
  expect(folder:shell "./gait check a.gltf", 2, needs, folder.path:match "/[^/]*$" .. "/gait-draco: No such file")
end

function test_a_link_to_gait_finds_the_decoder_beside_the_real_one()
  local command = ("ln -sf %s gait; ./gait check a.gltf"):format(support.quote(support.program))
  expect(with_no_decoder():shell(command), 2, "in meshes[0], the Draco data cannot be decoded")
end

function test_the_decoder_of_another_release_is_refused()
  expect(check_with "echo gait-draco 0.0.1", 2, "/gait-draco: it does not answer as that of Gait ")
end

function test_a_decoder_that_ends_early_raises_no_signal_and_prints_nothing()
  local result = check_with(GREET .. "echo last words >&2")
  expect(result, 2, BROKE_DOWN)
  lu.assertNotStrContains(result.output, "last words")
end

function test_a_decoder_runs_out_of_time_though_the_host_ignores_that_signal()
  local result = check_with(GREET .. "kill -ALRM $$", "trap '' ALRM; ./gait check a.gltf")
  expect(result, 2, "a.gltf: reading the file is over the limit of 5 seconds")
end

function test_an_answer_is_checked()
  expect(check_answer(triangle(1, 2)), 0)
  expect(check_answer(triangle(1, 3)), 2, "a triangle uses vertex 3 of 3")
  expect(check_answer(triangle(0 / 0, 2)), 2, "a.gltf")
  expect(check_answer(triangle(1, 2):sub(1, -2)), 2, BROKE_DOWN)
  expect(check_answer(("=I4I4I4"):pack(2, 0, 0)), 2, BROKE_DOWN)
  expect(check_answer(("=I4I4I4I4"):pack(1, 0, 1, 0)), 2, BROKE_DOWN)
  expect(check_answer(("=I4I4I4"):pack(1, 0xFFFFFFFF, 3)), 2, "1024 MiB of buffers")
end

function test_a_decoder_gets_none_of_the_hosts_files_or_environment()
  local _, folder = check_with("{ ls -l /proc/$$/fd; env; } >seen", "OF_HOST=1 ./gait check a.gltf 7>of_host")
  lu.assertStrContains(folder:read "seen", "0 -> socket:")
  lu.assertNotStrContains(folder:read("seen"):lower(), "of_host")
end

function test_the_decoder_limits_its_time_and_memory()
  local script = 'coproc { exec %s; }; read -r <&"${COPROC[0]}"; cat /proc/$COPROC_PID/{limits,status}'
  local result = support.folder():shell(script:format(support.quote(DECODER)))
  expect(result, 0)
  lu.assertEquals(result.stdout:match "Max cpu time +(%w+)", "5")
  local limit, used_kib = result.stdout:match "Max address space +(%d+)", result.stdout:match "VmSize:%s+(%d+)"
  lu.assertAlmostEquals(limit / 2 ^ 20 - used_kib / 2 ^ 10, 512, 8)
end

support.main()
