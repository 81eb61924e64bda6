-- Compares the two ways in which a client shows an assembly. The server's run is the same each time: the cart drives
-- back and forth, and the top crate is thrown about. docs/performance.md has the results.
local lu = require "luaunit"

local TICK_RATE, SECONDS = 60, 24

---How closely, and how smoothly, what a client shows follows a body.
local Follower = {}
Follower.__index = Follower

---@param body Body
local function follow(body)
  local follower = { body = body, ticks = 0, gap_sum = 0, jolt_squares = 0 }
  follower.shown_on, follower.compared, follower.error_sum, follower.worst = {}, 0, 0, 0
  return setmetatable(follower, Follower)
end

---A client runs ahead, so what it shows is compared once the server has come to the same tick.
---@param shown vec3
---@param watcher Hero
function Follower:sample(shown, watcher)
  self.ticks, self.shown_on[watcher.tick] = self.ticks + 1, shown
  self.gap_sum = self.gap_sum + shown:distance(self.body.position)
  local earlier = self.shown_on[watcher.server.tick]
  if earlier then
    local distance = earlier:distance(self.body.position)
    self.compared, self.error_sum = self.compared + 1, self.error_sum + distance
    self.worst = math.max(self.worst, distance)
  end
  if self.before_last then
    local jolt = shown - self.last * 2 + self.before_last -- how much this tick's step differs from the last one's
    self.jolt_squares = self.jolt_squares + jolt:dot(jolt)
  end
  self.before_last, self.last = self.last, shown
end

---@param s Scenario
---@param name string
function Follower:report(s, name)
  s:measure(name .. "_mean_cm", self.error_sum / self.compared)
  s:measure(name .. "_worst_cm", self.worst)
  s:measure(name .. "_jolt_cm", math.sqrt(self.jolt_squares / (self.ticks - 2)))
  lu.assertTrue(self.gap_sum / self.ticks < 60) -- cm from where the server has it at the same moment
end

---@param s Scenario
local function compare(s)
  local watcher, cart = s:spawn { at = "seesaw" }, s:assembly "cart"
  local followers = { follow(cart:body "bed"), follow(s:assembly("crates"):body "crate6") }
  s:wait(2)
  for leg = 1, SECONDS // 3 do
    local direction = leg % 2 == 1 and 1 or -1
    cart:set_motor("rear_left", 720 * direction)
    cart:set_motor("rear_right", 720 * direction)
    followers[2].body:add_impulse { 3000 * direction, -500, 5000 }
    for _ = 1, 3 * TICK_RATE do
      s:step()
      for _, follower in ipairs(followers) do
        follower:sample(s.net:shown(watcher, follower.body).position, watcher)
      end
    end
  end
  followers[1]:report(s, "cart")
  followers[2]:report(s, "crate")
end

for _, percent in ipairs { 0, 5, 20 } do
  for _, mode in ipairs { "RemoteDynamic", "SnapshotPlayback" } do
    scenario(("%s at %d%% loss"):format(mode, percent)) {
      level = "../../levels/assemblies.lua",
      tick_rate = TICK_RATE,
      net = { rtt_ms = 100, jitter_ms = 10, loss = percent / 100 },
      snapshots = { remote_physics_mode = mode },
      run = compare,
    }
  end
end
