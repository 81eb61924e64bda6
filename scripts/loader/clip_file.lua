-- A file of animation clips, and the root motion in it. Errors are raised as plain messages that name the file.
local native = require "gait.native"
local schema = require "loader.schema"

local clip_file = {}

local DEFAULT_FPS = 30
local MOST_NAMES_LISTED = 300

clip_file.UP_AXES = { "x", "y", "z" }
clip_file.FORWARD_AXES = { "x", "y", "z", "+x", "+y", "+z", "-x", "-y", "-z" }

---What a designer writes as `clip`. docs/clips.md describes it.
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

---@class clips.Motion
---@field fps number
---@field root native.ClipKey[]
---@field points table<string, native.ClipKey[]>

---@class clips.File: native.ClipContents
---@field path string
---@field package handle native.ClipFile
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

---@param path string
---@return clips.File
function clip_file.open(path)
  local handle = succeed(native.read_clips(path))
  local file = setmetatable(handle:describe(), File) --[[@as clips.File]]
  file.path, file.handle = path, handle
  name_uniquely(file.clips, "clip")
  name_uniquely(file.bones, "bone")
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

---@param name string such as "z" or "-y"
---@return vec3
local function axis_named(name)
  local length, letter = name:find "^-" and -1 or 1, name:sub(-1)
  return vec3(letter == "x" and length or 0, letter == "y" and length or 0, letter == "z" and length or 0)
end

---@param options clips.Options
---@return vec3 up, vec3 forward
function File:axes(options)
  local up = options.up and axis_named(options.up) or self.up
  -- Characters face +Z in Y-up tools, and -Y in Z-up ones such as Blender.
  local forward = axis_named(options.forward or up.z == 0 and "z" or "-y")
  if up:dot(forward) ~= 0 then
    self:fail("forward cannot be '%s', which is along the up axis", options.forward)
  end
  return up, forward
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
  if not options.name and #self.clips > 1 then
    self:fail("name one of its clips: %s", select(2, names_of(self.clips)))
  end
  local clip = options.name and self:find(self.clips, options.name, "clip") or 1
  local name, length, counted_rate = self.clips[clip].name, self:last_frame(clip, fps), self:counted_rate(fps)
  fps = fps or counted_rate
  local first, last = table.unpack(options.frames or { 0, length })
  if length == 0 then
    self:fail("clip '%s' is a single pose, with no length", name)
  elseif first < 0 or first >= last or first >= length or last > math.ceil(length) then
    local format = "frames %g to %g are not a range within clip '%s', which runs from 0 to %g at %g frames a second"
    self:fail(format, first, last, name, length, counted_rate)
  end
  local up, forward = self:axes(options)
  return {
    clip = clip,
    fps = fps,
    first = first * fps / counted_rate,
    last = last * fps / counted_rate,
    scale = options.scale or self.scale,
    up = up,
    forward = forward,
    turn = options.turn,
  }
end

---@param request native.ClipRequest
---@return integer? # the top-most bone that moves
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

---@param options clips.Options
---@param fps? number by default 30, or a BVH file's own rate
---@return clips.Motion motion, native.ClipRequest request
function File:extract(options, fps)
  local request = self:request(options, fps)
  local where = ("%sclip '%s'"):format(options.frames and "these frames of " or "", self.clips[request.clip].name)
  local function moving_bone()
    return self:moving_bone(request) or self:fail("no bone moves in %s", where)
  end
  request.bone = options.bone and self:find(self.bones, options.bone, "bone") or moving_bone()
  local root, moves = self:root_keys(request)
  if not moves then
    self:fail("bone '%s' does not move in %s, but '%s' does", options.bone, where, self.bones[moving_bone()].name)
  end
  local names, points = schema.sorted_names(options.points or {}), {}
  for _, name in ipairs(names) do
    points[name] = succeed(self.handle:point_keys(request, self:find(self.bones, options.points[name], "bone")))
  end
  return { fps = request.fps, root = root, points = points }, request
end

return clip_file
