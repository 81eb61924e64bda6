// A JavaScript object's hold on one in Gait's memory, which scripts/tools/web/game.lua keeps under a key.
import { GaitError } from "../runtime.js";

/** @typedef {import("../runtime.js").Runtime} Runtime */

const collector = new FinalizationRegistry((/** @type {() => void} */ release) => release());
let lastKey = 0;

/**
 * @param {Runtime} runtime
 * @param {string} name of a function of game.lua
 * @param {...unknown} args
 * @returns {any}
 */
export function callGame(runtime, name, ...args) {
  try {
    return runtime.call("tools.web.game", name, ...args);
  } catch (error) {
    // A line of Gait's own Lua says nothing to a game.
    if (error instanceof GaitError)
      throw new GaitError(error.message.replace(/^scripts\/tools\/web\/\w+\.lua:\d+: /, ""));
    throw error;
  }
}

export class Handle {
  #key = ++lastKey;
  #what;
  #release;
  isDisposed = false;

  /**
   * @param {Runtime} runtime
   * @param {string} what for messages
   * @param {(key: number) => void} [release] must not lead to the handle, which could then never be collected
   */
  constructor(runtime, what, release = callGame.bind(null, runtime, "drop")) {
    this.runtime = runtime;
    this.#what = what;
    this.#release = release.bind(null, this.#key);
    collector.register(this, this.#release, this);
  }

  get key() {
    if (this.isDisposed) throw new GaitError(`${this.#what} cannot be used after dispose`);
    return this.#key;
  }

  dispose() {
    if (this.isDisposed) return;
    this.isDisposed = true;
    collector.unregister(this);
    this.#release();
  }
}

/** @type {WeakMap<object, Handle>} */
const handles = new WeakMap();

/** Holds memory of Gait's. The collector frees that in time, and `dispose` at once. */
export class Resource {
  /** @param {Handle} handle */
  constructor(handle) {
    handles.set(this, handle);
  }

  dispose() {
    handles.get(this)?.dispose();
  }
}

/**
 * @param {unknown} resource
 * @param {Function} type its class
 * @param {Runtime} runtime
 * @returns {number}
 */
export function keyOf(resource, type, runtime) {
  const handle = resource instanceof type ? handles.get(/** @type {object} */ (resource)) : undefined;
  if (handle?.runtime !== runtime) throw new GaitError(`expected this Gait's ${type.name}, not ${String(resource)}`);
  return handle.key;
}
