---@meta
-- For `gait bench` and `gait run --profile`, in the tools' VM.

---@class gait.native
---@field input_size integer the bytes of one gait_input
local native = {}

---Random places just above gentle, still floors, where a capsule fits.
---@param level native.Level
---@param request { count: integer, radius: number, half_height: number, seed: integer }
---@return vec3[] # fewer than asked for when the level has hardly any
function native.standing_places(level, request) end

---Full speed ahead, with a new heading every 0.5 to 2 s and a jump about every 5 s.
---@param request { characters: integer, ticks: integer, tick_rate: integer, seed: integer }
---@return string # a gait_input for each character, tick after tick
function native.wandering_input(request) end

---@param level native.Level
---@return string # nine floats for each triangle that blocks and stands still
function native.packed_triangles(level) end

---The counts are sums over all characters.
---@class native.Timing
---@field seconds number[] of each tick
---@field distance number horizontal cm
---@field grounded_ticks number
---@field events number
---@field respawns number
---@field input? string what the characters were given, with what their tasks supplied, fit to be replayed

---Steps the world and takes its events, with no Lua between the ticks. A character that falls out of the level goes
---back to where it stood at the call.
---@param world native.World
---@param ticks integer
---@param input? string from `wandering_input`; without it, the characters' input stays as it is
---@param records? boolean whether to give `input` in the result; recording is not timed
---@return native.Timing? timing
---@return string? message a script's error
function native.time_ticks(world, ticks, input, records) end

---Sums over all snapshots. An item is a body or a character.
---@class native.SnapshotTiming
---@field snapshots number
---@field items number in one snapshot
---@field changed number items whose quantized values changed since the snapshot before
---@field awake number
---@field most_awake number in one snapshot
---@field capture_seconds number spent quantizing, in the quickest tick
---@field largest_packet number bytes
---@field coders table<string, { bytes: number, encode_seconds: number, decode_seconds: number }>

---Steps a world, and codes its snapshots with each sync mode, as raw floats and with zstd.
---@param request { ticks: integer, period: integer, rtt_ms: number } `period`, in ticks, must divide 60
---@param world? native.World without it, a heavy cube ploughs through 900 light ones
---@param input? string from `wandering_input`, with a world
---@return native.SnapshotTiming? timing
---@return string? message
function native.time_snapshots(request, world, input) end

---@param world native.World
---@param repeats integer
---@return number seconds to save and restore it that often
---@return number copy_seconds to copy as many bytes there and back
---@return integer state_bytes of one character
function native.time_rollbacks(world, repeats) end

---Builds the tree of a level's still triangles again.
---@param level native.Level
---@return number seconds
---@return integer bytes that the tree and the triangles keep
function native.time_tree(level) end

---@class native.Profiler

---@return native.Profiler
function native.profiler() end

---@alias native.ProfileRow { owner: string, callback: string, place: string, calls: integer, seconds: number }

---@param profiler native.Profiler
---@return native.ProfileRow[]
function native.profile_rows(profiler) end
