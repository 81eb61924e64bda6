// The panes under the editor: which one is shown, the scenarios' results, and what scripts print.
import { byId, counted, make } from "./dom.js";

const PANES = ["sliders", "results", "output"];
const MOST_LINES = 200;
const WORDS = new Map(Object.entries({ passed: "Passed", skipped: "Skipped", failed: "Failed", broken: "Error" }));

/** @type {string[]} */
let printed = [];

/** @param {string} shown */
export function showPane(shown) {
  for (const pane of PANES) {
    byId(pane).hidden = pane !== shown;
    byId(`${pane}-tab`).ariaSelected = String(pane === shown);
    byId(`${pane}-tab`).onclick = () => showPane(pane);
  }
  byId("search").hidden = shown !== "sliders";
  byId("output").scrollTop = byId("output").scrollHeight;
}

/** @param {string[]} lines */
export function addOutput(lines) {
  const output = byId("output");
  printed = [...printed, ...lines].slice(-MOST_LINES);
  output.textContent = printed.join("\n");
  output.scrollTop = output.scrollHeight;
  byId("output-tab").textContent = printed.length > 0 ? "Output •" : "Output";
}

export function clearPanes() {
  printed = [];
  addOutput([]);
  byId("results").replaceChildren();
}

/** @param {string} text @param {string} className */
export function showResultLine(text, className = "") {
  byId("results").replaceChildren(make("p", { className }, text));
  showPane("results");
}

/** @param {import("./types.js").Result[]} results */
export function showResults(results) {
  const failed = results.filter(({ status }) => status === "failed" || status === "broken").length;
  const passed = results.filter(({ status }) => status === "passed").length;
  showResultLine(
    `${counted(results.length, "scenario")}: ${passed} passed, ${failed} failed`,
    failed > 0 ? "bad" : "good",
  );
  for (const { name, status, message, printed, measures } of results) {
    const className = status === "passed" ? "good" : status === "skipped" ? "" : "bad";
    const details = [printed.trimEnd(), measures, message].filter(Boolean).join("\n");
    byId("results").append(
      make("div", {}, make("b", { className }, WORDS.get(status) ?? ""), name, make("pre", {}, details)),
    );
  }
}
