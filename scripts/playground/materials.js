// The shaders of the 3D view, which color surfaces as the window does. Lengths are in cm.
import { DoubleSide, ShaderMaterial, Vector2, Vector3 } from "three";

/** Shared by all the materials. */
export const uniforms = {
  lineWidth: { value: new Vector2() }, // in shares of the picture's width and height
  zenith: { value: new Vector3() },
  sun: { value: new Vector3() },
  shadow: { value: new Vector3() },
  shadowUp: { value: new Vector3() },
  shadowRadius: { value: 1 },
  shadowDrop: { value: 0 },
  walkableZ: { value: 0 },
  climbableZ: { value: 0 },
};

const LIGHT = `
  uniform vec3 zenith, sun;
  varying vec3 world, facing;
  varying vec4 tint;
  const vec3 HAZE = vec3(0.84, 0.89, 0.95);
  vec4 lit(vec4 color, vec3 normal) {
    vec3 shaded = color.rgb * (0.78 + 0.1 * dot(normal, zenith) + 0.22 * dot(normal, sun));
    return vec4(mix(HAZE, shaded, exp(-distance(cameraPosition, world) / 11000.0)), color.a);
  }`;

const SURFACE_VERTEX = `
  attribute vec4 paint;
  attribute vec2 traits;
  varying vec3 world, facing, local, localFacing;
  varying vec4 tint;
  varying vec2 kind;
  void main() {
    local = position, localFacing = normal, tint = paint, kind = traits;
    world = (modelMatrix * vec4(position, 1)).xyz;
    facing = mat3(modelMatrix) * normal;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1);
  }`;

const SOLID_FRAGMENT = `${LIGHT}
  uniform vec3 shadow, shadowUp;
  uniform float walkableZ, climbableZ, shadowRadius, shadowDrop;
  varying vec3 local, localFacing;
  varying vec2 kind;
  const vec3 WALKABLE = vec3(0.76, 0.78, 0.77), STEEP = vec3(0.96, 0.64, 0.42);
  const vec3 CLIMBABLE = vec3(0.52, 0.7, 0.9), SHEER = vec3(0.72, 0.75, 0.82);
  float grid(vec2 cells) {
    vec2 width = fwidth(cells) + 1e-6, gap = abs(fract(cells - 0.5) - 0.5) / width;
    vec2 lines = (1.0 - min(gap, 1.0)) * (1.0 - smoothstep(0.03, 0.25, width));
    return max(lines.x, lines.y);
  }
  void main() {
    vec3 normal = faceforward(normalize(facing), world - cameraPosition, facing);
    bool isPlanet = kind.y > 0.5;
    float level = isPlanet ? 1.0 : dot(normal, zenith);
    // Floors are shaded by height, or a platform would vanish against the ground behind it.
    float shade = isPlanet ? 0.0 : sqrt(abs(sin(world.z / 250.0))) * abs(normal.z);
    vec3 wall = kind.x > 0.5 && level >= -climbableZ ? CLIMBABLE : SHEER;
    vec3 slope = level >= walkableZ ? WALKABLE * (1.0 + vec3(0.18, 0.14, 0.06) * shade) : level > climbableZ - 0.001 ? STEEP : wall;
    vec3 side = abs(localFacing);
    vec2 meters = (side.z > 0.7 ? local.xy : side.x > side.y + 0.01 ? local.yz : local.xz) / 100.0;
    vec3 color = mix(slope, tint.rgb, tint.a) * (1.0 - 0.13 * grid(meters) - 0.15 * grid(meters / 5.0));
    float below = dot(shadow - world, shadowUp), aside = distance(world + below * shadowUp, shadow);
    if (dot(normal, shadowUp) > 0.1 && below > -shadowRadius && below < shadowDrop + 2.0 * shadowRadius)
      color *= 0.6 + 0.4 * smoothstep(0.6, 1.35, aside / shadowRadius);
    gl_FragColor = lit(vec4(color, 1), normal);
  }`;

const PLAIN_FRAGMENT = `${LIGHT}
  void main() {
    gl_FragColor = lit(tint, faceforward(normalize(facing), world - cameraPosition, facing));
  }`;

// A capsule is a sphere whose halves are drawn apart.
const SHAPE_VERTEX = `
  attribute vec3 middle, size;
  attribute vec4 turn, paint;
  varying vec3 world, facing;
  varying vec4 tint;
  vec3 turned(vec3 v) { return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v); }
  void main() {
    #ifdef CAPSULE
      vec3 local = normal * size.x / 2.0 + vec3(0, 0, sign(position.z) * max(size.z - size.x, 0.0) / 2.0);
    #else
      vec3 local = position * size;
    #endif
    world = turned(local) + middle, facing = turned(normal), tint = paint;
    gl_Position = projectionMatrix * viewMatrix * vec4(world, 1);
  }`;

// Each corner of a line's band knows both ends, which are first cut to what lies before the camera.
const LINE_VERTEX = `
  uniform vec2 lineWidth;
  attribute vec3 start, end;
  attribute vec4 paint;
  varying vec4 tint;
  const float NEAREST = 12.0;
  void main() {
    vec4 a = projectionMatrix * viewMatrix * vec4(start, 1), b = projectionMatrix * viewMatrix * vec4(end, 1);
    if (a.w < NEAREST && b.w > NEAREST) a = mix(a, b, (NEAREST - a.w) / (b.w - a.w));
    if (b.w < NEAREST && a.w > NEAREST) b = mix(b, a, (NEAREST - b.w) / (a.w - b.w));
    vec2 along = normalize((b.xy / b.w - a.xy / a.w) / lineWidth + 1e-9);
    bool isStart = (gl_VertexID & 2) == 0;
    vec2 aside = vec2(-along.y, along.x) * ((gl_VertexID & 1) == 0 ? 1.0 : -1.0);
    gl_Position = isStart ? a : b;
    gl_Position.xy += (aside + along * (isStart ? -0.5 : 0.5)) * lineWidth * gl_Position.w;
    tint = paint;
  }`;

const LINE_FRAGMENT = `
  varying vec4 tint;
  void main() { gl_FragColor = vec4(tint.rgb, 1); }`;

const SKY_VERTEX = `
  varying vec3 world;
  void main() {
    world = position;
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1)).xyww;
    gl_Position.z *= 0.999999; // just inside the far plane
  }`;

const SKY_FRAGMENT = `
  varying vec3 world;
  void main() {
    gl_FragColor = vec4(mix(vec3(0.84, 0.89, 0.95), vec3(0.42, 0.63, 0.9), smoothstep(0.0, 0.6, normalize(world).z)), 1);
  }`;

/**
 * @param {string} vertexShader
 * @param {string} fragmentShader
 * @param {import("three").ShaderMaterialParameters} more
 */
const material = (vertexShader, fragmentShader, more = {}) =>
  new ShaderMaterial({ uniforms, vertexShader, fragmentShader, side: DoubleSide, forceSinglePass: true, ...more });

export const materials = {
  sky: material(SKY_VERTEX, SKY_FRAGMENT, { depthWrite: false }),
  solid: material(SURFACE_VERTEX, SOLID_FRAGMENT),
  // A pool's water shares its faces with the pool, and would flicker against them.
  volume: material(SURFACE_VERTEX, PLAIN_FRAGMENT, {
    transparent: true,
    depthWrite: false,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 4,
  }),
  line: material(LINE_VERTEX, LINE_FRAGMENT),
  box: material(SHAPE_VERTEX, PLAIN_FRAGMENT),
  capsule: material(SHAPE_VERTEX, PLAIN_FRAGMENT, { transparent: true, defines: { CAPSULE: true } }),
};
