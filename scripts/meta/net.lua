---@meta
-- Prediction, as scenarios and scripts see it. See docs/networking.md.

---A simulated link. What is left out is perfect.
---@class LinkConditions
---@field rtt_ms? number the round trip; each direction takes half
---@field jitter_ms? number a packet is up to this much early or late
---@field loss? number the share of packets that are lost, from 0 to 1
---@field burst? number the mean length of a run of lost packets; 1 for independent losses
---@field duplicate? number the share of packets that arrive twice
---@field reorder? number the share of packets that are held back by 50 ms
---@field clock_rate? number how fast the clients' clock runs against the server's

---Totals over all characters, since the scenario began.
---@class NetCounts
---@field corrections integer
---@field largest_error number cm, between a predicted position and the server's
---@field bytes_up integer of payload, from the clients
---@field bytes_down integer of payload, that reached the clients
---@field malformed integer packets that either end dropped as damaged
---@field stale integer packets that held no new move
---@field flooded integer packets past the limit for one tick
---@field clamped integer moves with values out of range
---@field held_back integer ticks on which a client was too far ahead
---@field forced integer ticks that the server ran without the client's move
---@field server_seconds number by the simulated server's clock

---@class Net: NetCounts
local Net = {}

---Changes the conditions that are named, for packets sent from now on.
---@param conditions LinkConditions
function Net:set(conditions) end

---@class Hero
---@field server Hero the server's view at the same moment, which is some ticks behind; nil offline
local Hero = {}

---Where to draw the feet: between the last two ticks, with corrections eased out.
---@param share? number how far the frame is into the last tick, from 0 to 1; 1 by default
---@return vec3
function Hero:drawn_position(share) end

---How a client's prediction of a tick differs from the server's result.
---@class PredictionError
---@field offset vec3 cm from the server's position to the client's, to 1/32 cm
---@field distance number the length of that
---@field mode_differs boolean
---@field state_differs boolean a script's state, the montage, tags, modifiers, abilities, machines or the tree
