// The choice of level: the move's station, a shipped level, or files that the designer brings.
import { byId, make, messageOf, notify } from "./dom.js";
import { recall, remember, saveLevel } from "./store.js";

/** @import { Entry, LevelFile, OwnLevel } from "./types.js" */

const LARGEST = 64 * 1024 * 1024; // bytes, of all the files
const KINDS = ["glb", "gltf", "fbx", "map", "obj", "lua"]; // the order of choice, if no file returns a level
const SHIPPED = new Map(Object.entries({ park: "levels/park.lua", gym: "levels/gym.lua" }));

/** Throws. @param {File[]} chosen @returns {Promise<OwnLevel>} */
async function readLevel(chosen) {
  if (chosen.reduce((sum, { size }) => sum + size, 0) > LARGEST)
    throw new Error(`the files are over ${LARGEST >> 20} MiB`);
  const files = await Promise.all(
    chosen.map(async file => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
  const candidates = KINDS.flatMap(kind => files.filter(({ name }) => name.toLowerCase().endsWith(`.${kind}`)));
  const isLuaWith = (/** @type {RegExp} */ pattern) => (/** @type {LevelFile} */ file) =>
    /\.lua$/i.test(file.name) && pattern.test(new TextDecoder().decode(file.bytes));
  const main = candidates.find(isLuaWith(/^return level\b/m));
  if (candidates.length === 0)
    throw new Error(`${files[0].name} is no level, whose name ends in .${KINDS.join(", .")}`);
  if (!main && isLuaWith(/^(mode|behavior|hook)\s*["']/m)(candidates[0]))
    throw new Error(`${candidates[0].name} is a move; to play it, paste its text under Script`);
  return { name: (main ?? candidates[0]).name, files };
}

export class Levels {
  /** The last that has opened. @type {OwnLevel | undefined} */
  own;
  /** New files, until they have opened or failed. @type {OwnLevel | undefined} */
  #onTrial;
  #choice;
  #select = byId("level", HTMLSelectElement);
  #onChange;

  /** @param {OwnLevel | undefined} own @param {() => void} onChange */
  constructor(own, onChange) {
    this.own = own;
    this.#onChange = onChange;
    this.#choice = own && recall("level") === "own" ? "own" : "station";
    const picker = byId("level-file", HTMLInputElement);
    picker.onchange = () => {
      this.#take([...(picker.files ?? [])]);
      picker.value = "";
    };
    this.#select.onchange = () => {
      if (this.#select.value === "file") {
        this.#list();
        picker.click();
      } else {
        this.#choose(this.#select.value);
        onChange();
      }
    };
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
      addEventListener(type, event => this.#onDrag(event), true); // before the editor takes a file for text
    }
    this.#list();
  }

  /** @param {Entry} entry @returns {import("./game.js").Place} */
  placeFor(entry) {
    const level = this.#onTrial ?? (this.#choice === "own" ? this.own : SHIPPED.get(this.#choice)) ?? entry.level;
    return { entry, level, start: level === entry.level ? entry.start : undefined };
  }

  /** Opening a move goes to its station, except from the designer's own level. */
  leaveShipped() {
    if (this.#choice !== "own") this.#choose("station");
  }

  /** @param {string | OwnLevel} level @returns {boolean} whether it has just been brought */
  opened(level) {
    if (level !== this.#onTrial) return false;
    this.own = level;
    this.#onTrial = undefined;
    this.#choose("own");
    saveLevel(level).catch(() => notify("This browser has no room to keep the level, so a reload will lose it.", true));
    return true;
  }

  /** @param {OwnLevel} level @param {string} message */
  failed(level, message) {
    notify(`The level did not open: ${message}`, true);
    if (level === this.#onTrial) this.#onTrial = undefined;
    else this.#choose("station");
    this.#onChange();
  }

  /** @param {string} choice */
  #choose(choice) {
    this.#choice = choice;
    remember("level", choice);
    this.#list();
  }

  #list() {
    const labels = {
      station: "Move's station",
      park: "Park",
      gym: "Gym",
      own: this.own?.name,
      file: "Open or drop a file…",
    };
    const options = Object.entries(labels).flatMap(([value, label]) =>
      label ? [make("option", { value }, label)] : [],
    );
    this.#select.replaceChildren(...options);
    this.#select.value = this.#choice;
  }

  /** @param {DragEvent} event */
  #onDrag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    byId("drop").hidden = event.type !== "dragover";
    if (event.type === "drop") this.#take([...event.dataTransfer.files]);
  }

  /** @param {File[]} files */
  async #take(files) {
    if (files.length === 0) return;
    try {
      this.#onTrial = await readLevel(files);
      notify("");
      this.#onChange();
    } catch (error) {
      notify(`The level did not open: ${messageOf(error)}`, true);
    }
  }
}
