local KINDS = { "project", "mode", "behavior", "prop", "montage", "task", "tree", "level", "scenario" }

---@type tools.Command
return {
  summary = "Start from a template that runs and passes.",

  declare = function(command)
    command:argument("kind", "One of " .. table.concat(KINDS, ", ") .. "."):argname "KIND"
    command:argument("name", "Its name, after any folders: hover, or game/modes/hover."):argname "NAME"
    command:option("--from", "For a mode: copy this shipped move and its scenarios, such as surf."):argname "MOVE"
  end,

  run = function(options)
    local is_known = false
    for _, kind in ipairs(KINDS) do
      is_known = is_known or kind == options.kind
    end
    if not is_known then
      error(("no template '%s'%s"):format(options.kind, require("gait.native").suggest(options.kind, KINDS)), 0)
    end
    local files, text = require("tools.new").create(options.kind, options.name, options.from), require "tools.text"
    for _, file in ipairs(files) do
      io.stdout:write(file.is_hidden and "" or ("Wrote %s\n"):format(text.one_line(file.path)))
    end
    local named = options.kind == "project" and options.name or files[#files].path
    local path = text.one_line(require("loader.paths").with_slashes(named))
    io.stdout:write("Try: gait run ", path:find "^[%w_./-]+$" and path or ("%q"):format(path), "\n")
    return 0
  end,
}
