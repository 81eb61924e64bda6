-- The one way to the files that commands write. It spares their inputs, and results that took time to make.
local input_files = require "tools.input_files"
local native = require "gait.native"
local paths = require "loader.paths"
local schema = require "loader.schema"

local output = {}

local OPENING_BYTES = 1024 -- enough to tell what a file is

---Of the files that designers bring, whether or not this command reads them.
local INPUT_EXTENSIONS =
  { lua = true, ini = true, obj = true, mtl = true, gltf = true, glb = true, fbx = true, map = true, bvh = true }

---What a long job leaves, and patterns for how its file opens.
local COSTLY = {
  { what = "the rows", opening = "^run,scenario," },
  { what = "the rows", opening = '^{"version":%d+,"run":' },
  { what = "the report of the sweep", opening = "^<!DOCTYPE html>.*<title>Sweep of " },
}

---What each of this command's outputs is, by its real path.
---@type table<string, string?>
local claimed = {}

---@param path string
---@param what string? such as "the trace"
---@param cause string?
function output.refuse(path, what, cause)
  error(
    what and ("%s: cannot write %s: %s"):format(path, what, cause) or ("cannot write %s: %s"):format(path, cause),
    0
  )
end

---@param path string
---@return string # with links resolved, even if the file itself is not there yet
local function real_path(path)
  return native.real_path(path) or (native.real_path(paths.directory(path)) or "") .. "/" .. paths.name(path)
end

---@param path string of a regular file
---@return string
local function opening_of(path)
  local file <close> = io.open(path, "rb")
  return file and file:read(OPENING_BYTES) or ""
end

---@param path string
---@param what? string
---@return string? # why the file that is there must stay
local function reason_to_spare(path, what)
  local identity = native.file_identity(path)
  if not identity then
    return nil
  end
  for _, input in ipairs(schema.sorted_names(input_files())) do
    if native.file_identity(input) == identity then
      return ("it is %s, which this command reads"):format(input)
    end
  end
  local real, opening = real_path(path), opening_of(path)
  if INPUT_EXTENSIONS[paths.extension(real)] then
    return ("it would replace the source file %s"):format(paths.name(real))
  end
  for _, costly in ipairs(COSTLY) do
    if costly.what ~= what and opening:find(costly.opening) then
      return "it holds the results of a sweep"
    end
  end
end

---@param path string
---@param what? string
local function spare(path, what)
  local reason = reason_to_spare(path, what)
  if reason then
    output.refuse(path, what, reason .. "; choose another name")
  end
end

---Raises unless this may be written there. Call it before a long job, so that the job does not fail at its end.
---@param path string
---@param what? string
function output.claim(path, what)
  local real = real_path(path)
  local is_device = native.file_kind(path) and not native.file_identity(path)
  if claimed[real] and claimed[real] ~= what and not is_device then
    output.refuse(path, what, ("it is also the file for %s"):format(claimed[real]))
  end
  claimed[real] = what
  spare(path, what)
end

---A file that takes its name only once it is whole.
---@class output.File
---@field draft native.Draft
---@field private path string
---@field private what? string
local File = {}
File.__index = File

---Gives the file its name, or raises. Levels and scripts load as they are needed, so the inputs are known only now.
---@param may_replace boolean
function File:publish(may_replace)
  if may_replace then
    spare(self.path, self.what)
  end
  local ok, cause = self.draft:publish(may_replace)
  if not ok then
    output.refuse(self.path, self.what, cause)
  end
end

function File:__close()
  self.draft:discard()
end

---Raises. Hold the result in a `<close>` variable.
---@param path string
---@param what? string
---@return output.File
function output.open(path, what)
  output.claim(path, what)
  local draft, cause = native.open_draft(path)
  if not draft then
    output.refuse(path, what, cause)
  end
  return setmetatable({ draft = draft, path = path, what = what }, File)
end

---Raises when it cannot, or when it would replace a file and may not.
---@param path string
---@param text string
---@param may_replace boolean
---@param what? string
function output.write(path, text, may_replace, what)
  local file <close> = output.open(path, what)
  file.draft:write(text)
  file:publish(may_replace)
end

---@param path string
---@return boolean # whether it is a regular file with anything in it
function output.has_contents(path)
  return native.file_identity(path) ~= nil and opening_of(path) ~= ""
end

return output
