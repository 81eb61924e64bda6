-- Shares numbered tasks among workers. A worker is this program started again, which is told how to load its work.
local inputs = require "loader.inputs"
local native = require "gait.native"
local schema = require "loader.schema"
local warnings = require "loader.warnings"

local workers = {}

local LARGEST_BATCH = 32 -- tasks in one message: enough to hide the cost of passing it
local BATCHES_A_WORKER = 64 -- at least, so that all finish at nearly the same time

---How a worker comes by the function that does a task.
---@class workers.Recipe
---@field module string which gives a function that takes the `setup` and returns that one
---@field setup table of strings, numbers, booleans and such tables

---A worker's first message.
---@class workers.Briefing
---@field recipe workers.Recipe
---@field stamps table<string, string> of the files that its starter has read
---@field warnings string[] that its starter has told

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

---@param channel native.Worker
---@param value any
local function send(channel, value)
  native.send_message(channel, table.concat(pack(value, {})))
end

---For a worker to load what its starter has loaded, and so has already shown the warnings and prints of.
---@param load function
---@param ... any
---@return any result
function workers.quietly(load, ...)
  native.mute_log(true)
  local ok, result = pcall(load, ...)
  native.mute_log(false)
  if not ok then
    error(result, 0)
  end
  return result
end

---@param briefing workers.Briefing
---@return fun(task: integer): any
local function load_work(briefing)
  for _, line in ipairs(briefing.warnings) do
    warnings.tell(line)
  end
  local ok, work = pcall(require(briefing.recipe.module), briefing.recipe.setup)
  for _, path in ipairs(schema.sorted_names(briefing.stamps)) do
    if native.file_identity(path) and native.file_stamp(path) ~= briefing.stamps[path] then
      error(("%s changed while the workers were loading; run the command again"):format(path), 0)
    end
  end
  if not ok then
    error(work, 0)
  end
  return work
end

---A worker's whole life.
---@param name string of its channel
function workers.serve(name)
  local channel = native.join_starter(name)
  local ok, problem = pcall(function()
    local work = workers.quietly(load_work, (unpack(assert(native.receive_message(channel)), 1)))
    for request in native.receive_message, channel do
      local first, last = ("jj"):unpack(request)
      local results = {}
      for task = first, last do
        results[task] = work(task)
      end
      send(channel, results)
    end
  end)
  if not ok then
    send(channel, tostring(problem))
  end
  native.end_worker(channel)
end

---@class workers.Pool
---@field channels native.Worker[]
local Pool = {}
Pool.__index = Pool

---@param count integer
---@param recipe workers.Recipe
function Pool:start(count, recipe)
  for index = 1, count do
    self.channels[index] = native.start_worker()
  end
  for _, channel in ipairs(self.channels) do
    send(channel, { recipe = recipe, stamps = inputs.stamps, warnings = warnings.all_told() })
  end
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
---@param recipe? workers.Recipe for the same work; only one job can do without
---@param receive fun(result: any, task: integer)
function workers.each(first, last, jobs, work, recipe, receive)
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
  pool:start(jobs, assert(recipe))
  for _, channel in ipairs(pool.channels) do
    assign(channel)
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

---Has one task done by a worker, so that nothing that it loads or changes stays.
---@param recipe workers.Recipe
---@return any
function workers.apart(recipe)
  local pool <close> = new_pool()
  pool:start(1, recipe)
  native.send_message(pool.channels[1], ("jj"):pack(1, 1))
  return pool:receive()[1]
end

return workers
