// Completion and tooltips, from the types of scripts/meta. It follows chains such as `c:trace(a, b).point:`, and
// knows the usual names of a callback's arguments.
import { hoverTooltip } from "@codemirror/view";
import { make } from "./dom.js";
import { listOf } from "./runner.js";
import { withoutComments } from "./tuning.js";

/** @import { Classes, FileKind, Word } from "./types.js" */

const USUAL_TYPES = new Map(Object.entries({ c: "Character", hero: "Hero", s: "Scenario", p: "Prop", hit: "Hit" }));
const KEYWORDS =
  "and break do else elseif end false for function if in local nil not or repeat return then true until while";
const LIBRARIES = new Map([
  ["math", "abs acos asin atan ceil cos deg exp floor fmod huge log max min pi rad random sin sqrt tan"],
  ["table", "concat insert remove sort unpack"],
  ["lu", "assertAlmostEquals assertEquals assertFalse assertNil assertNotEquals assertNotNil assertTrue fail skip"],
]);
const CHAIN = String.raw`\w+(?:\(\)|[.:]\w+)*`;
const FARTHEST = 20000; // characters before the cursor that are read
const LONGEST_LINE = 300;
const DEEPEST = 4; // locals that are followed to find a type

/** @param {string} name @returns {Word} */
const bare = (name, type = "", text = "") => ({ name, type, text });

/** Each call's arguments become "()", and what else is in brackets or quotes goes. @param {string} line */
function flattened(line) {
  let text = line.replace(/ ?"[^"]*"/g, "§");
  for (let before = ""; before !== text; ) {
    before = text;
    text = text.replace(/\([^()]*\)| ?\{[^{}]*\}/g, "§");
  }
  return text.replaceAll("§", "()");
}

export class Vocabulary {
  #classes;

  /** @param {Classes} classes */
  constructor(classes) {
    this.#classes = new Map(Object.entries(classes));
  }

  /** With its parents'. @param {string} type @returns {Word[]} */
  wordsOf(type) {
    const found = this.#classes.get(type.match(/^\w+(?![\w[])/)?.[0] ?? "");
    if (!found) return [];
    const words = [...listOf(found.words), ...found.parents.split(", ").flatMap(parent => this.wordsOf(parent))];
    return words.filter((word, index) => words.findIndex(({ name }) => name === word.name) === index);
  }

  /** @param {string} chain @param {string} code before it @returns {string} */
  #typeOf(chain, code, depth = 0) {
    const [head, ...members] = chain.replaceAll("()", "").split(/[.:]/);
    let type = USUAL_TYPES.get(head) ?? (head === "vec3" ? head : "");
    if (!type && depth < DEEPEST) {
      const value = [...code.matchAll(new RegExp(`local ${head} = (.*)`, "g"))].at(-1)?.[1] ?? "";
      const source = flattened(value.slice(0, LONGEST_LINE)).match(new RegExp(`^(?:.* and )?(${CHAIN})`))?.[1];
      type = source ? this.#typeOf(source, code, depth + 1) : "";
    }
    for (const member of members) type = this.wordsOf(type).find(({ name }) => name === member)?.type ?? "";
    return type;
  }

  /** The `params` and `state` of the definition that the text ends in. @param {string} source */
  #ownFields(source) {
    const start = [...source.matchAll(/^\w+ "\w+" \{/gm)].at(-1)?.index ?? 0;
    const tables = [...source.slice(start).matchAll(/^ {2}(params|state) = \{((?:[^{}]|\{[^{}]*\})*)\}/gm)];
    return tables.flatMap(([, kind, body]) =>
      [...body.matchAll(/\b(\w+) = (?=[^\n]*?(?:-- (.*))?$)/gm)].map(([, name, text]) => bare(name, kind, text ?? "")),
    );
  }

  /** The keys of the table that a new entry would go into. @param {string} code */
  #keysAt(code) {
    if (!/[{,]\s*$/.test(code)) return [];
    let at = code.length;
    for (let depth = 1; depth > 0 && at-- > 0; ) depth += Number(code[at] === "}") - Number(code[at] === "{");
    const opener = code.slice(Math.max(at - 200, 0), Math.max(at, 0)).match(/(\w+)(?: "[^"]*")? ?$/)?.[1];
    const word = [...this.wordsOf("_G"), ...this.wordsOf("Hero"), ...this.wordsOf("Scenario")].find(
      ({ name }) => name === opener,
    );
    if (opener === "defaults") return this.wordsOf("Params");
    return word ? this.wordsOf(word.type.match(/^fun\(\w+: (\w+)/)?.[1] ?? word.takes ?? "") : [];
  }

  /**
   * @param {string} source up to where a name begins
   * @param {FileKind} kind
   * @returns {{ words: Word[], isOpen: boolean }} those that can stand there, and whether locals and keywords can too
   */
  wordsAfter(source, kind) {
    const code = withoutComments(source);
    const line = flattened(code.slice(code.lastIndexOf("\n") + 1).slice(-LONGEST_LINE));
    const [, chain, mark] = line.match(new RegExp(`(${CHAIN})([.:])$`)) ?? [];
    if (!chain) {
      const keys = this.#keysAt(code);
      const globals = this.wordsOf("_G").filter(word => (word.file_kind ?? kind) === kind);
      return { words: keys.length > 0 ? keys : globals, isOpen: keys.length === 0 };
    }
    const known =
      chain === "self" && mark === "."
        ? this.#ownFields(source)
        : LIBRARIES.get(chain)
            ?.split(" ")
            .map(name => bare(name));
    const members = this.wordsOf(this.#typeOf(chain, code) || (mark === ":" ? "vec3" : ""));
    return {
      words: known ?? members.filter(word => (mark === ":") === (word.parameters !== undefined)),
      isOpen: false,
    };
  }
}

/** @param {Word} word */
function describe({ name, parameters = "", type, text }) {
  const signature = make("code", {}, `${name}${parameters}${type ? `: ${type}` : ""}`);
  return make(
    "div",
    { className: "cm-doc" },
    signature,
    text
      .replace(/\n(?!\w+\??: |returns)/g, " ")
      .replaceAll("`", "")
      .trim(),
  );
}

/** @param {import("@codemirror/state").EditorState} state @param {number} at */
function textBefore(state, at) {
  const source = state.sliceDoc(Math.max(at - FARTHEST, 0), at);
  const line = `${source.slice(source.lastIndexOf("\n") + 1)}x`;
  const isCode = withoutComments(line).endsWith("x") && line.split('"').length % 2 === 1;
  return isCode ? source : undefined;
}

/**
 * @param {Vocabulary} vocabulary
 * @param {FileKind} kind
 * @returns {import("@codemirror/autocomplete").CompletionSource}
 */
export const completions = (vocabulary, kind) => context => {
  const from = context.matchBefore(/\w*/)?.from ?? context.pos;
  const source = textBefore(context.state, from);
  if (source === undefined || /^\d/.test(context.state.sliceDoc(from, context.pos))) return null;
  if (from === context.pos && !context.explicit && !/[^\d.][.:]$/.test(source)) return null;
  const { words, isOpen } = vocabulary.wordsAfter(source, kind);
  const options = words.map(word => ({
    label: word.name,
    detail: word.parameters ?? word.type.replace(/^fun\(.*/, "function"),
    info: word.text ? () => describe(word) : undefined,
  }));
  const others = new Set(isOpen ? `${KEYWORDS} print ${withoutComments(source)}`.match(/(?<![.:"\w])[a-z_]\w*/gi) : []);
  for (const { name } of words) others.delete(name);
  return { from, options: [...options, ...[...others].map(label => ({ label }))], validFor: /^\w*$/ };
};

/** @param {Vocabulary} vocabulary @param {FileKind} kind */
export const tooltips = (vocabulary, kind) =>
  hoverTooltip(({ state }, at) => {
    const range = state.wordAt(at);
    const source = range ? textBefore(state, range.from) : undefined;
    if (!range || source === undefined) return null;
    const word = vocabulary
      .wordsAfter(source, kind)
      .words.find(({ name }) => name === state.sliceDoc(range.from, range.to));
    return word?.text ? { pos: range.from, end: range.to, above: true, create: () => ({ dom: describe(word) }) } : null;
  });
