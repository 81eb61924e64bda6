-- Runs one scenario mirrored, turned and far from the origin. Its level is a list from shapes.lua, and its characters
-- take and give coordinates in the frame, so it is written as if it stood at the origin.
local model = require "model"

local Frame = {}
Frame.__index = Frame

local function new_frame(name, fields)
  local yaw = fields.yaw or 0
  local handedness = fields.mirrored and -1 or 1 -- mirroring reverses X, along which most scenarios move
  return setmetatable({
    name = name,
    yaw = yaw,
    handedness = handedness,
    origin = fields.origin or vec3(0, 0, 0),
    x_axis = model.heading(yaw) * handedness,
    y_axis = model.heading(yaw + 90),
  }, Frame)
end

local IDENTITY = new_frame("as written", {})
local FRAMES = {
  IDENTITY,
  new_frame("mirrored", { mirrored = true }),
  new_frame("turned by 90", { yaw = 90 }),
  new_frame("turned by 37", { yaw = 37 }),
  new_frame("19 km away", { origin = vec3(1900000, 0, 0) }),
  -- No coordinate of this origin is exact in single precision.
  new_frame(
    "mirrored, turned and 19 km away",
    { mirrored = true, yaw = 251, origin = vec3(-1520000.3, 1140000.7, 911.1) }
  ),
}

function Frame:world_direction(direction)
  direction = vec3(0, 0, 0) + direction
  return (self.x_axis * direction.x + self.y_axis * direction.y):with_z(direction.z)
end

function Frame:world_point(point)
  return self.origin + self:world_direction(point)
end

function Frame:world_yaw(yaw)
  return self.yaw + (self.handedness < 0 and 180 - yaw or yaw)
end

function Frame:own_direction(direction)
  return vec3(direction:dot(self.x_axis), direction:dot(self.y_axis), direction.z)
end

function Frame:own_point(point)
  return self:own_direction(point - self.origin)
end

---An object that has what `read` gives for a key, or else what `target` has.
local function wrap(target, read)
  return setmetatable({}, {
    __index = function(_, key)
      local value = read(key)
      if value == nil then
        value = target[key]
        if type(value) == "function" then
          return function(_, ...)
            return value(target, ...)
          end
        end
      end
      return value
    end,
  })
end

---Converts only what is named here; hits and events stay in world coordinates.
function Frame:hero(hero)
  return wrap(hero, function(key)
    if key == "position" or key == "center" then
      return self:own_point(hero[key])
    elseif key == "velocity" or key == "forward" then
      return self:own_direction(hero[key])
    elseif key == "floor_normal" then
      return self:own_direction(hero.floor.normal)
    elseif key == "steer" then
      return function(_, forward, right)
        hero:steer(forward, (right or 0) * self.handedness)
      end
    end
  end)
end

function Frame:session(s)
  local function spawn(_, options)
    return self:hero(s:spawn {
      at = self:world_point(options.at),
      yaw = self:world_yaw(options.yaw or 0),
      velocity = options.velocity and self:world_direction(options.velocity),
      mode = options.mode,
      params = options.params,
    })
  end
  return wrap(s, function(key)
    return key == "spawn" and spawn or nil
  end)
end

function Frame:level(shapes)
  local items = {}
  for index, shape in ipairs(shapes) do
    items[index] = shape(self)
  end
  return level(items)
end

local frames = {}

---The level of a list of shapes, as written, for a plain scenario.
function frames.level(shapes)
  return IDENTITY:level(shapes)
end

---Like `scenario`, but declares one for each frame.
function frames.everywhere(name)
  return function(definition)
    for _, frame in ipairs(FRAMES) do
      scenario(("%s (%s)"):format(name, frame.name)) {
        level = frame:level(definition.level),
        params = definition.params,
        tick_rate = definition.tick_rate,
        net = definition.net,
        run = function(s)
          definition.run(frame:session(s))
        end,
      }
    end
  end
end

---Spawns a character that already walks the way it faces, at a top speed of `speed`, and keeps on.
function frames.walker(s, at, speed, yaw)
  local velocity = model.heading(yaw or 0) * speed
  local hero = s:spawn { at = at, yaw = yaw, velocity = velocity, params = { max_walk_speed = speed } }
  hero:steer(1, 0)
  return hero
end

return frames
