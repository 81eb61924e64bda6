// Holds a runtime, away from the page. runner.js is the other end.
import { loadRuntime } from "./runtime.js";

const MOST_LINES = 100; // printed in one request; the last are kept
const LONGEST_LINE = 500;

/** @type {string[]} */
let printed = [];

/** @param {string} line */
function print(line) {
  if (printed.push(line.slice(0, LONGEST_LINE)) > MOST_LINES) printed.shift();
}

/** @param {{ result?: unknown, error?: string }} outcome */
function reply(outcome) {
  postMessage({ ...outcome, printed });
  printed = [];
}

try {
  const runtime = await loadRuntime({ print, warn: print });
  addEventListener("message", ({ data: { module, name, values, files } }) => {
    try {
      for (const file of files) runtime.writeFile(file.name, file.bytes);
      reply({ result: runtime.call(`tools.playground.${module}`, name, ...values) });
    } catch (error) {
      const isLuas = error instanceof Error && error.name === "GaitError";
      reply({ error: isLuas ? error.message : `the runtime stopped (${error})` });
    }
  });
  reply({});
} catch (error) {
  reply({ error: `the runtime did not load (${error})` });
}
