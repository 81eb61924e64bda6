-- The window's loop: read the devices, reload what changed, advance the timeline, draw.
local body = require "tools.play.body"
local camera = require "tools.play.camera"
local console = require "tools.play.console"
local controls = require "tools.play.controls"
local frame = require "tools.play.frame"
local ghost = require "tools.play.ghost"
local native = require "gait.native"
local panels = require "tools.play.panels"
local play_tick = require "tools.play.play_tick"
local playback = require "tools.play.playback"
local race = require "tools.play.race"
local recording = require "tools.play.recording"
local saving = require "tools.play.saving"
local scene = require "tools.play.scene"
local schema = require "loader.schema"
local starts = require "tools.play.starts"
local switches = require "tools.play.switches"
local usage = require "tools.play.usage"
local watcher = require "tools.play.watcher"
local why_not = require "tools.play.why_not"

local window = native.window
local app = {}

local WIDTH, HEIGHT = 1360, 800
local LIVE_ZOOM, PLAYBACK_ZOOM = 620, 900 -- cm
local PLAYBACK_ANGLE = 35 -- degrees off the character's facing, so that its path is not seen end on
local LONGEST_FRAME = 0.25 -- seconds; a longer stall is not caught up
local MOST_TICKS_BEHIND = 30 -- that one frame catches up with a server
local NOTICE_SECONDS = 6
local SCRUB_SPEED = 2 -- seconds a second
local NEXT_SPEED = { [1] = 0.5, [0.5] = 0.25, [0.25] = 0.1, [0.1] = 1 }
local LAYOUT_FRAMES = 3 -- panels take this many to find their sizes
local NO_FLOOR = "the level has no start and no flat floor; if it lies on its side or has the wrong size, "
  .. 'load it from a level with mesh { file = ..., up = "z", scale = ... }'

---Its timeline is one of `recording`, `playback` and `remote`; the others are nil.
---@class play.App: play.Viewer
---@field recording play.Recording
---@field playback play.Playback
---@field remote play.Remote
---@field watcher play.Watcher
---@field why_not play.WhyNot
---@field console play.Console
---@field tuning play.Tuning
---@field start play.Start
---@field borrowed? string the move that is on only while its station is the start
---@field speed number
---@field problems table<string, string?> why a reload failed, until one succeeds
---@field notice? { text: string, is_problem: boolean, seconds_left: number }
---@field search string
---@field hides_panels? boolean
---@field holds_mouse? boolean
---@field restart_at? play.Start on the next tick
---@field is_saving? boolean a scenario, once the other keys of this frame have had their effect
---@field printed_failure? string
---@field wants_picture? boolean of the frame that is being drawn
---@field is_done? boolean
---@field clicked? string a command. The panels leave this and the next four for the following frame
---@field scrubbed_to? number
---@field next_scenario? string
---@field next_start? play.Start
---@field switched? table<string, boolean> one move, by its name
local App = {}
App.__index = App

---Shows a line for a while, and prints it.
---@param text string
---@param is_problem boolean
function App:tell(text, is_problem)
  self.notice = { text = text, is_problem = is_problem, seconds_left = NOTICE_SECONDS }
  io.stdout:write(text, "\n"):flush()
end

---Tells what the action returns or raises.
---@param action fun(...): string?
---@param ... any
---@return boolean ok
function App:attempt(action, ...)
  local ok, result = pcall(action, ...)
  if result then
    self:tell(tostring(result), not ok)
  end
  return ok
end

---@param tuning play.Tuning
function App:tune(tuning)
  if self:attempt(self.timeline.tune, self.timeline, tuning, self.is_paused) then
    self.tuning = tuning
  end
end

function App:restart()
  if self.recording then
    self.start = starts.beside(self.recording.setup, self.start.name, 0) -- an edit may have moved it
    self.restart_at, self.is_paused = self.start, false
  else
    self.timeline.cursor = self.timeline.first
  end
end

---Gives a move its best keys, and a crosshair if it needs one.
---@param self play.App
---@param name? string
local function prepare_for(self, name)
  local move = switches.find(name)
  if move then
    self.controls:favor(switches.buttons_of(move))
    self.overlays.aim = self.overlays.aim or switches.is_aimed(move)
  end
end

---Raises.
---@param self play.App
---@param wanted table<string, boolean> by the name of the move
---@param start? play.Start
local function switch(self, wanted, start)
  local turn = self.timeline:hero_at_cursor(1).view_turn
  self.recording:switch(wanted, start, self.is_paused)
  self.camera.yaw = self.camera.yaw + turn - self.timeline:hero_at_cursor(1).view_turn
  self.borrowed = wanted[self.borrowed] == nil and self.borrowed or nil
  self.watcher:watch(self.timeline:watched())
  self.controls:declare(self.recording.setup.library:buttons())
  for name, is_on in pairs(wanted) do
    prepare_for(self, is_on and name or nil)
  end
end

---A station switches its move on, and the one that the last station switched on goes off again. Raises.
---@param self play.App
---@param start play.Start
local function go_to(self, start)
  local move = start.move
  if move then
    local is_borrowed = move == self.borrowed or not switches.on_in(self.recording.setup.library)[move]
    local wanted = { [self.borrowed or move] = false }
    wanted[move], self.overlays.aim = true, false
    switch(self, wanted, start)
    self.borrowed = is_borrowed and move or nil
    self.camera:level_off()
  end
  self.start = start
  self:restart()
end

---@param self play.App
local function reload_changed_files(self)
  local timeline = self.timeline
  for _, what in ipairs(self.watcher:changed()) do
    local started = native.clock()
    local ok, problem = pcall(timeline.reload, timeline, what, self.is_paused)
    local replayed = self.is_paused and self.recording and ", and replayed the input" or ""
    self:tell(
      ok and ("reloaded the %s in %.0f ms%s"):format(what, (native.clock() - started) * 1000, replayed)
        or tostring(problem),
      not ok
    )
    self.problems[what] = not ok and tostring(problem) .. "\nThe last good version runs on." or nil
    self.notice = ok and self.notice or nil
    self.watcher:watch(timeline:watched())
    self.controls:declare(timeline.frames[timeline.last].stage.library:buttons())
  end
end

---@param self play.App
local function tick(self)
  if self.playback then
    self.is_paused = not self.playback:advance() or self.is_paused
    return
  end
  local restart = self.restart_at
  self.restart_at = nil
  self.is_paused = not play_tick(self, restart) or self.is_paused
  self.console:check_breakpoints(self)
  if self.race then
    self.race:announce(self)
  end
end

---@param self play.App
---@param index number
local function scrub(self, index)
  local timeline = self.timeline
  timeline.cursor = math.max(timeline.first, math.min(timeline.last, math.floor(index + 0.5)))
  self.is_paused = true
end

local COMMANDS = { restart = App.restart }

for name, places in pairs { next_start = 1, previous_start = -1 } do
  ---@param self play.App
  COMMANDS[name] = function(self)
    if self.recording then
      self.next_start = starts.beside(self.recording.setup, self.start.name, places)
    end
  end
end

---@param self play.App
function COMMANDS.pause(self)
  self.is_paused = not self.is_paused
  if self.playback and self.timeline.cursor == self.timeline.last and not self.is_paused then
    self:restart()
  end
end

---@param self play.App
function COMMANDS.step(self)
  if self.timeline.cursor < self.timeline.last then
    scrub(self, self.timeline.cursor + 1)
  else
    tick(self)
    self.is_paused = true
  end
end

---@param self play.App
function COMMANDS.step_back(self)
  scrub(self, self.timeline.cursor - 1)
end

---@param self play.App
function COMMANDS.slow(self)
  self.speed = NEXT_SPEED[self.speed]
end

---@param self play.App
function COMMANDS.mouse(self)
  self.holds_mouse = not self.holds_mouse
  window.capture_mouse(self.holds_mouse)
end

---@param self play.App
function COMMANDS.release_mouse(self)
  self.holds_mouse = false
  window.capture_mouse(false)
end

---@param self play.App
function COMMANDS.panels(self)
  self.hides_panels = not self.hides_panels
end

---@param self play.App
function COMMANDS.why_not(self)
  self.why_not:toggle()
  self.hides_panels = false
end

---@param self play.App
function COMMANDS.console(self)
  self.console:toggle()
  self.hides_panels = false
  COMMANDS.release_mouse(self) -- or nothing could be typed
end

---@param self play.App
function COMMANDS.keep_ghost(self)
  self:attempt(function()
    self.race = race.new(ghost.of_run(self.timeline))
    return "this run is now the ghost; change something, and race it with F7"
  end)
end

---@param self play.App
function COMMANDS.race(self)
  if not self.race then
    return self:tell("there is no ghost; F6 makes one of your run", true)
  end
  self:restart()
  self.restart_at, self.is_paused = self.race.start, false
end

---@param self play.App
function COMMANDS.save_ghost(self)
  self:attempt(function()
    return saving.ghost(self.race and self.race.ghost or ghost.of_run(self.timeline))
  end)
end

---@param self play.App
function COMMANDS.drop_ghost(self)
  self.race = nil
end

---@param self play.App
function COMMANDS.picture(self)
  self.wants_picture = true
end

---@param self play.App
function COMMANDS.quit(self)
  self.is_done = true
end

local COMMAND_NAMES = schema.sorted_names(COMMANDS)
local REMOTE_COMMAND_NAMES = { "mouse", "release_mouse", "panels", "picture", "quit" }

---@param self play.App
---@param ticks number that this frame lasts
local function obey(self, ticks)
  for _, name in ipairs(self.remote and REMOTE_COMMAND_NAMES or COMMAND_NAMES) do
    if self.clicked == name or self.controls:command(name, "pressed") then
      COMMANDS[name](self)
    end
  end
  local way = (self.controls:command("wind", "held") and 1 or 0) - (self.controls:command("rewind", "held") and 1 or 0)
  if self.scrubbed_to or way ~= 0 and not self.remote then
    scrub(self, self.scrubbed_to or self.timeline.cursor + way * math.max(1, ticks * SCRUB_SPEED))
  end
  if self.next_scenario and self:attempt(self.playback.choose, self.playback, self.next_scenario) then
    self.timeline.cursor, self.timeline.focus, self.is_paused = self.timeline.first, nil, false
    self.watcher:watch(self.timeline:watched())
  end
  if self.next_start then
    self:attempt(go_to, self, self.next_start)
  elseif self.switched then
    local name, is_on = next(self.switched)
    local ok, problem = pcall(switch, self, self.switched)
    if not ok then
      self:tell(("cannot switch %s %s: %s"):format(name, is_on and "on" or "off", problem), true)
    end
  end
  self.next_start, self.switched = nil, nil
  self.is_saving = self.recording and (self.clicked == "save" or self.controls:command("save", "pressed"))
  self.clicked, self.scrubbed_to, self.next_scenario = nil, nil, nil
end

---@param self play.App
---@param dt number seconds
local function update(self, dt)
  local ticks = dt * self.speed * self.timeline.frames[self.timeline.cursor].stage.tick_rate
  self.camera:turn(self.controls.devices, dt)
  reload_changed_files(self)
  obey(self, ticks)
  self.console:update(self)
  self.share = self.remote and math.max(0, math.min(self.remote:ticks_behind(), MOST_TICKS_BEHIND))
    or self.share + ticks
  while self.share > 1 and not self.is_paused do
    self.share = self.share - 1
    self.is_paused = not self:attempt(tick, self) or self.is_paused
  end
  if self.is_paused then
    self.share = 1
    self.controls:forget_taps()
  end
  if self.is_saving then
    self:attempt(saving.scenario, self.recording)
  end
  if self.timeline.failure and self.timeline.failure ~= self.printed_failure then
    io.stdout:write(self.timeline.failure, "\n"):flush()
  end
  self.printed_failure = self.timeline.failure
  local notice = self.notice
  if notice then
    notice.seconds_left = notice.seconds_left - dt
    self.notice = notice.seconds_left > 0 and notice or nil
  end
end

---@param self play.App
---@param dt number
local function draw(self, dt)
  local hero = self.timeline:hero_at_cursor(frame.focus(self.timeline))
  self.problems.model = self.body:refresh()
  scene.draw(self, hero, dt)
  panels.draw(self, hero)
end

---@param self play.App
local function face_character(self)
  self.camera = camera.new(self.playback and PLAYBACK_ZOOM or LIVE_ZOOM)
  self.camera:face(self.timeline:hero_at_cursor(frame.focus(self.timeline)), self.playback and PLAYBACK_ANGLE or 0)
end

---@param self play.App
---@param path string
---@param seconds number
local function take_screenshot(self, path, seconds)
  local timeline = self.timeline
  local still = { forward = 0, right = 0, yaw = self.camera.yaw, pitch = 0, buttons = {} }
  local wanted, has_more = math.floor(seconds * timeline.frames[timeline.cursor].stage.tick_rate + 0.5), true
  while has_more and timeline.frames[timeline.cursor].tick < wanted do
    has_more = timeline:advance(still)
  end
  face_character(self)
  for count = 1, LAYOUT_FRAMES do
    self.controls:read(window.begin_frame())
    draw(self, 0)
    if count < LAYOUT_FRAMES then
      window.end_frame()
    else
      saving.picture(path)
    end
  end
end

---@param self play.App
local function loop(self)
  self.watcher:watch(self.timeline:watched())
  self:tell("playing " .. self.timeline.title, false)
  if self.start and self.start.lacks_floor then
    self:tell(NO_FLOOR, true)
  end
  local before = native.clock()
  while not self.is_done do
    local devices, now = window.begin_frame(), native.clock()
    local dt = math.min(now - before, LONGEST_FRAME)
    before, self.is_done = now, devices.wants_to_close
    self:attempt(self.controls.read, self.controls, devices)
    update(self, dt)
    draw(self, dt)
    if self.wants_picture then
      self.wants_picture = false
      self:attempt(saving.picture)
    else
      window.end_frame()
    end
  end
end

---@param options table of the command
---@return play.App
local function begin(options)
  local settings = require("loader.settings").load(options.ini, options.set, options.class)
  local link = options.net and require("tools.scenario.network").parse_conditions(options.net)
  local self = setmetatable({
    tuning = { params = {}, link = link },
    watcher = watcher.new(),
    body = body.new(options.model),
    why_not = why_not.new(),
    console = console.new(),
    race = options.ghost and race.new(ghost.load(options.ghost)),
    speed = 1,
    share = 1,
    is_paused = false,
    problems = {},
    overlays = { ["scripts' lines"] = true, starts = true },
    verdicts = {},
    search = "",
  }, App)
  if options.connect then
    self.remote = require("tools.play.remote").begin(options, settings)
  elseif playback.is_scenario_file(options.path) then
    if options.use[1] or options.start then
      error("--use and --start are for a level; a scenario names its own scripts and starts", 0)
    end
    self.playback = playback.begin(options, settings, self.tuning)
  else
    self.recording, self.borrowed = recording.begin(options, settings, self.tuning)
    self.start = self.recording.setup.start
  end
  self.timeline = self.recording or self.playback or self.remote
  self.controls = controls.new(self.timeline.frames[self.timeline.cursor].stage.library:buttons(), options.bind)
  prepare_for(self, self.start and self.start.move)
  face_character(self)
  return self
end

---@param options table of the command
---@return integer # the exit status
function app.run(options)
  usage.check(options)
  local self = begin(options)
  local _ <close> = setmetatable({}, { __close = window.close })
  local ok, problem = window.open("Gait: " .. options.path, WIDTH, HEIGHT)
  if not ok then
    error(("cannot open a window: %s; `gait run --report FILE.html` draws a run without one"):format(problem), 0)
  elseif options.screenshot then
    take_screenshot(self, options.screenshot, tonumber(options.at) or 0)
  else
    loop(self)
  end
  return 0
end

return app
