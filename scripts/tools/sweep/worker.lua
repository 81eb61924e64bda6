-- What a worker of a sweep loads.
local experiment = require "tools.experiment"
local formats = require "tools.sweep.formats"
local grids = require "tools.sweep.grid"
local row_maker = require "tools.sweep.row_maker"

---@param setup { options: table, format: string, measure_names: string[]? }
---@return fun(run: integer): table
return function(setup)
  local grid = grids.new(experiment.load(setup.options))
  grid.known_measures = setup.measure_names
  return row_maker(grid, formats[setup.format](grid), setup.options.report ~= nil)
end
