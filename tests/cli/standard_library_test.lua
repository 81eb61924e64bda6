-- The standard functions that Gait replaces to count their work give what those of the stock interpreter give.
local lu = require "luaunit"
local support = require "tests.cli.support"

local PRELUDE = [[
local seed = 1
local function pick(list)
  seed = seed * 6364136223846793005 + 1442695040888963407
  return list[(seed >> 33) % #list + 1]
end
local function joined(parts)
  local text = ""
  for _ = 1, pick { 0, 1, 2, 3, 4, 5, 6 } do text = text .. pick(parts) end
  return text
end
local function show(label, ok, ...)
  local words = { ("%q"):format(tostring(label)), ok and "gives" or "fails" }
  for index = 1, ok and select("#", ...) or 0 do words[#words + 1] = ("%q"):format((select(index, ...))) end
  print((table.concat(words, " "):gsub("[^ -~]", string.byte)))
end
]]

---Runs the source in both, and compares what it prints.
local function compare(source, least_successes)
  local folder = support.folder { ["stock.lua"] = PRELUDE .. source }
  folder:write("sandboxed.lua", PRELUDE .. "function test_it()\n" .. source .. "\nend")
  local stock, sandboxed = folder:shell "lua5.4 stock.lua", folder:run("run", "sandboxed.lua")
  support.expect(stock, 0)
  lu.assertEquals(sandboxed.status, 0, sandboxed.output:sub(-500))
  local next_line = sandboxed.stdout:gmatch '\n("[^\n]*)'
  for line in stock.stdout:gmatch "[^\n]+" do
    lu.assertEquals(next_line(), line)
  end
  lu.assertTrue(select(2, stock.stdout:gsub(" gives [^n]", "")) >= least_successes)
end

function test_patterns()
  compare(
    [=[
    local LETTERS = { "a", "a", "b", "ab", "(", ")", " ", "1", "Z", "]", "-", "^", "%", "\0", "\xE9" }
    local PARTS = { "a", "a", "b", ".", ".", "*", "+", "-", "?", "(", ")", "()", "(.)", "(a*)", "(.-)", "^", "$", "%",
      "%a", "%S", "%d", "%1", "%2", "%b()", "%baa", "%f[%w]", "%f[^a]", "%f", "[", "]", "[ab]", "[^a]", "[]a]", "[a-]",
      "[0-a]", "[%]%d]", "[^]]", "%(", "\0", "\xE9" }
    local REPLACEMENTS = { "", "x", "%0%0", "<%1>", "%2", "%%", "%", "%a", 7, { a = "A", b = false, [1] = 2, Z = {} },
      function(first, second) return second or first == "a" and 1.5 end }
    local function all(text, pattern, start)
      local found = ""
      for first, second in text:gmatch(pattern, start) do found = found .. first .. "," .. tostring(second) .. ";" end
      return found
    end
    for _ = 1, 6000 do
      local text, pattern, start = joined(LETTERS), joined(PARTS), pick { 1, 1, 1, 0, 2, 5, 99, -1, -3, -99 }
      local label = text .. " ~ " .. pattern .. " @ " .. start
      show(label, pcall(string.find, text, pattern, start, pick { false, false, false, true }))
      show(label, pcall(string.match, text, pattern, start))
      show(label, pcall(all, text, pattern, start))
      show(label, pcall(string.gsub, text, pattern, pick(REPLACEMENTS), pick { 99, 99, 2, 1, 0 }))
    end]=],
    10000
  )
end

function test_every_byte_in_every_class()
  compare(
    [[
    local bytes = ""
    for byte = 0, 255 do bytes = bytes .. string.char(byte) end
    for byte = 58, 255 do show(byte, pcall(string.gsub, bytes, "%" .. string.char(byte), "")) end]],
    190
  )
end

function test_lists_and_repeats()
  compare(
    [[
    local PLACES = { math.mininteger, -1, 0, 1, 2, 3, 4, 5 }
    for _ = 1, 1000 do
      local list, place = { table.unpack({ "a", "b", "c" }, 1, pick { 0, 1, 2, 3 }) }, pick(PLACES)
      show(place, pcall(table.insert, list, place, "x"))
      show("remove", pcall(table.remove, list, pick(PLACES)))
      show("remove last", pcall(table.remove, list))
      show("concat", pcall(table.concat, list, ",", math.max(pick(PLACES), -1), pick(PLACES)))
      show("concat all", pcall(table.concat, list))
      show("rep", pcall(string.rep, joined { "a", "b" }, pick(PLACES), joined { "", "-" }))
      show("offset", pcall(utf8.offset, "aé€b", pick(PLACES), pick(PLACES)))
      show("len", pcall(utf8.len, "aé€b", pick(PLACES), pick(PLACES)))
    end]],
    3000
  )
end

support.main()
