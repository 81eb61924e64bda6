// Runs scenarios and looks for misspellings, in a worker of its own so that play goes on meanwhile.
import { byId, messageOf } from "./dom.js";
import { showResultLine, showResults } from "./panes.js";
import { listOf, Runner } from "./runner.js";

const RUN_SECONDS = 30;
const QUIET_MILLISECONDS = 700; // before a script's spelling is checked

export class Checker {
  #runner = new Runner(() => {});
  #isRunning = false;
  #timer = 0;
  #desk;

  /** @param {import("./desk.js").Desk} desk @param {import("./levels.js").Levels} levels */
  constructor(desk, levels) {
    this.#desk = desk;
    byId("run").onclick = () => (this.#isRunning ? this.#runner.stop() : this.#run(levels.own));
  }

  /** @param {string} script one that loads */
  checkSpelling(script) {
    const desk = this.#desk;
    const isCurrent = () => desk.work.script === script && script !== desk.entry.script;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(async () => {
      if (!isCurrent()) return;
      const found = await this.#runner.call("checks.spelling", [desk.entry.name, script]).catch(() => "");
      if (isCurrent()) desk.report("spelling", found.split("\n").filter(Boolean));
    }, QUIET_MILLISECONDS);
  }

  /** @param {import("./types.js").OwnLevel | undefined} level */
  async #run(level) {
    this.#runner.level = level;
    const { work } = this.#desk;
    const isCurrent = () => this.#desk.entry.name === work.name;
    this.#isRunning = true;
    byId("run").textContent = "Stop";
    byId("results").classList.remove("outdated");
    showResultLine("Running…");
    try {
      /** @type {import("./types.js").Result[]} */
      const results = listOf(await this.#runner.call("checks.run", [work], { seconds: RUN_SECONDS }));
      if (!isCurrent()) return;
      showResults(results);
      const failures = results.filter(({ status }) => status === "failed" || status === "broken");
      this.#desk.report(
        "run",
        failures.map(({ message }) => message),
      );
    } catch (error) {
      if (isCurrent()) showResultLine(`The scenarios did not finish: ${messageOf(error)}`, "bad");
    } finally {
      this.#isRunning = false;
      byId("run").textContent = "Run scenarios";
    }
  }
}
