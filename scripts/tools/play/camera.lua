-- An orbit camera that comes closer when a wall is in its way.
local controls = require "tools.play.controls"

local camera = {}

local MOUSE_TURN, STICK_TURN = 0.18, 160 -- degrees a pixel, and a second
local STEEPEST = 85 -- degrees
local NEAREST, FARTHEST = 150, 8000 -- cm, of zooming
local WALL_MARGIN = 22 -- cm, more than the corners of the near plane
local RETREAT_RATE, RISE_RATE = 4, 14 -- shares of the remaining way, a second
local LONGEST_LAG = 60 -- cm behind the character's height

---@class play.Camera
---@field yaw number
---@field pitch number
---@field package zoom number the distance that it wants
---@field package distance number
---@field package height? number of what it looks at, which lags so that stairs do not shake it
local Camera = {}
Camera.__index = Camera

---@param devices native.Devices
---@param dt number
function Camera:turn(devices, dt)
  local held = devices.held
  local x, y = controls.stick(devices.right_x, devices.right_y)
  x = x + (held.Right and 1 or 0) - (held.Left and 1 or 0)
  y = y + (held.Down and 1 or 0) - (held.Up and 1 or 0)
  self.yaw = (self.yaw + devices.mouse_x * MOUSE_TURN + x * STICK_TURN * dt + 180) % 360 - 180
  self.pitch = math.max(-STEEPEST, math.min(STEEPEST, self.pitch - devices.mouse_y * MOUSE_TURN - y * STICK_TURN * dt))
  self.zoom = math.max(NEAREST, math.min(FARTHEST, self.zoom * 0.88 ^ devices.wheel))
end

---Casts a ray to the camera's place and to four points around it.
---@param hero Hero
---@param target vec3
---@param back vec3
---@param wanted number
---@return number
local function free_distance(hero, target, back, wanted)
  local side = back:cross(vec3(0, 0, 1)):normalized() * WALL_MARGIN
  local up, free = back:cross(side), wanted
  for _, offset in ipairs { vec3(0, 0, 0), side, -side, up, -up } do
    local hit = hero:trace(target, target + back * (wanted + WALL_MARGIN) + offset * 2)
    free = hit and math.min(free, (hit.point - target):dot(back) - WALL_MARGIN) or free
  end
  return math.max(free, 1)
end

---@param hero Hero
---@param head vec3 where it is drawn
---@param dt number
---@return vec3 eye, vec3 target
function Camera:follow(hero, head, dt)
  local lag = ((self.height or head.z) - head.z) * math.exp(-RISE_RATE * dt)
  self.height = head.z + math.max(-LONGEST_LAG, math.min(LONGEST_LAG, lag))
  local target = head:with_z(self.height)
  target = lag ~= 0 and hero:trace(head, target) and head or target
  local yaw, pitch = math.rad(self.yaw), math.rad(self.pitch)
  local back = -vec3(math.cos(yaw) * math.cos(pitch), math.sin(yaw) * math.cos(pitch), math.sin(pitch))
  local free = free_distance(hero, target, back, self.zoom)
  self.distance = free - math.max(free - self.distance, 0) * math.exp(-RETREAT_RATE * dt)
  return target + back * self.distance, target
end

---@param yaw number
---@param zoom number cm
---@return play.Camera
function camera.new(yaw, zoom)
  return setmetatable({ yaw = yaw, pitch = -16, zoom = zoom, distance = zoom }, Camera)
end

return camera
