-- State machines, and the shipped `character` machine with its attack.
local check = require "support.check"
local lu = require "luaunit"
local story = require "support.story"

local function rule(name, run, options)
  scenario(name) {
    level = story.FLOOR,
    use = { "logic/machines.lua" },
    net = options and options.net,
    run = function(s)
      run(s, s:spawn())
    end,
  }
end

local function go(hero, state)
  return story.of(hero, "try_transition", "door", state)
end

local function assert_refused(hero, machine, state, reason)
  local before, calls = hero:fsm_state(machine), #hero:events "called"
  local changed, why = hero:try_transition(machine, state)
  lu.assertFalse(changed)
  lu.assertStrContains(why, reason)
  lu.assertEquals(hero:fsm_state(machine), before)
  check.event_count(hero, "called", calls)
  lu.assertEquals(
    table.remove(story.events(hero, "transition_refused", "fsm", "from", "to", "reason")),
    table.concat({ machine, before, state, why }, " ")
  )
end

rule("machines enter their initial states at the spawn, before any transition", function(_, hero)
  lu.assertEquals(story.events(hero, "called", "what"), { "+shut", "+dark", "-dark(lit)", "+lit(dark)" })
end)

rule("exit runs before enter, and the change is an event with its cause", function(_, hero)
  lu.assertEquals(go(hero, "ajar"), "-shut(ajar) +ajar(shut)")
  lu.assertEquals(hero:fsm_state "door", "ajar")
  lu.assertEquals(story.events(hero, "state_changed", "fsm", "from", "to", "cause")[2], "door shut ajar try_transition")
end)

rule("a transition that is not in the table is refused", function(_, hero)
  assert_refused(hero, "door", "open", "no transition from 'shut' to 'open'")
  assert_refused(hero, "door", "shut", "no transition from 'shut' to 'shut'")
end)

rule("a guard is asked before exit", function(_, hero)
  assert_refused(hero, "door", "locked", "guard")
  hero.state.door.has_key = true
  lu.assertEquals(go(hero, "locked"), "-shut(locked) +locked(shut)")
end)

rule("from_any leads from every state but a final one", function(s, hero)
  check.trials(s, { "ajar", "opening" }, function(state)
    go(hero, state)
    lu.assertEquals({ hero:try_transition("door", "broken") }, { true })
    assert_refused(hero, "door", "broken", "final")
    assert_refused(hero, "door", "shut", "final")
  end)
end, { net = false })

rule("a state plays its montage on entry, and `after` follows it", function(s, hero)
  lu.assertEquals(go(hero, "opening"), "-shut(opening) +creak +opening(shut)")
  lu.assertEquals(story.ticks(s, hero, 5), " |  |  | -creak(false) | -opening(open) +open(opening)")
end)

rule("leaving a state interrupts its montage", function(_, hero)
  go(hero, "opening")
  lu.assertEquals(go(hero, "broken"), "-opening(broken) -creak(true) +broken(opening)")
end)

rule("a tick can name the next state, and a duration ends one", function(s, hero)
  hero.state.door.is_pushed = true
  lu.assertEquals(story.ticks(s, hero, 4), "-shut(ajar) +ajar(shut) | ajar | ajar | -ajar(open) +open(ajar)")
end)

rule("a state grants its tags while it lasts", function(_, hero)
  lu.assertFalse(hero:remove_tag "Door.Shut")
  lu.assertTrue(hero:has_tag "Door.Shut")
  go(hero, "ajar")
  lu.assertFalse(hero:has_tag "Door")
end)

-- The shipped machine -------------------------------------------------------------------------------------------------

local function shipped(name, run, options)
  scenario(name) {
    level = story.FLOOR,
    use = { "character" },
    net = options and options.net,
    run = function(s)
      run(s, s:spawn())
    end,
  }
end

local function changes(hero)
  return table.concat(story.events(hero, "state_changed", "to"), " ")
end

local function order_of_events(hero)
  local lines = {}
  for _, event in ipairs(hero:events()) do
    lines[#lines + 1] = event.name ~= "notify" and event.name .. " " .. (event.to or event.ability or event.montage)
      or nil
  end
  return lines
end

shipped("the character machine allows exactly its table", function(s, hero)
  local allowed = {
    idle = "run attack jump stun dead",
    run = "idle attack jump stun dead",
    attack = "idle stun dead",
    jump = "idle stun dead",
    stun = "idle stun dead",
    dead = "",
  }
  for from, expected in pairs(allowed) do
    local found = {}
    check.trials(s, { "idle", "run", "attack", "jump", "stun", "dead" }, function(to)
      hero:try_transition("character", from)
      lu.assertEquals(hero:fsm_state "character", from)
      found[#found + 1] = hero:try_transition("character", to) and to or nil
    end)
    lu.assertEquals(table.concat(found, " "), expected, from)
  end
end, { net = false })

shipped("the character machine grants a tag in idle, run, stun and dead", function(s, hero)
  local tags = {
    idle = "State.Movement.Idle",
    run = "State.Movement.Run",
    stun = "State.Status.Stunned",
    dead = "State.Status.Dead",
  }
  check.trials(s, { "idle", "run", "stun", "dead" }, function(state)
    hero:try_transition("character", state)
    lu.assertEquals(hero.tags, { "State.Movement.Walking", tags[state] })
  end)
end, { net = false })

shipped("the character machine follows movement", function(s, hero)
  hero:steer(1, 0)
  s:wait(0.5)
  hero:tap "jump"
  s:wait(1.5)
  hero:steer(0, 0)
  s:wait(0.5)
  lu.assertEquals(changes(hero), "run jump idle run idle")
  check.event_count(hero, "transition_refused", 0)
end)

shipped("an attack plays its montage and returns to idle", function(s, hero)
  hero:tap "attack"
  s:step()
  lu.assertTrue(hero:has_tag "State.Combat.Attacking")
  s:wait(1)
  lu.assertEquals(order_of_events(hero), {
    "ability_activated attack",
    "state_changed attack",
    "montage_started attack",
    "montage_ended attack",
    "ability_ended attack",
    "state_changed idle",
  })
  lu.assertEquals(story.events(hero, "ability_ended", "cancelled"), { "false" })
  lu.assertFalse(hero:has_tag "State.Combat")
end)

shipped("a stun cancels an attack, and wears off", function(s, hero)
  hero:activate "attack"
  s:step(3)
  hero:try_transition("character", "stun")
  s:wait(2)
  lu.assertEquals({ table.unpack(order_of_events(hero), 4) }, {
    "montage_ended attack",
    "state_changed stun",
    "ability_ended attack",
    "montage_started stun",
    "montage_ended stun",
    "state_changed idle",
  })
  lu.assertEquals(story.events(hero, "ability_ended", "cancelled", "cause"), { "true State.Status.Stunned" })
  lu.assertTrue(hero:activate "attack")
end)

shipped("either blocking tag alone cancels and refuses the attack", function(s, hero)
  check.trials(s, { "State.Status.Stunned", "State.Status.Dead" }, function(tag)
    hero:activate "attack"
    hero:add_tag(tag)
    lu.assertFalse(hero:has_tag "State.Combat.Attacking")
    lu.assertNil(hero.montage)
    s:step()
    lu.assertEquals(changes(hero), "attack idle")
    lu.assertEquals({ hero:activate "attack" }, { false, "blocked by the tag " .. tag })
  end)
end, { net = false })

shipped("the dead neither walk nor jump", function(s, hero)
  hero:try_transition("character", "dead")
  hero:steer(1, 0)
  hero:tap "jump"
  s:wait(0.5)
  check.vector(hero.position, { 0, 0, 0 }, 0.5, "the position")
  check.event_count(hero, "jumped", 0)
  lu.assertEquals(changes(hero), "dead")
end)

scenario "a stun ends a wall-run" {
  level = level { box { min = { -3000, 0, 0 }, max = { 3000, 100, 3000 } } },
  use = { "character" },
  net = false,
  run = function(s)
    local hero = s:spawn { at = { 0, -40, 2000 }, velocity = { 600, 0, 0 } }
    hero:hold "wall_run"
    s:step(5)
    local by_tag, by_machine = { "add_tag", "State.Status.Stunned" }, { "try_transition", "character", "stun" }
    check.trials(s, { by_tag, by_machine }, function(stun)
      hero[stun[1]](hero, table.unpack(stun, 2))
      s:step(10)
      lu.assertEquals(story.events(hero, "mode_changed", "tick", "to"), { "1 wall_run", "6 falling" })
    end)
  end,
}
