// What a world and its actors share: the way to scripts/tools/web/world.lua, and what last came back from there.
import { GaitError } from "../runtime.js";
import { Actor, Character, Prop } from "./actors.js";
import { callGame } from "./handle.js";
import { poseOf } from "./level.js";

/** @import { Handle } from "./handle.js" */
/** @import { Pose } from "./types.js" */

const ACTOR = "$actor";
const DEEPEST = 16; // of a value that is sent; it ends one that holds itself
const MOST_WAITING = 10000; // controls, in a game that goes on steering while it is paused
const DOUBLES_A_POSE = 8; // with the solid's number

/** @typedef {{ characters: Record<string, any[]>, poses: Uint8Array, posesByNumber?: Map<number, Pose> }} View */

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
  /** @type {unknown[][]} they cross with the next call */
  #controls = [];
  /** @type {View | undefined} */
  #view;

  /**
   * @param {Handle} handle
   * @param {readonly string[]} buttons
   */
  constructor(handle, buttons) {
    this.handle = handle;
    this.buttons = buttons;
  }

  /**
   * @param {string} method
   * @param {unknown[]} args
   */
  #call(method, args) {
    const controls = this.#controls;
    this.#controls = [];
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

  /** @param {...unknown} control an id, a method and its arguments, which must be sound */
  control(...control) {
    if (this.#controls.push(control) >= MOST_WAITING) this.ask("tick");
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
    this.#view = view;
    return { events: this.#decode(events), problem };
  }

  /** @returns {View} */
  view() {
    if (!this.#view || this.handle.isDisposed) this.#view = this.#call("view", [this.share]);
    return /** @type {View} */ (this.#view);
  }

  /** @returns {Map<number, Pose>} of the solids that move and are there */
  poses() {
    const view = this.view();
    if (!view.posesByNumber) {
      const numbers = new Float64Array(view.poses.buffer);
      view.posesByNumber = new Map();
      for (let at = 0; at < numbers.length; at += DOUBLES_A_POSE) {
        view.posesByNumber.set(numbers[at], poseOf(numbers.subarray(at + 1, at + DOUBLES_A_POSE)));
      }
    }
    return view.posesByNumber;
  }

  /**
   * @param {any} value
   * @param {number} depth
   * @returns {unknown}
   */
  #encode(value, depth) {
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
