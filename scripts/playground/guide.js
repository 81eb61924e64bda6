// Says what a move is and how to work it, from the comment that opens its script.
import { byId, make } from "./dom.js";
import { listOf } from "./runner.js";

/** @import { Button } from "./types.js" */

const LONGEST = 400; // characters of that comment

/** @param {string} name such as "wall_chain" */
export const titleOf = name => capitalized(name.replaceAll("_", " "));

/** @param {string} text */
const capitalized = text => text.replace(/^[a-z]|(?<=\. )[a-z]/g, letter => letter.toUpperCase());

/** @param {string} name @param {string} source */
function openingOf(name, source) {
  const comment = (source.slice(0, LONGEST).match(/^(?:-- .*\n)+/)?.[0] ?? "")
    .replace(/^-- /gm, "")
    .replaceAll("`", "");
  const [, title, summary, controls] = comment.match(/^([^:\n]+): (.*)\nControls: (.*)/) ?? [];
  return { title: title ?? titleOf(name), summary: summary ?? "", controls: controls ?? comment.replaceAll("\n", " ") };
}

/**
 * @param {string} name
 * @param {string} source
 * @param {Button[]} buttons
 * @param {boolean} hasGamepad
 */
export function showGuide(name, source, buttons, hasGamepad) {
  const { title, summary, controls } = openingOf(name, source);
  const byName = new Map(listOf(buttons).map(button => [button.name, button]));
  const key = (/** @type {string} */ label) => make("kbd", {}, label.replace("Left ", ""));
  const keysOf = (/** @type {Button} */ button) =>
    key([button.key ?? "no key", hasGamepad && button.pad].filter(Boolean).join(" / "));

  const pieces = capitalized(controls).split(/"(\w+)"/);
  const how = pieces.flatMap((piece, index) => {
    const button = index % 2 === 1 && byName.get(piece);
    return button ? [`${/(^|\. )$/.test(pieces[index - 1]) ? capitalized(piece) : piece} `, keysOf(button)] : [piece];
  });
  byId("title").textContent = title;
  byId("summary").textContent = summary;
  byId("how").replaceChildren(...how);

  const isNamed = (/** @type {string} */ button) => button === "jump" || source.includes(`"${button}"`);
  const own = [...byName.values()].filter(button => isNamed(button.name));
  byId("keys").replaceChildren(
    make("span", {}, key(hasGamepad ? "W A S D / stick" : "W A S D"), " move"),
    ...own.map(button => make("span", {}, keysOf(button), ` ${button.name}`)),
    make("span", {}, key("Drag"), " look"),
    make("span", {}, key("R"), " restart"),
    make("span", {}, key("P"), " pause"),
  );
}
