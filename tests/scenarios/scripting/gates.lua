local function idle() end

mode "high" { button = "contest", priority = 1, tick = idle }
mode "low" { button = "contest", tick = idle }

mode "earlier" { button = "tie", tick = idle }
mode "later" { button = "tie", tick = idle }

mode "ungated" { from = { "walking" }, tick = idle }

mode "gated" {
  state = { is_open = false },
  from = { "falling" },
  button = "gated",
  can_enter = function(self)
    return self.is_open
  end,
  tick = idle,
}

mode "finder" {
  button = "find",
  can_enter = function(_, c)
    return c:trace(c.center, c.center - c.up * 200)
  end,
  enter = function(_, c, hit)
    c:emit("found", { solid = hit and hit.name })
  end,
  tick = idle,
}

local WRITES = {
  state = function(self)
    self.count = 1
  end,
  velocity = function(_, c)
    c.velocity = vec3(1, 0, 0)
  end,
  move = function(_, c)
    c:move { 1, 0, 0 }
  end,
  emit = function(_, c)
    c:emit "leak"
  end,
  random = function()
    math.random()
  end,
}

mode "writer" {
  state = { count = 0, write = choice { "state", "velocity", "move", "emit", "random" } },
  button = "write",
  can_enter = function(self, c)
    WRITES[self.write](self, c)
  end,
  tick = idle,
}
