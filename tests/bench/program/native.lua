---@meta
-- What gait-bench adds to the tools' VM.

---@class gait.native
---@field bench_folder string the absolute path of this folder
local native = {}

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

---The memory that a level and a world of it keep, with one mesh placed so often.
---@param placings integer
---@return integer instance_bytes
---@return integer flattened_bytes
---@return integer triangles of the mesh
function native.measure_placings(placings) end

---Of the ticks after the link has warmed up. Bytes are those sent, for one client.
---@class native.PlayersTiming
---@field server_ticks number[] the seconds that each took, to receive and to step
---@field client_seconds number the same for one tick of a client, on average
---@field bytes_up_per_second number
---@field bytes_down_per_second number
---@field corrections integer of all clients
---@field server_bytes integer that its world keeps at the end

---Runs a server, and a world for each of its clients, over a link of 200 ms, 10 ms of jitter and 10% loss.
---@param players integer
---@param side number cm across the square in which they wander
---@param has_walls boolean
---@param ticks integer to time
---@return native.PlayersTiming
function native.time_players(players, side, has_walls, ticks) end

---Times are in seconds.
---@class native.ReplayTiming
---@field replays number[] for a server, with the rest of that step
---@field plain_runs number[] what the ticks of each took in the plain world
---@field steady_steps number[] the server's steps that did not rewind
---@field hash integer after the last replay
---@field plain_hash integer at that tick

---Holds back a client's packets, so that its server rewinds. It fails if a replay ends unlike the plain world.
---@param plain native.World
---@param server native.World spawned alike
---@param client native.World with only the first character
---@param input string from `wandering_input`
---@param depth integer the ticks of a replay
---@param times_client boolean in place of the server. All the others are then its neighbors
---@return native.ReplayTiming? timing
---@return string? message
function native.time_replays(plain, server, client, input, depth, times_client) end
