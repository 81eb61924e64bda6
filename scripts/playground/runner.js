// Calls scripts/tools/playground in a worker, under a watchdog. After any failure the next call gets a fresh worker.

const WATCH_MILLISECONDS = 250; // counted in steps, so that a laptop's sleep does not count

export const LEVEL_FOLDER = "levels/own/";

export class Runner {
  /** Its files are in that folder for the next call. @type {import("./types.js").OwnLevel | undefined} */
  level;
  /** The one that the worker has. @type {import("./types.js").OwnLevel | undefined} */
  #level;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {((error: Error) => void) | undefined} */
  #abort;
  #onPrint;

  /** @param {(lines: string[]) => void} onPrint */
  constructor(onPrint) {
    this.#onPrint = onPrint;
  }

  /**
   * Calls are made one after another.
   * @param {string} path such as "session.frame"
   * @param {unknown[]} values
   * @param {{ seconds?: number }} options
   * @returns {Promise<any>}
   */
  call(path, values = [], { seconds = 10 } = {}) {
    const [module, name] = path.split(".");
    const result = this.#queue.then(async () => {
      try {
        if (this.level !== this.#level) this.stop(); // so that nothing is left of the last one
        this.#level = this.level;
        const files = (this.#worker ? [] : (this.level?.files ?? [])).map(file => ({
          ...file,
          name: LEVEL_FOLDER + file.name,
        }));
        if (!this.#worker) {
          this.#worker = new Worker("worker.js", { type: "module" });
          await this.#reply(this.#worker, Infinity); // a slow download is no fault
        }
        this.#worker.postMessage({ module, name, values, files });
        return await this.#reply(this.#worker, seconds);
      } catch (error) {
        this.stop();
        throw error;
      }
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Ends the worker, and fails the call that it is working on. */
  stop() {
    this.#abort?.(new Error("stopped"));
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  /** @param {Worker} worker @param {number} seconds */
  #reply(worker, seconds) {
    let watchdog = 0;
    return new Promise((resolve, reject) => {
      let left = seconds * 1000;
      this.#abort = reject;
      watchdog = window.setInterval(() => {
        left -= WATCH_MILLISECONDS;
        if (left <= 0) reject(new Error(`stopped after ${seconds} seconds; is there an endless loop?`));
      }, WATCH_MILLISECONDS);
      worker.onerror = event => reject(new Error(`the runtime stopped (${event.message ?? "it did not load"})`));
      worker.onmessage = ({ data }) => {
        if (data.printed.length > 0) this.#onPrint(data.printed);
        if (data.error === undefined) resolve(data.result);
        else reject(new Error(data.error));
      };
    }).finally(() => clearInterval(watchdog));
  }
}

/**
 * An empty table of Lua's may come as an object.
 * @template T
 * @param {T[]} list
 * @returns {T[]}
 */
export const listOf = list => Array.from(list);
