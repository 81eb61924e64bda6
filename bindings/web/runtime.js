// Gait's commands and their Lua in WebAssembly, with files in memory. The module and the playground stand on this.
import instantiate from "./gait-web.mjs";
import { readTape, TapeWriter } from "./tape.js";

const WORKING_FOLDER = "/project";

/** What Gait refused, or an error in a script. The message says where and why. */
export class GaitError extends Error {
  name = "GaitError";
}

/**
 * @typedef {object} RuntimeOptions
 * @property {(line: string) => void} [print] gets what a command writes; the console's log by default
 * @property {(line: string) => void} [warn] gets warnings, errors and what scripts print; the console's by default
 * @property {string | URL} [wasmUrl] where gait-web.wasm is, if it is not beside this file
 */

export class Runtime {
  #wasm;
  #writer = new TapeWriter();

  /** @param {import("./gait-web.mjs").Instance} wasm */
  constructor(wasm) {
    this.#wasm = wasm;
    wasm.FS.chdir(WORKING_FOLDER);
  }

  /**
   * @template T
   * @param {Uint8Array} bytes
   * @param {(address: number) => T} use
   * @returns {T}
   */
  #withCopyOf(bytes, use) {
    const address = this.#wasm._malloc(bytes.length);
    if (!address) throw new GaitError("out of memory");
    try {
      this.#wasm.HEAPU8.set(bytes, address);
      return use(address);
    } finally {
      this.#wasm._free(address);
    }
  }

  /**
   * Calls a function of one of the tools' Lua modules. Values cross by copy.
   * @param {string} module
   * @param {string} name
   * @param {...unknown} args
   * @returns {any} its first result
   */
  call(module, name, ...args) {
    const tape = this.#writer.write([module, name, ...args]);
    const answer = this.#withCopyOf(tape, address => this.#wasm._gait_web_call(address, 2 + args.length));
    const memory = this.#wasm.HEAPU8;
    const [isError, start, size] = new Uint32Array(memory.buffer, answer, 3);
    const bytes = memory.subarray(start, start + size);
    if (isError) throw new GaitError(new TextDecoder().decode(bytes));
    return readTape(bytes);
  }

  /**
   * Runs a command line, as in ["run", "jump_test.lua"].
   * @param {string[]} words
   * @returns {number} the exit status
   */
  command(words) {
    const line = new TextEncoder().encode(["gait", ...words, ""].join("\0"));
    const stack = this.#wasm.stackSave();
    try {
      return this.#withCopyOf(line, address => this.#wasm._gait_web_command(address, 1 + words.length));
    } catch (/** @type {any} */ thrown) {
      if (thrown?.name !== "ExitStatus") throw thrown;
      this.#wasm.stackRestore(stack); // --help leaves by exit()
      return thrown.status;
    }
  }

  /**
   * @template T
   * @param {string} path
   * @param {string} verb
   * @param {(files: import("./gait-web.mjs").Files) => T} use
   * @returns {T}
   */
  #withFiles(path, verb, use) {
    try {
      return use(this.#wasm.FS);
    } catch (/** @type {any} */ thrown) {
      if (thrown?.name !== "ErrnoError") throw thrown;
      throw new GaitError(`cannot ${verb} ${path}: ${this.#wasm.UTF8ToString(this.#wasm._strerror(thrown.errno))}`);
    }
  }

  /**
   * Makes its folders too.
   * @param {string} path
   * @param {string | Uint8Array} contents
   */
  writeFile(path, contents) {
    this.#withFiles(path, "write", files => {
      files.mkdirTree(path.slice(0, path.lastIndexOf("/") + 1));
      files.writeFile(path, contents);
    });
  }

  /**
   * @param {string} path
   * @returns {Uint8Array}
   */
  readFile(path) {
    return this.#withFiles(path, "read", files => files.readFile(path));
  }

  /** @param {string} path */
  removeFile(path) {
    this.#withFiles(path, "remove", files => files.unlink(path));
  }

  /**
   * @param {string} folder
   * @returns {string[]} the sorted paths of all the files under it, from there
   */
  listFiles(folder) {
    return this.#withFiles(folder, "list", files =>
      files
        .readdir(folder)
        .filter(name => name !== "." && name !== "..")
        .sort()
        .flatMap(name => {
          const path = `${folder}/${name}`;
          return files.isDir(files.stat(path).mode) ? this.listFiles(path).map(inner => `${name}/${inner}`) : [name];
        }),
    );
  }
}

/**
 * Each runtime has a memory and files of its own, which begin with the shipped levels in `levels/`.
 * @param {RuntimeOptions} [options]
 * @returns {Promise<Runtime>}
 */
export async function loadRuntime({ print, warn, wasmUrl } = {}) {
  const locateFile = wasmUrl ? () => String(wasmUrl) : undefined;
  return new Runtime(await instantiate({ print, printErr: warn, locateFile, stdin: () => null }));
}
