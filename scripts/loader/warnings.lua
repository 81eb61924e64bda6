-- The warnings of loading files. Each is told once, however many scenarios share the file.
local native = require "gait.native"

local warnings = {}

---@type table<string, true>
local told = {}

---Straight to standard error or to the host, however often it comes.
---@param line string
function warnings.write(line)
  native.write_warning(require("loader.text").one_line(line))
end

local receiver = warnings.write

---Sends those that are told somewhere else.
---@param receive fun(line: string)
function warnings.redirect(receive)
  receiver = receive
end

---@param line string
function warnings.tell(line)
  if not told[line] then
    told[line] = true
    receiver(line)
  end
end

---@return string[]
function warnings.all_told()
  return require("loader.schema").sorted_names(told)
end

return warnings
