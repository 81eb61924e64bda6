local MOST_PLACINGS = 50000 -- whose triangles a level can still hold flattened

---@type tools.Command
return {
  summary = "Count the memory that many placings of one mesh take, as instances and flattened.",

  declare = function(command)
    local range = { default = "10k", low = 1, high = MOST_PLACINGS }
    require("tools.bench.options").declare_count(command, "--placings", "How many placings.", range)
    command:flag("--json", "Print the figures as JSON.")
  end,

  run = function(options)
    local instance_bytes, flattened_bytes, triangles = require("gait.native").measure_placings(options.placings)
    local figures = {
      placings = options.placings,
      mesh_triangles = triangles,
      instances_mb = instance_bytes / 1e6,
      flattened_mb = flattened_bytes / 1e6,
    }
    require("tools.bench.crowd").print(figures, options.json, {
      { "placings", "%d" },
      { "mesh_triangles", "%d" },
      { "instances_mb", "%.2f" },
      { "flattened_mb", "%.2f" },
    })
    return 0
  end,
}
