-- Options that several commands share.
local options = {}

---An argparse conversion.
---@param name string the option's
---@return fun(word: string): number?, string?
function options.positive_number(name)
  return function(word)
    local number = tonumber(word)
    if number and number > 0 and number < math.huge then
      return number
    end
    return nil, ("%s must be a number above 0, not '%s'"):format(name, word)
  end
end

---Adds `ini` and `set`, the two lists that `tools.settings` loads.
---@param command table an argparse command
function options.declare_settings(command)
  command:option("--ini", "Read an Unreal ini file. Later files win."):argname("FILE"):count "*"
  command:option("--set", "Set a parameter, over any other value for it."):argname("NAME=VALUE"):count "*"
end

return options
