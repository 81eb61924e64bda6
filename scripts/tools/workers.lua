-- Shares numbered tasks among copies of this process, which inherit whatever it has already loaded.
local native = require "gait.native"

local workers = {}

local LARGEST_BATCH = 32 -- tasks in one message: enough to hide the cost of passing it
local BATCHES_A_WORKER = 64 -- at least, so that all finish at nearly the same time

local NUMBER_FORMATS = { integer = "j", float = "n" }

---@param value any a string, number or boolean, or a table of those
---@param pieces string[] grows
---@return string[] pieces
local function pack(value, pieces)
  if type(value) == "table" then
    pieces[#pieces + 1] = "{"
    for key, item in next, value do
      pack(item, pack(key, pieces))
    end
    pieces[#pieces + 1] = "}"
  elseif type(value) == "boolean" then
    pieces[#pieces + 1] = value and "t" or "f"
  else
    local format = type(value) == "string" and "s" or NUMBER_FORMATS[math.type(value)]
    pieces[#pieces + 1] = format .. format:pack(value)
  end
  return pieces
end

---@param bytes string
---@param at integer
---@return any value, integer after
local function unpack(bytes, at)
  local tag = bytes:sub(at, at)
  if tag == "t" or tag == "f" then
    return tag == "t", at + 1
  elseif tag ~= "{" then
    return tag:unpack(bytes, at + 1)
  end
  local items, after = {}, at + 1
  while bytes:sub(after, after) ~= "}" do
    local key, value_at = unpack(bytes, after)
    items[key], after = unpack(bytes, value_at)
  end
  return items, after + 1
end

---A worker's whole life.
---@param channel native.Worker
---@param work fun(task: integer): any
local function serve(channel, work)
  local ok, problem = pcall(function()
    for request in native.receive_message, channel do
      local first, last = ("jj"):unpack(request)
      local results = {}
      for task = first, last do
        results[task] = work(task)
      end
      native.send_message(channel, table.concat(pack(results, {})))
    end
  end)
  if not ok then
    native.send_message(channel, table.concat(pack(tostring(problem), {})))
  end
  native.end_worker(channel)
end

---@class workers.Pool
---@field channels native.Worker[]
local Pool = {}
Pool.__index = Pool

---@param work fun(task: integer): any
---@return native.Worker channel
function Pool:add(work)
  local channel, is_copy = native.fork_worker()
  if is_copy then
    serve(channel, work)
  end
  table.insert(self.channels, channel)
  return channel
end

---Raises what the worker raised.
---@return table<integer, any> results by task
---@return native.Worker channel of the worker that is now free
function Pool:receive()
  local channel = self.channels[native.wait_for_message(self.channels)]
  local message = native.receive_message(channel)
  local results = message and unpack(message, 1) or "a worker process ended unexpectedly; was it out of memory?"
  return type(results) == "table" and results or error(results, 0), channel
end

function Pool:__close()
  for _, channel in ipairs(self.channels) do
    native.end_worker(channel)
  end
end

---@return workers.Pool
local function new_pool()
  return setmetatable({ channels = {} }, Pool)
end

---Calls `receive` in this process for each task in order, whichever worker finishes first.
---@param first integer
---@param last integer
---@param jobs integer with 1, all is done in this process
---@param work fun(task: integer): any gives a string, number or boolean, or a table of those
---@param receive fun(result: any, task: integer)
function workers.each(first, last, jobs, work, receive)
  jobs = math.min(jobs, last - first + 1)
  if jobs <= 1 then
    for task = first, last do
      receive(work(task), task)
    end
    return
  end
  local pool <close> = new_pool()
  local batch = math.max(1, math.min(LARGEST_BATCH, (last - first) // (jobs * BATCHES_A_WORKER)))
  local unassigned, finished = first, {}
  local function assign(channel)
    if unassigned <= last then
      native.send_message(channel, ("jj"):pack(unassigned, math.min(unassigned + batch - 1, last)))
      unassigned = unassigned + batch
    end
  end
  for _ = 1, jobs do
    assign(pool:add(work))
  end
  for task = first, last do
    while finished[task] == nil do
      local results, channel = pool:receive()
      assign(channel)
      for done, result in next, results do
        finished[done] = result
      end
    end
    receive(finished[task], task)
    finished[task] = nil
  end
end

---Calls a function in a copy of this process, so that nothing that it loads or changes stays.
---@generic T
---@param work fun(): T
---@return T
function workers.apart(work)
  local pool <close> = new_pool()
  native.send_message(pool:add(work), ("jj"):pack(1, 1))
  return pool:receive()[1]
end

return workers
