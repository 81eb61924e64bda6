// Finds where a script's text gives a parameter its value. A slider changes that text, and keeps nothing of its own.

const LITERAL = String.raw`(-?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|true|false)`;
const NEW_BLOCK = "\n-- Parameters that were changed with the sliders.\ndefaults {\n}\n";

/** @typedef {{ from: number, to: number }} Span */

/** With spaces in place of its comments, so that every place stays. @param {string} source */
export function withoutComments(source) {
  return source.replace(/"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|--\[\[[\s\S]*?(?:\]\]|$)|--.*/g, found =>
    found.startsWith("--") ? found.replace(/./g, " ") : found,
  );
}

/** @param {string} text */
const escaped = text => text.replace(/\W/g, "\\$&");

/**
 * @param {string} code
 * @param {string} opening a pattern that ends with a table's brace
 * @param {Span} within
 * @returns {Span[]} the inside of each such table
 */
function tablesAfter(code, opening, within = { from: 0, to: code.length }) {
  /** @type {Span[]} */
  const tables = [];
  for (const found of code.slice(within.from, within.to).matchAll(new RegExp(opening, "gm"))) {
    const from = within.from + found.index + found[0].length;
    if (from <= (tables.at(-1)?.to ?? 0)) continue; // or thousands of unclosed ones would each be read to the end
    let to = from;
    for (let depth = 1; to < code.length; to++) {
      depth += Number(code[to] === "{") - Number(code[to] === "}");
      if (depth === 0) break;
    }
    tables.push({ from, to });
  }
  return tables;
}

/**
 * @param {string} code
 * @param {Span[]} tables
 * @param {string} key as it is written
 * @returns {(Span & { low: number, high: number }) | undefined} its literal, and the limits of a `range`
 */
function literalIn(code, tables, key) {
  const limits = String.raw`(?:\s*,\s*${LITERAL}\s*,\s*${LITERAL}\s*\))?`;
  const pattern = String.raw`(?<![\w.])${escaped(key)}\s*=\s*(?:(?:range|integer)\(\s*)?${LITERAL}(?=\s*[,;)}])${limits}`;
  for (const table of tables) {
    const found = new RegExp(pattern, "d").exec(code.slice(table.from, table.to + 1));
    if (!found?.indices) continue;
    const [from, to] = found.indices[1].map(at => table.from + at);
    return { from, to, low: Number(found[2] ?? -Infinity), high: Number(found[3] ?? Infinity) };
  }
}

/**
 * @param {string} source
 * @param {string} name such as "glide.speed"
 * @returns the number or boolean in its definition's `params`, unless that is worked out or in another script
 */
export function declarationOf(source, name) {
  const [scope, key] = name.split(".");
  if (!key) return undefined;
  const code = withoutComments(source);
  const definitions = tablesAfter(code, String.raw`^\w+\s*["']${escaped(scope)}["']\s*\{`);
  return literalIn(
    code,
    definitions.flatMap(table => tablesAfter(code, String.raw`\bparams\s*=\s*\{`, table)),
    key,
  );
}

/**
 * @param {string} source
 * @param {string} name
 * @param {number | boolean} value
 * @param {boolean} isUsual it is the value that the parameter has without a line in `defaults`
 * @returns {Span & { insert: string }} the change to the source that sets it
 */
export function changeThatSets(source, name, value, isUsual) {
  const code = withoutComments(source);
  const key = name.includes(".") ? `["${name}"]` : name;
  const blocks = tablesAfter(code, String.raw`^defaults\s*\{`);
  const given = literalIn(code, blocks, key);
  const declared = declarationOf(source, name);
  const lineOf = (/** @type {unknown} */ literal) => `  ${key} = ${literal},\n`;
  const filled = (/** @type {string} */ line) => NEW_BLOCK.replace("{\n", () => `{\n${line}`);
  if (given && isUsual && !declared) {
    const line = lineOf(source.slice(given.from, given.to));
    const spent = [filled(line), line].find(text => source.includes(text));
    if (spent) return { from: source.indexOf(spent), to: source.indexOf(spent) + spent.length, insert: "" };
  }
  const literal = given ?? declared;
  if (literal) return { from: literal.from, to: literal.to, insert: String(value) };
  if (blocks.length === 0) return { from: source.length, to: source.length, insert: filled(lineOf(value)) };
  return { from: blocks[0].from, to: blocks[0].from, insert: `\n${lineOf(value).trimEnd()}` };
}
