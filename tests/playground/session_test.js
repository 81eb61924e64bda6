// The playground's Lua, with no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadRuntime } from "../page/runtime.js";
import { changeThatSets } from "../page/tuning.js";

/** @import { Entry, Outline, Status } from "../page/types.js" */

const STILL = { held: {}, pressed: {}, mouse_x: 0, mouse_y: 0, wheel: 0, left_x: 0, left_y: 0, right_x: 0, right_y: 0 };
const runtime = await loadRuntime();
/** @type {Entry[]} */
const entries = runtime.call("tools.playground.catalog", "list");

/** @param {string} name @param {unknown[]} values */
const session = (name, ...values) => runtime.call("tools.playground.session", name, ...values);

/** @param {Outline} outline */
const ownParams = outline => outline.groups.filter(group => group.is_script).flatMap(group => group.params);

test("each slider of each shipped script sets its parameter", () => {
  for (const entry of entries) {
    const wanted = ownParams(session("open", entry)).map(({ name, type, value }) => {
      return {
        name,
        type,
        value: typeof value === "boolean" ? !value : type === "integer" ? value + 1 : value * 0.875,
      };
    });
    let source = entry.script;
    for (const { name, value } of wanted) {
      const { from, to, insert } = changeThatSets(source, name, value, false);
      source = source.slice(0, from) + insert + source.slice(to);
    }
    assert.ok(wanted.length > 0, entry.name);
    assert.deepEqual(ownParams(session("edit", source)), wanted);
  }
});

test("time can be rewound over the last 30 changes, and no farther", () => {
  session("open", entries[0]);
  const ticks = Array.from({ length: 40 }, (_, change) => {
    session("edit", `defaults { mass = ${100 + change} }`);
    return session("frame", STILL, {}, 0.1).status.last;
  });
  /** @type {Status} */
  const rewound = session("frame", STILL, { cursor: 0 }, 0).status;
  assert.equal(rewound.cursor, ticks[9]);
  assert.ok(session("frame", STILL, { pause: true }, 0.1).status.cursor > ticks[9]);
});
