-- Options that several commands share.
local options = {}

---Adds `ini` and `set`, the two lists that `tools.settings` loads.
---@param command table an argparse command
function options.declare_settings(command)
  command:option("--ini", "Read an Unreal ini file. Later files win."):argname("FILE"):count "*"
  command:option("--set", "Set a parameter, over any other value for it."):argname("NAME=VALUE"):count "*"
end

return options
