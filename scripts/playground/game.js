// The loop of live play. It brings the worker up to date with what the page wants, and asks it for each frame.
import { messageOf } from "./dom.js";
import { LEVEL_FOLDER } from "./runner.js";

/** @import { Entry, Outline, OwnLevel, Picture, Status } from "./types.js" */

const LEVEL_SECONDS = 30;
const PROVEN_MILLISECONDS = 1000; // that a script has run, to be the one to go back to
const EDIT_GAP_MILLISECONDS = 50; // between two loads, so that play goes on while a slider is dragged

/**
 * @typedef {object} Place
 * @property {Entry} entry
 * @property {string | OwnLevel} level
 * @property {string} [start]
 *
 * @typedef {object} Listener
 * @property {(outline: Outline, place: Place) => void} opened with the shipped text, and drawn once
 * @property {(outline: Outline, script: string) => void} edited
 * @property {(picture: Picture, status: Status) => void} drawn
 * @property {(level: OwnLevel, message: string) => void} levelFailed it has to call `open` again
 * @property {(message: string) => void} failed for good
 */

export class Game {
  /** What the page's controls ask of the next frame. @type {Record<string, unknown>} */
  asked = {};
  /** @type {Record<string, number> | undefined} */
  link;
  script = "";

  /** @type {Place | undefined} */
  #place;
  /** What the worker has. @type {{ place?: Place, script?: string, link?: Record<string, number> }} */
  #has = {};
  /** The text that brought the last worker down. @type {{ script: string, message: string } | undefined} */
  #culprit;
  #proven = "";
  #editedAt = 0;
  #drawnAt = 0;
  #runner;
  #devices;
  #listener;

  /**
   * @param {import("./runner.js").Runner} runner
   * @param {import("./devices.js").Devices} devices
   * @param {Listener} listener
   */
  constructor(runner, devices, listener) {
    this.#runner = runner;
    this.#devices = devices;
    this.#listener = listener;
  }

  /** @param {Place} place @param {string} script */
  open(place, script) {
    if (place.entry !== this.#place?.entry || script !== this.script) this.#proven = place.entry.script;
    this.#place = place;
    this.script = script;
  }

  async run() {
    while (this.#place) {
      await new Promise(requestAnimationFrame);
      const place = this.#place;
      try {
        await this.#step(place);
      } catch (error) {
        this.#blame(place, messageOf(error));
      }
    }
  }

  /** @param {Place} place */
  async #step(place) {
    if (this.#has.place !== place) await this.#enter(place);
    if (this.#place !== place) return;
    const isHeldBack = this.script === this.#culprit?.script;
    const script = isHeldBack ? this.#proven : this.script;
    if (script !== this.#has.script && performance.now() - this.#editedAt > EDIT_GAP_MILLISECONDS) {
      this.#has.script = script;
      this.#listener.edited(await this.#runner.call("session.edit", [script]), script);
      this.#editedAt = performance.now();
    }
    if (this.link !== this.#has.link) {
      this.#has.link = this.link;
      await this.#runner.call("session.set_link", [this.link]);
    }
    const now = performance.now();
    const values = [this.#devices.take(), this.asked, (now - this.#drawnAt) / 1000];
    this.asked = {};
    this.#drawnAt = now;
    const { picture, status } = await this.#runner.call("session.frame", values);
    if (this.#place === place && !status.problem && now - this.#editedAt > PROVEN_MILLISECONDS) {
      this.#proven = this.#has.script ?? place.entry.script;
    }
    this.#listener.drawn(picture, isHeldBack ? { ...status, problem: this.#culprit?.message } : status);
  }

  /**
   * Opens with the shipped text, so that a level's fault is told from a script's, and a broken script has a stand-in.
   * @param {Place} place
   */
  async #enter(place) {
    const { entry, level, start } = place;
    const isOwn = typeof level !== "string";
    const path = isOwn ? LEVEL_FOLDER + level.name : level;
    this.#has = { link: this.link };
    this.#runner.level = isOwn ? level : undefined;
    const opening = { name: entry.name, script: entry.script, level: path, is_own: isOwn, start, link: this.#has.link };
    const outline = await this.#runner.call("session.open", [opening], { seconds: LEVEL_SECONDS });
    const frame = await this.#runner.call("session.frame", [this.#devices.take(), {}, 0], { seconds: LEVEL_SECONDS });
    this.#has = { ...this.#has, place, script: entry.script };
    this.#editedAt = 0;
    this.#drawnAt = performance.now();
    this.#listener.drawn(frame.picture, frame.status);
    if (this.#place === place) this.#listener.opened(outline, place);
  }

  /** The runner has ended its worker, so the next step begins afresh. @param {Place} place @param {string} message */
  #blame({ entry, level }, message) {
    const { script } = this.#has;
    this.#has = {};
    if (script !== undefined && script !== entry.script) {
      if (script !== this.#proven || this.script !== this.#culprit?.script) this.#culprit = { script, message };
      if (script === this.#proven) this.#proven = entry.script;
    } else if (typeof level !== "string") {
      this.#listener.levelFailed(level, message.replaceAll(LEVEL_FOLDER, ""));
    } else {
      this.#place = undefined;
      this.#listener.failed(message);
    }
  }
}
