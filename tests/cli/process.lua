-- The program running in the background, for tests that need several at once.
local dkjson = require "dkjson"
local support = require "tests.cli.support"

local process = {}

local SECONDS_BEFORE_GIVING_UP = 60

---@class support.Process
---@field id string
---@field pipe file* its standard output and error
---@field output string what has been read
local Process = {}
Process.__index = Process

---@type table<support.Process, true>
local running = {}

---@param folder support.Folder
---@param arguments string[]
---@param key? string for GAIT_KEY
---@return support.Process
function process.start(folder, arguments, key)
  local words = { support.quote(support.program) }
  for index, argument in ipairs(arguments) do
    words[index + 1] = support.quote(argument)
  end
  local command = [[cd %s && GAIT_KEY=%s exec timeout -s KILL %d sh -c 'echo $$; exec "$@"' sh %s </dev/null 2>&1]]
  local pipe = assert(
    io.popen(
      command:format(
        support.quote(folder.path),
        support.quote(key or ""),
        SECONDS_BEFORE_GIVING_UP,
        table.concat(words, " ")
      )
    )
  )
  local started = setmetatable({ id = assert(pipe:read "l"), pipe = pipe, output = "" }, Process)
  running[started] = true
  return started
end

---@param name string such as "INT"
function Process:signal(name)
  os.execute(("kill -%s %s"):format(name, self.id))
end

---Reads lines of JSON up to the next with this `event`.
---@param name string
---@return table
function Process:await(name)
  for line in self.pipe:lines "L" do
    self.output = self.output .. line
    local event = dkjson.decode(line)
    if type(event) == "table" and event.event == name then
      return event
    end
  end
  error(("the output ended without '%s':\n%s"):format(name, self.output))
end

---Waits for its end.
---@return support.Result
function Process:finish()
  self.output = self.output .. self.pipe:read "a"
  local _, _, status = self.pipe:close()
  running[self] = nil
  return { status = status or -1, stdout = self.output, stderr = "", output = self.output }
end

---Ends those that a test has left running.
function process.end_all()
  for left in pairs(running) do
    left:signal "KILL"
    left:finish()
  end
end

return process
