// Gait for a game in JavaScript. docs/javascript.md is the guide.
import { loadRuntime } from "../runtime.js";
import { keyOf } from "./handle.js";
import { Level, Scripts } from "./level.js";
import { World } from "./world.js";

export { GaitError } from "../runtime.js";
export { Character, Prop } from "./actors.js";
export * from "./types.js";
export { Saved } from "./world.js";
export { Level, Scripts, World };

/** @typedef {import("./world.js").GaitEvent} GaitEvent */
/** @typedef {import("./world.js").WorldOptions} WorldOptions */

/**
 * @typedef {object} GaitOptions
 * @property {(line: string) => void} [print] gets what scripts print, and warnings; the console's log by default
 * @property {string | URL} [wasmUrl] where gait-web.wasm is, if a bundler has moved it
 */

export class Gait {
  #runtime;
  #output;

  /**
   * Use `loadGait`.
   * @param {import("../runtime.js").Runtime} runtime
   * @param {{ print: (line: string) => void }} output where the runtime writes
   */
  constructor(runtime, output) {
    this.#runtime = runtime;
    this.#output = output;
  }

  /**
   * Gait reads only these files, which are in memory. The shipped levels are there already, in `levels/`.
   * @param {string} path
   * @param {string | Uint8Array} contents
   */
  writeFile(path, contents) {
    this.#runtime.writeFile(path, contents);
  }

  /**
   * @param {string} path
   * @returns {Uint8Array}
   */
  readFile(path) {
    return this.#runtime.readFile(path);
  }

  /** @param {string} path */
  removeFile(path) {
    this.#runtime.removeFile(path);
  }

  /**
   * @param {string} [folder]
   * @returns {string[]} all the files under it
   */
  listFiles(folder = ".") {
    return this.#runtime.listFiles(folder);
  }

  /** @param {readonly string[]} [names] each a shipped script's name, or a path that ends in ".lua" */
  loadScripts(names = []) {
    return new Scripts(this.#runtime, names);
  }

  /**
   * @param {string} path
   * @param {Scripts} [scripts] whose props may stand for a map's entities
   */
  loadLevel(path, scripts) {
    return new Level(this.#runtime, path, scripts && keyOf(scripts, Scripts, this.#runtime));
  }

  /** @param {WorldOptions} options */
  world(options) {
    return new World(this.#runtime, options);
  }

  /**
   * Runs scenarios, as `gait run` does.
   * @param {...string} words its files and options
   * @returns {{ passed: boolean, output: string }}
   */
  run(...words) {
    const usual = this.#output.print;
    let output = "";
    this.#output.print = line => {
      output += `${line}\n`;
    };
    try {
      const passed = this.#runtime.command(["run", ...words]) === 0;
      return { passed, output };
    } finally {
      this.#output.print = usual;
    }
  }
}

/**
 * Each has a memory and files of its own.
 * @param {GaitOptions} [options]
 * @returns {Promise<Gait>}
 */
export async function loadGait({ print = console.log, wasmUrl } = {}) {
  // Lines wait until WebAssembly has returned, since a game's own function may throw or call Gait.
  const output = { print: (/** @type {string} */ line) => queueMicrotask(() => print(line)) };
  const write = (/** @type {string} */ line) => output.print(line);
  return new Gait(await loadRuntime({ print: write, warn: write, wasmUrl }), output);
}
