function love.conf(settings)
  settings.window.title = "Gait in LÖVE"
  settings.window.width, settings.window.height = 960, 540
  settings.window.depth, settings.window.resizable = 24, true
  settings.modules.audio, settings.modules.sound, settings.modules.physics = false, false, false
end
