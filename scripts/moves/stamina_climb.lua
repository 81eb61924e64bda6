-- Stamina climb and glide: both draw on one store, which only the ground refills.
-- Controls: press "climb" at a wall. Hold "glide" while falling.
--
-- Hooks add the cost to modes that know nothing of it.
use "climbing"
use "glide"

behavior "stamina_climb" {
  params = {
    seconds = range(8, 0.1, 1000), -- of climbing, on a full store
    hanging_cost = range(0.25, 0, 100), -- as a share of climbing's
    gliding_cost = range(0.5, 0, 100), -- likewise
    refill_time = range(2, 0.01, 1000), -- seconds on the ground
  },
  state = { stamina = 1.0 }, -- from 0 to 1
  idles = true,

  after_move = function(self, c, dt)
    if c.grounded and c.mode ~= "climbing" then
      self.stamina = math.min(self.stamina + dt / self.refill_time, 1)
    end
  end,
}

---@param _ Fields
---@param c Character
---@return boolean
local function has_stamina(_, c)
  return c.state.stamina_climb.stamina > 0
end

---@param c Character
---@param seconds number of climbing, or as good as
---@return string? # the mode that follows, once the store is empty
local function spend(c, seconds)
  local store = c.state.stamina_climb
  store.stamina = math.max(store.stamina - seconds / c.params.stamina_climb.seconds, 0)
  if store.stamina == 0 and not c.montage then -- a pull-up that has begun may end
    c:emit "exhausted"
    return "falling"
  end
end

hook "climbing" {
  can_enter = has_stamina,
  tick = function(_, c, dt)
    return spend(c, c.move_input:length() > 0 and dt or dt * c.params.stamina_climb.hanging_cost)
  end,
}

hook "glide" {
  can_enter = has_stamina,
  tick = function(glide, c, dt)
    glide.stamina = glide.max_stamina -- the shared store takes the place of its own
    return spend(c, dt * c.params.stamina_climb.gliding_cost)
  end,
}
