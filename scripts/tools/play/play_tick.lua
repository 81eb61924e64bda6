-- One tick of live play, which keeps the camera and the character's look in step.
local native = require "gait.native"

---@param viewer play.Viewer
---@param restart? play.Start
---@return boolean # false at the timeline's end
return function(viewer, restart)
  local timeline, camera = viewer.timeline, viewer.camera
  local hero = timeline:hero_at_cursor(1)
  if restart then
    camera.yaw = restart.yaw - hero.view_turn
  end
  local input = viewer.controls:sample(camera, hero)
  input.restart = restart
  local has_more = timeline:advance(input)
  hero = timeline:hero_at_cursor(1)
  if restart then -- which may have turned it another way up, and so turned its view
    camera:face(hero, restart.yaw - hero.yaw)
  end
  camera.yaw = camera.yaw + native.base_turn_of(hero)
  return has_more
end
