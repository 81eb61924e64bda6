-- The zip that GAIT_ZIP names, unpacked into a folder with an awkward name, and ways to run what it holds.
-- .ci/wine gives the prefix.
local lu = require "luaunit"
local support = require "tests.cli.support"

local quote = support.quote
local unpacked = {}

local PREFIX = assert(os.getenv "WINEPREFIX", "run this through `make test-windows`")
local home = support.folder()
support.expect(home:shell(("unzip -q %s -d 'Mein Spiel ü 日本'"):format(quote(assert(os.getenv "GAIT_ZIP")))), 0)
unpacked.root = home.path .. "/" .. home:shell("ls -d Mein*/gait-*").output:match "[^\n]*"

---Starts gait.exe as support.program starts Linux's.
unpacked.program =
  home:write("bin/gait", ('#!/bin/sh\nexec wine %s "$@"\n'):format(quote(unpacked.root .. "/bin/gait.exe")))
assert(os.execute("chmod +x " .. quote(unpacked.program)))

---@param folder support.Folder
---@param ... string
---@return support.Result
function unpacked.run(folder, ...)
  return support.run({ ... }, { directory = folder.path, program = unpacked.program })
end

---As Folder:shell, with `gait` being gait.exe and ROOT the zip's folder.
---@param folder support.Folder
---@param script string
---@return support.Result
function unpacked.shell(folder, script)
  return folder:shell(("PATH=%s/bin:$PATH ROOT=%s\n%s"):format(quote(home.path), quote(unpacked.root), script))
end

---Runs a script in two folders of these files, with Linux's `gait` and with Windows's. What it prints and the files
---that it leaves must be the same, byte for byte.
---@param files? table<string, string>
---@param script string
---@return support.Result result, support.Folder folder # of Windows
function unpacked.expect_as_on_linux(files, script)
  local linux, windows = support.folder(files), support.folder(files)
  local expected = linux:shell(("ROOT=%s\n%s"):format(quote(unpacked.root), script))
  local result = unpacked.shell(windows, script)
  support.expect(expected, 0)
  lu.assertEquals(result.output, expected.output)
  lu.assertEquals(result.status, 0)
  support.expect(home:shell(("diff -r -x .script %s %s"):format(linux.path, windows.path)), 0)
  return result, windows
end

---For the helpers of other tests, which start support.program.
---@generic T
---@param start fun(...): T
---@param ... any
---@return T
function unpacked.in_place_of_linux(start, ...)
  local own = support.program
  support.program = unpacked.program
  local ok, started = pcall(start, ...)
  support.program = own
  return ok and started or error(started, 0)
end

---Makes the folder a drive, such as "d:", or a share, such as "unc/server/share". No network is involved.
---@param folder support.Folder
---@param name string
function unpacked.mount(folder, name)
  local link = quote(PREFIX .. "/dosdevices/" .. name)
  support.expect(home:shell(('mkdir -p "$(dirname %s)" && ln -sfn %s %s'):format(link, quote(folder.path), link)), 0)
end

return unpacked
