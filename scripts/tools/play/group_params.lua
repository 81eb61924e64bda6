-- Sorts a library's parameters into the sections of a panel.

---The sections for native parameters. Each goes into the last one that has a word of its name.
local NATIVE_SECTIONS = {
  { name = "walking", is_open = true, words = { "" } },
  { name = "jumping and falling", is_open = true, words = { "jump", "coyote", "air_", "fall", "gravity", "terminal" } },
  { name = "body", words = { "capsule", "half_height", "eye", "mass", "push", "collides", "rotation" } },
  { name = "swimming and flying", words = { "swim", "fluid", "buoyancy", "fly" } },
  { name = "wall-run", words = { "wall_run" } },
  { name = "climbing", words = { "climbing" } },
  { name = "vault", words = { "vault" } },
  { name = "smoothing", words = { "network" } },
}
local MOST_OPEN_SCRIPTS = 2 -- with more, their sections begin closed

---@alias play.Group { name: string, is_open: boolean, is_script?: boolean, [integer]: native.Param }

---@param name string of a native parameter
---@return integer
local function native_section_of(name)
  local chosen = 1
  for index, section in ipairs(NATIVE_SECTIONS) do
    for _, word in ipairs(section.words) do
      chosen = name:find(word, 1, true) and index or chosen
    end
  end
  return chosen
end

---@param library native.Library
---@return play.Group[] # each script's, then the native ones
return function(library)
  local groups, by_script, natives = {}, {}, {}
  for index, section in ipairs(NATIVE_SECTIONS) do
    natives[index] = { name = section.name, is_open = section.is_open }
  end
  for _, param in ipairs(library:params()) do
    local script = param.name:match "^(.*)%."
    if script and not by_script[script] then
      by_script[script] = { name = script, is_script = true }
      groups[#groups + 1] = by_script[script]
    end
    table.insert(by_script[script] or natives[native_section_of(param.name)], param)
  end
  for _, group in ipairs(groups) do
    group.is_open = #groups <= MOST_OPEN_SCRIPTS
  end
  return table.move(natives, 1, #natives, #groups + 1, groups)
end
