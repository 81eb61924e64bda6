-- Draws a level's solids and a capsule, from behind the character. All of it is in Gait's axes and centimeters.
local view = {}

local SKY = { 0.13, 0.17, 0.25 }
local COLORS = {
  door = { 0.95, 0.5, 0.2 },
  plate = { 0.95, 0.8, 0.25 },
  wall = { 0.6, 0.62, 0.72 },
  goal = { 0.3, 0.9, 0.5 },
  ground = { 0.42, 0.52, 0.5 },
  hero = { 0.9, 0.9, 0.95 },
  hovering = { 0.3, 0.8, 1 },
}
local BEHIND, ABOVE, TILT = 520, 330, math.rad(18) -- the camera

local SHADER = [[
varying vec3 place;
#ifdef VERTEX
uniform vec3 offset, eye, ahead, right;
uniform vec4 turn;
uniform vec2 zoom;
vec4 position(mat4 unused, vec4 corner) {
  place = corner.xyz + 2.0 * cross(turn.xyz, cross(turn.xyz, corner.xyz) + turn.w * corner.xyz) + offset;
  vec3 seen = place - eye;
  float depth = dot(seen, ahead);
  return vec4(vec2(dot(seen, right), dot(seen, cross(ahead, right))) * zoom, depth - 40.0, depth);
}
#else
vec4 effect(vec4 color, Image unused, vec2 uv, vec2 pixel) {
  vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
  vec3 tile = floor(place / 100.0 + 0.003);
  float light = 0.55 + 0.45 * abs(dot(normal, vec3(0.45, 0.25, 0.86))) - 0.05 * mod(tile.x + tile.y + tile.z, 2.0);
  return vec4(color.rgb * light, color.a);
}
#endif
]]

local shader, capsule
local solids, meshes = {}, {}

local function new_mesh(corners)
  return love.graphics.newMesh({ { "VertexPosition", "float", 3 } }, corners, "triangles", "static")
end

---Its lowest point is at the origin, as a character's position is.
local function capsule_mesh(radius, half_height)
  local function corner(ring, side)
    local slope, around = (ring <= 4 and ring or ring - 1) * math.pi / 8, side * math.pi / 8
    local center, reach = ring <= 4 and radius or 2 * half_height - radius, radius * math.sin(slope)
    return { reach * math.cos(around), reach * math.sin(around), center - radius * math.cos(slope) }
  end
  local corners = {}
  for ring = 0, 8 do
    for side = 0, 15 do
      for _, step in ipairs { { 0, 0 }, { 0, 1 }, { 1, 1 }, { 0, 0 }, { 1, 1 }, { 1, 0 } } do
        corners[#corners + 1] = corner(ring + step[1], side + step[2])
      end
    end
  end
  return new_mesh(corners)
end

function view.load(level)
  shader = love.graphics.newShader(SHADER)
  for _, solid in ipairs(level:solids()) do
    if solid.triangles[1] and (solid.kind == "blocking" or COLORS[solid.name]) then
      local corners = {}
      for index = 1, #solid.triangles, 3 do
        corners[#corners + 1] = { unpack(solid.triangles, index, index + 2) }
      end
      solids[#solids + 1], meshes[solid] = solid, new_mesh(corners)
    end
  end
end

local function draw_at(mesh, position, rotation, color)
  shader:send("offset", { position.x, position.y, position.z })
  shader:send("turn", { rotation.x, rotation.y, rotation.z, rotation.w })
  love.graphics.setColor(color)
  love.graphics.draw(mesh)
end

function view.draw(world, hero, yaw)
  local feet, x, y = hero.drawn_position, math.cos(math.rad(yaw)), math.sin(math.rad(yaw))
  love.graphics.clear(SKY)
  love.graphics.push "all"
  love.graphics.setShader(shader)
  love.graphics.setDepthMode("less", true)
  shader:send("eye", { feet.x - x * BEHIND, feet.y - y * BEHIND, feet.z + ABOVE })
  shader:send("ahead", { x * math.cos(TILT), y * math.cos(TILT), -math.sin(TILT) })
  shader:send("right", { -y, x, 0 })
  shader:send("zoom", { 1.7 * love.graphics.getHeight() / love.graphics.getWidth(), 1.7 })
  for _, solid in ipairs(solids) do
    local pose = world:pose(solid)
    if pose then
      draw_at(meshes[solid], pose.position, pose.rotation, COLORS[solid.name] or COLORS.ground)
    end
  end
  capsule = capsule or capsule_mesh(hero.radius, hero.half_height)
  draw_at(capsule, feet, { x = 0, y = 0, z = 0, w = 1 }, hero.mode == "hover" and COLORS.hovering or COLORS.hero)
  love.graphics.pop()
end

return view
