---@meta
-- What a game in JavaScript draws. Only the build for WebAssembly has these.

---@class gait.native
local native = {}

---@class native.Solid
---@field kind "blocking"|"water"|"trigger"|"marker"
---@field name? string
---@field tags string[]
---@field moves boolean it is a mover, a prop or a rigid body
---@field chunk integer from 0, which is the one that still solids share
---@field line string three floats for each corner
---@field pose string seven doubles: where it starts, and its rotation

---@class native.Chunk
---@field triangles string nine floats each
---@field owners string for each triangle, its solid's number in 32 bits

---@param level native.Level
---@return native.Solid[] by_number, native.Chunk[]
function native.solids(level) end

---@param level native.Level
---@return integer[] # their numbers
function native.moving_solids(level) end

---@param world native.World
---@param numbers integer[]
---@param share number of the last tick
---@return string # eight doubles for each that is there: its number, position and rotation
function native.solid_poses(world, numbers, share) end

---@param world native.World
---@param from vec3
---@param to vec3
---@return { point: vec3, normal: vec3, distance: number, walkable: boolean, name?: string }?
function native.cast_ray(world, from, to) end

---@param world native.World
---@param share number of the last tick
---@return string # a row of doubles for each character, as in bindings/web/statuses.c
function native.statuses(world, share) end

---@param library native.Library
---@return string[]
function native.montage_names(library) end

---@param text string
---@return userdata # which JavaScript gets as a Uint8Array
function native.bytes(text) end
