// A game whose player is a Gait character.
// In a copy of this folder: npm install three PATH/gait-VERSION.tgz, and serve it.
import { loadGait } from "gait";
import * as THREE from "three";

/** @type {Record<string, number>} */
const COLORS = { gem: 0xffc83c, carousel: 0xe0684b };
const TURN_SPEED = 120; // degrees a second

const gait = await loadGait();
for (const name of ["gem.lua", "islands.lua"]) gait.writeFile(name, await (await fetch(name)).text());
const scripts = gait.loadScripts(["glide", "gem.lua"]);
const level = gait.loadLevel("islands.lua");
const world = gait.world({ level, scripts });
const hero = world.spawn();
const beginning = world.save();
const gemCount = world.findAll("gem").length;

// Gait has X forward, Y right and Z up. Swapping Y and Z gives three.js's axes, so all is drawn in a group that does.
const scene = new THREE.Scene();
const stage = new THREE.Group();
stage.applyMatrix4(new THREE.Matrix4(1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1));
const sun = new THREE.DirectionalLight(0xffffff, 2);
sun.position.set(-2, 4, 1);
scene.add(stage, sun, new THREE.HemisphereLight(0xcfe4ff, 0x304050, 1));
scene.background = new THREE.Color(0x3f6d9e);

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {number} color
 */
function addMesh(geometry, color) {
  const material = new THREE.MeshLambertMaterial({ color, flatShading: true, side: THREE.DoubleSide });
  const mesh = new THREE.Mesh(geometry, material);
  stage.add(mesh);
  return mesh;
}

const drawn = level
  .solids()
  .filter(solid => solid.kind === "blocking" || solid.name === "gem")
  .map(solid => {
    const geometry = new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(solid.triangles, 3));
    return { solid, mesh: addMesh(geometry, COLORS[solid.name ?? ""] ?? 0x7fa876) };
  });
const { radius, halfHeight } = hero.status();
const capsule = new THREE.CapsuleGeometry(radius, 2 * (halfHeight - radius), 6, 16);
const body = addMesh(capsule.rotateX(Math.PI / 2).translate(0, 0, halfHeight), 0xf2f2f2);
const wings = addMesh(new THREE.BoxGeometry(50, 260, 6).translate(0, 0, 1.5 * halfHeight), 0xe0684b);
body.add(wings);

const camera = new THREE.PerspectiveCamera(60, 1, 10, 20000);
const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);
function fitWindow() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", fitWindow);
fitWindow();

const keys = new Set();
let yaw = 0;
let gems = 0;

function startAgain() {
  world.restore(beginning);
  yaw = gems = 0;
}

addEventListener("keydown", event => (event.code === "KeyR" ? startAgain() : keys.add(event.code)));
addEventListener("keyup", event => keys.delete(event.code));
addEventListener("blur", () => keys.clear());

/** @type {(more: string, less: string) => number} */
const axis = (more, less) => Number(keys.has(more)) - Number(keys.has(less));

/** @param {number} dt */
function play(dt) {
  yaw += axis("ArrowRight", "ArrowLeft") * TURN_SPEED * dt;
  hero.look(yaw);
  hero.steer(axis("KeyW", "KeyS"), axis("KeyD", "KeyA"));
  hero.hold("jump", keys.has("Space"));
  hero.hold("glide", keys.has("ShiftLeft") || keys.has("ShiftRight"));
  for (const event of world.update(dt)) {
    if (event.name === "collected") gems++;
    if (event.name === "trigger_entered" && event.payload.trigger === "sea") startAgain();
  }
}

function draw() {
  for (const { solid, mesh } of drawn) {
    const pose = world.pose(solid);
    mesh.visible = pose !== undefined;
    if (!pose) continue;
    mesh.position.copy(pose.position);
    mesh.quaternion.set(pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
  }
  const status = hero.status();
  body.position.copy(status.drawnPosition);
  body.rotation.z = THREE.MathUtils.degToRad(status.yaw);
  wings.visible = status.mode === "glide";

  const { x, y, z } = status.drawnPosition;
  const heading = THREE.MathUtils.degToRad(yaw);
  camera.position.set(x - 560 * Math.cos(heading), z + 420, y - 560 * Math.sin(heading));
  camera.lookAt(x, z + 170, y);
  renderer.render(scene, camera);
  /** @type {HTMLElement} */ (document.getElementById("score")).textContent =
    `${gems} of ${gemCount} gems, ${status.mode}`;
}

let lastTime = performance.now();
renderer.setAnimationLoop(time => {
  play((time - lastTime) / 1000);
  lastTime = time;
  draw();
});
