local SPACING, ROOM_SIDE = 2500, 1000 -- cm
local MOST_PLAYERS = { spread = 1024, room = 100 }
local DEFAULT_ROWS = { spread = { 64, 80, 800 }, room = { 16 } }

local COLUMNS = {
  { "players", "d" },
  { "place", "s" },
  { "server_tick_us", ".1f" },
  { "server_p99_us", ".1f" },
  { "client_tick_us", ".1f" },
  { "bytes_up_per_second", ".0f" },
  { "bytes_down_per_second", ".0f" },
  { "corrections", "d" },
  { "server_mb", ".2f" },
}

local GROWTH_ROWS = {
  { "from_tick_us", "%.1f" },
  { "to_tick_us", "%.1f" },
  { "time_ratio", "%.2f" },
  { "memory_ratio", "%.2f" },
}

---@param place "spread"|"room"
---@param players integer
---@param ticks integer
---@return table<string, any>
local function measure(place, players, ticks)
  local side = place == "room" and ROOM_SIDE or SPACING * math.sqrt(players)
  local timing, seconds = require("gait.native").time_players(players, side, place == "room", ticks), 0
  for _, tick in ipairs(timing.server_ticks) do
    seconds = seconds + tick
  end
  return {
    players = players,
    place = place,
    server_tick_us = 1e6 * seconds / ticks,
    server_p99_us = 1e6 * require("tools.bench.crowd").percentile(timing.server_ticks, 0.99),
    client_tick_us = 1e6 * timing.client_seconds,
    bytes_up_per_second = timing.bytes_up_per_second,
    bytes_down_per_second = timing.bytes_down_per_second,
    corrections = timing.corrections,
    server_mb = timing.server_bytes / 1e6,
  }
end

---@param from table<string, any>
---@param to table<string, any>
---@return table<string, number>
local function growth_between(from, to)
  return {
    from_players = from.players,
    to_players = to.players,
    from_tick_us = from.server_tick_us,
    to_tick_us = to.server_tick_us,
    time_ratio = to.server_tick_us / from.server_tick_us,
    memory_ratio = to.server_mb / from.server_mb,
  }
end

---@param row? table<string, any> nil for the headings
local function print_row(row)
  local cells = {}
  for index, column in ipairs(COLUMNS) do
    local name, format = column[1], row and column[2] or "s"
    cells[index] = ("%" .. math.max(#name, #"spread") .. format):format(row and row[name] or name)
  end
  io.stdout:write(table.concat(cells, "  "), "\n")
end

---@param command table an argparse command
---@param place "spread"|"room"
---@param about string
local function declare_rows(command, place, about)
  command:option("--" .. place, about):args("+"):argname("N"):convert(function(word)
    local count = math.tointeger(tonumber(word))
    if count and count >= 1 and count <= MOST_PLAYERS[place] then
      return count
    end
    return nil, ("--%s takes whole numbers from 1 to %d, not '%s'"):format(place, MOST_PLAYERS[place], word)
  end)
end

---@type tools.Command
return {
  summary = "Measure a server and its clients, each with a world of its own. By default: --spread 64 80 800 --room 16.",

  declare = function(command)
    declare_rows(command, "spread", "A row for each count of players 25 m apart. The last two are compared.")
    declare_rows(command, "room", "A row for each count of players in a room 10 m square.")
    local range = { default = "300", low = 1, high = 1000000 }
    require("tools.bench.options").declare_count(command, "--ticks", "How many ticks to time, at 60 a second.", range)
    command:flag("--json", "Print the figures as JSON.")
  end,

  run = function(options)
    local crowd, rows = require "tools.bench.crowd", {}
    local chosen = (options.spread or options.room) and options or DEFAULT_ROWS
    for _, place in ipairs { "spread", "room" } do
      for _, players in ipairs(chosen[place] or {}) do
        rows[#rows + 1] = measure(place, players, options.ticks)
      end
    end
    local last = #(chosen.spread or {})
    local growth = last > 1 and growth_between(rows[last - 1], rows[last]) or nil
    if options.json then
      crowd.print({ rows = rows, growth = growth }, true, {})
      return 0
    end
    print_row()
    for _, row in ipairs(rows) do
      print_row(row)
    end
    if growth then
      io.stdout:write(("\nThe server, from %d players to %d:\n"):format(growth.from_players, growth.to_players))
      crowd.print(growth, false, GROWTH_ROWS)
    end
    return 0
  end,
}
