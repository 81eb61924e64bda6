-- Merges the shards of a search, and compares two searches.
local folder = require "tools.explore.folder"
local paths = require "loader.paths"

local combining = {}

local PLACE_SIZE = 100 -- cm across, and half of it in height
local SAME_FINDING = 600 -- cm between two shards' traps or falls that count as one

---@param place number[]
---@param x? integer places to the side
---@param y? integer
---@param z? integer
---@return string
local function key_of(place, x, y, z)
  local height = math.floor(2 * place[3] / PLACE_SIZE + 0.5)
  return ("%d %d %d"):format(place[1] // PLACE_SIZE + (x or 0), place[2] // PLACE_SIZE + (y or 0), height + (z or 0))
end

---@param places number[][]
---@return table<string, number[]>
local function by_key(places)
  local found = {}
  for _, place in ipairs(places) do
    found[key_of(place)] = place
  end
  return found
end

---Adds the places that are not yet `known` to `kept`. One that is gets the sooner time.
---@param kept number[][]
---@param known table<string, number[]> those, by key
---@param places number[][]
---@param choose_verdict fun(a: number, b: number): number
local function add_places(kept, known, places, choose_verdict)
  for _, place in ipairs(places) do
    local same = known[key_of(place)] or place
    kept[#kept + 1] = same == place and place or nil
    known[key_of(place)], same[4], same[5] = same, math.min(same[4], place[4]), choose_verdict(same[5], place[5])
  end
end

---Of a spot that was met with the props changed and without, it keeps the worse verdict.
---@param places number[][]
---@return number[][]
function combining.distinct(places)
  local kept = {}
  add_places(kept, {}, places, math.min)
  return kept
end

---@param list Arrival[]
---@param arrival Arrival
---@return boolean
local function is_among(list, arrival)
  for _, other in ipairs(list) do
    local is_near = vec3(other.position):distance(arrival.position) < SAME_FINDING
    if
      arrival.message and other.message and arrival.message:match "^.-: " == other.message:match "^.-: "
      or is_near and not arrival.message
    then
      return true
    end
  end
  return false
end

---A part that is missing or stray would let a "must not" pass.
---@param shards explore.Result[]
---@param level string
local function check_parts(shards, level)
  local count, is_present = assert(shards[1].shard).count, {}
  for _, shard in ipairs(shards) do
    local part = assert(shard.shard)
    if part.level ~= paths.name(level) then
      error(("shard %d is a search of %s, not of %s"):format(part.index, part.level, level), 0)
    elseif part.count ~= count or part.options ~= shards[1].shard.options then
      error(("shards %d and %d were run with different options"):format(shards[1].shard.index, part.index), 0)
    end
    is_present[part.index] = true
  end
  for index = 1, count do
    if not is_present[index] then
      error(("shard %d of %d is missing"):format(index, count), 0)
    end
  end
end

---A trap stays only if no shard found a way back from it. Raises.
---@param shards explore.Result[]
---@param level string the file that they must be of
---@return explore.Result
function combining.merge(shards, level)
  check_parts(shards, level)
  local merged = { ticks = 0, cells = 0, cell_size = 0, unsettled = 0, places = {}, names = shards[1].names }
  local known = {}
  for _, shard in ipairs(shards) do
    merged.ticks, merged.cells = merged.ticks + shard.ticks, math.max(merged.cells, shard.cells)
    merged.cell_size, merged.unsettled =
      math.max(merged.cell_size, shard.cell_size), math.max(merged.unsettled, shard.unsettled)
    add_places(merged.places, known, shard.places, math.max)
  end
  for _, group in ipairs(folder.NAMED) do
    local quickest = {} ---@type table<string, Arrival>
    merged[group] = quickest
    for _, shard in ipairs(shards) do
      if table.concat(shard.names[group], "\0") ~= table.concat(merged.names[group], "\0") then
        error("these searches are of different levels", 0)
      end
      for name, arrival in pairs(shard[group]) do
        local best = quickest[name]
        quickest[name] = best and best.seconds <= arrival.seconds and best or arrival
      end
    end
  end
  for _, group in ipairs(folder.LISTED) do
    local all = {} ---@type Arrival[]
    merged[group] = all
    for _, shard in ipairs(shards) do
      local earlier = { table.unpack(all) }
      for _, arrival in ipairs(shard[group]) do
        local leads_back = group == "traps" and (known[key_of(arrival.position)] or {})[5] == 1
        table.insert(all, not (leads_back or is_among(earlier, arrival)) and arrival or nil)
      end
    end
  end
  return merged --[[@as explore.Result]]
end

---@class explore.Change
---@field triggers string[]
---@field places integer how many; one that lies beside a place of the other search does not count
---@field example? number[] the first of them to be reached

---@param result explore.Result
---@param other explore.Result
---@return explore.Change # what only the first has reached
function combining.only_in(result, other)
  local change, known = { triggers = {}, places = 0 }, by_key(other.places)
  for _, name in ipairs(result.names.triggers) do
    table.insert(change.triggers, result.triggers[name] and not other.triggers[name] and name or nil)
  end
  for _, place in ipairs(result.places) do
    local is_beside = false
    for index = 0, 26 do
      is_beside = is_beside or known[key_of(place, index % 3 - 1, index // 3 % 3 - 1, index // 9 - 1)] ~= nil
    end
    if not is_beside then
      change.places = change.places + 1
      change.example = change.example and change.example[4] <= place[4] and change.example or place
    end
  end
  return change
end

return combining
