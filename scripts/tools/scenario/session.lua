-- One run of one scenario: its world, and the object `s` that its `run` function drives.
local definition = require "tools.scenario.definition"
local escape = require "tools.scenario.escape"
local event_log = require "tools.scenario.event_log"
local libraries = require "tools.libraries"
local native = require "gait.native"
local sandbox = require "loader.sandbox"
local parts = require "loader.settings.parts"
local schema = require "loader.schema"
local spawning = require "tools.spawning"
local worlds = require "tools.worlds"

local session = {}

local MOST_TICKS = 5000000 -- 23 hours at 60 Hz; what ends `while true do s:step() end`
local DEFAULT_TIMEOUT = 10 -- seconds
local UNCOUNTED = { instructions = math.maxinteger } -- an observer's work is not the designer's

---@class scenario.Observer
---@field after_tick fun(self: any, session: scenario.Session, events: table<integer, native.Event[]>)
---@field after_run? fun(self: any, session: scenario.Session) while its world is still open

---What listens within ticks. A session has at most one.
---@class scenario.Inspection
---@field before_tick fun(self: any)
---@field after_tick fun(self: any, events?: table<integer, native.Event[]>) gets the events if there is an observer
---@field close? fun(self: any)

---@class scenario.Options
---@field library? native.Library another load of the scenario's scripts
---@field prepare? fun(session: scenario.Session) runs before the scenario
---@field on_error? fun(message: string) runs while the stack of the scenario's error stands
---@field settings loader.Settings
---@field check_rollback? boolean
---@field threads? integer
---@field profiler? native.Profiler
---@field observer? scenario.Observer
---@field net? table<string, number> the link's conditions, which win over the scenario's own
---@field max_corrections? integer for a scenario with no limit of its own
---@field connect? native.Address a real server, in place of the link

---@class scenario.Member
---@field name string
---@field hero Hero
---@field is_removed? boolean

---@class scenario.Session
---@field scenario scenario.Definition
---@field world native.World
---@field machines string[] the names of those that every character runs
---@field members scenario.Member[] by id
---@field measures { name: string, value: number }[] in the order first given
---@field package stepper native.World|native.Audit
---@field level native.Level
---@field library native.Library
---@field package prop_params table<string, true> by name
---@field package link? scenario.Network
---@field package snapshots table<string, any> the network settings
---@field package body_channel? string the assemblies' collision channel, when one of that name is configured
---@field package replication? scenario.Replication
---@field options scenario.Options
---@field file string that declares the scenario
---@field inspection? scenario.Inspection
---@field variables? table<string, any> what a debugger shows where no designer's function is running
---@field awaited? { condition: function, ticks: integer } a `wait_until` that has timed out
---@field package inquiry? debug.Inquiry
---@field package resolve_params fun(scenario_params: table, spawn_params: table): table<string, any>
---@field package events scenario.EventLog
---@field package ticks_left integer restoring gives none back
---@field package saves table<userdata, { members: scenario.Member[], events: scenario.SavedEvents }>
---@field package measured table<string, integer> each name's index in `measures`
local Session = {}
Session.__index = Session

---The methods that `s` has too. scripts/meta/scenario.lua describes them.
local OFFERED = {
  "assembly",
  "entities",
  "escape",
  "explore",
  "find",
  "find_all",
  "hash",
  "measure",
  "policy",
  "restore",
  "save",
  "set_tier",
  "spawn",
  "spawn_prop",
  "step",
  "tier",
  "wait",
  "wait_until",
}

---Finding the designer's line takes longer than a tick, so it is done only for an argument that is wrong.
---@param is_right any
---@param check schema.Check
---@param value any
---@param title string
local function check_argument(is_right, check, value, title)
  if not is_right then
    check(value, schema.here(title))
  end
end

---@param ok any
---@param message? string
local function raise_unless(ok, message)
  if not ok then
    error(message, 0)
  end
end

---@param self scenario.Session
---@param ticks number
local function advance(self, ticks)
  if ticks > self.ticks_left then
    sandbox.fail("the scenario runs past the limit of %d ticks; is there an endless loop?", MOST_TICKS)
  end
  self.ticks_left = self.ticks_left - ticks
  local stepper, observer = self.stepper, self.options.observer
  local real_link = self.options.connect and self.link --[[@as udp.Clients?]]
  local inspection = self.inspection
  if not (observer or real_link or inspection) then
    return raise_unless(stepper:step(ticks --[[@as integer]]))
  end
  for _ = 1, ticks do
    if inspection then
      inspection:before_tick()
    end
    local ok, message = stepper:step(1)
    if real_link and real_link:is_interrupted() then
      self:__close() -- says goodbye, and then the signal ends the program
      sandbox.fail "interrupted"
    end
    local events = observer and self.events:read_new()
    if observer then
      raise_unless(native.limited(UNCOUNTED, observer.after_tick, nil, observer, self, events))
    end
    if inspection then
      inspection:after_tick(events)
    end
    raise_unless(ok, message)
  end
end

---@param self scenario.Session
---@param seconds any
---@param title string
---@return number # whole
local function ticks_in(self, seconds, title)
  check_argument(schema.is_finite(seconds) and seconds >= 0, schema.not_negative, seconds, title)
  return math.floor(seconds * 1.0 * self.scenario.tick_rate + 0.5)
end

local check_ticks = schema.check("a whole number of 0 or more", function(value)
  return schema.is_finite(value) and value >= 0 and value % 1 == 0
end)

function Session:step(ticks)
  if ticks == nil then
    return advance(self, 1)
  end
  check_argument(math.type(ticks) == "integer" and ticks >= 0, check_ticks, ticks, "the ticks of s:step")
  advance(self, ticks)
end

function Session:wait(seconds)
  advance(self, ticks_in(self, seconds, "the seconds of s:wait"))
end

function Session:wait_until(condition, timeout)
  check_argument(type(condition) == "function", schema.callback, condition, "the condition of s:wait_until")
  timeout = timeout == nil and DEFAULT_TIMEOUT or timeout
  local most, waited = ticks_in(self, timeout, "the timeout of s:wait_until"), 0
  while not condition() do
    if waited >= most then
      local hint = condition() == nil and "; its condition gave nil, so is a 'return' missing?" or ""
      self.awaited = { condition = condition, ticks = waited }
      sandbox.fail("s:wait_until timed out after %g s (its timeout)%s", timeout, hint)
    end
    advance(self, 1)
    waited = waited + 1
  end
  return waited / self.scenario.tick_rate
end

function Session:escape(hero)
  if type(hero) ~= "userdata" or hero.kind ~= "character" then
    sandbox.fail "s:escape takes a character from s:spawn"
  end
  local problem = escape.attempt(hero, self.library:buttons(), function()
    advance(self, 1)
  end)
  if problem then
    sandbox.fail("%s", problem)
  end
end

local check_spawn = spawning.checker { player = schema.boolean, resume = schema.map(schema.any) }

---@param hero Hero
---@param state table<string, any>
---@param place schema.Place
local function resume(hero, state, place)
  local fields = native.state_names(hero)
  for _, name in ipairs(schema.sorted_names(state)) do
    if fields[name] == nil then
      local hint = native.suggest(name, schema.sorted_names(fields))
      schema.fail(place, "the state to resume has '%s', which does not fit these scripts%s", name, hint)
    end
  end
  local ok, problem = native.resume_state(hero, state)
  if not ok then
    schema.fail(place, "the state to resume %s", problem)
  end
end

---@param self scenario.Session
---@param receiver any
local function remove(self, receiver)
  if type(receiver) ~= "userdata" then
    sandbox.fail "write hero:remove(), with a colon"
  end
  local id = receiver.id -- raises if it was removed
  local member = self.members[id]
  self.events:collect()
  self.world:remove(receiver)
  self.members[id] = { name = member.name, hero = member.hero, is_removed = true } -- saves keep the old one
end

---Made on first use, since most scenarios ask nothing.
---@return debug.Inquiry
function Session:inquire()
  self.inquiry = self.inquiry or require("tools.debug.inquiry").new(self)
  return self.inquiry
end

---@param question string
---@param ... any
---@return any
function Session:answer(question, ...)
  return self:inquire():answer(question, ...)
end

---@return integer # restoring takes none back
function Session:steps_taken()
  return MOST_TICKS - self.ticks_left
end

---@return native.World? # a simulated link's
function Session:server()
  return self.link and self.link.server
end

function Session:spawn(fields)
  local place = schema.here "s:spawn"
  if type(fields) == "string" then
    schema.fail(place, "s:spawn makes a character, from a table; for a prop write s:spawn_prop(%q)", fields)
  end
  local spawn, id = check_spawn(fields == nil and {} or fields, place), #self.members + 1
  local at, yaw, resident = spawning.find_start(self.level, spawn.at, place)
  spawn.at, spawn.yaw = at, spawn.yaw or yaw
  if resident then
    spawn.name, spawn.player = spawn.name or resident.name, spawn.player or false
    spawn.mode, spawn.tree = spawn.mode or resident.mode, spawn.tree or resident.tree
  end
  if spawn.resume and (id > 1 or self.link or spawn.tree) then
    schema.fail(place, "'resume' is for a scenario's first character, with no tree and with net = false")
  end
  schema.succeed(place, spawn.player ~= false or not self.options.connect, "a real server takes only players")
  for _, name in ipairs(schema.sorted_names(spawn.params or {})) do
    local part = name:find "[[@]" and parts.find(self.library, name)
    schema.succeed(
      place,
      not self.prop_params[part and part.whole and part.whole.name or name],
      ("'%s' is a prop's parameter; give it in the scenario's 'params'"):format(name)
    )
  end
  spawn.name = spawn.name or (id == 1 and "hero" or "hero" .. id)
  local fits, params = pcall(self.resolve_params, self.scenario.params, spawn.params or {})
  schema.succeed(place, fits, params)
  spawn.params = params
  spawn.methods = self.events:methods(id)
  function spawn.methods.remove(receiver)
    remove(self, receiver)
  end
  for _, question in ipairs { "why_not", "who_wrote" } do
    spawn.methods[question] = function(receiver, ...)
      if type(receiver) ~= "userdata" then
        sandbox.fail("write hero:%s(...), with a colon", question)
      end
      return (self:answer(question, receiver.id, ...))
    end
  end
  local hero = self.link and self.link:spawn(spawn, place, fields) or schema.succeed(place, self.world:spawn(spawn))
  self.members[id] = { name = spawn.name, hero = hero }
  for _, channel in ipairs(next(self.options.settings.channels) and self.level:channels() or {}) do
    if not self.options.settings:blocks(channel, self.body_channel) then
      hero:ignore_channel(channel, true)
    end
  end
  if spawn.resume then
    resume(hero, spawn.resume, place)
  end
  return hero
end

---Made on first use, since most scenarios have no need of it.
---@param self scenario.Session
---@return scenario.Replication
local function replication_of(self)
  self.replication = self.replication
    or require("tools.scenario.replication").new(self, self.level, self.snapshots, self.link)
  return self.replication
end

function Session:assembly(name)
  return replication_of(self).assemblies:find(name)
end

function Session:tier(subject)
  return replication_of(self):tier(subject)
end

function Session:set_tier(subject, tier)
  replication_of(self):set_tier(subject, tier)
end

function Session:policy(subject)
  return replication_of(self):policy(subject)
end

function Session:entities(class)
  check_argument(class == nil or type(class) == "string", schema.string, class, "the class of s:entities")
  return self.level:entities(class and class:lower())
end

---Over a simulated link, the server's.
---@param self scenario.Session
---@return native.World
local function world_of_props(self)
  return self.link and self.link.server or self.world
end

function Session:find(name)
  check_argument(type(name) == "string", schema.string, name, "the name of s:find")
  return world_of_props(self):props({ name = name })[1]
end

function Session:find_all(kind)
  local check = schema.one_of((self.library:props()))
  return world_of_props(self):props { kind = kind ~= nil and check(kind, schema.here "the kind of s:find_all") or nil }
end

function Session:spawn_prop(kind, options)
  return self.world:add_prop(kind, options)
end

function Session:explore(options)
  return require "tools.explore.in_scenario"(self, options)
end

function Session:hash()
  return self.world:hash()
end

function Session:save()
  if self.link then
    sandbox.fail "a server cannot be rewound; give a scenario that saves and restores net = false"
  end
  local events, saved = self.events:save(), self.world:save()
  self.saves[saved] = { events = events, members = table.move(self.members, 1, #self.members, 1, {}) }
  return saved
end

function Session:restore(saved)
  local past = self.saves[saved]
  if not past then
    sandbox.fail "s:restore takes what s:save gave in this scenario"
  end
  raise_unless(self.world:restore(saved))
  self.events:restore(past.events)
  self.members = table.move(past.members, 1, #past.members, 1, {})
end

function Session:measure(name, value)
  check_argument(type(name) == "string", schema.string, name, "the name of s:measure")
  check_argument(schema.is_finite(value), schema.number, value, ("the measure '%s'"):format(name))
  self.measured[name] = self.measured[name] or #self.measures + 1
  self.measures[self.measured[name]] = { name = name, value = value }
end

---The designer's view of the session, through which nothing else can be reached.
---@return Scenario
function Session:interface()
  local s, bound = {}, {}
  local net = self.link and require("tools.scenario.network").interface(self.world, self.link, replication_of(self))
  for _, name in ipairs(OFFERED) do
    local method = self[name]
    bound[name] = function(receiver, ...)
      if receiver ~= s then
        sandbox.fail("write s:%s(...), with a colon", name)
      end
      return method(self, ...)
    end
  end
  local function read_field(_, key)
    if key == "tick" then
      return self.world:tick()
    elseif key == "net" then
      return net
    else
      local names = { "tick", "net", table.unpack(OFFERED) }
      sandbox.fail("no field '%s' in the scenario%s", tostring(key), native.suggest(tostring(key), names))
    end
  end
  return setmetatable(s, {
    __index = setmetatable(bound, { __index = read_field }),
    __newindex = function(_, key)
      sandbox.fail("cannot write s.%s; the scenario is read-only", tostring(key))
    end,
    __metatable = false,
    __name = "scenario",
  })
end

---@param members scenario.Member[]
---@param id integer
---@return integer? id, scenario.Member?
local function next_present(members, id)
  repeat
    id = id + 1
  until not (members[id] and members[id].is_removed)
  return members[id] and id, members[id]
end

---Goes through those that have not been removed.
---@return fun(members: scenario.Member[], id: integer): integer, scenario.Member
---@return scenario.Member[], integer
function Session:present_members()
  return next_present, self.members, 0
end

---@return string? # nil offline
function Session:net_summary()
  return self.link and require("tools.scenario.network").summary(self, self.events)
end

---@return boolean? # whether a character could not join a real server
function Session:failed_to_connect()
  return self.link and self.link.is_broken
end

---After this its world can be restored.
function Session:end_link()
  if self.link then
    self.link:close()
  end
end

function Session:end_inspection()
  if self.inspection and self.inspection.close then
    self.inspection:close()
  end
  self.inspection = nil
end

function Session:__close()
  self:end_inspection()
  self.world:close()
  self:end_link()
end

---@param scenario scenario.Definition
---@param options scenario.Options
---@param world native.World
---@param def native.WorldDef
---@return scenario.Network?
local function open_link(scenario, options, world, def)
  if scenario.net == false or not (scenario.net or options.net or options.connect) then
    return nil
  end
  local mode, notice = native.choose_remote_mode(world, def)
  if notice then
    io.stderr:write(schema.located(schema.inside(scenario.place, "physics"), "note: " .. notice), "\n")
  end
  local link
  if options.connect then
    link = require("tools.udp.clients").open(world, def, scenario, options)
  else
    link = require("tools.scenario.network").simulate(world, def, scenario.net or {})
    link:set(options.net or {})
  end
  link.remote_physics_mode = mode
  return link
end

---Raises "file:line: cause" when the level or a script cannot be loaded. Hold the result in a `<close>` variable.
---@param scenario scenario.Definition
---@param options scenario.Options
---@return scenario.Session
function session.open(scenario, options)
  local level, library = definition.load(scenario)
  library = options.library or library
  local def = {
    level = level,
    library = library,
    tick_rate = scenario.tick_rate,
    seed = scenario.seed,
    check_rollback = options.check_rollback,
    threads = options.threads,
    profiler = options.profiler or nil,
  }
  options.settings:configure(def, scenario)
  local resolve_params, prop_params = options.settings:resolver(library), libraries.prop_params(library)
  def.prop_params = library:props()[1] and resolve_params(scenario.params, {})
  local world, problem = worlds.create(def, options.settings.assigned)
  if not world then
    error(definition.locate(scenario, "level", problem), 0)
  end
  return setmetatable({
    scenario = scenario,
    file = scenario.place.file,
    world = world,
    stepper = scenario.audit and schema.succeed(scenario.place, native.survey(level)):audit(world) or world,
    machines = libraries.lines(library, "machines"),
    members = {},
    measures = {},
    level = level,
    library = library,
    prop_params = prop_params,
    link = open_link(scenario, options, world, def),
    snapshots = def.snapshots,
    body_channel = def.body_channel,
    options = options,
    resolve_params = resolve_params,
    events = event_log.new(world, options.observer and true or false),
    ticks_left = MOST_TICKS,
    saves = setmetatable({}, { __mode = "k" }),
    measured = {},
  }, Session)
end

return session
