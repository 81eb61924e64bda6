-- Puts into the state each part of Lua that would differ between machines if Gait did not replace it.

local WEIGHTS = { north = 0.1, east = 1e7, south = -0.3, west = -1e7, up = 1 / 3 }

---@return number # a sum that depends on the order of `pairs`, and on where a sort leaves equal items
local function sum_in_order(x)
  local items, sum = {}, 0
  for name, weight in pairs(WEIGHTS) do
    items[#items + 1] = { rank = #name, value = weight * x }
  end
  table.sort(items, function(a, b)
    return a.rank < b.rank
  end)
  for index, item in ipairs(items) do
    sum = sum + item.value / index
  end
  return sum
end

behavior "arithmetic" {
  state = { results = array(16, 0.0), direction = vec3() },
  tick = function(self, c)
    local unit, wide = math.random() * 2 - 1, (c:random() - 0.5) * 10 ^ math.random(-3, 6)
    local positive = math.abs(wide) + 1e-9
    local results = {
      math.sin(wide),
      math.cos(wide),
      math.tan(wide),
      math.asin(unit),
      math.acos(unit),
      math.atan(wide, unit),
      math.exp(unit * 30),
      math.log(positive),
      math.log(positive, 10),
      math.sqrt(positive),
      positive ^ unit,
      wide % 0.7,
      wide // 0.7,
      math.deg(unit) * wide + positive,
      tonumber(("%.9g"):format(wide)),
      sum_in_order(unit),
    }
    for index, result in ipairs(results) do
      self.results[index] = result
    end
    local v = vec3(unit, wide, positive)
    self.direction = v:cross(self.direction + c.aim):normalized() * v:dot(c.forward) + v:clamp_length(0.5)
  end,
}
