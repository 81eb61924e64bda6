-- Machines and abilities whose callbacks tell "+name" as they begin and "-name" as they end.
local tell = require "tell"

local function told(name, state)
  state.enter, state.exit = tell("+" .. name), tell("-" .. name)
  return state
end

montage "creak" { fps = 60, frames = 4, on_start = tell "+creak", on_end = tell "-creak" }

fsm "door" {
  initial = "shut",
  from_any = { "broken" },
  state = { has_key = false, is_pushed = false },
  states = {
    shut = told("shut", {
      to = { "opening", "locked", "ajar" },
      grants = { "Door.Shut" },
      tick = function(self)
        return self.is_pushed and "ajar" or nil
      end,
    }),
    opening = told("opening", { montage = "creak", after = "open" }),
    open = told("open", { to = { "shut" } }),
    ajar = told("ajar", { duration = 3 / 60, after = "open", tick = tell "ajar" }),
    locked = told("locked", {
      to = { "shut" },
      can_enter = function(self)
        return self.has_key
      end,
    }),
    broken = told("broken", { final = true }),
  },
}

fsm "switch" {
  initial = "on",
  states = {
    on = {
      enter = function(_, c)
        c:try_transition("lamp", "lit")
      end,
    },
  },
}

fsm "lamp" { initial = "dark", states = { dark = told("dark", { to = { "lit" } }), lit = told("lit", {}) } }
