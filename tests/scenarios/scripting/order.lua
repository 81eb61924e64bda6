-- Every callback that may write tells of itself with an event.
local function tell(what)
  return function(_, c, detail)
    c:emit("called", { what = type(detail) == "string" and what .. " " .. detail or what })
  end
end

behavior "first" { tick = tell "first behavior" }

mode "outer" {
  state = { next = choice { "outer", "inner" } },
  button = "outer",
  from = { "walking" },
  enter = tell "outer enter",
  exit = tell "outer exit",
  tick = function(self, c)
    tell "outer tick"(self, c)
    return self.next
  end,
}

hook "outer" { enter = tell "first hook enter", tick = tell "first hook tick" }
hook "outer" { tick = tell "second hook tick" }

mode "inner" {
  from = { "flying" },
  button = "inner",
  can_enter = function()
    return false
  end,
  enter = tell "inner enter",
  tick = tell "inner tick",
}

behavior "second" { tick = tell "second behavior" }
