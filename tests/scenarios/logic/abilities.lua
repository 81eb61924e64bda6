-- Abilities whose callbacks tell "+name" on activation and "-name(cancelled)" at the end.
local tell = require "tell"

local function told(name, definition)
  definition.on_activate, definition.on_end = tell("+" .. name), tell("-" .. name)
  ability(name)(definition)
end

montage "swing" { fps = 60, frames = 4, on_start = tell "+swing", on_end = tell "-swing" }

told("cast", {
  tags = { "Ability.Magic.Fire" },
  requires = { "Has.Wand", "Has.Mana" },
  blocked_by = { "Status.Silenced", "Status.Asleep" },
  grants = { "State.Casting" },
})
told("dispel", { cancels = { "Ability.Magic" } })
told("ward", { blocks = { "Ability.Magic" } })
told("hush", { grants = { "Status.Silenced.ByChoice" } })
told("blink", { cooldown = 0.5 })
told("shout", { duration = 3 / 60, button = "shout", tick = tell "shout" })
told("strike", { montage = "swing" })
told("aim", { blocked_by = { "State.Movement.Falling" } })
told("pray", {
  state = { is_willing = false },
  can_activate = function(self)
    return self.is_willing
  end,
})

mode "hover" {
  button = "hover",
  requires = { "Has.Wings" },
  blocked_by = { "Status.Asleep" },
  enter = tell "+hover",
  tick = tell "hover",
  exit = tell "-hover",
}
