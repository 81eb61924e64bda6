---@meta
-- What scripts/loader adds montages with, in a simulation VM.

---@class gait.native
local native = {}

---@param scope lightuserdata
---@param body table the callbacks, the rate, the blend times, `gravity` and `airborne`
---@param timeline table from `timeline.compile`
---@return true? ok, string? message
function native.add_montage(scope, body, timeline) end

---@param scope lightuserdata
---@param callbacks table
---@param index integer in `montage_names()`
---@return true? ok, string? message
function native.hook_montage(scope, callbacks, index) end

---@return string[] # the montages added so far
function native.montage_names() end
