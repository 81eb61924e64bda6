-- Runs a grid, and writes its rows in order as they finish.
local experiment = require "tools.experiment"
local formats = require "tools.sweep.formats"
local grids = require "tools.sweep.grid"
local native = require "gait.native"
local output = require "tools.output"
local page = require "tools.page"
local paths = require "loader.paths"
local reports = require "tools.sweep.report"
local resume = require "tools.sweep.resume"
local row_maker = require "tools.sweep.row_maker"
local workers = require "tools.workers"

local CLEAR_LINE = "\r\27[K"
local PROGRESS_SECONDS = 0.1

---@param options table
---@return "csv"|"jsonl"
local function format_name(options)
  local name = options.output or options.out and paths.extension(options.out) or "csv"
  if not formats[name] then
    error(("--out takes a file that ends in .csv or .jsonl, not '%s'"):format(options.out), 0)
  elseif options.resume and not options.out then
    error("--resume needs --out FILE, the file to go on with", 0)
  elseif options.force and not options.out then
    error("--force needs --out FILE, the file to replace", 0)
  end
  return name
end

---Raises, before anything runs, unless the rows and the report may go where they are meant to.
---@param options table
local function claim_files(options)
  if options.out then
    output.claim(options.out, "the rows")
    if output.has_contents(options.out) and not (options.resume or options.force) then
      output.refuse(options.out, "the rows", "the file exists; add --resume to go on with it, or --force to replace it")
    end
  end
  if options.report then
    page.check_path(options.report, "the report of the sweep")
  end
end

---@param path? string nil for standard output
---@param is_resumed boolean
---@return fun(lines: string) # raises when it cannot write
local function writer(path, is_resumed)
  local function check(result, problem)
    local cause = not result and problem:match "([^: ][^:]*)$" or nil
    return result or output.refuse(path or "standard output", "the rows", cause)
  end
  local file = path and check(io.open(path, is_resumed and "ab" or "wb")) or io.stdout
  return function(lines)
    check(file:write(lines))
    check(file:flush())
  end
end

---Keeps one line up to date on a terminal, below any rows that go there too.
---@param first integer
---@param last integer
---@param shares_screen boolean
---@return fun(run: integer, failures: integer) show, fun() clear
local function progress(first, last, shares_screen)
  local is_terminal, started, is_shown = native.is_terminal(), native.clock(), false
  local due = started + PROGRESS_SECONDS
  local function show(run, failures)
    local now = is_terminal and native.clock()
    if now and run < last and (now >= due or shares_screen) then
      local done, seconds_left = run - first + 1, (now - started) * (last - run) / (run - first + 1)
      local line = ("%d of %d runs, %d failed, about %.0f s left"):format(
        done,
        last - first + 1,
        failures,
        seconds_left
      )
      io.stderr:write(CLEAR_LINE, line)
      due, is_shown = now + PROGRESS_SECONDS, true
    elseif is_shown and run == last then
      io.stderr:write(CLEAR_LINE)
    end
  end
  local function clear()
    if is_shown and shares_screen then
      io.stderr:write(CLEAR_LINE)
    end
  end
  return show, clear
end

---@param options table those of the command
---@return integer status
return function(options)
  local name = format_name(options)
  local grid = grids.new(experiment.load(options))
  claim_files(options)
  local format, report = formats[name](grid), options.report and reports.new(grid)
  local counts = { passed = 0, skipped = 0, failed = 0, broken = 0 }
  local function count(row)
    counts[row.status] = counts[row.status] + 1
    if report then
      report:add(row)
    end
  end

  local first, last = grid:range(options.shard)
  local resumed = options.resume and resume(options.out, grid, format, options.shard, count) or nil
  local write = writer(options.out, resumed ~= nil)
  local show_progress, clear_progress = progress(resumed or first, last, not options.out)
  write(resumed and "" or format.header)
  local setup = { options = options, format = name, measure_names = grid.known_measures }
  local recipe, work = { module = "tools.sweep.worker", setup = setup }, row_maker(grid, format, report ~= nil)
  workers.each(resumed or first, last, options.jobs or native.core_count(), work, recipe, function(row, run)
    count(row)
    clear_progress()
    write(row.line)
    show_progress(run, counts.failed + counts.broken)
  end)

  local failures = counts.failed + counts.broken
  local skipped = counts.skipped > 0 and (", %d skipped"):format(counts.skipped) or ""
  local summary = ("%d passed, %d failed%s"):format(counts.passed, failures, skipped)
  if report then
    report:write(options.report, options.file, summary)
  end
  if options.out then
    local kept = resumed and ("; %d were already there"):format(resumed - first) or ""
    io.stdout:write(summary, kept, "\n")
  end
  return failures > 0 and 1 or 0
end
