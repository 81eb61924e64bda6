// Making and finding elements. All text goes in as text, never as markup.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [_type]
 * @returns {T}
 */
export function byId(id, _type) {
  return /** @type {T} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Leaves an unchanged text alone, so that it can be selected and is not read out again.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {number} color 0xRRGGBBAA */
export const cssColor = color => `#${color.toString(16).padStart(8, "0")}`;

/** @param {unknown} error */
export const messageOf = error => (error instanceof Error ? error.message : String(error));

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

const NOTICE_MILLISECONDS = 12000;
let noticeTimer = 0;

/**
 * Shows a message over the game. A problem stays until it is closed.
 * @param {string} text nothing, to close it
 */
export function notify(text, isProblem = false) {
  const notice = byId("notice");
  byId("notice-text").textContent = text;
  notice.hidden = !text;
  notice.className = isProblem ? "bad" : "";
  clearTimeout(noticeTimer);
  if (text && !isProblem) noticeTimer = window.setTimeout(() => notify(""), NOTICE_MILLISECONDS);
}
