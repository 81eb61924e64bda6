// What a world and its actors share: the way to scripts/tools/web/world.lua, and what last came back from there.
import { GaitError } from "../runtime.js";
import { Actor, Character, Prop } from "./actors.js";
import { callGame } from "./handle.js";
import { DOUBLES_A_POSE, DOUBLES_A_STATUS, rowsOf } from "./status.js";

/** @import { Handle } from "./handle.js" */
/** @import { Scripts } from "./level.js" */

const ACTOR = "$actor";
const DEEPEST = 16; // of a value that is sent; it ends one that holds itself
const CONTROLS = { steer: 1, look: 2, hold: 3, release: 4, tap: 5 };
const MOST_WAITING = 4096; // controls, in a game that goes on steering while it is paused
const DOUBLES_A_CONTROL = 4;

/** @typedef {{ statuses: Map<number, Float64Array>, poses: Map<number, Float64Array> }} View by number */

/**
 * @param {{ statuses: Uint8Array, poses: Uint8Array }} packed
 * @returns {View}
 */
function viewOf({ statuses, poses }) {
  return { statuses: rowsOf(statuses, DOUBLES_A_STATUS), poses: rowsOf(poses, DOUBLES_A_POSE) };
}

export class Link {
  /** @type {Map<string, Character>} by id */
  characters = new Map();
  /** How far through the last tick things are drawn. */
  share = 1;
  /** @type {Map<string, WeakRef<Prop>>} so that a prop is always the same object */
  #props = new Map();
  #propCollector = new FinalizationRegistry((/** @type {string} */ id) => {
    if (!this.#props.get(id)?.deref()) this.#props.delete(id);
  });
  /** They cross with the next call. */
  #controls = new Float64Array(MOST_WAITING * DOUBLES_A_CONTROL);
  #controlsEnd = 0;
  /** @type {View | undefined} */
  #view;

  /**
   * @param {Handle} handle
   * @param {Scripts} scripts
   */
  constructor(handle, { modes, montages, buttons }) {
    this.handle = handle;
    this.names = { modes, montages, buttons };
  }

  /**
   * @param {string} method
   * @param {unknown[]} args
   */
  #call(method, args) {
    const controls = new Uint8Array(this.#controls.buffer, 0, this.#controlsEnd * Float64Array.BYTES_PER_ELEMENT);
    this.#controlsEnd = 0;
    return callGame(this.handle.runtime, "ask_world", this.handle.key, controls, method, ...args);
  }

  /**
   * @param {string} method of the world in Lua, which changes nothing
   * @param {...unknown} args
   * @returns {any}
   */
  ask(method, ...args) {
    const sent = args.map(value => this.#encode(value, 0));
    return this.#decode(this.#call(method, sent));
  }

  /**
   * @param {string} method
   * @param {...unknown} args
   * @returns {any}
   */
  change(method, ...args) {
    this.#view = undefined;
    return this.ask(method, ...args);
  }

  /**
   * The arguments must be sound, since an error would come only with the next call.
   * @param {string} id
   * @param {keyof typeof CONTROLS} control
   * @param {number} first a button is its place, from 1
   * @param {number} [second]
   */
  control(id, control, first, second = 0) {
    this.#controls.set([Number(id), CONTROLS[control], first, second], this.#controlsEnd);
    this.#controlsEnd += DOUBLES_A_CONTROL;
    if (this.#controlsEnd === this.#controls.length) this.ask("tick");
  }

  /**
   * @param {number} ticks
   * @param {number} share
   * @returns {{ events: any[], problem?: string }}
   */
  step(ticks, share) {
    this.#view = undefined;
    this.share = share;
    const { events, problem, view } = this.#call("step", [ticks, share]);
    this.#view = viewOf(view);
    return { events: this.#decode(events), problem };
  }

  /** @returns {View} */
  view() {
    if (!this.#view || this.handle.isDisposed) this.#view = viewOf(this.#call("view", [this.share]));
    return this.#view;
  }

  /**
   * @param {any} value
   * @param {number} depth
   * @returns {unknown}
   */
  #encode(value, depth) {
    if (["function", "symbol", "bigint"].includes(typeof value)) throw new GaitError(`Gait takes no ${typeof value}`);
    if (typeof value !== "object" || value === null) return value;
    if (depth > DEEPEST) throw new GaitError(`a value is over ${DEEPEST} levels deep, or holds itself`);
    if (value instanceof Actor) {
      const known = this.characters.get(value.id) ?? this.#props.get(value.id)?.deref();
      if (known !== value) throw new GaitError("this character or prop was removed, or is of another world");
      return { [ACTOR]: value.id };
    }
    if (Array.isArray(value)) return value.map(item => this.#encode(item, depth + 1));
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.#encode(item, depth + 1)]));
  }

  /**
   * @param {any} value is changed in place
   * @returns {any}
   */
  #decode(value) {
    if (typeof value !== "object" || value === null) return value;
    if (ACTOR in value) return this.#actor(value[ACTOR], value.kind, value.name);
    for (const key of Object.keys(value)) value[key] = this.#decode(value[key]);
    return value;
  }

  /**
   * @param {string} id
   * @param {string | undefined} kind
   * @param {string | undefined} name
   * @returns {Character | Prop}
   */
  #actor(id, kind, name) {
    const known = this.characters.get(id) ?? this.#props.get(id)?.deref();
    if (known) return known;
    if (kind === "character") {
      const character = new Character(this, id, name);
      this.characters.set(id, character);
      return character;
    }
    const prop = new Prop(this, id, kind, name);
    this.#props.set(id, new WeakRef(prop));
    this.#propCollector.register(prop, id);
    return prop;
  }
}
