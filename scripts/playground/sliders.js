// The panel with a slider for each parameter.
import { make } from "./dom.js";
import { listOf } from "./runner.js";
import { declarationOf } from "./tuning.js";

/** @import { Outline, Param } from "./types.js" */

const REACH = 3; // a slider runs from 0 to this many times the shipped value
const SMALL = /time|friction|control|factor|scale|count/; // names that reach less far, when they begin at 0
const LEAST_STEPS = 200;
const OPEN_AT_FIRST = ["walking", "jumping and falling"];

/** @param {Outline} outline */
const paramsOf = outline => listOf(outline.groups).flatMap(group => group.params);

/**
 * @param {Param} param
 * @param {number} usual
 * @param {{ low: number, high: number }} limits
 */
function travelOf({ name, type, value }, usual, { low, high } = { low: -Infinity, high: Infinity }) {
  const isWhole = type === "integer";
  const far = usual * REACH || (isWhole || SMALL.test(name) ? REACH : 1000);
  const min = Math.max(Math.min(far, 0, Number(value)), low);
  const max = Math.min(Math.max(far, 0, Number(value)), high);
  const step = isWhole ? 1 : Number(`1e${Math.floor(Math.log10((max - min || 1) / LEAST_STEPS))}`);
  return { min: (Math.ceil(min / step) * step).toPrecision(12), max: String(max), step: String(step) };
}

export class Sliders {
  #panel;
  #search;
  #docs;
  #onChange;
  /** As shipped, or else as first seen. @type {Map<string, number | boolean>} */
  #usual = new Map();
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();
  /** @type {Element | null} */
  #dragged = null;

  /**
   * @param {HTMLElement} panel
   * @param {HTMLInputElement} search
   * @param {Map<string, string>} docs of the native parameters
   * @param {(name: string, value: number | boolean, isUsual: boolean) => void} onChange
   */
  constructor(panel, search, docs, onChange) {
    this.#panel = panel;
    this.#search = search;
    this.#docs = docs;
    this.#onChange = onChange;
    search.addEventListener("input", () => this.#filter());
    addEventListener("pointerup", () => {
      this.#dragged = null;
    });
  }

  /** @param {Outline} outline of the shipped text @param {string} source */
  begin(outline, source) {
    this.#usual = new Map(paramsOf(outline).map(({ name, value }) => [name, value]));
    this.#rows.clear();
    this.show(outline, source);
    this.#panel.scrollTop = 0;
  }

  /** @param {Outline} outline @param {string} source that it is of */
  show(outline, source) {
    const params = paramsOf(outline);
    const isSame =
      params.length === this.#rows.size &&
      params.every(({ name, type }) => this.#rows.get(name)?.dataset.type === type);
    if (!isSame) this.#build(outline);
    for (const param of params) this.#update(param, source);
  }

  /** @param {Outline} outline */
  #build(outline) {
    this.#rows.clear();
    const sections = listOf(outline.groups).map(({ name, is_script, params }) => {
      const open = is_script || OPEN_AT_FIRST.includes(name);
      return make("details", { open }, make("summary", {}, name), ...params.map(param => this.#row(param)));
    });
    this.#panel.replaceChildren(...sections);
    this.#filter();
  }

  /** @param {Param} param */
  #row({ name, type, value }) {
    if (typeof this.#usual.get(name) !== typeof value) this.#usual.set(name, value);
    const set = (/** @type {number | boolean} */ to) => this.#onChange(name, to, to === this.#usual.get(name));
    const title = [name, this.#docs.get(name), "Double-click the name to reset it."].filter(Boolean).join("\n");
    const label = make(
      "span",
      { title, ondblclick: () => set(this.#usual.get(name) ?? value) },
      name.replace(/.*\./, ""),
    );
    const row = make("div", { className: "slider" }, label);
    if (typeof value === "boolean") {
      const box = make("input", { type: "checkbox", ariaLabel: name });
      box.onchange = () => set(box.checked);
      row.append(box);
    } else {
      const range = make("input", { type: "range", ariaLabel: name });
      const number = make("input", { type: "number", step: "any", className: "number", ariaLabel: `${name} value` });
      range.onpointerdown = () => {
        this.#dragged = range;
      };
      range.oninput = () => {
        number.value = range.value;
        set(range.valueAsNumber);
      };
      number.onchange = () =>
        Number.isFinite(number.valueAsNumber) && number.reportValidity() && set(number.valueAsNumber);
      row.append(range, number);
    }
    row.dataset.type = type;
    this.#rows.set(name, row);
    return row;
  }

  /** @param {Param} param @param {string} source */
  #update(param, source) {
    const row = /** @type {HTMLElement} */ (this.#rows.get(param.name));
    const usual = this.#usual.get(param.name);
    const [first, number] = row.querySelectorAll("input");
    row.classList.toggle("changed", param.value !== usual);
    if (typeof param.value === "boolean") {
      first.checked = param.value;
    } else if (first !== this.#dragged) {
      const limits = declarationOf(source, param.name);
      Object.assign(first, travelOf(param, Number(usual), limits));
      Object.assign(number, { min: String(limits?.low), max: String(limits?.high) }); // what is not finite sets none
      first.value = number.value = String(Number(param.value.toPrecision(7)));
    }
  }

  #filter() {
    const sought = this.#search.value.trim().toLowerCase().replaceAll(" ", "_");
    for (const [name, row] of this.#rows) row.hidden = !name.toLowerCase().includes(sought);
    for (const section of this.#panel.querySelectorAll("details")) {
      section.hidden = !section.querySelector(".slider:not([hidden])");
      section.open ||= sought !== "" && !section.hidden;
    }
  }
}
