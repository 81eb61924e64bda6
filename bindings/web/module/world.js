// A world, stepped at its fixed rate from a game's frames.
import { GaitError } from "../runtime.js";
import { finite } from "./actors.js";
import { callGame, Handle, keyOf, Resource } from "./handle.js";
import { Level, Scripts } from "./level.js";
import { Link } from "./link.js";
import { poseOf } from "./status.js";

/** @import { Runtime } from "../runtime.js" */
/** @import { Character, Prop } from "./actors.js" */
/** @import { Hit, Pose, Solid, SpawnOptions, VectorLike } from "./types.js" */

const LONGEST_FRAME = 0.25; // seconds; after a stall the game slows down, and does not race to catch up

/**
 * @typedef {object} WorldOptions
 * @property {Level} level
 * @property {Scripts} [scripts] by default only the native modes
 * @property {number} [tickRate] from 1 to 1,000 a second; 60
 * @property {number} [seed]
 */

/**
 * @typedef {object} GaitEvent
 * @property {string} name
 * @property {number} tick
 * @property {Character | Prop} actor whose it is
 * @property {Record<string, any>} payload
 */

/** A moment of a world, for its `restore`. */
export class Saved extends Resource {}

/**
 * @param {Link} link
 * @param {number} key
 */
function forgetSave(link, key) {
  if (!link.handle.isDisposed) link.ask("forget", key);
}

export class World extends Resource {
  #link;
  #owed = 0; // ticks that are due
  /** @type {GaitEvent[]} not yet handed over */
  #events = [];
  /** @type {WeakMap<Saved, Map<string, Character>>} */
  #saves = new WeakMap();

  /**
   * Use `gait.world`.
   * @param {Runtime} runtime
   * @param {WorldOptions} options
   */
  constructor(runtime, { level, scripts = new Scripts(runtime, []), ...rest }) {
    const handle = new Handle(runtime, "a world");
    super(handle);
    callGame(runtime, "create_world", handle.key, keyOf(level, Level, runtime), keyOf(scripts, Scripts, runtime), rest);
    this.#link = new Link(handle, scripts);
    /** @readonly */
    this.tickRate = rest.tickRate ?? 60;
  }

  /**
   * @param {SpawnOptions} [options]
   * @returns {Character}
   */
  spawn(options = {}) {
    return this.#link.change("spawn", options);
  }

  /**
   * @param {string} name
   * @returns {Prop | undefined}
   */
  find(name) {
    return this.#link.ask("find", { name: String(name) })[0];
  }

  /**
   * @param {string} [kind] all kinds by default
   * @returns {Prop[]}
   */
  findAll(kind) {
    return this.#link.ask("find", { kind });
  }

  /**
   * @param {number} ticks
   * @param {number} share
   */
  #advance(ticks, share) {
    const { events, problem } = this.#link.step(ticks, share);
    for (const event of events) this.#events.push({ ...event, payload: { ...event.payload } });
    if (problem) throw new GaitError(problem);
    return this.#events.splice(0);
  }

  /**
   * After a script's error the tick is done all the same, and the next call gives its events.
   * @param {number} [ticks]
   * @returns {GaitEvent[]}
   */
  step(ticks = 1) {
    if (!Number.isSafeInteger(ticks) || ticks < 0) {
      throw new GaitError(`the number of ticks must be a whole number of 0 or more, not ${String(ticks)}`);
    }
    return this.#advance(ticks, 1);
  }

  /**
   * Runs the ticks that are due, and sets how far through the last one things are drawn.
   * @param {number} dt seconds since the last frame
   * @returns {GaitEvent[]}
   */
  update(dt) {
    const seconds = Math.min(Math.max(finite(dt, "dt"), 0), Math.max(LONGEST_FRAME, 1 / this.tickRate));
    const owed = this.#owed + seconds * this.tickRate;
    this.#owed = owed % 1;
    return this.#advance(Math.floor(owed), this.#owed);
  }

  /** @returns {number} how many are done */
  tick() {
    return this.#link.ask("tick");
  }

  /**
   * @param {Solid} solid
   * @returns {Pose | undefined} where to draw it now; nothing while it is a prop that is not solid, or is gone
   */
  pose(solid) {
    const row = this.#link.view().poses.get(solid.number);
    return solid.moves ? row && poseOf(row) : solid.pose;
  }

  /**
   * @param {VectorLike} from
   * @param {VectorLike} to
   * @returns {Hit | undefined} on the first solid in its way
   */
  ray(from, to) {
    return this.#link.ask("ray", from, to);
  }

  /** @returns {string} hexadecimal, as a scenario's `s:hash()` */
  hash() {
    return this.#link.ask("hash");
  }

  /** @returns {Saved} the state, the controls and who exists */
  save() {
    const handle = new Handle(this.#link.handle.runtime, "a save", forgetSave.bind(null, this.#link));
    this.#link.ask("save", handle.key);
    const saved = new Saved(handle);
    this.#saves.set(saved, new Map(this.#link.characters));
    return saved;
  }

  /** @param {Saved} saved */
  restore(saved) {
    const characters = this.#saves.get(saved);
    if (!characters) throw new GaitError("restore takes what this world's save gave");
    this.#link.change("restore", keyOf(saved, Saved, this.#link.handle.runtime));
    this.#link.characters = new Map(characters);
    this.#events = [];
  }
}
