-- Live play for the page: one script that is being edited, in one level.
local canvas = require "tools.playground.canvas" -- first, as it says

local body = require "tools.play.body"
local camera = require "tools.play.camera"
local catalog = require "tools.playground.catalog"
local colors = require "tools.play.colors"
local controls = require "tools.play.controls"
local frame = require "tools.play.frame"
local levels = require "tools.level"
local native = require "gait.native"
local outline = require "tools.playground.outline"
local play_tick = require "tools.play.play_tick"
local project = require "tools.project"
local recording = require "tools.play.recording"
local scene = require "tools.play.scene"
local starts = require "tools.play.starts"
local switches = require "tools.play.switches"
local text = require "tools.text"

local session = {}

local ZOOM = 620 -- cm
local TRAIL_TICKS = 600
local LONGEST_FRAME = 0.25 -- seconds; a longer stall is not caught up
local SCRUB_SPEED = 2 -- seconds a second
local MOST_WORLDS = 30 -- that the timeline keeps, each with the scripts' VM of its time
local MOST_VERSIONS = 30
local LIBRARY_SIZE = 2048 -- KiB, roughly

---@class playground.Session: play.Viewer
---@field timeline play.Recording
---@field path string of the script
---@field versions string[] its texts that have loaded and not yet failed; the last one runs
---@field problem? string why the text that was given last does not run, or runs badly
---@field start play.Start
---@field restart_at? play.Start on the next tick
local self

---@param path string
---@return string[] # the shipped props, if the level may need them
local function props_for(path)
  local names, level = {}, levels.load(path)
  for name, file in pairs(native.shipped_scripts()) do
    names[#names + 1] = file:find "/props/" and name or nil
  end
  table.sort(names)
  local has_props = level:prop_count() > 0 or level:entities()[1]
  return has_props and not level:entities("gait_station")[1] and names or {}
end

---Gives the buttons that the script names their best keys, and shows a crosshair if it is aimed.
local function fit_controls()
  local source = self.versions[#self.versions]
  local opening = { controls = (source:match "^[^\n]*\n?[^\n]*"):lower() }
  self.controls:declare(self.timeline.setup.library:buttons())
  self.controls:favor(switches.buttons_of(opening))
  self.overlays.aim = switches.is_aimed(opening)
end

---Raises, and then changes nothing that runs.
---@param source string
local function run_version(source)
  catalog.write(self.path, source)
  self.timeline:reload("scripts", self.is_paused)
  self.timeline:keep_worlds(MOST_WORLDS)
  collectgarbage("step", LIBRARY_SIZE) -- which the collector cannot see
end

---After an error in a callback, goes back to the last version that has had none.
local function recover()
  while self.timeline.failure do
    self.problem = self.problem or self.timeline.failure
    if #self.versions == 1 then
      return
    end
    table.remove(self.versions)
    run_version(self.versions[#self.versions])
    fit_controls()
  end
end

---@class playground.Opening
---@field name string
---@field script string a version that is known to be good
---@field level string
---@field is_own? boolean the level, so the scripts beside it have its props
---@field start? string
---@field link? table<string, number>

---Raises, and then the last session goes on.
---@param opening playground.Opening
---@return playground.Outline
function session.open(opening)
  local path = catalog.paths_of(opening.name)
  catalog.write(path, opening.script)
  local options = { path = opening.level, use = props_for(opening.level), start = opening.start }
  for _, script in ipairs(opening.is_own and project.scripts_near(opening.level) or {}) do
    table.insert(options.use, script)
  end
  table.insert(options.use, path)
  local timeline =
    recording.begin(options, require("loader.settings").load({}, {}), { params = {}, link = opening.link })
  if self then
    self.timeline:close()
  end
  self = {
    timeline = timeline,
    path = path,
    versions = { opening.script },
    start = timeline.setup.start,
    controls = controls.new({}, {}),
    camera = camera.new(ZOOM),
    body = body.plain(canvas.shape),
    share = 1,
    is_paused = false,
    overlays = { ["scripts' lines"] = true, starts = true },
    verdicts = {},
    trail_ticks = TRAIL_TICKS,
  } --[[@as playground.Session]]
  self.camera:face(timeline:hero_at_cursor(), 0)
  fit_controls()
  collectgarbage()
  return outline(timeline.setup, path, self.controls)
end

---@param source string
---@return playground.Outline # of the version that runs now
function session.edit(source)
  local has_loaded, problem = pcall(run_version, source)
  self.problem = not has_loaded and tostring(problem) or nil
  if has_loaded then
    self.versions[#self.versions + (source == self.versions[#self.versions] and 0 or 1)] = source
    if #self.versions > MOST_VERSIONS then
      table.remove(self.versions, 2)
    end
    fit_controls()
    recover()
  end
  local running = outline(self.timeline.setup, self.path, self.controls)
  running.has_problem = self.problem ~= nil
  return running
end

---Raises.
---@param link? table<string, number> nil for none
function session.set_link(link)
  self.timeline:tune({ params = {}, link = link }, self.is_paused)
end

---@param index number
local function scrub(index)
  local timeline = self.timeline
  timeline.cursor = math.max(timeline.first, math.min(timeline.last, math.floor(index + 0.5)))
  self.is_paused = true
end

---What the page's own controls have asked for since the last frame.
---@class playground.Asked
---@field pause? boolean
---@field restart? boolean
---@field start? string
---@field cursor? number

---@param asked playground.Asked
---@param ticks number that this frame lasts
local function obey(asked, ticks)
  local function amount(command, how)
    return self.controls:command(command, how) and 1 or 0
  end
  if asked.pause or self.controls:command("pause", "pressed") then
    self.is_paused = not self.is_paused
  end
  if asked.restart or asked.start or self.controls:command("restart", "pressed") then
    self.start = starts.beside(self.timeline.setup, asked.start or self.start.name, 0)
    self.restart_at, self.is_paused = self.start, false
    self.camera:level_off()
  end
  local way = (amount("wind", "held") - amount("rewind", "held")) * math.max(1, ticks * SCRUB_SPEED)
    + amount("step", "pressed")
    - amount("step_back", "pressed")
  if asked.cursor or way ~= 0 then
    scrub(asked.cursor or self.timeline.cursor + way)
  end
end

---@return number? # cm between the old path and the new, where they are farthest apart
local function path_change()
  local old, gap = self.timeline.old_path, 0
  if not old then
    return nil
  end
  for index, point in ipairs(old) do
    local shown = self.timeline.frames[old.first + index - 1]
    gap = shown and math.max(gap, point:distance(frame.footprint(shown.actors[1]))) or gap
  end
  return gap
end

---@param hero Hero
---@return table
local function status(hero)
  local timeline = self.timeline
  local stage = timeline:stage_at()
  return {
    mode = text.printable(hero.mode),
    color = colors.of_mode(hero.mode),
    speed = hero.velocity:length(),
    height = hero.position.z,
    first = timeline.first,
    last = timeline.last,
    cursor = timeline.cursor,
    tick_rate = stage.tick_rate,
    is_paused = self.is_paused,
    path_change = path_change(),
    net = stage.is_linked and native.net_counts(stage.world) or nil,
    runs_shipped = #self.versions == 1,
    problem = self.problem and text.printable(self.problem),
  }
end

---@param devices native.Devices
---@param asked playground.Asked
---@param seconds number since the last frame
---@return { picture: playground.Picture, status: table }
function session.frame(devices, asked, seconds)
  local dt = math.min(seconds, LONGEST_FRAME)
  local ticks = dt * self.timeline:stage_at().tick_rate
  self.controls:read(devices)
  self.camera:turn(devices, dt)
  obey(asked, ticks)
  self.share = self.share + ticks
  while self.share > 1 and not self.is_paused do
    play_tick(self, self.restart_at)
    self.share, self.restart_at = self.share - 1, nil
    recover()
  end
  if self.is_paused then
    self.share = 1
    self.controls:forget_taps()
  end
  local hero = self.timeline:hero_at_cursor()
  scene.draw(self, hero, dt)
  return { picture = canvas.picture(), status = status(hero) }
end

return session
