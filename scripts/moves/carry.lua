-- Pull, carry and throw: lift another character overhead, or drag a rigid body along.
-- Controls: hold "grab", and press "throw". One who is carried gets free with "jump".
--
-- A character rides its carrier. A rigid body is steered by impulses and found anew on each tick: only the server knows
-- exactly where it is, so keeping it in the state would draw corrections.

---@param self Fields
---@param c Character
local function pick_up(self, c)
  for _, hit in ipairs(c:overlaps(c.center + c.forward * (c.radius + self.reach / 2), self.reach / 2)) do
    local other = hit.character
    if other and not (other.mount or other.driver) then
      self.load = other
      return other:ride(c, { offset = { 0, 0, 2 * c.half_height + 5 } })
    end
  end
end

---@param self Fields
---@param c Character
---@param throw? vec3
local function handle_body(self, c, throw)
  local hands = c.position + c.forward * (c.radius + self.reach)
  local body, floor = c:overlaps(hands + c.up * c.radius, self.reach, { channel = "PhysicsBody" })[1], c.floor
  if not (body and body.mass and floor) or floor.mass then -- nobody pulls what they stand on
    return
  end
  local middle = body.anchor + (body.center - body.point)
  local wanted = floor.velocity + c.velocity + (hands - middle.point) * self.stiffness
  local pull = ((wanted - middle.velocity):project_on_plane(c.up) * body.mass):clamp_length(self.strength * c.dt)
  middle:add_impulse(throw and throw * math.min(body.mass, self.heaviest) or pull)
end

behavior "carry" {
  params = {
    reach = range(100, 1, 500), -- cm from the capsule
    strength = range(150000, 0, 1e8), -- kg·cm/s², the hardest pull
    stiffness = range(6, 0, 30), -- 1/s; how fast a body closes in on the hands
    throw_speed = range(900, 0, 10000), -- cm/s
    throw_angle = range(35, 0, 90), -- degrees above level
    heaviest = range(100, 1, 100000), -- kg; anything heavier is thrown more slowly
  },
  state = { load = character(), is_gripping = false },
  buttons = { "grab", "throw", "jump" },
  idles = true,

  tick = function(self, c)
    local has_hands = not (c.mount or c:has_tag "State.Posture.Low")
    local mount, load = c.mount, self.load and self.load.mount == c and self.load or nil
    local throw = c:pressed "throw" and c.forward:turn_toward(c.up, self.throw_angle) * self.throw_speed or nil
    self.load = load
    if c:pressed "jump" and mount and mount.kind == "character" and mount.state.carry.load == c then
      c:dismount()
    elseif c:pressed "grab" and has_hands then
      pick_up(self, c)
    elseif load and throw then
      load:launch(c.velocity + throw * math.min(self.heaviest / load.params.mass, 1))
    elseif load and not (has_hands and c:held "grab") then
      load:dismount()
    elseif self.is_gripping and has_hands and not load then
      handle_body(self, c, throw)
    end
    self.is_gripping = c:pressed "grab" or self.is_gripping and c:held "grab" and not throw
  end,
}
