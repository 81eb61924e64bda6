-- Finds the point of the unit cube at which a list of errors is smallest, without derivatives.
-- It takes damped Gauss-Newton steps from the best of some evenly spread samples. Slopes are measured across wide
-- intervals at first, because a measure that counts ticks is flat between its steps.
local search = {}

search.POLISH = 0.01 -- a search goes on to this share of the tolerance, if it can

local SAMPLES_AN_AXIS = 12
local MOST_STARTS = 4
local MOST_STEPS = 40 -- from one start
local WIDEST, NARROWEST = 0.1, 1e-5 -- half of the interval for a slope
local DAMPINGS = { 1e-9, 1e-3, 0.03, 0.3, 3 }

---@class search.Trial
---@field point number[]
---@field errors? number[] nil where there is no result
---@field cost number the sum of their squares; infinite with no result

---@class search.Problem
---@field grains number[] for each axis, the distance between its values; 0 when it is continuous
---@field try fun(point: number[]): search.Trial
---@field is_done fun(is_polishing: boolean): boolean a start is followed beyond the point where it is good enough

---An additive recurrence, which spreads points evenly in any number of dimensions. Sample 0 is the middle.
---@param number integer
---@param dimensions integer
---@return number[]
function search.sample(number, dimensions)
  local ratio, point = 2, {}
  for _ = 1, 20 do
    ratio = (1 + ratio) ^ (1 / (dimensions + 1))
  end
  for axis = 1, dimensions do
    point[axis] = (0.5 + number / ratio ^ axis) % 1
  end
  return point
end

---@param dimensions integer
---@return integer
function search.sample_count(dimensions)
  return SAMPLES_AN_AXIS * dimensions
end

---@param a number[]
---@param b number[]
---@return number
local function dot(a, b)
  local sum = 0
  for index, value in ipairs(a) do
    sum = sum + value * b[index]
  end
  return sum
end

---@param point number[]
---@param offsets table<integer, number>
---@return number[]
local function moved(point, offsets)
  local result = {}
  for axis, value in ipairs(point) do
    result[axis] = math.max(0, math.min(1, value + (offsets[axis] or 0)))
  end
  return result
end

---Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
---@param rows number[][] each ends with its right-hand side; overwritten
---@return number[]
local function solve(rows)
  local solution = {}
  for pivot, pivot_row in ipairs(rows) do
    for index, row in ipairs(rows) do
      local factor = index ~= pivot and row[pivot] / pivot_row[pivot] or 0
      for column = pivot, #row do
        row[column] = row[column] - factor * pivot_row[column]
      end
    end
  end
  for index, row in ipairs(rows) do
    solution[index] = row[#row] / row[index]
  end
  return solution
end

---@param slopes number[][] of each error, for each axis
---@param errors number[]
---@param damping number
---@return number[] offsets
local function damped_step(slopes, errors, damping)
  local rows = {}
  for axis, slope in ipairs(slopes) do
    rows[axis] = {}
    for other, other_slope in ipairs(slopes) do
      rows[axis][other] = dot(slope, other_slope)
    end
    rows[axis][axis] = rows[axis][axis] * (1 + damping) + 1e-12
    rows[axis][#slopes + 1] = -dot(slope, errors)
  end
  return solve(rows)
end

---@param a search.Trial
---@param b search.Trial
---@return search.Trial
local function better(a, b)
  return b.cost < a.cost and b or a
end

---An axis of whole numbers, or one that would leave its range, gets no slope and so stays out of the step.
---@param problem search.Problem
---@param here search.Trial
---@param width number
---@return number[][] slopes
---@return search.Trial best of the points tried
local function measure_slopes(problem, here, width)
  local slopes, best = {}, here
  for axis, grain in ipairs(problem.grains) do
    local below = problem.try(moved(here.point, { [axis] = -math.max(width, grain) }))
    local above = problem.try(moved(here.point, { [axis] = math.max(width, grain) }))
    best = better(better(best, below), above)
    below, above = below.errors and below or here, above.errors and above or here
    local span, slope, flat = above.point[axis] - below.point[axis], {}, {}
    for index = 1, #here.errors do
      slope[index], flat[index] = span > 0 and (above.errors[index] - below.errors[index]) / span or 0, 0
    end
    local is_pinned = here.point[axis] == (dot(slope, here.errors) > 0 and 0 or 1)
    slopes[axis] = (grain > 0 or is_pinned) and flat or slope
  end
  return slopes, best
end

---@param problem search.Problem
---@param here search.Trial
function search.descend(problem, here)
  local width = WIDEST
  for _ = 1, MOST_STEPS do
    if not here.errors or width < NARROWEST or problem.is_done(true) then
      return
    end
    local slopes, best = measure_slopes(problem, here, width)
    for _, damping in ipairs(DAMPINGS) do
      best = better(best, problem.try(moved(here.point, damped_step(slopes, here.errors, damping))))
      if best.cost < here.cost / 4 then
        break
      end
    end
    width = best.cost < here.cost * 0.98 and width or width / 3
    here = best
  end
end

---The caller keeps the best of the trials that it is asked for.
---@param problem search.Problem
function search.minimize(problem)
  local dimensions, starts = #problem.grains, {}
  local samples = search.sample_count(dimensions)
  for number = 0, samples * 10 do
    if number >= samples and starts[1] then
      break -- the further samples are for a cube in which few points give a result
    end
    local trial = problem.try(search.sample(number, dimensions))
    starts[#starts + 1] = trial.errors and { trial = trial, number = number } or nil
  end
  table.sort(starts, function(a, b)
    return a.trial.cost < b.trial.cost or (a.trial.cost == b.trial.cost and a.number < b.number)
  end)
  for index = 1, math.min(#starts, MOST_STARTS) do
    search.descend(problem, starts[index].trial)
    if problem.is_done(false) then
      return
    end
  end
end

return search
