// Characters and props.
import { GaitError } from "../runtime.js";
import { statusOf } from "./status.js";

/** @import { Link } from "./link.js" */
/** @import { CharacterStatus, PropStatus, VectorLike } from "./types.js" */

/**
 * @param {unknown} value
 * @param {string} what
 * @returns {number}
 */
export function finite(value, what) {
  if (typeof value === "number" && Number.isFinite(value)) return value;
  throw new GaitError(`${what} must be a finite number, not ${String(value)}`);
}

/**
 * A character's id can come round again after a restore, so it is the object that says whether it is there.
 * @param {Link} link
 * @param {Actor} actor
 * @returns {string}
 */
function liveId(link, actor) {
  if (link.handle.key && actor instanceof Character && link.characters.get(actor.id) !== actor) {
    throw new GaitError("this character was removed");
  }
  return actor.id;
}

/** What characters and props have in common. */
export class Actor {
  #link;

  /**
   * @param {Link} link
   * @param {string} id
   * @param {string | undefined} kind
   * @param {string | undefined} name
   */
  constructor(link, id, kind, name) {
    this.#link = link;
    /** @readonly */
    this.id = id;
    /**
     * "character", or the prop's kind; undefined for a prop that was gone before the game heard of it.
     * @readonly
     */
    this.kind = kind;
    /** @readonly */
    this.name = name;
  }

  /** @returns {boolean} */
  exists() {
    if (this.#link.handle.isDisposed) return false;
    return this instanceof Character ? this.#link.characters.get(this.id) === this : this.#link.ask("exists", this.id);
  }

  /**
   * @param {string} name such as "max_walk_speed" or "glide.sink_speed"
   * @returns {any} with modifiers applied
   */
  param(name) {
    return this.#link.ask("read", liveId(this.#link, this), "params", name);
  }

  /**
   * @param {string} name such as "glide.stamina"
   * @returns {any} an anchor is its point, and an unset anchor or actor is false
   */
  state(name) {
    return this.#link.ask("read", liveId(this.#link, this), "state", name);
  }

  /**
   * Gives it an event.
   * @param {string} name
   * @param {object} [payload]
   */
  send(name, payload) {
    this.#link.change("perform", liveId(this.#link, this), "send", name, payload);
  }

  remove() {
    this.#link.change("remove", liveId(this.#link, this));
    this.#link.characters.delete(this.id);
  }
}

export class Prop extends Actor {
  #link;

  /**
   * Use `world.find`.
   * @param {Link} link
   * @param {string} id
   * @param {string | undefined} kind
   * @param {string | undefined} name
   */
  constructor(link, id, kind, name) {
    super(link, id, kind, name);
    this.#link = link;
  }

  /** @returns {PropStatus} */
  status() {
    return this.#link.ask("prop_status", this.id);
  }
}

export class Character extends Actor {
  #link;

  /**
   * Use `world.spawn`.
   * @param {Link} link
   * @param {string} id
   * @param {string | undefined} name
   */
  constructor(link, id, name) {
    super(link, id, "character", name);
    this.#link = link;
  }

  /**
   * Lasts until changed.
   * @param {number} forward from -1 to 1, relative to the look yaw
   * @param {number} [right]
   */
  steer(forward, right = 0) {
    this.#link.control(liveId(this.#link, this), "steer", finite(forward, "forward"), finite(right, "right"));
  }

  /**
   * Lasts until changed.
   * @param {number} yaw
   * @param {number} [pitch] stops at -90 and 90
   */
  look(yaw, pitch = 0) {
    const limited = Math.max(-90, Math.min(finite(pitch, "the pitch"), 90));
    this.#link.control(liveId(this.#link, this), "look", finite(yaw, "the yaw"), limited);
  }

  /**
   * @param {"hold" | "release" | "tap"} method
   * @param {string} button
   */
  #work(method, button) {
    const place = this.#link.names.buttons.indexOf(button) + 1;
    if (place > 0) this.#link.control(liveId(this.#link, this), method, place);
    else this.#perform(method, button); // which refuses it, and names the nearest
  }

  /**
   * A press between two ticks is not lost.
   * @param {string} button
   * @param {boolean} [isDown] false releases it
   */
  hold(button, isDown = true) {
    this.#work(isDown ? "hold" : "release", button);
  }

  /** @param {string} button */
  release(button) {
    this.#work("release", button);
  }

  /**
   * Holds it for the next tick only.
   * @param {string} button
   */
  tap(button) {
    this.#work("tap", button);
  }

  /**
   * It comes with the step, so this makes no call to WebAssembly.
   * @returns {CharacterStatus}
   */
  status() {
    const number = Number(liveId(this.#link, this));
    return statusOf(/** @type {Float64Array} */ (this.#link.view().statuses.get(number)), this.#link.names);
  }

  /**
   * @param {string} tag
   * @returns {boolean}
   */
  hasTag(tag) {
    return this.#link.ask("perform", liveId(this.#link, this), "has_tag", tag);
  }

  /**
   * @param {string} method
   * @param {...unknown} args
   */
  #perform(method, ...args) {
    this.#link.change("perform", liveId(this.#link, this), method, ...args);
  }

  /**
   * The change is state, so it rolls back.
   * @param {string} name
   * @param {number | boolean} value
   */
  setParam(name, value) {
    this.#perform("add_modifier", name, { name, set: value });
  }

  /**
   * @param {string} name of declared state
   * @param {number | boolean | string | VectorLike} value
   */
  setState(name, value) {
    this.#link.change("set_state", liveId(this.#link, this), name, value);
  }

  /** @param {string} mode */
  setMode(mode) {
    this.#perform("set_mode", mode);
  }

  /** @param {VectorLike} position */
  teleport(position) {
    this.#link.change("move", liveId(this.#link, this), "teleport", position);
  }

  /** @param {VectorLike} velocity */
  launch(velocity) {
    this.#link.change("move", liveId(this.#link, this), "launch", velocity);
  }
}
