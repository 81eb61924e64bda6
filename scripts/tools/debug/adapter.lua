-- Serves the Debug Adapter Protocol on standard input and output.
local console = require "tools.debug.console"
local debugger = require "tools.debug.debugger"
local dkjson = require "dkjson"
local json = require "tools.json"
local native = require "gait.native"
local paths = require "loader.paths"

local adapter = {}

local THREAD = 1
local LONGEST_MESSAGE = 16 << 20 -- bytes
local REASONS =
  { breakpoint = "breakpoint", step = "step", error = "exception", start = "entry", tick = "function breakpoint" }

---@class debug.Adapter: debug.Front
---@field package sequence integer
---@field package open fun(arguments: table): scenario.Case, scenario.Options
---@field package debugger debug.Debugger
---@field package console debug.Console
---@field package handles { frame: integer, expression: string? }[] of variables, until the run goes on
---@field package sources string[] the shipped scripts that frames have named
---@field package first_line integer 1, or 0 for a client that counts from that
---@field package launch? table
---@field package is_configured? boolean
---@field package has_begun? boolean
---@field package postponed? table a request that had to come to this stop again
local Adapter = {}
Adapter.__index = Adapter

---@param message table
function Adapter:send(message)
  self.sequence = self.sequence + 1
  message.seq = self.sequence
  local text = json.encode(message)
  io.stdout:write(("Content-Length: %d\r\n\r\n"):format(#text), text):flush()
end

---@param event string
---@param body? table
function Adapter:tell(event, body)
  self:send { type = "event", event = event, body = body }
end

---Raises for what is no message, since the next one could not be found.
---@return table? # nil at the end of the input
local function receive()
  local length
  for line in io.stdin:lines() do
    length = tonumber(line:match "^[Cc]ontent%-[Ll]ength:%s*(%d+)") or length
    if line:find "^\r?$" then
      local message = length and length <= LONGEST_MESSAGE and dkjson.decode(io.stdin:read(length) or "")
      return type(message) == "table" and message or error("the input is not the Debug Adapter Protocol", 0)
    end
  end
end

---Each gives the response's body, and true to let the run go on.
local requests = {}

---@param self debug.Adapter
function requests.initialize(self, arguments)
  self.first_line = arguments.linesStartAt1 == false and 0 or 1
  return {
    supportsConfigurationDoneRequest = true,
    supportsEvaluateForHovers = true,
    supportsFunctionBreakpoints = true,
    supportsStepBack = true,
  }
end

---@param self debug.Adapter
function requests.launch(self, arguments)
  self.debugger.subject = debugger.scenario(self.open(arguments))
  self.launch = arguments
  return nil, self.is_configured
end

---@param self debug.Adapter
function requests.configurationDone(self)
  self.is_configured = true
  return nil, self.launch ~= nil and not self.has_begun
end

---@param self debug.Adapter
function requests.setBreakpoints(self, arguments)
  local lines, answers = {}, json.list {}
  for index, wanted in ipairs(arguments.breakpoints or {}) do
    lines[wanted.line + 1 - self.first_line], answers[index] = true, { verified = true, line = wanted.line }
  end
  self.debugger.lines[self.sources[arguments.source.sourceReference] or arguments.source.path] = lines
  return { breakpoints = answers }
end

---A function's name stands for a tick's number or an event's name.
---@param self debug.Adapter
function requests.setFunctionBreakpoints(self, arguments)
  local answers = json.list {}
  for mark in pairs(self.debugger.marks) do
    self.debugger.marks[mark] = nil
  end
  for index, wanted in ipairs(arguments.breakpoints) do
    self.debugger.marks[math.tointeger(tonumber(wanted.name)) or wanted.name], answers[index] =
      true, { verified = true }
  end
  return { breakpoints = answers }
end

function requests.setExceptionBreakpoints() end -- it always stops at an error

function requests.threads()
  return { threads = { { id = THREAD, name = "scenario" } } }
end

---@param self debug.Adapter
---@param file string
---@return table
local function source_of(self, file)
  if native.file_kind(file) and not file:find "^<" then
    return { name = paths.name(file), path = paths.for_system(file) }
  end
  local number = 1
  while self.sources[number] and self.sources[number] ~= file do
    number = number + 1
  end
  self.sources[number] = file
  return { name = paths.name(file), sourceReference = number }
end

---@param self debug.Adapter
function requests.source(self, arguments)
  return { content = assert(native.read_script(assert(self.sources[arguments.sourceReference], "no such source"))) }
end

---@param self debug.Adapter
function requests.stackTrace(self, arguments)
  local stack, listed = self.debugger:stack(), json.list {}
  local first = (arguments.startFrame or 0) + 1
  for id = first, math.min(#stack, (arguments.levels or 0) > 0 and first + arguments.levels - 1 or #stack) do
    local file, line, name = table.unpack(stack[id])
    listed[#listed + 1] = {
      id = id,
      name = ("%s (tick %d)"):format(name ~= "" and name or "callback", self.debugger.moment.tick),
      source = source_of(self, file),
      line = tonumber(line) - 1 + self.first_line,
      column = 1,
    }
  end
  return { stackFrames = listed, totalFrames = #stack }
end

---@param self debug.Adapter
---@param frame integer
---@param expression? string
---@return integer # 0 for what cannot be opened
local function handle_of(self, frame, expression)
  self.handles[#self.handles + 1] = expression ~= "" and { frame = frame, expression = expression } or nil
  return expression ~= "" and #self.handles or 0
end

---@param self debug.Adapter
function requests.scopes(self, arguments)
  local locals = { name = "Locals", presentationHint = "locals", expensive = false }
  locals.variablesReference = handle_of(self, arguments.frameId)
  return { scopes = { locals } }
end

---@param self debug.Adapter
function requests.variables(self, arguments)
  local handle, variables = assert(self.handles[arguments.variablesReference], "no such variable"), json.list {}
  local rows = assert(self.debugger:look(handle.frame, handle.expression))
  for index = handle.expression and 2 or 1, #rows do
    local name, value, expression = table.unpack(rows[index])
    variables[#variables + 1] =
      { name = name, value = value, variablesReference = handle_of(self, handle.frame, expression) }
  end
  return { variables = variables }
end

---@param self debug.Adapter
function requests.evaluate(self, arguments)
  local frame, command = arguments.frameId or 1, arguments.expression:match "^%a+"
  if arguments.context == "repl" and (command == "why" or command == "who" or command == "state") then
    local pieces = {}
    function self.console.write(text)
      pieces[#pieces + 1] = text
    end
    local must_return = self.console:obey(arguments.expression)
    return not must_return and { result = table.concat(pieces), variablesReference = 0 } or nil, must_return
  end
  local row = assert(self.debugger:look(frame, arguments.expression ~= "" and arguments.expression or "nil"))[1]
  return { result = row[2], variablesReference = handle_of(self, frame, row[3]) }
end

local MOVES = {
  continue = "continue",
  reverseContinue = "reverse",
  next = "next",
  stepIn = "step",
  stepOut = "finish",
  stepBack = "previous",
}
for request, command in pairs(MOVES) do
  requests[request] = function(self)
    assert(self.has_begun, "nothing has been launched")
    self.handles = {}
    return request == "continue" and { allThreadsContinued = true } or nil, self.console:obey(command)
  end
end

---@param self debug.Adapter
function requests.disconnect(self)
  self.debugger.is_over = true
  return nil, true
end

---@param request table
---@return boolean? # whether the run is to go on
function Adapter:answer(request)
  local handler = requests[request.command]
    or function()
      error(("no request '%s'"):format(request.command), 0)
    end
  local ok, body, goes_on = pcall(handler, self, request.arguments or {})
  if ok and goes_on and request.command == "evaluate" then
    self.postponed = request
    return true
  end
  local message = not ok and tostring(body):gsub("^scripts/%S+:%d+: ", "") or nil
  self:send {
    type = "response",
    request_seq = request.seq,
    command = request.command,
    success = ok,
    message = message,
    body = ok and body or message and { error = { id = 1, format = "{text}", variables = { text = message } } } or nil,
  }
  if ok and request.command == "initialize" then
    self:tell "initialized"
  end
  return ok and goes_on
end

function Adapter:serve()
  repeat
    local request = receive()
    self.debugger.is_over = not request
  until not request or request.type == "request" and self:answer(request)
end

---@param reason string
function Adapter:on_stop(reason)
  local moment, postponed, is_entry = self.debugger.moment, self.postponed, not self.has_begun
  self.has_begun, self.postponed = true, nil
  if postponed then
    self:answer(postponed)
  elseif moment.kind == "end" then
    self:on_print(moment.text .. "\n" .. self.debugger.breakpoints:missed())
    self:tell("exited", { exitCode = moment.has_passed and 0 or 1 })
    self:tell "terminated"
  elseif is_entry and not self.launch.stopOnEntry and not self.debugger:breakpoint_at(moment) then
    return self.debugger:go_on()
  else
    local kind = is_entry and "entry" or REASONS[reason] or REASONS.tick
    self:tell("stopped", { reason = kind, threadId = THREAD, allThreadsStopped = true, text = moment.text })
  end
  self:serve()
end

---@param text string
function Adapter:on_print(text)
  self:tell("output", { category = "stdout", output = text })
end

---Returns when the client has left.
---@param open fun(arguments: table): scenario.Case, scenario.Options for a launch's arguments
function adapter.serve(open)
  local self = setmetatable({ sequence = 0, open = open, handles = {}, sources = {}, first_line = 1 }, Adapter)
  self.debugger = debugger.new(self)
  self.console = console.new(function() end, function() end)
  self.console.debugger = self.debugger
  self:serve()
  if not self.debugger.is_over then
    self.debugger:run()
  end
end

return adapter
