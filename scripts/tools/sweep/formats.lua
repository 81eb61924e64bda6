-- A sweep's rows as lines of CSV or JSON, and back again for resuming.
local dkjson = require "dkjson"
local json = require "tools.json"
local text = require "tools.text"

local VERSION = 1

---@class sweep.Format
---@field header string
---@field encode fun(row: sweep.Row): string one whole line
---@field decode fun(line: string): any the run, status and measures, if the line is a row

---@type table<string, fun(grid: sweep.Grid): sweep.Format>
local formats = {}

function formats.jsonl(grid)
  local function encode(row)
    local params = {}
    for index, axis in ipairs(grid.experiment.axes) do
      params[axis.name] = row.values[index]
    end
    return ('{"version":%d,"run":%d,"scenario":%s,"params":%s,"status":"%s","measures":%s,"message":%s}\n'):format(
      VERSION,
      row.run,
      json.encode(row.scenario),
      json.encode(params),
      row.status,
      json.encode(row.measures),
      json.encode(row.message)
    )
  end
  return { header = "", encode = encode, decode = dkjson.decode }
end

---@param words string
---@return string
local function cell(words)
  return text.csv_cell(text.one_line(words))
end

---@param line string
---@return string[]
local function split_cells(line)
  local cells, pending = {}, nil
  for piece in line:gmatch "([^,\n]*)[,\n]" do
    pending = pending and pending .. "," .. piece or piece
    if select(2, pending:gsub('"', "")) % 2 == 0 then
      cells[#cells + 1], pending = pending:gsub('^"(.*)"$', "%1"):gsub('""', '"'), nil
    end
  end
  return cells
end

function formats.csv(grid)
  local axes, names = grid.experiment.axes, grid:measure_names()
  local status_column, titles, has_column = #axes + 3, { "run", "scenario" }, {}
  for index, axis in ipairs(axes) do
    titles[index + 2] = cell(axis.name)
  end
  titles[status_column] = "status"
  for index, name in ipairs(names) do
    titles[status_column + index], has_column[name] = cell(name), true
  end

  local function encode(row)
    local cells, others = { row.run, cell(row.scenario) }, {}
    for index, value in ipairs(row.values) do
      cells[index + 2] = text.exact(value)
    end
    cells[status_column] = row.status
    for index, name in ipairs(names) do
      cells[status_column + index] = row.measures[name] and text.exact(row.measures[name]) or ""
    end
    for _, name in ipairs(row.order) do
      others[name] = not has_column[name] and row.measures[name] or nil
    end
    cells[#cells + 1] = next(others) and cell(json.encode(others)) or ""
    cells[#cells + 1] = row.message and cell(row.message) or ""
    return table.concat(cells, ",") .. "\n"
  end

  local function decode(line)
    local cells = split_cells(line)
    local others = dkjson.decode(cells[#titles + 1] or "")
    local measures = type(others) == "table" and others or {}
    for index, name in ipairs(names) do
      measures[name] = tonumber(cells[status_column + index] or "")
    end
    local row = { run = tonumber(cells[1] or ""), status = cells[status_column], measures = measures }
    row.message = cells[#titles + 2]
    return row
  end

  return { header = table.concat(titles, ",") .. ",other_measures,message\n", encode = encode, decode = decode }
end

return formats
