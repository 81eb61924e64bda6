---@meta gait.native
-- What the bindings give to Gait's own Lua. Designers' files never see this module.
-- A function that can fail on bad input returns nil and a message with no position, unless it says that it raises.

---@class gait.native
---@field version string
local native = {}

-- In every VM ---------------------------------------------------------------------------------------------------------

---A fresh, writable table of globals for a designer's file: `vec3` and the deterministic standard library. It has no
---`print`, `require`, `io`, `os`, `debug`, `load` or `dofile`. Its `pcall` and `xpcall` never swallow a limit's error.
---@return table
function native.sandbox() end

---The text of a shipped script ("scripts/modes/glide.lua") or a file, of at most 4 MiB, without BOM or #! line.
---@param path string
---@return string? text, string? message
function native.read_script(path) end

---Compiles `read_script(path)`, as text only, under the chunk name "@path". The message names the file and line.
---@param path string
---@param globals table
---@return function? chunk, string? message
function native.load_script(path, globals) end

---The sandbox's `pcall`, which passes a limit's error on.
---@param fn function
---@param ... any
---@return boolean ok, any ...
function native.pcall(fn, ...) end

---@param wrong string
---@param choices string[]
---@return string # "; did you mean 'x'?" or "; the choices are a, b"
function native.suggest(wrong, choices) end

---@param value any a vec3 or a list of three finite numbers
---@return vec3? vector, string? problem such as "must be a vector, not a string"
function native.to_vec3(value) end

-- In the tools' VM ----------------------------------------------------------------------------------------------------

---Like `xpcall(fn, handler, ...)`, but `fn` may run only so many Lua instructions, plus `per_tick` more for each tick
---that it steps, and may hold 1 GiB. Past a limit it gets the error "file:line: ...". Calls may nest.
---@param limits { instructions: integer, per_tick?: integer }
---@param fn function
---@param handler? fun(message: any): any
---@param ... any
---@return boolean ok, any ...
function native.limited(limits, fn, handler, ...) end

---Writes to standard error, or gives the line to a host.
---@param line string
function native.write_warning(line) end

---Seeds `math.random` of every sandbox in this VM.
---@param seed integer
---@return integer # a seed that goes on from where it was
function native.seed_random(seed) end

---@param path string
---@return "file"|"directory"|nil
function native.file_kind(path) end

---"/", and on Windows a backslash too.
---@type string
native.path_separators = "/"

---@param path string
---@return integer # the bytes before its first name, as in "/" or "C:/"
function native.root_length(path) end

---@param path string
---@return string[]? names unsorted, without "." and ".."
---@return string? message
function native.list_directory(path) end

---@return number seconds monotonic
function native.clock() end

---@return boolean # whether standard error is a terminal
function native.is_terminal() end

---@return "avx2"|"portable" # the environment variable GAIT_SIMD=portable forces the second
function native.simd_path() end

---Loads simulation scripts into a VM of their own and freezes them. Any number of worlds can share the result.
---@param scripts string[] bare names of shipped scripts, or paths that end in ".lua"
---@return native.Library? library
---@return string? message names the script's file and line, where it has one
function native.library(scripts) end

---Loads them only for their errors, going on past each broken definition or script.
---@param scripts string[]
---@return string? # a line for each; nil when memory ran out
function native.script_errors(scripts) end

---@class native.Library
local Library = {}

---@class native.Param
---@field name string such as "max_walk_speed" or "glide.sink_speed"
---@field type "number"|"integer"|"boolean"|"vec3"|"choice"|"string"
---@field default any
---@field choices? string[]

---@return native.Param[]
function Library:params() end

---@param params table<string, any> by dotted name
---@param are_final? boolean no spawn will add to them, so the capsule's sizes must fit each other too
---@return true? ok, string? message an unknown name, a wrong type or a value out of range
function Library:check_params(params, are_final) end

---@return string[]
function Library:buttons() end

---@return string[]
function Library:modes() end

---@return string[] kinds, string[] classes # of a map's entities that the kinds stand for
function Library:props() end

---Calls a function of loader.reports in the library's VM. With no scripts, every answer is "".
---@param name string
---@param argument? string
---@return string? answer, string? message
function Library:report(name, argument) end

---@class native.WorldDef
---@field level native.Level finished
---@field library native.Library
---@field prop_params? table<string, any> by dotted name
---@field prop_overrides? { prop: string, param: string, item?: integer, value: any }[] as `gait_prop_override`
---@field tick_rate integer 1 to 1000
---@field seed integer
---@field physics? "ode"|"kinematic" for a level with bodies; "ode" by default
---@field gravity_z? number for the bodies; by default the parameter's default
---@field snapshots? SnapshotSettings with every field of every tier; the defaults if omitted
---@field body_channel? string another name for the bodies' collision channel
---@field threads? integer that share a step; 1
---@field profiler? native.Profiler only with one thread
---@field check_rollback? boolean run every tick twice, and raise an error that names the first field to differ

---@param def native.WorldDef
---@return native.World? world, string? message
function native.world(def) end

---@class native.World
local World = {}

---@class native.SpawnDef
---@field at vec3
---@field yaw number also the look direction
---@field up? vec3
---@field velocity? vec3
---@field mode? string
---@field tree? string
---@field name string
---@field params table<string, any> by dotted name
---@field methods table<string, function> further methods of this character, such as `events`

---The character has all of the API and `steer`, `look`, `hold`, `release` and `tap`; `id` counts from 1.
---@param def native.SpawnDef
---@return Hero? hero, string? message
function World:spawn(def) end

---@param ticks integer
---@return true? ok
---@return string? message a script's error, with its file and line; the world stops after that tick
function World:step(ticks) end

---@return integer # ticks done
function World:tick() end

---@return string
function World:hash() end

---The state and the characters' controls. Restoring removes characters spawned since and drops events not yet taken.
---@return userdata
function World:save() end

---@param saved any
---@return true? ok, string? message
function World:restore(saved) end

---Over a link, its client leaves too. Its id is not used again, and its waiting events are lost.
---@param hero Hero
function World:remove(hero) end

---@class native.Event
---@field character integer id, also of a prop
---@field name string
---@field tick integer what `World:tick()` gives once the event's tick is done
---@field payload table

---The events since the last call: each character's in order, one character after another.
---@return native.Event[]
function World:take_events() end

---The declared state as plain tables: `{ glide = { stamina = 3.0 } }`. Values are booleans, numbers, strings, vec3
---and lists of them.
---@param actor Hero|Prop
---@param unset? any stands for an empty anchor, actor or character; false by default
---@return table<string, table<string, any>>
function World:state_of(actor, unset) end

---@param filter { name?: string, kind?: string, only_changed?: boolean } as `gait_prop_filter`
---@return Prop[] # in the order in which they tick
function World:props(filter) end

---@param id integer
---@return Prop? # nil once it is removed
function World:prop(id) end

---Raises.
---@param kind string
---@param options? SpawnPropOptions
---@return Prop
function World:add_prop(kind, options) end

---@return string[] # what the level's props warned of as they started
function World:prop_warnings() end

---@param list fun(id: integer, name: any): ScenarioEvent[] answers a prop's `events`
function World:set_event_lister(list) end

---@return BodyState[] # in the order of the level
function World:bodies() end

---Frees the world at once. Using it or its characters afterwards raises an error.
function World:close() end

return native
