// Draws the pictures of scripts/tools/playground/canvas.lua.
import * as THREE from "three";
import { floatsOf, Lines, Shapes } from "./batches.js";
import { cssColor, make, setText } from "./dom.js";
import { materials, uniforms } from "./materials.js";
import { listOf } from "./runner.js";

/** @import { Picture, Scenery, Viewpoint } from "./types.js" */

const SUN = new THREE.Vector3(-0.62, -0.3, 0.72).normalize();
const VERTEX_FLOATS = 9;
const POSE_FLOATS = 8;
const MOST_CAPTIONS = 40;
const LINE_WIDTH = 3; // pixels
const DENSEST = 2; // of the screen's pixels to one of the page's
// Without a graphics card a picture takes long. So it is coarse while the camera moves, and rare while that stands.
const SOFTWARE = /swiftshader|llvmpipe|software|basic render/i;
const COARSE = 0.5;
const STILL_MILLISECONDS = 700;

/** @param {Uint8Array} bytes */
function geometryOf(bytes) {
  const floats = new THREE.InterleavedBuffer(floatsOf(bytes), VERTEX_FLOATS);
  const paints = new Uint8Array(floats.count * 4);
  for (let at = 0; at < paints.length; at++) paints[at] = bytes[((at >> 2) * VERTEX_FLOATS + 6) * 4 + (at & 3)];
  return new THREE.BufferGeometry()
    .setAttribute("position", new THREE.InterleavedBufferAttribute(floats, 3, 0))
    .setAttribute("normal", new THREE.InterleavedBufferAttribute(floats, 3, 3))
    .setAttribute("traits", new THREE.InterleavedBufferAttribute(floats, 2, 7))
    .setAttribute("paint", new THREE.BufferAttribute(paints, 4, true));
}

/** @param {THREE.Object3D[]} objects @param {Uint8Array} bytes */
function pose(objects, bytes) {
  const poses = floatsOf(bytes);
  objects.forEach((object, index) => {
    object.position.fromArray(poses, index * POSE_FLOATS);
    object.quaternion.fromArray(poses, index * POSE_FLOATS + 3);
    object.visible = poses[index * POSE_FLOATS + 7] > 0;
  });
}

export class View {
  #renderer;
  #captions;
  #isSoftware;
  #stillDrawnAt = -Infinity;
  #scene = new THREE.Scene();
  #level = new THREE.Group();
  #camera = new THREE.PerspectiveCamera(64, 1, 10, 4e6);
  /** @type {THREE.Object3D[]} */
  #movers = [];
  /** @type {THREE.BufferGeometry[]} */
  #meshes = [];
  #boxes = new Shapes(new THREE.BoxGeometry());
  #capsules = new Shapes(new THREE.CapsuleGeometry(1, 1, 4, 14).rotateX(Math.PI / 2));
  #lines = new Lines();

  /**
   * Throws where there is no WebGL.
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLElement} captions lies over it
   */
  constructor(canvas, captions) {
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.#renderer.outputColorSpace = THREE.LinearSRGBColorSpace; // the colors are given as they are to be seen
    this.#captions = captions;
    const context = this.#renderer.getContext();
    const names = context.getExtension("WEBGL_debug_renderer_info");
    this.#isSoftware = SOFTWARE.test(context.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER));
    [
      new THREE.Mesh(new THREE.BoxGeometry(100, 100, 100), materials.sky),
      new THREE.Mesh(this.#boxes.geometry, materials.box),
      new THREE.Mesh(this.#lines.geometry, materials.line),
      new THREE.Mesh(this.#capsules.geometry, materials.capsule),
    ].forEach(object => {
      object.frustumCulled = false;
      object.renderOrder = object.material === materials.sky ? 1 : -1; // the sky only where nothing else is
      object.geometry.boundingSphere = new THREE.Sphere();
      this.#scene.add(object);
    });
    this.#scene.add(this.#level);
  }

  /** @param {Picture} picture */
  draw(picture) {
    const isMoving = this.#camera.position.distanceTo(picture.view.eye) > 1 && !picture.level;
    if (picture.level) this.#load(picture.level);
    else if (this.#isSoftware && !isMoving && performance.now() - this.#stillDrawnAt < STILL_MILLISECONDS) return;
    this.#stillDrawnAt = isMoving ? -Infinity : performance.now();
    pose(this.#movers, picture.poses);
    this.#boxes.fill(picture.boxes);
    this.#capsules.fill(picture.capsules);
    this.#lines.fill(picture.lines);
    this.#aim(picture.view, Math.min(devicePixelRatio, this.#isSoftware && isMoving ? COARSE : DENSEST));
    this.#renderer.render(this.#scene, this.#camera);
    this.#label(listOf(picture.captions));
  }

  /** @param {Scenery} scenery */
  #load({ meshes, placings, poses }) {
    for (const mesh of this.#meshes) mesh.dispose();
    this.#meshes = meshes.map(geometryOf);
    const placed = listOf(placings).map(
      ({ mesh, is_volume }) => new THREE.Mesh(this.#meshes[mesh - 1], is_volume ? materials.volume : materials.solid),
    );
    pose(placed, poses);
    this.#movers = placed.filter((_, index) => placings[index].moves);
    this.#scene.remove(this.#level);
    this.#level = new THREE.Group().add(new THREE.Mesh(this.#meshes[0], materials.solid));
    for (const object of placed) this.#level.add(object);
    this.#scene.add(this.#level);
  }

  /** @param {Viewpoint} view @param {number} density */
  #aim(view, density) {
    const camera = this.#camera;
    const canvas = this.#renderer.domElement;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(size => Math.max(size, 1));
    if (canvas.width !== Math.floor(width * density) || canvas.height !== Math.floor(height * density)) {
      this.#renderer.setDrawingBufferSize(width, height, density);
    }
    const frame = new THREE.Quaternion(view.frame.x, view.frame.y, view.frame.z, view.frame.w);
    camera.up.set(0, 0, 1).applyQuaternion(frame);
    camera.position.copy(view.eye);
    camera.lookAt(view.target.x, view.target.y, view.target.z);
    camera.aspect = width / height;
    camera.updateProjectionMatrix();
    camera.projectionMatrix.elements[0] *= -1; // Gait's axes are left-handed

    uniforms.lineWidth.value.set(LINE_WIDTH / width, LINE_WIDTH / height);
    uniforms.zenith.value.copy(camera.up);
    uniforms.sun.value.copy(SUN).applyQuaternion(frame);
    uniforms.shadow.value.copy(view.shadow);
    uniforms.shadowUp.value.copy(view.shadow_up);
    uniforms.shadowRadius.value = view.shadow_radius;
    uniforms.shadowDrop.value = view.shadow_drop;
    uniforms.walkableZ.value = Math.cos(THREE.MathUtils.degToRad(view.walkable_angle));
    uniforms.climbableZ.value = Math.cos(THREE.MathUtils.degToRad(view.climbable_angle));
  }

  /** @param {Picture["captions"]} captions */
  #label(captions) {
    const layer = this.#captions;
    const shown = captions
      .map(caption => ({ ...caption, at: new THREE.Vector3().copy(caption.at).project(this.#camera) }))
      .filter(({ at }) => Math.abs(at.x) < 1 && Math.abs(at.y) < 1 && Math.abs(at.z) < 1)
      .slice(0, MOST_CAPTIONS);
    while (layer.children.length > shown.length) layer.lastChild?.remove();
    shown.forEach(({ at, text, color }, index) => {
      const span = /** @type {HTMLElement} */ (layer.children[index] ?? layer.appendChild(make("span", {})));
      setText(span, text);
      span.style.cssText = `left: ${50 + 50 * at.x}%; top: ${50 - 50 * at.y}%; translate: -50% -50%; color: ${cssColor(color)}`;
    });
  }
}
