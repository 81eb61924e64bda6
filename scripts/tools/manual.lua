-- Writes the manual page from the commands' argparse declarations. argparse has no public way to read those back.
local native = require "gait.native"

local manual = {}

local OPENING = [[
.SH NAME
gait \- run and examine character movement
.SH SYNOPSIS
.B gait
.I command
.RI [ arguments ]
.SH DESCRIPTION
Gait is a character\-movement runtime that embeds Lua.
Movement modes are scripts, and scenarios prove them.
To start:
.PP
.EX
gait new project demo && gait run demo
.EE
.PP
.B gait\-play
is the program that
.B gait play
starts.]]

local CLOSING = [[
.SH EXIT STATUS
.TP
.B 0
Success.
.TP
.B 1
A scenario failed, or the command found what it checks for.
.TP
.B 2
Bad usage, or a scenario, script or level that cannot be loaded.
.SH FILES
These lie under the prefix of the installation, such as
.IR /usr .
.TP
.I share/doc/gait
The full manual, which starts at README.md, and example hosts in C.
.TP
.I share/gait
The shipped scripts, scenarios and levels, and the editor definitions.
]]

---@param text string
---@return string # one line of roff that shows it
local function escaped(text)
  return (text:gsub("\\", "\\e"):gsub("%-", "\\-"):gsub("%s+", " "):gsub("^[.']", "\\&%0"))
end

---@param lines string[] grows
---@param command table
local function describe_arguments(lines, command)
  for _, elements in ipairs { command._arguments, command._options } do
    for _, element in ipairs(elements) do
      local is_repeated_help = command._parent and element._name == "-h"
      if not element._hidden and not is_repeated_help then
        local label = escaped(table.concat(element:_get_label_lines(), " "))
        lines[#lines + 1] = (".TP\n\\fB%s\\fR\n%s"):format(label, escaped(element:_get_description()))
      end
    end
  end
end

---@param lines string[] grows
---@param parent table
local function describe_commands(lines, parent)
  for _, command in ipairs(parent._commands) do
    lines[#lines + 1] = ".SS " .. escaped(command:_get_fullname())
    lines[#lines + 1] = escaped(command._description)
    lines[#lines + 1] = ".PP\n" .. escaped(command:get_usage())
    describe_arguments(lines, command)
    describe_commands(lines, command)
  end
end

---@param parser table the argparse parser of the whole program
---@return string roff
function manual.page(parser)
  local lines = { ('.TH GAIT 1 "" "Gait %s"\n.ad l\n.nh'):format(native.version), OPENING, ".SH OPTIONS" }
  describe_arguments(lines, parser)
  lines[#lines + 1] = ".SH COMMANDS"
  describe_commands(lines, parser)
  lines[#lines + 1] = CLOSING
  return table.concat(lines, "\n")
end

return manual
