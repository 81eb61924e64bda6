-- The "Why not?" panel. While it is open, the tick that is shown runs once more under the debugger.
local colors = require "tools.play.colors"
local debugger = require "tools.debug.debugger"
local findings = require "tools.debug.findings"
local frame = require "tools.play.frame"
local native = require "gait.native"
local replay = require "tools.play.replay"
local schema = require "loader.schema"
local text = require "tools.text"

local ui = native.ui
local why_not = {}

why_not.WIDTH = 400 -- pixels
local REASON_COLUMN = 112
local LONGEST_NAME = 13 -- characters that fit before that column
local EARLIER_FRAMES, LATER_FRAMES = 60, 240 -- of a scenario, which has to run from its start for any of them
local PROPERTIES = { "velocity", "position", "mode", "yaw", "up", "grounded", "crouched" }
local BY_KEY = { __mode = "k" }

---@class play.Answer
---@field name string
---@field reason? string nil if it happened
---@field is_notable? boolean it got past its button

---@class play.WhyNot
---@field is_open boolean
---@field package field string whose writers are shown
---@field package replay play.Replay
---@field package found table<play.Frame, debug.Findings|string> or why there are none
---@field package answered? { found: debug.Findings, id: integer, answers: play.Answer[] }
local WhyNot = {}
WhyNot.__index = WhyNot

---@param self play.WhyNot
---@param app play.App
---@param first integer the index of a frame
---@param last integer
local function inspect(self, app, first, last)
  local timeline, front = app.timeline, { on_print = function() end }
  local inspecting = debugger.new(front)
  function front.on_stop()
    local step, kind = inspecting:steps(), inspecting.moment.kind
    local index = replay.frame_at(timeline, step)
    if kind == "tick" and replay.step_of(timeline, index) == step then
      self.found[timeline.frames[index]] = inspecting.findings
    end
    inspecting:go_on(debugger.end_of_tick)
    inspecting.is_over = kind == "end" or kind == "tick" and index >= last
  end
  inspecting.fields[self.field] = true
  local ok, problem = pcall(function()
    self.replay:hand_over(inspecting, app, first - 1, first)
    inspecting:begin_from(replay.step_of(timeline, first), debugger.end_of_tick)
    inspecting:run()
  end)
  for index = first, last do
    local shown = timeline.frames[index]
    self.found[shown] = self.found[shown]
      or ok and "The run went another way when it was repeated."
      or tostring(problem)
  end
end

---@param self play.WhyNot
---@param app play.App
---@return debug.Findings|string
local function findings_at_cursor(self, app)
  local timeline, cursor = app.timeline, app.timeline.cursor
  if app.recording and cursor == timeline.first then
    return "No tick before this moment is recorded."
  elseif not self.found[timeline.frames[cursor]] then
    local first = app.playback and math.max(timeline.first, cursor - EARLIER_FRAMES) or cursor
    inspect(self, app, first, app.playback and math.min(timeline.last, cursor + LATER_FRAMES) or cursor)
  end
  return self.found[timeline.frames[cursor]]
end

---@param self play.WhyNot
---@param found debug.Findings
---@param id integer
---@return play.Answer[]
local function answers_of(self, found, id)
  if not (self.answered and self.answered.found == found and self.answered.id == id) then
    self.answered = { found = found, id = id, answers = {} }
    for index, subject in ipairs(findings.subjects(found.library)) do
      local reason, is_notable = found:why_not(id, subject)
      self.answered.answers[index] = { name = subject.name, reason = reason, is_notable = is_notable }
    end
  end
  return self.answered.answers
end

---@param line string
---@return string # with no folders before the file that it begins with
local function shortened(line)
  return (text.printable(line):gsub("^%a?:?[^:]*[/\\]([^/\\:]+:%d+: )", "%1"))
end

---@param answer play.Answer
---@param color integer
local function answer_row(answer, color)
  ui.text(text.printable(answer.name), color)
  ui.same_line(#answer.name <= LONGEST_NAME and REASON_COLUMN or 0)
  ui.text(shortened(answer.reason or "nothing stopped it"), answer.is_notable and colors.text or colors.dim)
end

---@param self play.WhyNot
---@param state table<string, table<string, any>>
local function field_chooser(self, state)
  local names = table.move(PROPERTIES, 1, #PROPERTIES, 1, {})
  for _, scope in ipairs(schema.sorted_names(state)) do
    for _, name in ipairs(schema.sorted_names(state[scope])) do
      names[#names + 1] = scope .. "." .. name
    end
  end
  ui.text "Who wrote"
  ui.same_line(REASON_COLUMN)
  local chosen = ui.choice("##field", self.field, names)
  if chosen then
    self.field, self.found = chosen, setmetatable({}, BY_KEY)
  end
end

---Draws within a panel.
---@param app play.App
---@param hero Hero
function WhyNot:draw(app, hero)
  local shown, id = app.timeline.frames[app.timeline.cursor], frame.focus(app.timeline)
  ui.text(("Tick %d"):format(shown.tick))
  ui.same_line(REASON_COLUMN)
  ui.text(hero.mode, colors.of_mode(hero.mode))
  field_chooser(self, shown.stage.world:state_of(hero))
  local found = findings_at_cursor(self, app)
  if type(found) == "string" then
    return ui.text(text.printable(found), colors.changed)
  end
  for line in tostring(found:who_wrote(id, self.field)):gmatch "[^\n]+" do
    ui.text(shortened(line), colors.dim)
  end
  if ui.section("Why not?", true) then
    for _, color in ipairs { colors.changed, colors.good, colors.dim } do -- what was refused is what is looked for
      for _, answer in ipairs(answers_of(self, found, id)) do
        if color == (not answer.reason and colors.good or answer.is_notable and colors.changed or colors.dim) then
          answer_row(answer, color)
        end
      end
    end
  end
end

function WhyNot:toggle()
  self.is_open, self.found, self.answered = not self.is_open, setmetatable({}, BY_KEY), nil
  self.replay:close()
end

---@return play.WhyNot
function why_not.new()
  return setmetatable({ is_open = false, field = PROPERTIES[1], replay = replay.new(), found = {} }, WhyNot)
end

return why_not
