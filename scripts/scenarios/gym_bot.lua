local lu = require "luaunit"

---What shows that the bot did each station's move: a mode, a montage, a solid that it stood on, or "crouched".
local PROOFS = {
  { "glide", "glide", "on glide_landing" },
  { "zipline", "zipline" },
  { "grapple", "grapple_1", "grapple_2", "grapple_3" },
  { "slide", "slide", "on slide_slope" },
  { "ladder", "ladder", "on ladder_tower" },
  { "climb_200", "climbing", "on climb_200" },
  { "climb_300", "climbing", "on climb_300" },
  { "climb_500", "climbing", "on climb_500" },
  { "vault", "vault" },
  { "lift", "on lift", "on lift_top" },
  { "shuttle", "on shuttle", "carried" },
  { "disc", "on disc", "carried" },
  { "pool", "swimming", "on pool_bank" },
  { "wall_run_curved", "wall_run" },
  { "wall_run_right", "wall_run" },
  { "wall_run_left", "wall_run" },
  { "corner", "blocked" },
  { "crawl", "crouched" },
  { "ramp_20", "on ramp_20" },
  { "ramp_40", "on ramp_40" },
  { "ramp_46", "on ramp_46" },
  { "ramp_55", "blocked" },
  { "stairs", "on stairs_landing" },
  { "step_15", "on step_15" },
  { "step_30", "on step_30" },
  { "step_45", "on step_45" },
  { "step_46", "on step_46" },
  { "step_60", "on step_60" },
  { "gaps", "on after_gap_200", "on after_gap_300", "on after_gap_400", "on after_gap_500", "on after_gap_600" },
}

---@param bot Hero
---@param moved number cm in the last tick
---@param seen table<string, boolean>
local function observe(bot, moved, seen)
  local pivot = bot.state.grapple.pivot
  seen[bot.mode], seen[bot.montage or "no montage"] = true, true
  seen[pivot and pivot.name or "no pivot"] = true
  seen["on " .. (bot.floor and bot.floor.name or "nothing named")] = true
  seen.crouched = seen.crouched or bot.crouched
  seen.carried = seen.carried or moved > 1 and bot.velocity:length() == 0
  seen.blocked = seen.blocked or moved < 0.01 and bot.input_forward == 1
end

scenario "a bot does the move of every station, and reaches the goal" {
  level = "../../levels/gym.lua",
  use = { "gym_bot" },
  run = function(s)
    local bot = s:spawn { tree = "gym_bot" }
    local seen_at, station = {}, nil
    repeat
      local before, previous = bot.position, station
      s:step()
      station = bot.active_states[1]
      lu.assertNotEquals(station, "stuck", "stuck at " .. tostring(previous))
      seen_at[station] = seen_at[station] or {}
      observe(bot, (bot.position - before):length(), seen_at[station])
    until station == "finished"

    for _, proof in ipairs(PROOFS) do
      for index = 2, #proof do
        lu.assertTrue(seen_at[proof[1]][proof[index]], ("at %s: %s"):format(proof[1], proof[index]))
      end
    end
    local vaults = 0
    for _, ended in ipairs(bot:events "montage_ended") do
      vaults = vaults + (ended.montage == "vault" and not ended.interrupted and 1 or 0)
    end
    lu.assertEquals(vaults, 3)
    s:wait(0.5)
    lu.assertEquals({ #bot:events "trigger_entered", #bot:events "trigger_left" }, { 1, 0 })
    s:measure("seconds", s.tick / 60)
  end,
}
