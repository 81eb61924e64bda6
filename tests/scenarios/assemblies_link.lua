-- What clients see of assemblies and of each other. Each scenario sets its own link, whatever the command line says.
local check = require "support.check"
local lu = require "luaunit"

local MODES = { "RemoteDynamic", "SnapshotPlayback" }

local function linked(name, definition)
  local run = definition.run
  definition.level, definition.net = definition.level or "../../levels/assemblies.lua", {}
  definition.max_corrections = definition.max_corrections or 0
  function definition.run(s)
    s.net:set { rtt_ms = 100, jitter_ms = 0, loss = 0 }
    run(s)
  end
  scenario(name)(definition)
end

local function drive(cart, speed)
  cart:set_motor("rear_left", speed)
  cart:set_motor("rear_right", speed)
end

for _, mode in ipairs(MODES) do
  linked(mode .. " follows the cart, and comes to rest where the server's does", {
    snapshots = { remote_physics_mode = mode },
    run = function(s)
      local hero, cart = s:spawn { at = "seesaw" }, s:assembly "cart"
      local bed = cart:body "bed"
      lu.assertEquals(s.net.remote_physics_mode, mode)
      lu.assertNil(s.net:newest(hero, bed))
      drive(cart, 720)
      s:wait(2.5)
      local behind = bed.position.x - s.net:shown(hero, bed).position.x
      -- A simulating client is half a round trip ahead of the server. Playback is as far behind, plus its smoothing.
      check.near(behind, bed.velocity.x * (mode == "RemoteDynamic" and -0.05 or 0.05 + 0.12), 12, "the lag in cm")
      s.net:set { loss = 0.2 }
      drive(cart, 0)
      s:wait(4)
      lu.assertTrue(s.net:newest(hero, bed).asleep)
      check.vector(s.net:newest(hero, bed).position, bed.position, 0.09, "the newest snapshot")
      check.vector(s.net:shown(hero, bed).position, bed.position, 0.09, "the shown bed")
    end,
  })

  linked(mode .. " lets a client ride the cart", {
    snapshots = { remote_physics_mode = mode },
    max_corrections = 200,
    run = function(s)
      local hero, cart = s:spawn { at = { 400, 0, 36 } }, s:assembly "cart"
      s:wait(0.5)
      drive(cart, 720)
      s:wait(3)
      local lead = hero.position.x - s.net:shown(hero, cart:body "bed").position.x
      check.near(
        lead,
        mode == "RemoteDynamic" and 0 or cart:body("bed").velocity.x * (0.1 + 0.12),
        10,
        "the rider's lead over the bed that it sees"
      )
      drive(cart, 0)
      s:wait(3)
      check.at_least(hero.position.x, 1000, "the ride")
      check.near(hero.server.position.x, cart:body("bed").position.x, 5, "the rider on the server")
      check.vector(hero.position, hero.server.position, 1, "the rider at rest")
    end,
  })

  linked(mode .. " shows the crates that a client has pushed over", {
    snapshots = { remote_physics_mode = mode },
    max_corrections = 200,
    run = function(s)
      local hero, crates = s:spawn { at = "crates" }, s:assembly "crates"
      hero:steer(1, 0)
      s:wait(2)
      hero:steer(0, 0)
      s:wait(5)
      check.at_least(crates:body("crate2").position.x, 500, "the pushed crate")
      for _, body in ipairs(crates.bodies) do
        check.vector(s.net:shown(hero, body).position, body.position, 0.09, body.name)
      end
    end,
  })
end

linked("a change of tier changes the rate", {
  snapshots = { tiers = { critical = { sync_mode = "FullOnly" }, low = { sync_mode = "FullOnly" } } },
  run = function(s)
    local hero, cart = s:spawn { at = "seesaw" }, s:assembly "cart"
    drive(cart, 360)
    s:wait(2)
    local sent = s.net:sent(hero, cart)
    check.near(sent.fulls, 60, 1, "the full snapshots at 30 Hz")
    lu.assertEquals({ sent.deltas, sent.reasons.mode, sent.items }, { 0, sent.fulls, 5 * sent.fulls })
    check.at_least(s.net.bytes_down, 0.9 * sent.bytes, "the bytes that s.net counts")
    s:set_tier(cart, "low")
    s:wait(2)
    check.near(s.net:sent(hero, cart).fulls - sent.fulls, 10, 1, "the full snapshots at 5 Hz")
  end,
})

linked("a sleeping assembly costs only its safety snapshots", {
  run = function(s)
    local hero, crates = s:spawn(), s:assembly "crates"
    s:wait(2)
    local before = s.net:sent(hero, crates)
    s:wait(8)
    local after = s.net:sent(hero, crates)
    lu.assertEquals({ after.fulls - before.fulls, after.reasons.safety - before.reasons.safety }, { 2, 2 })
    lu.assertEquals(after.items - before.items, 12)
  end,
})

linked("a bandwidth cap holds", {
  snapshots = { bandwidth = 600 },
  run = function(s)
    local hero, cart = s:spawn { at = "seesaw" }, s:assembly "cart"
    drive(cart, 360)
    s:wait(2)
    local before = s.net:sent(hero, cart).bytes
    s:wait(5)
    check.between((s.net:sent(hero, cart).bytes - before) / 5, 200, 600, "bytes a second")
  end,
})

linked("another player comes with its mode, montage and tags", {
  use = { "support/montages.lua" },
  level = level { box { min = { -2000, -2000, -100 }, max = { 2000, 2000, 0 } } },
  run = function(s)
    local hero, other = s:spawn(), s:spawn { at = { 0, 500, 0 }, yaw = 45 }
    s:wait(0.5)
    other:add_tag "Team.Red"
    other:set_mode "flying"
    other:play_montage "line"
    s:wait(0.5)
    for _, view in ipairs { s.net:newest(hero, other), s.net:shown(hero, other) } do
      lu.assertEquals({ view.mode, view.montage, view.yaw }, { "flying", "line", 45 })
      lu.assertTableContains(view.tags, "Team.Red")
    end
    lu.assertTrue(s.net:shown(hero, other).frame < s.net:newest(hero, other).frame)
    lu.assertEquals(s.net:shown(other, hero).mode, "walking")
    lu.assertErrorMsgContains("other characters", s.net.shown, s.net, hero, hero)
  end,
})

linked("the server's script sees a target where the shooter's client showed it", {
  use = { "support/sights.lua" },
  max_corrections = 10,
  level = level { box { min = { -4000, -2000, -100 }, max = { 4000, 2000, 0 } } },
  run = function(s)
    local hero, target = s:spawn(), s:spawn { at = { 0, 500, 0 } }
    target:steer(1, 0)
    s:wait(2)
    local shown = s.net:shown(hero, target).position
    lu.assertEquals(target:position_seen_by(hero), shown)
    check.at_least(target.position.x - shown.x, 100, "the lag in cm")
    hero:tap "fire"
    s:wait(0.5)
    check.vector(hero.server.state.sights.target, shown, 1, "the server's answer")
  end,
})
