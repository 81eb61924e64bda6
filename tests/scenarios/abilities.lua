-- Tags, and the abilities and modes that they gate.
local check = require "support.check"
local lu = require "luaunit"
local story = require "support.story"

local function rule(name, run, options)
  scenario(name) {
    level = story.FLOOR,
    use = { "logic/abilities.lua" },
    net = options and options.net,
    run = function(s)
      run(s, s:spawn())
    end,
  }
end

-- Tags ----------------------------------------------------------------------------------------------------------------

rule("tags are counted, in any letter case", function(_, hero)
  hero:add_tag "Status.Wet"
  hero:add_tag "STATUS.wet"
  lu.assertTrue(hero:remove_tag "status.WET")
  lu.assertTrue(hero:has_tag "status.wet")
  lu.assertTrue(hero:remove_tag "Status.Wet")
  lu.assertFalse(hero:has_tag "Status")
  lu.assertFalse(hero:remove_tag "Status.Wet")
  hero:add_tag "Status.Wet"
  lu.assertTrue(hero:has_tag "Status.Wet", "removing too often leaves no debt")
end)

rule("owning a tag matches its ancestors, and nothing else", function(_, hero)
  hero:add_tag "A.Bc"
  for tag, expected in pairs { A = true, ["A.Bc"] = true, ["A.B"] = false, ["A.Bc.D"] = false, Bc = false } do
    lu.assertEquals(hero:has_tag(tag), expected, tag)
  end
  lu.assertFalse(hero:remove_tag "A")
  hero:add_tag "A.X"
  hero:remove_tag "A.Bc"
  lu.assertTrue(hero:has_tag "A")
end)

rule("queries ask for any, all, none and exact", function(_, hero)
  hero:add_tag "A.B"
  hero:add_tag "C"
  local cases = {
    { true, { any = { "X", "A" } } },
    { false, { any = { "X", "Y" } } },
    { true, { all = { "A", "C" } } },
    { false, { all = { "A", "X" } } },
    { true, { none = { "X", "Y" } } },
    { false, { none = { "X", "A" } } },
    { false, { all = { "A" }, exact = true } },
    { true, { all = { "A.B" }, none = { "A" }, exact = true } },
    { false, { any = { "C" }, none = { "A.B" } } },
    { true, {} },
  }
  for index, case in ipairs(cases) do
    lu.assertEquals(hero:has_tag(case[2]), case[1], "case " .. index)
  end
  lu.assertFalse(hero:has_tag("A", true))
end)

rule("each timed tag lasts its own time", function(s, hero)
  hero:add_tag("Short", 0.1)
  hero:add_tag("Long", 0.1)
  hero:add_tag("Long", 0.2)
  hero:add_tag("Kept", 0.1)
  hero:add_tag "Kept"
  check.each_tick(s, 15, function(tick)
    lu.assertEquals({ hero:has_tag "Short", hero:has_tag "Long", hero:has_tag "Kept" }, { tick < 6, tick < 12, true })
  end)
end)

rule("the active mode shows as a tag", function(_, hero)
  lu.assertEquals(hero.tags, { "State.Movement.Walking" })
  hero:set_mode "hover"
  lu.assertTrue(
    hero:has_tag { all = { "State.Movement", "State.Movement.Hover" }, none = { "State.Movement.Walking" } }
  )
  lu.assertFalse(hero:has_tag("State.Movement", true))
end)

rule("a mode waits for the tags that it requires, and ends without them", function(s, hero)
  hero:hold "hover"
  lu.assertEquals(story.ticks(s, hero), "")
  hero:add_tag("Has.Wings", 2 / 60)
  lu.assertEquals(story.ticks(s, hero, 4), "+hover hover | hover | -hover(walking) | ")
end)

rule("a blocking tag ends a mode, and keeps it out", function(s, hero)
  hero:hold "hover"
  hero:add_tag "Has.Wings"
  s:step()
  hero:add_tag("Status.Asleep", 2 / 60)
  lu.assertEquals(story.ticks(s, hero, 3), "-hover(walking) |  | +hover hover")
end)

-- Abilities -----------------------------------------------------------------------------------------------------------

local function equip(hero)
  hero:add_tag "Has.Wand.Oak"
  hero:add_tag "Has.Mana"
end

local function assert_refused(hero, name, reason)
  local calls = #hero:events "called"
  lu.assertEquals({ hero:activate(name) }, { false, reason })
  check.event_count(hero, "called", calls)
  lu.assertEquals(table.remove(story.events(hero, "ability_refused", "ability", "reason")), name .. " " .. reason)
end

rule("an ability needs all that it requires, and nothing that blocks it", function(_, hero)
  hero:add_tag "Has.Wand"
  assert_refused(hero, "cast", "requires the tag Has.Mana")
  hero:add_tag "Has.Mana"
  hero:add_tag "Status.Asleep.Deeply"
  assert_refused(hero, "cast", "blocked by the tag Status.Asleep")
  hero:remove_tag "Status.Asleep.Deeply"
  lu.assertEquals(story.of(hero, "activate", "cast"), "+cast")
  assert_refused(hero, "cast", "already active")
end)

rule("an ability holds its grants while it is active", function(_, hero)
  equip(hero)
  hero:activate "cast"
  lu.assertTrue(hero:has_tag "State.Casting" and hero:is_active "cast")
  lu.assertEquals(story.of(hero, "end_ability", "cast"), "-cast(false)")
  lu.assertFalse(hero:has_tag "State.Casting" or hero:is_active "cast")
  lu.assertEquals(story.of(hero, "end_ability", "cast"), "")
end)

rule("an ability cancels others by tag, before it starts", function(_, hero)
  equip(hero)
  hero:activate "cast"
  hero:activate "blink"
  lu.assertEquals(story.of(hero, "activate", "dispel"), "-cast(true) +dispel")
end)

rule("an ability blocks others by tag while it is active", function(_, hero)
  equip(hero)
  hero:activate "ward"
  assert_refused(hero, "cast", "blocked by the ability 'ward'")
  hero:end_ability "ward"
  hero:activate "cast"
  lu.assertEquals(story.of(hero, "activate", "ward"), "+ward")
end)

rule("a blocking tag cancels on arrival, whether added, granted or a mode's", function(s, hero)
  equip(hero)
  hero:activate "cast"
  hero:activate "aim"
  local before = s:save()
  lu.assertEquals(story.of(hero, "add_tag", "Status.Silenced", 1), "-cast(true)")
  s:restore(before)
  lu.assertEquals(story.of(hero, "activate", "hush"), "-cast(true) +hush")
  lu.assertEquals(story.of(hero, "launch", { 0, 0, 500 }), "-aim(true)")
end, { net = false })

rule("a cooldown runs from activation", function(s, hero)
  hero:activate "blink"
  s:step(10)
  hero:end_ability "blink"
  s:step(19)
  assert_refused(hero, "blink", "on cooldown")
  check.near(hero:cooldown_left "blink", 1 / 60, 0, "the cooldown left")
  s:step()
  lu.assertEquals(story.of(hero, "activate", "blink"), "+blink")
end)

rule("a press activates an ability, which ticks for its duration", function(s, hero)
  hero:hold "shout"
  lu.assertEquals(story.ticks(s, hero, 5), "+shout shout | shout | shout | -shout(false) | ")
end)

rule("an ability and its montage end together", function(s, hero)
  lu.assertEquals(story.of(hero, "activate", "strike"), "+swing +strike")
  local before = s:save()
  lu.assertEquals(story.ticks(s, hero, 5), " |  |  | -swing(false) | -strike(false)")
  s:restore(before)
  lu.assertEquals(story.of(hero, "end_ability", "strike"), "-swing(true) -strike(false)")
  s:restore(before)
  hero:stop_montage()
  lu.assertEquals(story.ticks(s, hero), "-strike(true)")
end, { net = false })

rule("can_activate has the last word", function(_, hero)
  assert_refused(hero, "pray", "can_activate said no")
  hero.state.pray.is_willing = true
  lu.assertEquals(story.of(hero, "activate", "pray"), "+pray")
end)
