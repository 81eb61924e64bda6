-- The event "ask" names a question, which is answered inside a callback, once everything here is frozen.
local Shape = {}
Shape.__index = Shape

function Shape:area()
  return self.side * self.side
end

function Shape.__add(a, b)
  return a.side + b.side
end

local Tile = setmetatable({}, Shape)
Tile.__index = Tile

local TILE = setmetatable({ side = 2 }, Tile)
local SQUARE = setmetatable({ side = 3 }, Shape)
local LIST = { "a", "b", "c" }
local MIXED = { pear = 1, apple = 1, [10] = 1, [2] = 1, [true] = 1, Zebra = 1, [-1.5] = 1 }
local PACE = { input = { 0, 1, 0 }, max_speed = 50, acceleration = 1e6 }

local questions = {}

function questions.key_order()
  local by_pairs, by_next = {}, {}
  for key in pairs(MIXED) do
    by_pairs[#by_pairs + 1] = key
  end
  for key in next, MIXED do
    by_next[#by_next + 1] = key
  end
  return { by_pairs, by_next }
end

function questions.sorted_by_last_digit()
  local numbers = {}
  for index = 1, 40 do
    numbers[index] = index
  end
  table.sort(numbers, function(a, b)
    return a % 10 < b % 10
  end)
  return numbers
end

function questions.math()
  return { math.sin(1), math.cos(1), math.tan(1), math.atan(1, 2), math.exp(1), math.log(3), 2 ^ 0.5, 1.1 ^ 7.3 }
end

function questions.classes()
  local fresh = setmetatable({ side = 5 }, Shape)
  return { SQUARE:area(), TILE:area(), fresh:area(), SQUARE + fresh, getmetatable(SQUARE) == Shape }
end

function questions.list()
  local by_ipairs = {}
  for index, item in ipairs(LIST) do
    by_ipairs[index] = item
  end
  return { #LIST, by_ipairs, table.concat(LIST), select("#", table.unpack(LIST)), LIST }
end

function questions.options(c)
  c:accelerate(c.dt, PACE)
  return c.velocity
end

function questions.closure()
  local total = 0
  local function add(amount)
    total = total + amount
  end
  add(2)
  add(3)
  return total
end

function questions.write()
  table.insert(LIST, "d")
end

behavior "oracle" {
  on_event = function(_, c, name, payload)
    if name == "ask" then
      c:emit("answer", { value = questions[payload.question](c) })
    end
  end,
}
