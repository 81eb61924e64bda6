-- Every command explains itself, in --help and in the manual page.
local lu = require "luaunit"
local support = require "tests.cli.support"

---Gives each command's help by its full name, finding subcommands as a reader would.
local function collect_help(words, pages)
  local arguments = { table.unpack(words) }
  arguments[#arguments + 1] = "--help"
  local result = support.run(arguments)
  local name = table.concat({ "gait", table.unpack(words) }, " ")
  support.expect(result, 0, "Usage: " .. name)
  lu.assertEquals(result.stderr, "")
  pages[name] = result.stdout
  for command in (result.stdout:match "\nCommands:(.*)" or ""):gmatch "\n   (%l+)" do
    arguments[#arguments] = command
    collect_help(arguments, pages)
  end
  return pages
end

local pages = collect_help({}, {})

TestHelp = {}

function TestHelp.test_the_version_is_the_headers()
  local result = support.run { "--version" }
  support.expect(result, 0)
  lu.assertEquals(
    result.stdout,
    "gait " .. support.read("runtime/include/gait/base.h"):match 'GAIT_VERSION "(.-)"' .. "\n"
  )
end

function TestHelp.test_every_command_is_listed()
  for file in assert(io.popen "ls scripts/tools/commands"):lines() do
    lu.assertNotNil(pages["gait " .. file:match "^(.*)%.lua$"], file)
  end
  lu.assertNotNil(pages["gait bench movement"])
end

function TestHelp.test_every_argument_is_described()
  for name, page in pairs(pages) do
    -- A description starts in the 26th column, of the label's last line or of the next.
    for label, rest in (page:match "\n%u%l+:(\n.*)"):gsub("\n   (%S)", "\0%1"):gmatch "\0(%S+)([^\0]*)" do
      local is_described = (label .. rest):find "^[^\n]-  +%S" or rest:find("\n" .. (" "):rep(25) .. "%S")
      lu.assertNotNil(is_described or rest:find "^[^\n]*,$", name .. " " .. label)
    end
  end
end

function TestHelp.test_the_manual_page_has_every_command_and_option()
  local result = support.run { "--manual" }
  support.expect(result, 0, ".TH GAIT 1")
  local manual = result.stdout:gsub("\\%-", "-")
  for name, page in pairs(pages) do
    local section = manual:match((name == "gait" and "%.SH OPTIONS" or "%.SS " .. name) .. "(\n.-)\n%.S[SH] ")
    lu.assertNotNil(section, name)
    for option in page:gmatch "\n   (%-%-[%w-]+)" do
      lu.assertStrContains(section, "\\fB" .. option)
    end
  end
end

function TestHelp.test_a_full_disk_is_an_error()
  for _, flag in ipairs { "--version", "--manual" } do
    support.expect(support.folder():shell("gait " .. flag .. " >/dev/full"), 2, "cannot write the output")
  end
end

support.main()
