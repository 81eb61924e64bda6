-- A file of animation clips, and the root motion in it. Errors are raised as plain messages that name the file.
local native = require "gait.native"
local paths = require "loader.paths"
local schema = require "loader.schema"
local skeleton = require "loader.clip.skeleton"
local space_of = require "loader.clip.space"
local stature = require "loader.clip.stature"

local clip_file = {}

local IN_PLACE, REAL_TRAVEL = 10, 50 -- cm
local MOST_COMPARED = 16 -- bones; a real rig has two or three carriers

local DEFAULT_FPS = 30
local MOST_NAMES_LISTED = 300

clip_file.UP_AXES = { "x", "y", "z" }
clip_file.FORWARD_AXES = { "x", "y", "z", "+x", "+y", "+z", "-x", "-y", "-z" }

---What a designer writes as `clip`. scripts/meta/montage.lua describes it.
---@class clips.Options
---@field file? string
---@field name? string
---@field bone? string
---@field frames? number[]
---@field scale? number
---@field up? string
---@field forward? string
---@field turn? boolean
---@field points? table<string, string>
---@field ledge? boolean

---@class clips.Motion
---@field fps number
---@field root native.ClipKey[]
---@field points table<string, native.ClipKey[]>
---@field warps? MontageWarp[] of a climb over a ledge

---@class clips.File: native.ClipContents
---@field path string
---@field stem string its name, with no folder or extension
---@field skeleton clips.Skeleton
---@field handle native.ClipFile
---@field package renamed table<string, integer> clips by the names that they have in the file
local File = {}
File.__index = File

---@generic T
---@param result T?
---@param message? any
---@return T
local function succeed(result, message)
  return result or error(message, 0)
end

---glTF lets names be missing or repeat, but a designer must be able to choose each one.
---@param items { name: string, is_hidden?: boolean }[]
---@param kind string
local function name_uniquely(items, kind)
  local taken = {}
  for index, item in ipairs(items) do
    if not item.is_hidden then
      item.name = item.name == "" and ("%s %d"):format(kind, index) or item.name
      taken[item.name] = (taken[item.name] or 0) + 1
      item.name = taken[item.name] > 1 and ("%s (%d)"):format(item.name, taken[item.name]) or item.name
    end
  end
end

---Mixamo calls every clip "mixamo.com", to which Blender adds as in "Armature|mixamo.com|Layer0".
---@param file clips.File
local function name_mixamo_clips(file)
  local taken, count = {}, 1
  for _, clip in ipairs(file.clips) do
    taken[clip.name] = true
  end
  for index, clip in ipairs(file.clips) do
    if ("|" .. clip.name:lower() .. "|"):find "|mixamo%.com[ .()%d]*|" then
      local name = file.stem
      while taken[name] do
        count = count + 1
        name = ("%s (%d)"):format(file.stem, count)
      end
      file.renamed[clip.name], taken[name] = index, true
      clip.name = name
    end
  end
end

---@param path string
---@param wants_skin? boolean
---@return clips.File
function clip_file.open(path, wants_skin)
  local handle = succeed(native.read_clips(path, wants_skin))
  local file = setmetatable(handle:describe(), File) --[[@as clips.File]]
  file.path, file.handle, file.renamed = path, handle, {}
  file.stem = paths.name(path):gsub("%.[^.]*$", "")
  name_uniquely(file.clips, "clip")
  name_uniquely(file.bones, "bone")
  name_mixamo_clips(file)
  file.skeleton = skeleton.of(file.bones, file.frame_rate ~= nil)
  return file
end

---@param format string
---@param ... any
function File:fail(format, ...)
  error(self.path .. ": " .. format:format(...), 0)
end

---@param items { name: string, is_hidden?: boolean }[]
---@return string[] names, string listing
local function names_of(items)
  local names = {}
  for _, item in ipairs(items) do
    names[#names + 1] = not item.is_hidden and item.name or nil
  end
  local listed = math.min(#names, MOST_NAMES_LISTED)
  return names, "'" .. table.concat(names, "', '", 1, listed) .. (listed < #names and "' and more" or "'")
end

---@param items { name: string, is_hidden?: boolean }[]
---@param kind string
---@return string # such as "the clips 'Walk', 'Run'", or "no clips"
function clip_file.listing(items, kind)
  local names, listing = names_of(items)
  return names[1] and ("the %ss %s"):format(kind, listing) or ("no %ss"):format(kind)
end

---@param items { name: string, is_hidden?: boolean }[]
---@param name string
---@param kind string
---@return integer
function File:find(items, name, kind)
  for index, item in ipairs(items) do
    if item.name == name and not item.is_hidden then
      return index
    end
  end
  local names, listing = names_of(items)
  local hint = native.suggest(name, names):match "did you mean .*"
  hint = hint and " (" .. hint .. ")" or ""
  error(("%s: no %s '%s'%s; the %ss are %s"):format(self.path, kind, name, hint, kind, listing), 0)
end

---@param name? string without one, the only clip that is not an empty take
---@return integer
function File:clip_named(name)
  if not self.clips[1] then
    self:fail "the file has no animation"
  elseif name then
    return self.renamed[name] or self:find(self.clips, name, "clip")
  end
  local animated = {}
  for index, clip in ipairs(self.clips) do
    animated[#animated + 1] = not clip.is_still and index or nil
  end
  if #self.clips > 1 and #animated ~= 1 then
    self:fail("name one of its clips: %s", select(2, names_of(self.clips)))
  end
  return animated[1] or 1
end

---@param options clips.Options
---@return clips.Space # with a scale
function File:measured_space(options)
  local space = space_of(self, options)
  if not space.scale then
    self:fail("%s", space.doubts[#space.doubts])
  end
  return space
end

---@param fps? number the montage's
---@return number # the rate at which `frames` counts
function File:counted_rate(fps)
  return self.frame_rate or fps or DEFAULT_FPS
end

---@param clip integer
---@param fps? number the montage's
---@return number # as `frames` counts
function File:last_frame(clip, fps)
  return self.handle:frame_count(clip, self:counted_rate(fps))
end

---@param options clips.Options
---@param fps? number
---@return native.ClipRequest # with no bone yet
function File:request(options, fps)
  local clip = self:clip_named(options.name)
  local name, length, counted_rate = self.clips[clip].name, self:last_frame(clip, fps), self:counted_rate(fps)
  fps = fps or counted_rate
  local first, last = table.unpack(options.frames or { 0, length })
  if length == 0 then
    self:fail("clip '%s' is a single pose, with no length", name)
  elseif first < 0 or first >= last or first >= length or last > math.ceil(length) then
    local format = "frames %g to %g are not a range within clip '%s', which runs from 0 to %g at %g frames a second"
    self:fail(format, first, last, name, length, counted_rate)
  end
  local space = self:measured_space(options)
  return {
    clip = clip,
    fps = fps,
    first = first * fps / counted_rate,
    last = last * fps / counted_rate,
    scale = space.scale,
    up = space.up,
    forward = space.forward,
    floor = stature.floor(self, clip, space.up) * space.scale,
    turn = options.turn,
  }
end

---@param request native.ClipRequest
---@param bone integer
---@return number # cm from where the bone starts to where it ends
function File:travel(request, bone)
  local of_bone = setmetatable({ bone = bone }, { __index = request })
  local keys = self:root_keys(of_bone)
  return keys[#keys].at:length()
end

---A root that only drifts or turns, or hips that only sway, must not hide the carrier that really goes somewhere.
---@param request native.ClipRequest
---@return integer? # the root if it moves, or else the hips if they do
function File:carrier(request)
  local carriers = self.skeleton.carriers
  local bone = succeed(self.handle:first_moving(request, carriers))
  if bone > 0 and self.skeleton.hips and self:travel(request, bone) < IN_PLACE then
    for index = 1, math.min(#carriers, MOST_COMPARED) do
      if self:travel(request, carriers[index]) >= REAL_TRAVEL then
        return carriers[index]
      end
    end
  end
  return bone > 0 and bone or nil
end

---@param request native.ClipRequest
---@return integer? # the top-most bone of any kind that moves
function File:moving_bone(request)
  local bone = succeed(self.handle:moving_bone(request))
  return bone > 0 and bone or nil
end

---@param request native.ClipRequest
---@return native.ClipKey[] keys, boolean moves
function File:root_keys(request)
  local keys, moves = self.handle:root_keys(request)
  return succeed(keys, moves), moves == true
end

---@param request native.ClipRequest
---@param bone integer
---@return native.ClipKey[]
function File:point_keys(request, bone)
  return succeed(self.handle:point_keys(request, bone))
end

---@param request native.ClipRequest
---@param options clips.Options
---@return string
function File:why_nothing_moves(request, options)
  local where = ("%sclip '%s'"):format(options.frames and "these frames of " or "", self.clips[request.clip].name)
  local other = self:carrier(request) or self:moving_bone(request)
  if not other then
    return "no bone moves in " .. where
  elseif options.bone then
    return ("bone '%s' does not move in %s, but '%s' does"):format(options.bone, where, self.bones[other].name)
  end
  local format =
    "there is no root motion in %s: '%s' moves, but is not the root or the hips; name it as the bone to use it"
  return format:format(where, self.bones[other].name)
end

---@param options clips.Options
---@param fps? number by default 30, or a BVH file's own rate
---@return clips.Motion motion, native.ClipRequest request
function File:extract(options, fps)
  local request = self:request(options, fps)
  request.bone = options.bone and self:find(self.bones, options.bone, "bone") or self:carrier(request)
  local root, moves = {}, false
  if request.bone then
    root, moves = self:root_keys(request)
  end
  if not moves then
    self:fail("%s", self:why_nothing_moves(request, options))
  end
  local bones = {}
  for _, name in ipairs(schema.sorted_names(options.points or {})) do
    bones[name] = self:find(self.bones, options.points[name], "bone")
  end
  if options.ledge then
    local climb, reason = require("loader.clip.ledge").fit(self, request, bones)
    if climb then
      return climb, request
    end
    self:fail("clip '%s' climbs no ledge: %s", self.clips[request.clip].name, reason)
  end
  local points = {}
  for _, name in ipairs(schema.sorted_names(bones)) do
    points[name] = self:point_keys(request, bones[name])
  end
  return { fps = request.fps, root = root, points = points }, request
end

return clip_file
