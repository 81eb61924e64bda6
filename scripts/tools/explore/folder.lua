-- The folder of a search: a scenario for each finding, and findings.json, which a merge or a comparison reads.
local dkjson = require "dkjson"
local json = require "tools.json"
local native = require "gait.native"
local output = require "tools.output"
local paths = require "loader.paths"
local scenario_file = require "tools.explore.scenario_file"

local folder = {}

local VERSION = 1
local FINDINGS = "findings.json"
local NAMED, LISTED = { "triggers", "starts" }, { "traps", "falls", "errors" }
folder.NAMED, folder.LISTED = NAMED, LISTED

---@param path string
---@return string?
local function contents_of(path)
  local file <close> = io.open(path, "rb")
  return file and file:read "a"
end

---@param path string
local function make_folders(path)
  if not (native.file_kind(path) or paths.is_root(path)) then
    make_folders(paths.directory(path))
    local ok, problem = native.make_directory(path)
    if not ok and not native.file_kind(path) then -- another shard may have been quicker
      error(problem, 0)
    end
  end
end

---Raises now, and not after a long search, if it cannot be written.
---@param out string
function folder.claim(out)
  make_folders(out)
  output.claim(out .. "/" .. FINDINGS, "the findings")
  local earlier = contents_of(out .. "/" .. FINDINGS)
  if earlier and not earlier:find '"explored":' then
    output.refuse(out .. "/" .. FINDINGS, "the findings", "another file has that name")
  end
end

---@param out string
---@param path string from the working folder, or a bare name
---@return string # from that folder
local function seen_from(out, path)
  local target, base, up = native.real_path(path), assert(native.real_path(out)), ""
  if not (target and path:find "%.") then
    return path
  end
  while not paths.is_root(base) and target:sub(1, #base + 1) ~= base .. "/" do
    base, up = paths.directory(base), up .. "../"
  end
  return paths.is_root(base) and target or up .. target:sub(#base + 2)
end

---@param path string
---@return boolean
local function is_ours(path)
  return (contents_of(path) or ""):sub(1, #scenario_file.FIRST_WORDS) == scenario_file.FIRST_WORDS
end

---@param result explore.Result
---@param visit fun(stem: string, title: string, arrival: Arrival)
local function each_arrival(result, visit)
  for _, group in ipairs(NAMED) do
    for _, name in ipairs(result.names[group]) do
      local stem = (group == "starts" and "start_" or "") .. name:gsub("[^%w_-]", "_"):sub(1, 60)
      if result[group][name] then
        visit(stem, ("reaches the %s %s"):format(group:sub(1, -2), name), result[group][name])
      end
    end
  end
  for _, group in ipairs(LISTED) do
    for index, arrival in ipairs(result[group]) do
      visit(("%s_%d"):format(group:sub(1, -2), index), ("%s %d"):format(group:sub(1, -2), index), arrival)
    end
  end
end

---It replaces what an earlier search wrote, and nothing else.
---@param job explore.Job
---@param result explore.Result whose arrivals get their `scenario`
function folder.write_scenarios(job, result)
  local out, scenario, is_written = assert(job.out), job.scenario, {}
  local setting =
    { level = seen_from(out, scenario.level), use = {}, tick_rate = scenario.tick_rate, seed = scenario.seed }
  setting.params = job.settings:resolver((assert(require("tools.libraries").load(scenario.use))))(scenario.params, {})
  for index, name in ipairs(scenario.use) do
    setting.use[index] = seen_from(out, name)
  end
  each_arrival(result, function(stem, title, arrival)
    local path, number = paths.tidy(("%s/%s.lua"):format(out, stem)), 1
    while is_written[path:lower()] or native.file_kind(path) and not is_ours(path) do
      number = number + 1
      path = paths.tidy(("%s/%s_%d.lua"):format(out, stem, number))
    end
    os.remove(path) -- an earlier search's, which `output` would spare like any Lua file
    output.write(path, scenario_file.source(title, arrival, setting), false, "a scenario")
    arrival.scenario, is_written[path:lower()] = path, true
  end)
  local has_earlier, earlier = pcall(folder.read, out)
  each_arrival(has_earlier and earlier or result, function(_, _, arrival)
    local path = paths.join(out, paths.name(arrival.scenario or ""))
    if not is_written[path:lower()] and is_ours(path) then
      os.remove(path)
    end
  end)
end

local NULL = setmetatable({}, { __name = "null" })

---@param result explore.Result
---@param has_places? boolean
---@return string
function folder.as_json(result, has_places)
  local function shown(arrival)
    return {
      seconds = arrival.seconds,
      position = arrival.position,
      scenario = arrival.scenario,
      message = arrival.message,
    }
  end
  local document = { explored = VERSION, places = has_places and json.list(result.places) or nil }
  document.shard = result.shard
  document.ticks, document.cells, document.cell_size, document.unsettled =
    result.ticks, result.cells, result.cell_size, result.unsettled
  for _, group in ipairs(NAMED) do
    document[group] = {}
    for _, name in ipairs(result.names[group]) do
      document[group][name] = result[group][name] and shown(result[group][name]) or 0 / 0 -- which is written as null
    end
  end
  for _, group in ipairs(LISTED) do
    document[group] = json.list {}
    for index, arrival in ipairs(result[group]) do
      document[group][index] = shown(arrival)
    end
  end
  return json.encode(document, not has_places and "" or nil) .. "\n"
end

---@param out string
---@param result explore.Result
function folder.write_findings(out, result)
  output.write(out .. "/" .. FINDINGS, folder.as_json(result, true), true, "the findings")
end

---@param document any
---@return explore.Result
local function checked(document)
  local schema, place = require "loader.schema", { file = "", line = 0, title = FINDINGS, keys = {} }
  local point = schema.list(schema.number)
  local function check_arrival(arrival)
    assert(#point(arrival.position, place) == 3 and schema.number(arrival.seconds, place))
    assert(arrival.scenario == nil or schema.string(arrival.scenario, place))
  end
  assert(document.explored == VERSION and document.ticks + document.cells + document.cell_size + document.unsettled)
  document.names = {}
  for _, group in ipairs(NAMED) do
    document.names[group] = schema.sorted_names(document[group])
    for _, name in ipairs(document.names[group]) do
      document[group][name] = document[group][name] ~= NULL and document[group][name] or nil
    end
  end
  each_arrival(document, function(_, _, arrival)
    check_arrival(arrival)
  end)
  for _, row in ipairs(document.places) do
    assert(#point(row, place) == 5)
  end
  return document
end

---Raises.
---@param out string
---@return explore.Result
function folder.read(out)
  local path = paths.join(out, FINDINGS)
  local source = contents_of(path) or error(("%s: no such file; give the --out of an earlier search"):format(path), 0)
  local ok, result = pcall(checked, (dkjson.decode(source, 1, NULL)))
  return ok and result or error(("%s: these are not the findings of this version of gait explore"):format(path), 0)
end

return folder
