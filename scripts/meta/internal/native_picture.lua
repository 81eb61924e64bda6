---@meta
-- Pictures of levels, in the tools' VM.

---@class gait.native
local native = {}

---Draws what is in a box, without perspective. Each run of equal pixels is three digits of URL-safe base 64. Their 18
---bits are, from the highest: 3 for a `gait_pixel_kind`, 6 for the brightness, and 9 for the run's length less one.
---@param level native.Level finished
---@param corner vec3 the top left of the box's near face
---@param across vec3 the box's edges, at right angles
---@param down vec3
---@param into vec3
---@param width integer pixels
---@param height integer
---@return string runs
function native.draw_level(level, corner, across, down, into, width, height) end
