-- Runs a page's fenced blocks in order, as a reader would: in one shell, in a folder that `gait new project` made.
--
--   lua, c, ini,
--   js            A file, named by a comment on its first line. A later command must use it, itself or through a file.
--   sh            Commands, each of which must succeed.
--   text          Parts of lines that the commands just above printed, in order. "..." stands for anything.
--
-- Any other block fails the page.
local lu = require "luaunit"
local markdown = require "tests.docs.markdown"
local samples = require "tests.docs.samples"
local support = require "tests.cli.support"

local examples = {}

---The only commands that are not run as they stand, and why.
examples.NOT_RUN = {
  ["make demo"] = "it builds; the suite `offline` runs its tour",
  ["make play"] = "it builds; tests/window opens the park",
  ["make test"] = "it runs this test",
  ["make package && sudo apt install ./build/gait_*.deb"] = "it needs root; tests/install builds and unpacks the .deb",
  ["sudo make install"] = "it needs root; tests/install installs into a folder",
}

---It quotes the headers, which the build compiles and `make check-docs` compares it with.
local C_REFERENCE = "docs/reference/c.md"

local FILE_NAMES =
  { lua = "^%-%- (%S+%.lua)\n", c = "^/%* (%S+%.c) %*/\n", ini = "^; (%S+%.ini)\n", js = "^// (%S+%.mjs)\n" }
local SEPARATOR = "== the next block =="

---@alias examples.Suite "cli"|"window"|"install"|"love"|"module"

---@param code string
---@return examples.Suite # the one that has what these commands need
local function suite_for(code)
  local lines = "\n" .. code
  return lines:find "\ngait play " and "window"
    or lines:find "\ncc " and "install"
    or lines:find "\nluajit " and "love"
    or lines:find "\nnode " and "module"
    or "cli"
end

---@param code string
---@return string[] # without comments, and with continued lines joined
function examples.commands_in(code)
  local commands = {}
  for line in code:gsub("\\\n", ""):gmatch "[^\n]+" do
    commands[#commands + 1] = (" " .. line):gsub("%s+# .*", ""):match "%S.*"
  end
  return commands
end

---@param text string
---@param unused table<string, string> the files that nothing has used yet; loses those that the text names
local function use_files(text, unused)
  for name in text:gmatch "[%w_.-]+" do
    local code = unused[name]
    if code then
      unused[name] = nil
      use_files(code, unused)
    end
  end
end

---@param text string a page
---@param suite examples.Suite
---@return string script, string[] shown what the page shows after each block of commands
local function script_of(text, suite)
  local script, shown, unused, follows = {}, {}, {}, nil
  for _, block in ipairs((markdown.parse(text))) do
    local place = ("line %d: "):format(block.line)
    if block.language == "sh" then
      local is_ours = suite_for(block.code) == "cli" or suite_for(block.code) == suite
      for _, command in ipairs(examples.commands_in(block.code)) do
        if is_ours and not examples.NOT_RUN[command] then
          -- `set -e` alone would pass over a failure before `&&`.
          local complaint = support.quote(place .. "this failed: " .. command)
          table.insert(script, ("{ %s\n} || { echo %s; exit 1; }"):format(command, complaint))
        end
        use_files(command:find "^gait check " and "" or command, unused)
      end
      table.insert(script, "echo " .. SEPARATOR)
      table.insert(shown, "")
      follows = is_ours and "ours" or "others"
    elseif block.language == "text" then
      assert(follows, place .. "this output follows no commands")
      shown[#shown], follows = follows == "ours" and block.code or "", nil
    else
      local pattern = assert(FILE_NAMES[block.language], place .. "no way to run this kind of block")
      local name = assert(block.code:match(pattern), place .. "the first line must name the file")
      assert(not unused[name], place .. "nothing ran the earlier " .. name)
      table.insert(script, ("printf %%s %s > %s"):format(support.quote(block.code), name))
      unused[name], follows = block.code, nil
    end
  end
  assert(not next(unused), ("nothing runs %s"):format(next(unused)))
  return table.concat(script, "\n"), shown
end

---@param output string
---@param shown string
local function expect_shown(output, shown)
  local position = 1
  for line in shown:gmatch "[^\n]+" do
    local pattern = line:gsub("%p", "%%%0"):gsub("%%%.%%%.%%%.", "[^\n]-")
    local _, last = output:find(pattern, position)
    position = assert(last, ("the page shows '%s', but the commands printed:\n%s"):format(line, output)) + 1
  end
end

---A port that the system has just called free, so that a page's server and client meet no other program.
---@param folder support.Folder
---@return string
local function free_port(folder)
  local probe = "coproc gait serve playground.lua --port 0; head -n 1 <&$COPROC; kill $!; wait"
  return assert(folder:shell(probe).output:match "127%.0%.0%.1:(%d+)")
end

---@param text string a page
---@param suite examples.Suite whose commands run, beside those that need only `gait`
---@param preparation? string shell that runs first
---@return support.Folder # as the page left it
function examples.run(text, suite, preparation)
  local script, shown = script_of(text, suite)
  local folder = support.folder(samples)
  support.expect(folder:run("new", "project", "."), 0)
  if script:find "gait serve " then
    script = script:gsub("7777", free_port(folder))
  end
  local opening = "set -o pipefail; trap 'kill $(jobs -p) 2>/dev/null || true' EXIT\n"
  local result = folder:shell(opening .. (preparation or "") .. "\n" .. script)
  support.expect(result, 0)
  local count = 0
  for output in result.output:gmatch("(.-)" .. SEPARATOR) do
    count = count + 1
    expect_shown(output, shown[count])
  end
  lu.assertEquals(count, #shown)
  return folder
end

---@param suite examples.Suite
---@return table<string, string> # the text of each page that the suite must run, by its path
function examples.pages_for(suite)
  local pages = {}
  for _, path in ipairs(markdown.PAGES) do
    local text = assert(support.read(path))
    for _, block in ipairs(path ~= C_REFERENCE and markdown.parse(text) or {}) do
      if suite == "cli" or block.language == "sh" and suite_for(block.code) == suite then
        pages[path] = text
      end
    end
  end
  assert(next(pages), "no page has an example for this suite")
  return pages
end

return examples
