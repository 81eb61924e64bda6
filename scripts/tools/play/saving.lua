-- Writes what was played as a scenario, and the sliders' values as a module. Neither replaces a file.
local ghost = require "tools.play.ghost"
local native = require "gait.native"
local output = require "tools.output"
local paths = require "loader.paths"
local playback = require "tools.play.playback"
local schema = require "loader.schema"
local settings = require "loader.settings"
local stage = require "tools.play.stage"
local test_file = require "tools.scenario.test_file"
local text = require "tools.text"

local saving = {}

local LONGEST_LIST = 100 -- characters on one line

---@param value any
---@return string # Lua that gives exactly this
local function literal(value)
  if type(value) == "number" then
    return text.exact(value)
  elseif type(value) == "userdata" then
    return ("vec3(%s, %s, %s)"):format(literal(value.x), literal(value.y), literal(value.z))
  elseif type(value) ~= "table" then
    return ("%q"):format(value)
  end
  local items = {}
  for index, item in ipairs(value) do
    items[index] = literal(item)
  end
  return items[1] and "{ " .. table.concat(items, ", ") .. " }" or "{}"
end

---@param scripts string[]
---@return string
local function script_list(scripts)
  local lines = {}
  for index, script in ipairs(scripts) do
    lines[index] = ("    %q,\n"):format(script)
  end
  return #literal(scripts) <= LONGEST_LIST and literal(scripts) or "{\n" .. table.concat(lines) .. "  }"
end

---@param values table<string, any>
---@param indent string of the line that opens the table
---@param omitted? table<string, any> values that go without saying
---@return string
local function named_values(values, indent, omitted)
  local lines = {}
  for _, name in ipairs(schema.sorted_names(values)) do
    local value = literal(values[name])
    if not omitted or value ~= literal(omitted[name]) then
      lines[#lines + 1] = ("%s  %s = %s,\n"):format(indent, name:match "^[%a_][%w_]*$" or ("[%q]"):format(name), value)
    end
  end
  return lines[1] and "{\n" .. table.concat(lines) .. indent .. "}" or "{}"
end

---@param pattern string with a place for a number
---@return string path
local function free_name(pattern)
  local number = 1
  while native.file_kind(pattern:format(number)) do
    number = number + 1
  end
  return pattern:format(number)
end

---@param pattern string
---@param contents string
---@return string path
local function create(pattern, contents)
  local path = free_name(pattern)
  output.write(path, contents, false)
  return path
end

---The calls that turn one tick's controls into the next's.
---@param before play.Input
---@param input play.Input
---@param buttons string[]
---@param was_turned? boolean a spinning base has added to the look since `before`
---@param has_turned_view? boolean
---@return string[]
local function calls_between(before, input, buttons, was_turned, has_turned_view)
  local calls = {}
  if input.restart then
    calls[1], calls[2] = ("hero:teleport(%s)"):format(literal(input.restart.at)), "hero:launch(vec3(0, 0, 0))"
    calls[3] = "hero.yaw = " .. literal(input.restart.yaw)
  end
  if input.forward ~= before.forward or input.right ~= before.right then
    calls[#calls + 1] = ("hero:steer(%s, %s)"):format(literal(input.forward), literal(input.right))
  end
  if input.yaw ~= before.yaw or input.pitch ~= before.pitch or was_turned then
    local yaw = literal(input.yaw) .. (has_turned_view and " + hero.view_turn" or "")
    calls[#calls + 1] = ("hero:look(%s, %s)"):format(yaw, literal(input.pitch))
  end
  for _, button in ipairs(buttons) do
    if input.buttons[button] ~= before.buttons[button] then
      calls[#calls + 1] = ("hero:%s %q"):format(input.buttons[button] and "hold" or "release", button)
    end
  end
  return calls
end

---@param played play.Recording
---@param from integer
---@return string
local function input_lines(played, from)
  local lines, waited, buttons = {}, 0, played:stage_at().buttons
  local before = { forward = 0, right = 0, buttons = {} }
  local function wait()
    lines[#lines + 1] = waited > 0 and ("    s:step(%d)\n"):format(waited) or nil
    waited = 0
  end
  for tick = from + 1, played.cursor do
    local calls = calls_between(before, played.inputs[tick], buttons, played.turned[tick - 1], played.has_turned_view)
    for _, call in ipairs(calls) do
      wait()
      lines[#lines + 1] = "    " .. call .. "\n"
    end
    before, waited = played.inputs[tick], waited + 1
  end
  wait()
  return table.concat(lines)
end

---@param on play.LiveStage
---@return string
local function resident_lines(on)
  local lines = {}
  for id = 2, #on.heroes do
    lines[id - 1] = ("    s:spawn { at = %q }\n"):format(on.resident_names[id])
  end
  return table.concat(lines)
end

---Whether the whole input, run with today's scripts and parameters, ends where the play did.
---@param played play.Recording
---@param hash string
---@return boolean
local function follows_from_start(played, hash)
  local setup = played:stage_at().setup
  local trial <close> = stage.open(setmetatable({ link = false }, { __index = setup }))
  for tick = 1, played.cursor do
    trial:step(played.inputs[tick])
  end
  return trial.world:hash() == hash and next(setup.settings.channels) == nil
end

local SCENARIO = [[
-- Recorded by `gait play`.
local lu = require "luaunit"

scenario %q {
  level = %s,
  use = %s,
  params = %s,
%s  run = function(s)
%s%s%s
    lu.assertEquals(hero.mode, %q)
    lu.assertAlmostEquals((hero.position - vec3(%.2f, %.2f, %.2f)):length(), 0, 1)
  end,
}
]]

local RESUMING_SPAWN = [[
    -- The scripts, the level or the parameters were changed during play, so this begins with the state after that.
    local hero = s:spawn {
      at = %s,
      yaw = %s,
      resume = %s,
    }
]]

---@param path string
---@return string? # why the file does not pass
local function failure_of(path)
  local case = test_file.load(path)[1]
  if not case.scenario then
    return case.problem
  end
  local ok, running, failure = pcall(playback.run, case.scenario, { settings = settings.load({}, {}) })
  if not ok then
    return tostring(running)
  end
  running:__close()
  return failure
end

---Saves up to the cursor, in the working folder, and runs the file to check it. Raises.
---@param played play.Recording
---@return string # what to tell the player
function saving.scenario(played)
  local on, origin = played:stage_at(), assert(played.frames[played.cursor].origin)
  local setup, hero, hash = on.setup, on.hero, on.world:hash()
  local at, yaw = literal(setup.start.at), literal(setup.start.yaw)
  local _ <close> = native.inspector(function() end, on.world) -- what the trials print has been shown
  local is_whole = follows_from_start(played, hash)
  local from = is_whole and 0 or origin.tick
  local contents = SCENARIO:format(
    ("plays %.1f s in %s"):format((played.cursor - from) / on.tick_rate, paths.name(setup.level_path)),
    literal(setup.level_path),
    script_list(setup.use),
    named_values(setup.params, "  "),
    is_whole and "" or "  net = false,\n",
    is_whole and ("    local hero = s:spawn { at = %s, yaw = %s }\n"):format(at, yaw)
      or RESUMING_SPAWN:format(at, yaw, named_values(origin.state, "      ", on.fresh_state)),
    resident_lines(on),
    input_lines(played, from),
    hero.mode,
    hero.position.x,
    hero.position.y,
    hero.position.z
  )
  local path = create("play_%03d.lua", contents)
  local failure = failure_of(path)
  if failure then
    error(("saved %s, but it does not pass: %s"):format(path, failure), 0)
  end
  return ("saved %s: ticks %d to %d, hash %s"):format(path, from, played.cursor, hash)
end

---Raises.
---@param params table<string, any>
---@return string # what to tell the player
function saving.params(params)
  local path = create("params_%03d.lua", ("-- Tuned in `gait play`.\nreturn %s\n"):format(named_values(params, "")))
  return ('saved %s; a scenario takes it with params = require "%s"'):format(path, path:sub(1, -5))
end

---Raises.
---@param kept play.Ghost
---@return string # what to tell the player
function saving.ghost(kept)
  local path = create("ghost_%03d.jsonl", ghost.as_trace(kept))
  return ("saved %s; race it with --ghost %s"):format(path, path)
end

---Ends the window's frame, and saves it. Raises.
---@param wanted_path? string without it, a new file
---@return string # what to tell the player
function saving.picture(wanted_path)
  local path = wanted_path or free_name "picture_%03d.png"
  local is_open, opened = pcall(output.open, path, "the screenshot")
  if not is_open then
    native.window.end_frame()
    error(opened, 0)
  end
  local file <close> = opened
  local ok, cause = native.window.end_frame(file.draft)
  if not ok then
    output.refuse(path, "the screenshot", cause)
  end
  file:publish(wanted_path ~= nil)
  return "saved " .. path
end

return saving
