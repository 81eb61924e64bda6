// Hands over the work as a zipped project.
import { strToU8, zipSync } from "fflate";
import { counted, make, messageOf, notify } from "./dom.js";
import { LEVEL_FOLDER, Runner } from "./runner.js";

/** @import { OwnLevel, Work } from "./types.js" */

const NAME = "gait-project";
const SECONDS = 20; // to run the scenarios, and as many again for every fourth move

/**
 * A scenario that never ends must not keep the work from its owner.
 * @param {Work[]} works
 * @param {OwnLevel | undefined} level
 */
async function build(works, level) {
  const runner = new Runner(() => {});
  runner.level = level;
  try {
    return await runner.call("project.build", [works, true], { seconds: SECONDS * Math.ceil(works.length / 4) });
  } catch (error) {
    return { ...(await runner.call("project.build", [works, false])), problem: messageOf(error) };
  } finally {
    runner.stop();
  }
}

/** @param {{ skipped: number, failed: number, problem?: string }} made */
function verdictOf({ skipped, failed, problem }) {
  if (problem) return `Its scenarios could not be run: ${problem}`;
  if (failed > 0) return `It does not pass yet, because of ${counted(failed, "scenario")}. "Run scenarios" says why.`;
  const note = `\nYour changes outdate ${counted(skipped, "shipped scenario")}, now marked as skipped.`;
  return `Unzip it, and run: gait run ${NAME}${skipped > 0 ? note : ""}`;
}

/** @param {Work[]} works @param {OwnLevel | undefined} level */
export async function download(works, level) {
  const made = await build(works, level);
  const files = [
    ...Object.entries(made.files).map(([path, text]) => [`${NAME}/${path}`, strToU8(text)]),
    ...(level?.files ?? []).map(({ name, bytes }) => [`${NAME}/${LEVEL_FOLDER}${name}`, [bytes, { level: 0 }]]),
  ];
  const href = URL.createObjectURL(new Blob([zipSync(Object.fromEntries(files)).slice()], { type: "application/zip" }));
  make("a", { href, download: `${NAME}.zip` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  notify(`Downloaded ${NAME}.zip. ${verdictOf(made)}`, Boolean(made.problem || made.failed));
}
