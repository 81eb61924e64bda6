---@meta
-- Animation clips, in every VM. Clips and bones are counted from 1.

---@class gait.native
local native = {}

---@param path string of a glTF, GLB, FBX or BVH file
---@return native.ClipFile? file
---@return string? message names the file
function native.read_clips(path) end

---@class native.ClipFile
local ClipFile = {}

---@class native.ClipContents
---@field up vec3
---@field scale number centimeters in one of the file's units
---@field frame_rate? number of a BVH file
---@field clips { name: string, duration: number }[] names may be empty, or repeat
---@field bones { name: string, parent: integer, is_hidden: boolean }[] parents first; a top bone's parent is 0

---@return native.ClipContents
function ClipFile:describe() end

---@param clip integer
---@param fps number
---@return number # the frame of the clip's last key
function ClipFile:frame_count(clip, fps) end

---@class native.ClipRequest
---@field clip integer
---@field bone? integer carries the character
---@field fps number
---@field first number a frame at `fps`, from the clip's first key
---@field last number
---@field scale number
---@field up vec3 in the file
---@field forward vec3 in the file, across `up`
---@field turn? boolean by default, whether the bone is a root

---@class native.ClipKey
---@field frame number
---@field at vec3
---@field yaw? number only the root's keys have it

---@param request native.ClipRequest
---@return native.ClipKey[]? keys
---@return boolean|string moves_or_message
function ClipFile:root_keys(request) end

---@param request native.ClipRequest
---@param bone integer
---@return native.ClipKey[]? keys, string? message
function ClipFile:point_keys(request, bone) end

---@param request native.ClipRequest
---@return integer? bone the top-most one that moves, or 0 when none does
---@return string? message
function ClipFile:moving_bone(request) end
