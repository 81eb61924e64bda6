-- Draws the frame at the cursor: the level, the characters, the trail and the overlays that are switched on.
local colors = require "tools.play.colors"
local frame = require "tools.play.frame"
local horse = require "tools.play.horse"
local native = require "gait.native"
local rotation = require "tools.play.rotation"
local starts = require "tools.play.starts"
local switches = require "tools.play.switches"

local window = native.window
local scene = {}

local UP = vec3(0, 0, 1)
local TRAIL_TICKS = 3600 -- each way from the cursor
local TELEPORT = 300 -- cm in a tick; no line is drawn across more
local LONGEST_DROP = 5000 -- cm, down to a shadow
local NEAREST_SIGN, FARTHEST_SIGN = 200, 2700 -- cm from the character to a start that is named
local FARTHEST_STATION = 4500 -- cm, likewise
local SIGN_OFFSET, SIGN_HEIGHT = vec3(60, -190, 0), 170 -- cm ahead of a station's start and to its left, and up
local LONGEST_AIM = 5000 -- cm
local SMALLEST_PROP = 16 -- cm across, as drawn
local MOST_BODIES = 32 -- the rest of a crowd are capsules
local VELOCITY_SECONDS = 0.25 -- the arrow ends where the character would be after this

---What a scene is drawn for: the window, or the playground's page.
---@class play.Viewer
---@field timeline play.Timeline
---@field controls play.Controls
---@field camera play.Camera
---@field body play.Body
---@field share number how far the picture is into the cursor's tick
---@field is_paused boolean
---@field overlays table<string, boolean>
---@field verdicts table<string, table>
---@field trail_ticks? integer
---@field remote? play.Remote
---@field race? play.Race

---@param at vec3
---@param diameter number
---@param color integer
local function dot(at, diameter, color)
  window.shape({ shape = "sphere", position = at, size = vec3(diameter, diameter, diameter) }, color)
end

---@param actor play.Figure
---@return number # cm from its feet to its center
local function center_height(actor)
  return actor.lying and actor.radius or actor.half_height
end

---@param actor play.Figure
---@param feet vec3
---@param color integer
local function capsule(actor, feet, color)
  local size, right = vec3(actor.radius, actor.radius, actor.half_height) * 2, actor.up:cross(actor.forward)
  local turn = rotation.of_axes(right:cross(actor.axis):normalized(), actor.axis)
  window.shape(
    { shape = "capsule", position = feet + actor.up * center_height(actor), size = size, rotation = turn },
    color
  )
end

---A visor shows the facing from the front and the sides, and a pack from behind, or from above while it lies.
---@param actor play.Figure
---@param feet vec3
local function character(actor, feet)
  local radius, forward = actor.radius, actor.lying and actor.axis or actor.forward
  local top = actor.up:project_on_plane(forward):normalized()
  local head = feet + actor.up * center_height(actor) + actor.axis * (actor.half_height - radius)
  local turn = rotation.of_axes(forward, top)
  local function part(offset, size, color)
    window.shape({ shape = "box", position = head + offset * radius, size = size * radius, rotation = turn }, color)
  end
  capsule(actor, feet, colors.of_mode(actor.mode))
  part(forward * 0.7, vec3(0.8, 1.3, 0.4), colors.visor)
  part(forward * -0.9 + top * (actor.lying and 0.7 or -0.6), vec3(0.6, 0.9, 1.1), colors.text)
end

---@param actor play.Figure
---@param text string
local function name_tag(actor, text)
  window.caption(actor.position + actor.up * (2 * center_height(actor) + 8), text, colors.text)
end

---@param from vec3
---@param to vec3
---@param color integer
local function path_segment(from, to, color)
  local length = (to - from):length()
  if length > 0 and length < TELEPORT then
    window.line(from, to, color)
  end
end

---@param timeline play.Timeline
---@param id integer
---@param shows_future boolean
---@param ticks integer each way from the cursor
local function trail(timeline, id, shows_future, ticks)
  local before, cursor = nil, timeline.cursor
  local last = shows_future and math.min(timeline.last, cursor + ticks) or cursor - 1
  for index = math.max(timeline.first, cursor - ticks), last do
    local actor = timeline.frames[index].actors[id]
    if actor and before then
      path_segment(frame.footprint(before), frame.footprint(actor), colors.of_mode(actor.mode))
    end
    if actor and actor.correction then
      dot(frame.footprint(actor), 14, colors.bad)
      if math.abs(index - cursor) < 90 then
        window.caption(actor.position + actor.up * 20, "corrected: " .. actor.correction, colors.bad)
      end
    end
    before = actor
  end
end

---A dot marks where the character was at the cursor's moment.
---@param path play.Path
---@param cursor integer
local function old_path(path, cursor)
  for index = 2, #path do
    path_segment(path[index - 1], path[index], colors.old_path)
  end
  local then_at = path[math.max(1, math.min(#path, cursor - path.first + 1))]
  dot(then_at, 12, colors.old_path)
  window.caption(then_at + UP * 10, "before", colors.text)
end

---The traces only look, so running them here changes nothing.
---@param hero Hero
---@param names string[]
---@return { [1]: string, [2]: integer }[] # a verdict and its color for each
local function traces(hero, names)
  local verdicts = {}
  for index, name in ipairs(names) do
    hero[name](hero)
    local record = assert(hero:last_trace(name))
    local color = record.passed and colors.good or colors.bad
    for _, ray in ipairs(record.rays) do
      window.line(ray.from, ray.to, color)
      if ray.hit then
        dot(ray.to, 7, color)
      end
    end
    verdicts[index] = { ("%s: %s"):format(name, record.reason or "yes"), color }
  end
  return verdicts
end

---A post with a board, beside the start.
---@param hero Hero
---@param start play.Start
---@param is_on boolean the station's move
local function signpost(hero, start, is_on)
  local foot, turn =
    start.at + SIGN_OFFSET:rotate(start.yaw, UP), rotation.of_axes(vec3(1, 0, 0):rotate(start.yaw, UP), UP)
  local top = foot + UP * SIGN_HEIGHT
  window.shape(
    { shape = "box", position = (foot + top) / 2, size = vec3(6, 6, SIGN_HEIGHT), rotation = turn },
    colors.visor
  )
  window.shape(
    { shape = "box", position = top, size = vec3(9, 70, 36), rotation = turn },
    is_on and colors.good or colors.dim
  )
  if top:distance(hero.position) < FARTHEST_STATION and not hero:trace(hero.eye, top) then
    window.caption(top + UP * 22, start.name, is_on and colors.good or colors.text)
  end
end

---Each overlay draws, and may give lines of text to show under its switch.
---@type { name: string, draw: fun(hero: Hero, feet: vec3, shown: play.Frame): table? }[]
scene.OVERLAYS = {
  {
    name = "velocity",
    draw = function(hero, feet)
      local center = feet + (hero.center - hero.position)
      window.line(center, center + hero.velocity * VELOCITY_SECONDS, colors.velocity)
      dot(center + hero.velocity * VELOCITY_SECONDS, 9, colors.velocity)
    end,
  },
  {
    name = "contacts",
    draw = function(hero)
      for _, contact in ipairs(native.contacts_of(hero)) do
        dot(contact.point, 12, colors.contact)
        window.line(contact.point, contact.point + contact.normal * 50, colors.contact)
      end
    end,
  },
  {
    name = "hand targets",
    draw = function(hero)
      for limb, hold in pairs(hero:find_holds()) do
        dot(hold.point, 14, limb:find "hand" and colors.changed or colors.body)
      end
    end,
  },
  {
    name = "wall traces",
    draw = function(hero)
      return traces(hero, { "can_start_climbing", "can_vault" })
    end,
  },
  {
    name = "ledge traces",
    draw = function(hero)
      return traces(hero, { "find_ledge", "has_reached_ledge", "can_climb_down" })
    end,
  },
  {
    name = "scripts' lines",
    draw = function(_, _, shown)
      for index = 1, #shown.lines, 2 do
        window.line(shown.lines[index], shown.lines[index + 1], colors.debug_line)
      end
    end,
  },
  {
    name = "capsule",
    draw = function(hero, feet)
      capsule(hero --[[@as play.Figure]], feet, colors.ghost)
    end,
  },
  {
    name = "aim",
    draw = function(hero)
      local hit = hero:trace(hero.eye, hero.eye + hero.aim * LONGEST_AIM)
      if hit then
        window.caption(hit.point, "+", colors.changed)
      end
    end,
  },
  {
    name = "starts",
    draw = function(hero, feet, shown)
      for _, start in ipairs(starts.of(shown.stage)) do
        local distance, top = (start.at - feet):length(), start.at + UP * 100
        if start.move then
          signpost(hero, start, switches.on_in(shown.stage.library)[start.move])
        elseif distance > NEAREST_SIGN and distance < FARTHEST_SIGN and not hero:trace(hero.eye, top) then
          window.line(start.at, top, colors.visor)
          window.caption(top, start.name, colors.text)
        end
      end
    end,
  },
}

---@param app play.Viewer
---@param id integer
---@return vec3 # between the last two ticks, for the up of the second, so that its center moves smoothly
local function feet_of(app, id)
  local timeline = app.timeline
  local actor, earlier = timeline.frames[timeline.cursor].actors[id], timeline.frames[timeline.cursor - 1]
  local was, now = earlier and earlier.actors[id] or actor, actor.position
  local before = was.position + (was.up - actor.up) * center_height(actor)
  return (now - before):length() < TELEPORT and before + (now - before) * app.share or now
end

---@param shown play.Frame
---@param point vec3
---@return integer[] # the characters' ids
local function nearest_first(shown, point)
  local ids, distances = {}, {}
  for id, actor in pairs(shown.actors) do
    ids[#ids + 1], distances[id] = id, actor.position:distance(point)
  end
  table.sort(ids, function(a, b)
    return distances[a] < distances[b]
  end)
  return ids
end

local horse_was_at = {} ---@type table<integer, vec3> on a real server, by number
local loaded_level ---@type native.Level?

---@param app play.Viewer
---@param hero Hero the followed one, in the cursor's state
---@param dt number
function scene.draw(app, hero, dt)
  local timeline, devices = app.timeline, app.controls.devices
  local shown, focus = timeline.frames[timeline.cursor], frame.focus(timeline)
  local stage, followed, feet = shown.stage, shown.actors[focus], feet_of(app, focus)
  if stage.level ~= loaded_level then
    loaded_level = assert(window.load_level(stage.level)) and stage.level
  end
  local up = followed.up
  local eye, target = app.camera:follow(hero, feet + up * center_height(followed), app.overlays.aim or false, dt)
  local ground = hero:trace(feet + up * followed.radius, feet - up * LONGEST_DROP)
  local seconds = math.max(shown.tick - 1 + app.share, 0) / stage.tick_rate
  window.begin_scene(stage.world, {
    eye = eye,
    target = target,
    frame = app.camera.frame,
    width = devices.width,
    height = devices.height,
    seconds = seconds,
    share = app.share,
    walkable_angle = hero.params.walkable_floor_angle,
    climbable_angle = hero.params.climbing_min_angle,
    shadow = feet,
    shadow_up = up,
    shadow_radius = followed.radius,
    shadow_drop = ground and not hero.grounded and (feet - ground.point):dot(up) or 0,
  })
  for rank, id in ipairs(nearest_first(shown, feet)) do
    local actor = shown.actors[id]
    if rank > MOST_BODIES then
      character(actor, feet_of(app, id))
    elseif actor.is_horse then
      horse.draw(actor, feet_of(app, id), actor.velocity:length(), seconds)
    elseif id ~= focus or (eye - target):length() > 1.5 * followed.radius then -- not from inside
      app.body:draw(timeline, id, feet_of(app, id), app.share)
    end
    local name = stage.resident_names and stage.resident_names[id]
    if
      name
      and not actor.hero.driver
      and actor.position:distance(feet) < FARTHEST_SIGN
      and not hero:trace(hero.eye, actor.hero.eye)
    then
      name_tag(actor, name)
    end
  end
  for number, other in pairs(app.remote and app.remote:other_players() or {}) do
    if other.mode == "horse" then
      local speed = dt > 0 and other.position:distance(horse_was_at[number] or other.position) / dt or 0
      horse.draw(other, other.position, speed, seconds)
      horse_was_at[number] = other.position
    else
      app.body:draw_other(number, other, stage.library, dt)
    end
    name_tag(other, assert(app.remote).resident_names[number] or ("player" .. number))
  end
  for _, body in ipairs(shown.bodies) do
    window.shape(body, colors.body)
  end
  for _, prop in ipairs(native.spawned_props(stage.world)) do
    dot(prop.position, math.max(2 * prop.radius, SMALLEST_PROP), colors.prop)
  end
  trail(timeline, focus, app.is_paused, app.trail_ticks or TRAIL_TICKS)
  if timeline.old_path then
    old_path(timeline.old_path, timeline.cursor)
  end
  for _, overlay in ipairs(scene.OVERLAYS) do
    app.verdicts[overlay.name] = app.overlays[overlay.name] and overlay.draw(hero, feet, shown) or nil
  end
  local ghost = followed.ghost
  if ghost and (ghost.position - feet):length() > 1 then
    capsule(ghost, ghost.position, colors.ghost)
    name_tag(ghost, "server")
  end
  if app.race then
    app.race:draw(app --[[@as play.App]], feet)
  end
  window.end_scene()
end

return scene
