-- A game whose player is a Gait character. `make love` puts the module beside it, and `love build/love` runs it.
local gait = require "gait"
local view = require "view"

local TURN_SPEED = 120 -- degrees a second
local HELP = "W A S D: walk    Left, Right: turn    Space: jump    Shift, in the air: hover    R: start again"

local world, hero, beginning
local yaw, message = 0, "Cross the gap, and open the door"

local function say(text)
  message = text
  print(text)
end

function love.load()
  io.stdout:setvbuf "line"
  local scripts = gait.load_scripts { "switch", "door", "hover.lua" }
  local level = gait.load_level("yard.lua", scripts)
  world = gait.world { level = level, scripts = scripts }
  hero = world:spawn()
  beginning = world:save()
  view.load(level)
end

local function start_again()
  world:restore(beginning)
  yaw = 0
  say "Back at the start"
end

function love.keypressed(key)
  if key == "r" then
    start_again()
  elseif key == "escape" then
    love.event.quit()
  end
end

local function axis(more, less)
  return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

local function hear(event)
  if event.name == "mode_changed" and event.payload.to == "hover" then
    say "Hovering"
  elseif event.name == "arrived" and event.actor.name == "door" then
    say(event.actor:state "door.is_open" and "The door is open" or "The door is shut")
  elseif event.name == "trigger_entered" and event.payload.trigger == "goal" then
    say "You made it"
  elseif event.name == "trigger_entered" and event.payload.trigger == "pit" then
    start_again()
  end
end

function love.update(dt)
  yaw = yaw + axis("right", "left") * TURN_SPEED * dt
  hero:look(yaw)
  hero:steer(axis("w", "s"), axis("d", "a"))
  hero:hold("jump", love.keyboard.isDown "space")
  hero:hold("hover", love.keyboard.isDown("lshift", "rshift"))
  for _, event in ipairs(world:update(dt)) do
    hear(event)
  end
end

function love.draw()
  view.draw(world, hero:status(), yaw)
  local fuel = math.max(1 - hero:state "hover.used" / hero:param "hover.tank", 0)
  love.graphics.setColor(1, 1, 1)
  love.graphics.print(message, 20, 20)
  love.graphics.print(HELP, 20, love.graphics.getHeight() - 30)
  love.graphics.rectangle("line", 20, 44, 160, 10)
  love.graphics.rectangle("fill", 20, 44, 160 * fuel, 10)
end
