---@meta
-- Real UDP, in the tools' VM.

---@class gait.native
local native = {}

---@class native.Address
---@field host string the server's name or IPv4 address
---@field port integer 0 makes a server pick a free one
---@field key? string the shared secret
---@field timeout number seconds of silence that end a connection
---@field most_clients? integer for a server

---@class native.Endpoint: native.Address
---@field params table<string, any> every character's, by dotted name
---@field sources string the text of the scripts
---@field snapshots? SnapshotSettings with every field of every tier
---@field ignored_channels string[]
---@field settings_list string a line for each setting, from which a refusal says which differ
---@field other_settings string what must agree besides the tick rate and `params`

---@class native.ServerEvent
---@field event "listening"|"joined"|"left"|"timed_out"|"refused"|"script_error"
---@field tick integer
---@field address? string "IP:PORT"
---@field character? string
---@field message? string

---Serves in real time until SIGINT or SIGTERM.
---@param world native.World without characters
---@param endpoint native.Endpoint
---@param report fun(event: native.ServerEvent)
---@return table<string, integer>? counts, string? message
function native.serve(world, endpoint, report) end

---Makes the newest character a client, and waits for its state. From then on the world steps in real time.
---@param world native.World
---@param hero Hero
---@param endpoint native.Endpoint
---@param start integer an index among the level's starts, from 0
---@return true? ok, string? message
function native.connect(world, hero, endpoint, start) end

---How long ago the last tick was due. Once that is more than a tick, the next step does not wait.
---@param world native.World connected
---@return number
function native.seconds_behind(world) end

---From now on the first SIGINT or SIGTERM is only noted. A second ends the program.
function native.catch_stop_request() end

---@return boolean
function native.is_stop_requested() end

---Stops catching, and ends the program if a signal was noted.
function native.obey_stop_request() end
