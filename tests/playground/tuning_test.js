// How a slider changes a script's text.
import assert from "node:assert/strict";
import { test } from "node:test";
import { changeThatSets, declarationOf } from "../page/tuning.js";

const SCRIPT = `local FAST = 5
mode "a" {
  state = { speed = 1 },
  params = { -- speed = 2, }
    top_speed = 3,
    speed = range(4, -1, 1e3),
    worked_out = 2 * FAST,
    is_on = false },
}
mode "b" { params = { speed = integer(7) } }
`;

/** @param {string} source @param {string} name @param {number | boolean} value */
function set(source, name, value, isUsual = false) {
  const { from, to, insert } = changeThatSets(source, name, value, isUsual);
  return source.slice(0, from) + insert + source.slice(to);
}

test("a declared value changes in place, and no namesake does", () => {
  assert.equal(set(SCRIPT, "a.speed", 0.5), SCRIPT.replace("range(4", "range(0.5"));
  assert.equal(set(SCRIPT, "b.speed", 8), SCRIPT.replace("integer(7", "integer(8"));
  assert.equal(set(SCRIPT, "a.is_on", true), SCRIPT.replace("false", "true"));
  const limits = declarationOf(SCRIPT, "a.speed");
  assert.deepEqual([limits?.low, limits?.high], [-1, 1000]);
});

test("any other goes into one table of defaults, which goes again with its last line", () => {
  const tuned = set(set(set(SCRIPT, "mass", 1), "a.worked_out", 2), "mass", 3);
  assert.ok(tuned.startsWith(SCRIPT) && tuned.endsWith('defaults {\n  ["a.worked_out"] = 2,\n  mass = 3,\n}\n'));
  assert.equal(set(set(tuned, "mass", 100, true), "a.worked_out", 10, true), SCRIPT);
  assert.equal(set("defaults { mass = 1 }", "mass", 100, true), "defaults { mass = 100 }");
});
