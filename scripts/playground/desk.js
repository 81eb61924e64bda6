// What is open in the editor: a move's script or its scenarios, or the script of a link. It saves each change.
import { byId, make, messageOf, notify, setText } from "./dom.js";
import { Editor } from "./editor.js";
import { titleOf } from "./guide.js";
import { fragmentOf, readFragment } from "./link.js";
import { recall, remember, Texts } from "./store.js";
import { changeThatSets } from "./tuning.js";

/** @import { Entry, FileKind, Work } from "./types.js" */

const FIRST_MOVE = "loop";
const OWN_MOVE = "my_move";
const TYPING_MILLISECONDS = 350; // of quiet before a typed change is loaded
const KINDS = /** @type {const} */ (["script", "scenario"]);
const HINTS = {
  script: "Change a number here or drag a slider below: it takes effect as you play.",
  scenario: "Scenarios play the script with scripted input, and check what happens.",
};
const READ_ONLY = 'These are the shipped scenarios. Press "Keep it" to edit them.';

export class Desk {
  /** @type {Entry} */
  entry;
  /** In place of a script that has a fault. */
  runsShipped = false;
  /** @type {FileKind} */
  #kind = "script";
  /** A link's script lives in the address, and never among the saved texts. @type {{ entry: Entry, script: string, isEdited?: boolean } | undefined} */
  #shared;
  #isSharedOpen = false;
  /** What is wrong, by who found it. @type {{ play: string[], spelling: string[], run: string[] }} */
  #faults = { play: [], spelling: [], run: [] };
  #typing = 0;
  #texts = new Texts(() => this.#onOtherTab());
  #entries;
  #editor;
  #listener;

  /**
   * @param {Entry[]} entries
   * @param {import("./completion.js").Vocabulary} vocabulary
   * @param {{ opened: () => void, edited: () => void }} listener
   */
  constructor(entries, vocabulary, listener) {
    this.#entries = entries;
    this.#listener = listener;
    this.#editor = new Editor(byId("editor"), vocabulary, (text, isTyped) => this.#onEdit(text, isTyped));
    this.entry = this.#named(recall("move"), FIRST_MOVE);
    for (const kind of KINDS) byId(`${kind}-tab`).onclick = () => this.#show(kind);
    byId("reset").onclick = () => this.#replace(this.entry[this.#kind]);
    byId("keep").onclick = () => this.#keepShared();
    byId("dismiss").onclick = () => {
      if (!this.#shared?.isEdited || confirm("Close this script, and lose your changes to it?")) this.#closeShared();
    };
    byId("verdict").onclick = () => this.#goToFault();
    addEventListener("hashchange", () => this.#readLink().then(isOpen => isOpen && this.#open(this.entry, true)));
  }

  async begin() {
    const isShared = await this.#readLink();
    this.#open(this.entry, isShared);
    byId("moves").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }

  /** Beside a link's script stand the shipped scenarios. @returns {Work} */
  get work() {
    const { name, scenario } = this.entry;
    return this.#isSharedOpen && this.#shared
      ? { name, script: this.#shared.script, scenario }
      : this.#saved(this.entry);
  }

  /** A link's script alone, or else the open move and each that is changed. @returns {Work[]} */
  get project() {
    if (this.#isSharedOpen) return [{ ...this.work, is_from_link: true }];
    return this.#entries
      .filter(entry => entry === this.entry || this.#texts.isChanged(entry))
      .map(entry => this.#saved(entry));
  }

  /** @param {string} name @param {number | boolean} value @param {boolean} isUsual */
  setParam(name, value, isUsual) {
    if (this.#kind !== "script") this.#show("script");
    this.#editor.change(changeThatSets(this.work.script, name, value, isUsual));
  }

  /** @param {"play" | "spelling" | "run"} finder @param {string[]} messages with "file:line: " where they have one */
  report(finder, messages) {
    if (messages.join() === this.#faults[finder].join()) return;
    this.#faults[finder] = messages;
    this.#showFaults();
  }

  /** @param {string | undefined} name @param {string} otherwise */
  #named(name, otherwise) {
    const find = (/** @type {unknown} */ sought) => this.#entries.find(entry => entry.name === sought);
    return /** @type {Entry} */ (find(name) ?? find(otherwise));
  }

  /** @param {Entry} entry @returns {Work} */
  #saved(entry) {
    return { name: entry.name, script: this.#texts.get(entry, "script"), scenario: this.#texts.get(entry, "scenario") };
  }

  /** @param {Entry} entry @param {boolean} isShared */
  #open(entry, isShared) {
    this.entry = entry;
    this.#isSharedOpen = isShared;
    this.#faults = { play: [], spelling: [], run: [] };
    if (!isShared) remember("move", entry.name);
    byId("shared").hidden = !isShared;
    this.#show("script");
    this.#listener.opened();
  }

  /** @param {FileKind} kind */
  #show(kind) {
    this.#kind = kind;
    const key = `${this.#isSharedOpen ? "link" : "own"}/${this.entry.name}/${kind}`;
    this.#editor.show(key, kind, this.work[kind], this.#isSharedOpen && kind === "scenario");
    for (const tab of KINDS) byId(`${tab}-tab`).ariaSelected = String(tab === kind);
    this.#showFaults();
    this.#showState();
  }

  /** @param {string} insert */
  #replace(insert) {
    this.#editor.change({ from: 0, to: this.work[this.#kind].length, insert });
  }

  /** @param {string} text @param {boolean} isTyped */
  #onEdit(text, isTyped) {
    if (this.#isSharedOpen && this.#shared) {
      Object.assign(this.#shared, { script: text, isEdited: true });
    } else {
      this.#texts.set(this.entry, this.#kind, text);
    }
    this.#showState();
    clearTimeout(this.#typing);
    this.#typing = window.setTimeout(() => this.#onQuiet(), isTyped ? TYPING_MILLISECONDS : 0);
  }

  #onQuiet() {
    this.report("run", []);
    this.report("spelling", []);
    this.#listener.edited();
    const shared = this.#shared;
    if (!this.#isSharedOpen || !shared) return;
    fragmentOf({ name: shared.entry.name, script: shared.script }).then(
      fragment => shared === this.#shared && history.replaceState(null, "", fragment),
      error => notify(`Press "Keep it", or a reload will lose these changes: ${messageOf(error)}.`, true),
    );
  }

  #onOtherTab() {
    this.#show(this.#kind);
    this.#listener.edited();
  }

  /** @returns {Promise<boolean>} whether the address has a script */
  async #readLink() {
    try {
      const link = await readFragment(location.hash);
      if (!link) return false;
      this.entry = this.#named(link.name, OWN_MOVE);
      this.#shared = { entry: this.entry, script: link.script };
      return true;
    } catch (error) {
      notify(`The link did not open: ${messageOf(error)}.`, true);
      return false;
    }
  }

  #closeShared() {
    this.#shared = undefined;
    history.replaceState(null, "", location.pathname + location.search);
    this.#open(this.entry, false);
  }

  #keepShared() {
    const { script } = this.work;
    const own = this.#texts.get(this.entry, "script");
    const isFree = own === this.entry.script || own === script;
    if (!isFree && !confirm(`Replace your own version of ${titleOf(this.entry.name)} with this one?`)) return;
    this.#closeShared();
    this.#replace(script);
  }

  /** @param {FileKind} kind @param {string} message @returns {number | undefined} */
  #lineOf(kind, message) {
    const found = message.match(
      new RegExp(String.raw`\b${this.entry.name}${kind === "script" ? "" : "_test"}\.lua:(\d+)`),
    );
    return found ? Number(found[1]) : undefined;
  }

  #goToFault() {
    const line = this.#lineOf("script", this.#faults.play[0] ?? this.#faults.spelling[0] ?? "");
    if (line === undefined) return;
    this.#show("script");
    this.#editor.goTo(line);
  }

  #showFaults() {
    const { play, spelling, run } = this.#faults;
    const plain = (/** @type {string} */ message) =>
      message.replace(new RegExp(String.raw`^moves/${this.entry.name}\.lua:(?=\d)`), "Line ");
    const marks = [...play, ...spelling, ...run].flatMap(message => {
      const line = this.#lineOf(this.#kind, message);
      return line === undefined ? [] : [{ line, message: plain(message) }];
    });
    this.#editor.mark(marks);
    const standIn = this.runsShipped ? "The shipped version runs meanwhile." : "The last good version runs on.";
    const fault = play.length > 0 ? `${plain(play[0])}\n${standIn}` : plain(spelling[0] ?? "");
    const isReadOnly = this.#isSharedOpen && this.#kind === "scenario";
    setText(byId("verdict"), fault || (isReadOnly ? READ_ONLY : HINTS[this.#kind]));
    byId("verdict").className = fault ? "bad" : "";
  }

  #showState() {
    const changed = this.#entries.filter(entry => this.#texts.isChanged(entry));
    const full = "Not saved: this browser's storage is full or switched off. Download the project to keep your work.";
    const saved = changed.length > 0 ? "Your changes are saved in this browser" : "";
    const inAddress = this.#shared?.isEdited ? "Changes to this script are kept only in the address" : "";
    setText(byId("saved"), this.#texts.hasUnsaved ? full : this.#isSharedOpen ? inAddress : saved);
    byId("saved").className = this.#texts.hasUnsaved ? "bad" : "";
    byId("reset", HTMLButtonElement).disabled = this.work[this.#kind] === this.entry[this.#kind];

    const button = (/** @type {Entry} */ entry, isShared = false) =>
      make(
        "button",
        {
          type: "button",
          className: !isShared && changed.includes(entry) ? "changed" : "",
          ariaCurrent: String(entry === this.entry && isShared === this.#isSharedOpen),
          onclick: () => this.#open(entry, isShared),
        },
        titleOf(entry.name),
      );
    const groups = [...new Set(this.#entries.map(entry => entry.group))].flatMap(group => [
      make("h3", {}, group),
      ...this.#entries.filter(entry => entry.group === group).map(entry => button(entry)),
    ]);
    byId("moves").replaceChildren(
      ...(this.#shared ? [make("h3", {}, "From a link"), button(this.#shared.entry, true)] : []),
      ...groups,
    );
  }
}
