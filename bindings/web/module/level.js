// Scripts and levels, which never change once they are loaded, so that worlds can share them.
import { callGame, Handle, Resource } from "./handle.js";
import { poseOf } from "./status.js";

/** @import { Runtime } from "../runtime.js" */
/** @import { Solid, Vector } from "./types.js" */

const FLOATS_A_TRIANGLE = 9;

export class Scripts extends Resource {
  /**
   * Use `gait.loadScripts`.
   * @param {Runtime} runtime
   * @param {readonly string[]} names
   */
  constructor(runtime, names) {
    const handle = new Handle(runtime, "a set of scripts");
    super(handle);
    const contents = callGame(runtime, "load_scripts", handle.key, names);
    /** @type {readonly string[]} */
    this.modes = contents.modes;
    /** @type {readonly string[]} */
    this.buttons = contents.buttons;
    /** @type {readonly string[]} */
    this.montages = contents.montages;
  }
}

/**
 * @param {Float32Array} triangles
 * @param {Int32Array} owners the solid of each
 * @param {number} solidCount
 * @returns {Float32Array[]} by the solid's number
 */
function splitByOwner(triangles, owners, solidCount) {
  const sizes = new Uint32Array(solidCount + 1);
  for (const owner of owners) sizes[owner] += FLOATS_A_TRIANGLE;
  const parts = Array.from(sizes, size => new Float32Array(size));
  owners.forEach((owner, index) => {
    const triangle = triangles.subarray(index * FLOATS_A_TRIANGLE, (index + 1) * FLOATS_A_TRIANGLE);
    parts[owner].set(triangle, parts[owner].length - sizes[owner]);
    sizes[owner] -= FLOATS_A_TRIANGLE;
  });
  return parts;
}

export class Level extends Resource {
  #handle;

  /**
   * Use `gait.loadLevel`.
   * @param {Runtime} runtime
   * @param {string} path
   * @param {number} [scriptsKey]
   */
  constructor(runtime, path, scriptsKey) {
    const handle = new Handle(runtime, "a level");
    super(handle);
    this.#handle = handle;
    /** @type {readonly { name?: string, at: Vector, yaw: number }[]} */
    this.starts = callGame(runtime, "load_level", handle.key, path, scriptsKey);
  }

  /**
   * What to draw. `world.pose(solid)` says where.
   * @returns {Solid[]}
   */
  solids() {
    /** @type {{ solids: any[], chunks: { triangles: Uint8Array, owners: Uint8Array }[] }} */
    const { solids, chunks } = callGame(this.#handle.runtime, "solids", this.#handle.key);
    const meshes = chunks.map(chunk => new Float32Array(chunk.triangles.buffer));
    const still = splitByOwner(meshes[0], new Int32Array(chunks[0].owners.buffer), solids.length);
    return solids.map(({ kind, name, tags, moves, chunk, line, pose }, index) => ({
      number: index + 1,
      kind,
      name,
      tags,
      moves,
      triangles: chunk === 0 ? still[index + 1] : meshes[chunk],
      line: new Float32Array(line.buffer),
      pose: poseOf(new Float64Array(pose.buffer)),
    }));
  }
}
