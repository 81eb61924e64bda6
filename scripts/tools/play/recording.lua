-- Live play. It keeps every tick's input and the last minute's states, so it can rewind and replay.
-- A change of scripts, level or parameters moves the character's state to a new world, whose props and
-- residents begin anew.
local frame = require "tools.play.frame"
local levels = require "tools.level"
local libraries = require "tools.libraries"
local native = require "gait.native"
local printing = require "tools.play.printing"
local stage = require "tools.play.stage"
local starts = require "tools.play.starts"
local switches = require "tools.play.switches"

local recording = {}

local UPRIGHT = 0.99 -- the least z of an up
local KEPT_TICKS = 60 * stage.TICK_RATE
local REPLAYED_TICKS = 5 * stage.TICK_RATE -- after a change while paused, unless the cursor has been moved back

---The last tick at which something other than input changed the run.
---@class play.Origin
---@field tick integer
---@field state table<string, any>

---Frames are indexed by their tick.
---@class play.Recording: play.Timeline
---@field setup play.Setup
---@field tuning play.Tuning
---@field inputs play.Input[] by the tick that they led to
---@field turned table<integer, boolean> the ticks on which a base turned the character's look
---@field has_turned_view? boolean the character has had a `view_turn` on some tick
---@field package stages table<play.LiveStage, true> those that are open
---@field package shown play.Frame the one whose state was last in a world
---@field package replayed_from? integer during this pause
---@field package was_rewound? boolean since the last tick
local Recording = {}
Recording.__index = Recording

---@param index? integer the cursor by default
---@return play.LiveStage
function Recording:stage_at(index)
  local wanted = self.frames[index or self.cursor]
  local on = wanted.stage --[[@as play.LiveStage]]
  if wanted ~= self.shown then
    on:restore(wanted.saved)
    self.shown, self.was_rewound = wanted, true
  end
  return on
end

---Call after running a stage's world for another purpose.
---@param on play.LiveStage
function Recording:take_back(on)
  if on == self.shown.stage then
    on:restore(self.shown.saved)
  end
end

function Recording:close()
  for open in pairs(self.stages) do
    open:close()
  end
end

function Recording:hero_at_cursor()
  return self:stage_at().hero
end

---@param self play.Recording
local function close_unused_stages(self)
  local used = {}
  for index = self.first, self.last do
    used[self.frames[index].stage] = true
  end
  for open in pairs(self.stages) do
    if not used[open] then
      open:close()
    end
  end
  self.stages = used
end

---Forgets the oldest frames until so many worlds are left. Each change makes one.
---@param most integer
function Recording:keep_worlds(most)
  local count = 1
  for index = self.last - 1, self.first, -1 do
    count = count + (self.frames[index].stage == self.frames[index + 1].stage and 0 or 1)
    if count > most and index < self.cursor then
      table.move({}, self.first, index, self.first, self.frames)
      self.first = index + 1
      return close_unused_stages(self)
    end
  end
end

---@param self play.Recording
---@param on play.LiveStage
---@param events native.Event[]
---@param origin? play.Origin nil where a new one begins
local function record(self, on, events, origin)
  local made = frame.capture(on, on.heroes, { events })
  made.origin = not made.actors[1].correction and origin or { tick = made.tick, state = native.export_state(on.hero) }
  for index = made.tick + 1, self.last do
    self.frames[index] = nil
  end
  self.frames[made.tick], self.shown, self.last, self.cursor = made, made, made.tick, made.tick
  self.stages[on], self.was_rewound = true, false
  self.has_turned_view = self.has_turned_view or on.hero.view_turn ~= 0
  if self.last - self.first > KEPT_TICKS then
    self.frames[self.first], self.first = nil, self.first + 1
  end
end

---@param old play.LiveStage
---@param setup play.Setup
---@return table<string, any> # what the character takes with it
local function carried_state(old, setup)
  local state = native.export_state(old.hero)
  if old.level ~= setup.level then
    state.base = 0 -- solids are numbered in order, so this may be another one now
  end
  if old.setup ~= setup then
    state.unsettled = true -- the floor or the capsule may have changed
  end
  if old.level:prop_count() + setup.level:prop_count() > 0 then
    -- The props begin anew, so it must tell them again what it touches and which volumes it is in.
    state.contact_count, state.sensed_half_height = 0, 0.0
  end
  state.mount, state.mount_offset, state.drives = 0, vec3(), false
  return state
end

---@param hero Hero
---@return play.Start # upright, where it is
local function start_in_place(hero)
  local is_overturned = hero.up.z < UPRIGHT
  local at = is_overturned and hero.center - vec3(0, 0, hero.params.capsule_half_height) or hero.position
  return { at = at, yaw = math.deg(math.atan(hero.forward.y, hero.forward.x)) }
end

---Drops what follows a tick, and goes on from there in a new world. With other moves the character is a new one, since
---a move that is gone could not undo the shape, the up or the modifiers that it gave.
---@param self play.Recording
---@param tick integer
---@param setup play.Setup
---@param start? play.Start of such a new character; by default where the old one is
local function branch(self, tick, setup, start)
  local old = self:stage_at(tick)
  local state
  if old.setup.use == setup.use then
    state = carried_state(old, setup)
  else
    local moved = { start = start or start_in_place(old.hero) }
    for key, value in pairs(setup) do
      moved[key] = moved[key] or value
    end
    setup, state = moved, { tick = tick }
  end
  record(self, stage.open(setup, state), {})
  self.setup, self.failure = setup, nil
  close_unused_stages(self)
end

---@param self play.Recording
---@param input play.Input
local function step(self, input)
  local on, origin = self:stage_at(), self.frames[self.cursor].origin
  local _ <close> = printing.listen(on.world)
  local events, failure = on:step(input)
  record(self, on, events, origin)
  self.inputs[self.last], self.failure = input, failure or self.failure
  self.turned[self.last] = native.base_turn_of(on.hero) ~= 0 or nil
end

function Recording:advance(input)
  local on = self:stage_at()
  if on.setup ~= self.setup or on.server and self.was_rewound then
    branch(self, self.cursor, self.setup)
  end
  self.replayed_from, self.old_path = nil, nil
  step(self, input)
  return true
end

---@param self play.Recording
---@param setup play.Setup
local function replay(self, setup)
  local cursor, last = self.cursor, self.last
  local from = cursor < last and cursor or last - REPLAYED_TICKS
  from = math.max(self.first, math.min(from, self.replayed_from or from))
  local old_path = from == self.replayed_from and self.old_path or frame.path(self, from)
  branch(self, from, setup)
  for tick = from + 1, last do
    step(self, self.inputs[tick])
  end
  self.cursor, self.replayed_from, self.old_path = cursor, from, old_path
end

---@param self play.Recording
---@param changes table the fields of the setup that differ
---@param tuning play.Tuning
---@param is_paused boolean
local function change(self, changes, tuning, is_paused)
  local setup = {}
  for key, value in pairs(self.setup) do
    setup[key] = changes[key] or value
  end
  local params = setup.settings:resolver(setup.library)({}, {})
  setup.params, setup.link = {}, tuning.link
  for _, param in ipairs(setup.library:params()) do -- a script may have lost a parameter that a slider had set
    setup.params[param.name] = (tuning.params[param.name] == nil and params or tuning.params)[param.name]
  end
  for _, part in ipairs(require("loader.settings.parts").of_named_props(setup.library, params)) do
    setup.params[part.name] = params[part.name]
  end
  if is_paused then
    replay(self, setup)
  else
    branch(self, self.cursor, setup, changes.start)
  end
  self.tuning, self.params = tuning, params
end

function Recording:tune(tuning, is_paused)
  change(self, {}, tuning, is_paused)
end

function Recording:watched()
  local scripts = libraries.lines(self.setup.library, "files")
  return { level = { self.setup.level_path }, scripts = scripts }
end

---@param use string[]
---@return native.Library
local function load_library(use)
  libraries.forget()
  local library, message = libraries.load(use)
  return library or error(message, 0)
end

function Recording:reload(what, is_paused)
  local path, library = self.setup.level_path, self.setup.library
  if what == "level" then
    levels.forget(path)
  else
    library = load_library(self.setup.use) -- which may make props of other entities
  end
  change(self, { level = levels.load(path, library), library = library }, self.tuning, is_paused)
end

---Switches shipped moves on and off. Raises, and then changes nothing.
---@param wanted table<string, boolean> by name
---@param start? play.Start to go to
---@param is_paused boolean
function Recording:switch(wanted, start, is_paused)
  local use = switches.applied(self.setup.use, wanted)
  if table.concat(use, "\0") ~= table.concat(self.setup.use, "\0") then
    local library = load_library(use)
    local changes = { use = use, library = library, level = levels.load(self.setup.level_path, library), start = start }
    change(self, changes, self.tuning, is_paused and not start)
  end
end

---@param level native.Level
---@return string[] # the shipped modes, and the shipped props for a level that may need them
local function usual_scripts(level)
  local names, may_have_props = {}, level:prop_count() > 0 or level:entities()[1] ~= nil
  for name, path in pairs(native.shipped_scripts()) do
    local is_wanted = path:find "/modes/" or name == "climbing" or may_have_props and path:find "/props/"
    names[#names + 1] = is_wanted and name or nil
  end
  table.sort(names)
  return names
end

---@param options table of the command
---@return string[] use, string? borrowed the move that is there only for the first station
local function starting_scripts(options)
  local level = not options.use[1] and levels.load(options.path)
  if not (level and level:entities("gait_station")[1]) then
    return levels.with_moves(level and usual_scripts(level) or options.use, options.path)
  end
  local own, move = levels.with_moves({}, options.path), starts.find({ level = level }, options.start).move
  local use = switches.applied(own, move and { [move] = true } or {}) -- no shipped mode gets in a station's way
  return use, #use > #own and move or nil
end

---Raises.
---@param options table of the command
---@param settings loader.Settings
---@param tuning play.Tuning
---@return play.Recording, string? borrowed the move that is on only for the first start
function recording.begin(options, settings, tuning)
  local use, borrowed = starting_scripts(options)
  local library = load_library(use)
  local level = levels.load(options.path, library)
  settings:check({ library }, false, true)
  local setup = {
    level_path = options.path,
    level = level,
    use = use,
    library = library,
    start = starts.find({ level = level, library = library }, options.start),
    params = settings:resolver(library)({}, {}),
    settings = settings,
    link = tuning.link,
  }
  local self = { title = options.path, setup = setup, tuning = tuning, params = setup.params, first = 0, last = 0 }
  self.frames, self.inputs, self.turned, self.stages, self.focus = {}, {}, {}, {}, 1
  record(setmetatable(self, Recording), stage.open(setup), {})
  return self, borrowed
end

return recording
