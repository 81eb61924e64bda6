-- A sweep's task: one run, and as little of its row as the writer and the report need.

---@param grid sweep.Grid
---@param format sweep.Format
---@param keeps_measures boolean
---@return fun(run: integer): table
return function(grid, format, keeps_measures)
  return function(run)
    local row = grid:run(run)
    local measures = keeps_measures and row.measures or nil
    return { run = run, status = row.status, measures = measures, message = row.message, line = format.encode(row) }
  end
end
