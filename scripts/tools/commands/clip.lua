local positive_number = require("tools.options").positive_number

local LONGEST_NAME = 63

---@param word string
---@return number[]? frames, string? message
local function frame_range(word)
  local first, last = word:match "^([%d.]+)[:,-]([%d.]+)$"
  if first and tonumber(first) and tonumber(last) then
    return { tonumber(first), tonumber(last) }
  end
  return nil, ("--frames must be FIRST:LAST, such as 10:90, not '%s'"):format(word)
end

---@param title string of a clip or a file
---@return string # in snake case
local function montage_name(title)
  local name = title:gsub("(%l)(%u)", "%1_%2"):lower():gsub("%W+", "_"):sub(1, LONGEST_NAME):match "^_?(.-)_?$"
  return name == "" and "clip" or name
end

---@param file clips.File
---@param options table
---@return string
local function montage_source(file, options)
  local motion, request = file:extract(options, options.fps)
  if options.ledge == nil and not options.turn then
    -- Hands and feet whose curves cannot be read do not keep the root's from being written.
    local is_readable, climb = pcall(require("loader.clip.ledge").fit, file, request, {})
    motion = is_readable and climb or motion
  end
  local clip, bone = file.clips[request.clip].name, file.bones[request.bone].name
  local frames = options.frames and (", frames %g to %g"):format(table.unpack(options.frames)) or ""
  local origin = ("From %s: clip '%s', bone '%s'%s."):format(
    require("loader.paths").name(file.path),
    clip,
    bone,
    frames
  )
  -- A BVH file's one clip has no name of its own.
  local name = montage_name(file.frame_rate and file.stem or clip)
  local guesses = require("tools.clip.space_text").guesses(file:measured_space(options))
  return require "tools.clip.montage_text"(name, motion, { origin, table.unpack(guesses) })
end

---@param path string
---@param source string
local function write_new_file(path, source)
  if require("loader.paths").extension(path) ~= "lua" then
    error(("--output must end in .lua, not '%s'"):format(path), 0)
  elseif require("gait.native").file_kind(path) then
    error(("%s already exists; remove it or choose another name"):format(path), 0)
  end
  require("tools.output").write(path, source, false)
end

---@type tools.Command
return {
  summary = "List a file's animation clips, or write one as a montage.",

  declare = function(command)
    command:argument("file", "A .gltf, .glb, .fbx or .bvh file."):argname "FILE"
    command:option("--name", "The clip."):argname "CLIP"
    command:option("--bone", "The bone that carries the character; by default the root or the hips."):argname "BONE"
    command:option("--frames", "Only this range."):argname("FIRST:LAST"):convert(frame_range)
    command
      :option("--fps", "Frames a second; by default 30, or a BVH file's.")
      :argname("N")
      :convert(positive_number "--fps")
    command
      :option("--scale", "Centimeters in one of the file's units.")
      :argname("CM")
      :convert(positive_number "--scale")
    command:option("--up", "The file's up axis."):choices { "x", "y", "z" }
    command
      :option("--forward", "The axis that the clip faces, as in --forward=-z.")
      :choices { "x", "y", "z", "+x", "+y", "+z", "-x", "-y", "-z" }
      :argname "AXIS"
    command:mutex(
      command:flag("--turn", "Take the bone's change of heading, even from hips."),
      command:flag("--no-turn", "Leave it out, even from a root bone."):target("turn"):action "store_false"
    )
    command:mutex(
      command:flag("--ledge", "Write a climb over a ledge, or say why the clip is none."),
      command
        :flag("--no-ledge", "Write the bone's own path, even for such a climb.")
        :target("ledge")
        :action "store_false"
    )
    command:mutex(
      command:flag("--json", "List as JSON."),
      command:flag("--lua", "Print the clip as a montage."),
      command:option("--output", "Write the clip as a montage to a new file."):argname "FILE.lua"
    )
  end,

  run = function(options)
    local file = require("loader.clip_file").open(options.file)
    if options.output then
      write_new_file(options.output, montage_source(file, options))
    elseif options.lua then
      io.stdout:write(montage_source(file, options))
    else
      local listing = require "tools.clip.listing"
      local gathered = listing.gather(file, options, options.fps)
      io.stdout:write(options.json and require("tools.json").encode(gathered, "") .. "\n" or listing.as_text(gathered))
    end
    return 0
  end,
}
