// Keeps the designer's work in the browser. Each text has a key of its own, so that two tabs never undo each other.

/** @import { Entry, FileKind, OwnLevel } from "./types.js" */

const PREFIX = "gait-playground/";

/** A browser may refuse all storage. @param {"localStorage" | "sessionStorage"} area @param {string} key */
function read(area, key) {
  try {
    return window[area].getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {"localStorage" | "sessionStorage"} area @param {string} key @param {string | undefined} text */
function write(area, key, text) {
  try {
    if (text === undefined) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

/** What this tab had chosen, or else the last one. @param {string} name */
export const recall = name => read("sessionStorage", name) ?? read("localStorage", name);

/** @param {string} name @param {string} value */
export function remember(name, value) {
  write("sessionStorage", name, value);
  write("localStorage", name, value);
}

export class Texts {
  /** Those that found no room; nothing stands for the shipped text. @type {Map<string, string | undefined>} */
  #unsaved = new Map();

  /** @param {() => void} onChange by another tab */
  constructor(onChange) {
    addEventListener("storage", ({ key }) => (key === null || key.startsWith(PREFIX)) && onChange());
    addEventListener("beforeunload", event => this.hasUnsaved && event.preventDefault());
  }

  get hasUnsaved() {
    return this.#unsaved.size > 0;
  }

  /** @param {Entry} entry @param {FileKind} kind */
  get(entry, kind) {
    const key = `${kind}/${entry.name}`;
    return (this.#unsaved.has(key) ? this.#unsaved.get(key) : read("localStorage", key)) ?? entry[kind];
  }

  /** @param {Entry} entry @param {FileKind} kind @param {string} text */
  set(entry, kind, text) {
    this.#unsaved.set(`${kind}/${entry.name}`, text === entry[kind] ? undefined : text);
    for (const [key, unsaved] of this.#unsaved) if (write("localStorage", key, unsaved)) this.#unsaved.delete(key);
  }

  /** @param {Entry} entry */
  isChanged(entry) {
    return this.get(entry, "script") !== entry.script || this.get(entry, "scenario") !== entry.scenario;
  }
}

/**
 * A level is too large for localStorage.
 * @param {IDBTransactionMode} mode
 * @param {(levels: IDBObjectStore) => IDBRequest} use
 */
function withLevels(mode, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(PREFIX, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("levels");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      try {
        const transaction = opening.result.transaction("levels", mode);
        const request = use(transaction.objectStore("levels"));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
      } catch (error) {
        reject(error);
      }
      opening.result.close();
    };
  });
}

/** @returns {Promise<OwnLevel | undefined>} */
export const loadLevel = () => withLevels("readonly", levels => levels.get("own")).catch(() => undefined);

/** @param {OwnLevel} level */
export const saveLevel = level => withLevels("readwrite", levels => levels.put(level, "own"));
