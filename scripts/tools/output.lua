-- Writes the commands' files whole or not at all.
local native = require "gait.native"

local output = {}

---Passes on the result of `open_draft` or `publish`, or raises its cause.
---@generic T
---@param path string
---@param what string such as "the trace"
---@param result T?
---@param cause? string
---@return T
function output.check(path, what, result, cause)
  return result or error(("%s: cannot write %s: %s"):format(path, what, cause), 0)
end

---@param path string
---@param text string
---@param may_replace boolean
---@return true? ok, string? cause
function output.try_to_write(path, text, may_replace)
  local draft <close>, cause = native.open_draft(path)
  if not draft then
    return nil, cause
  end
  draft:write(text)
  return draft:publish(may_replace)
end

---Raises when it cannot, or when it would replace a file and may not.
---@param path string
---@param text string
---@param may_replace boolean
function output.write(path, text, may_replace)
  local ok, cause = output.try_to_write(path, text, may_replace)
  if not ok then
    error(("cannot write %s: %s"):format(path, cause), 0)
  end
end

return output
