// What a designer does with the page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { SITE, served, visit } from "./browser.js";

const GRAVITY = 980 * 1.75; // cm/s²
const TERRACE = `return level {
  box { min = { -900, -900, -100 }, max = { 900, 900, 250 } },
  start { name = "top", at = { 0, 0, 250 } },
}`;

/** Downloads the project, and runs it with the real program. @param {import("./browser.js").Tab} tab */
async function runProject({ page }) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  const files = unzipSync(readFileSync(await download.path()));
  const folder = mkdtempSync(join(tmpdir(), "gait-playground-"));
  try {
    for (const [path, bytes] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), bytes);
    }
    const said = execFileSync(process.env.GAIT ?? "gait", ["run", "gait-project"], { cwd: folder, encoding: "utf8" });
    return { said, read: (/** @type {string} */ path) => Buffer.from(files[`gait-project/${path}`]).toString() };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

visit("it opens playing, within 3 MB, and fits a laptop's screen", async open => {
  const tab = await open();
  await tab.page.keyboard.down("w");
  await tab.sees("#speed", /^[1-9]\d\d+ cm/);
  const size = [...served].reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0);
  console.log(`the first load is ${size} bytes with gzip`);
  assert.ok(served.has("gait-web.wasm") && size < 3e6);
  assert.deepEqual(await tab.page.evaluate(() => [document.body.scrollWidth, document.body.scrollHeight]), [1366, 768]);
});

visit(
  "an edit changes the path, outlives a reload, goes into a link, and downloads as a project that passes",
  async open => {
    const tab = await open();
    const { page } = tab;
    await tab.choose("Acrobatics");
    await tab.plays();
    await page.keyboard.press("Space");
    await tab.sees("#mode", "falling");
    await tab.sees("#mode", "walking");
    await page.keyboard.press("p");
    await tab.sees("#paused", "Paused");
    const before = await page.locator("#canvas").screenshot({ style: ".chip, #captions { opacity: 0 }" });

    const edited = `${await tab.text()}\ndefaults { jump_z_velocity = 900 }\n`;
    await tab.write(edited);
    await tab.sees("#paused", "the new path");
    // The paths part at 300 cm/s, until the old jump lands; by then the new one is past its top.
    const gap = Number((await page.locator("#paused").innerText()).match(/([\d.]+) m/)?.[1]);
    assert.ok(Math.abs(gap * 100 - 300 * ((2 * 600) / GRAVITY)) < 5, `the paths are ${gap} m apart`);
    await tab.sees("#captions", "before");
    assert.ok(!before.equals(await page.locator("#canvas").screenshot({ style: ".chip, #captions { opacity: 0 }" })));

    await page.reload();
    await tab.runsWith("jump_z_velocity", 900);
    assert.equal(await tab.text(), edited);

    await page.click("#share");
    await tab.sees("#copied", /./);
    const link = new URL(await page.inputValue("#address"));
    await page.keyboard.press("Escape");
    const { said, read } = await runProject(tab);
    assert.equal(read("moves/acrobatics.lua"), edited);
    assert.match(said, /skip +three timed jumps/);
    assert.match(said, /ok +a ground pound/);
    await tab.sees("#notice", "marked as skipped");

    await page.click("#reset");
    await tab.runsWith("jump_z_velocity", 600);
    await page.close();
    const colleague = await open(link.hash);
    await colleague.runsWith("jump_z_velocity", 900);
    assert.equal(await colleague.text(), edited);
    assert.equal((await runProject(colleague)).read("moves/acrobatics.lua"), edited);
    await colleague.page.click("#keep");
    await colleague.page.reload();
    await colleague.runsWith("jump_z_velocity", 900);
    assert.ok(await colleague.page.locator("#shared").isHidden());
  },
);

visit(
  "every move opens at its station, and all of them download as a project with nothing skipped",
  async (open, context) => {
    const tab = await open();
    const buttons = tab.page.locator("nav button");
    const count = await buttons.count();
    assert.ok(count > 32);
    for (let index = 0; index < count; index++) {
      const name = (await buttons.nth(index).innerText()).toLowerCase().replaceAll(" ", "_");
      await buttons.nth(index).dispatchEvent("click");
      await tab.write(`-- Mine ${index}: a copy.\n-- Controls: the same.\n${await tab.text()}`);
      await tab.sees("#title", `Mine ${index}`);
      assert.equal(await tab.page.locator("#verdict.bad").count(), 0, name);
      if (!["dash", "sprint", "ledge_hang", "my_move"].includes(name))
        assert.equal(await tab.page.inputValue("#start"), name);
    }
    context.setDefaultTimeout(300000);
    const { said, read } = await runProject(tab);
    assert.match(said, /\n\d+ passed, 0 failed\n$/);
    assert.match(read("moves/zipline.lua"), /^-- Mine/);
  },
);

visit("sliders write their values into the script", async open => {
  const tab = await open();
  await tab.choose("Glide");
  const shipped = await tab.text();
  await tab.page.getByLabel("glide.speed", { exact: true }).fill("1500");
  await tab.sees(".cm-line", "speed = range(1500, 0, 100000)");
  await tab.number("glide.speed").fill("100001"); // past its range
  await tab.page.keyboard.press("Enter");
  await tab.page.fill("#search", "walk speed");
  await tab.number("max_walk_speed").fill("222");
  await tab.page.keyboard.press("Enter");
  await tab.sees(".slider.changed", "max_walk_speed");
  await tab.page.keyboard.press("Escape");
  await tab.page.keyboard.down("a");
  await tab.sees("#speed", "222 cm/s");
  await tab.page.locator(".slider.changed span", { hasText: "max_walk_speed" }).dblclick();
  await tab.runsWith("max_walk_speed", 600);
  assert.equal(await tab.text(), shipped.replace("range(900", "range(1500"));
});

visit("the editor completes names with their docs, and finds a misspelled one", async open => {
  const tab = await open();
  await tab.write('behavior "mine" {\n  params = { lift = 3 },\n  tick = function(self, c)\n    local _ = ');
  await tab.page.keyboard.type("c.veloc");
  await tab.sees(".cm-doc", "relative to the frame that carries it");
  await tab.page.keyboard.type("ity:clamp");
  await tab.sees(".cm-completionLabel", "clamp_length");
  await tab.page.keyboard.type("_length(self.");
  await tab.sees(".cm-completionLabel", "lift");
  await tab.write(
    'behavior "mine" {\n  button = "mine",\n  tick = function(self, c)\n    print(c.velocty)\n  end,\n}\n',
  );
  await tab.sees("#verdict.bad", /^Line 4: .*velocity/);
});

visit("scenarios run on the edited script, and can be edited", async open => {
  const tab = await open();
  await tab.choose("Glide");
  await tab.page.click("#run");
  await tab.sees("#results", "2 passed, 0 failed");
  await tab.sees("#results", "distance = ");
  await tab.write((await tab.text()).replace("range(900", "range(1000"));
  await tab.page.click("#run");
  await tab.sees("#results", "1 passed, 1 failed");
  await tab.page.click("#scenario-tab");
  await tab.sees(".cm-lintRange-error", "vec3(900, 0, -150)");
  await tab.write((await tab.text()).replace("vec3(900", "vec3(1000"));
  await tab.page.click("#run");
  await tab.sees("#results", "2 passed, 0 failed");
});

visit("a gamepad plays, time rewinds, and a bad link corrects", async (open, context) => {
  await context.addInitScript(() => {
    const pad = { mapping: "standard", axes: [0, 0, 0, 0], buttons: [{ pressed: false }] };
    Object.assign(navigator, { pad, getGamepads: () => [null, pad] });
  });
  const tab = await open();
  const { page } = tab;
  await tab.choose("Acrobatics");
  await tab.sees("#keys", "pad A");
  await tab.plays();
  await page.evaluate("navigator.pad.axes[1] = -1; navigator.pad.buttons[0].pressed = true");
  await tab.sees("#mode", "falling");
  await tab.sees("#speed", "600 cm/s");
  await page.locator("#time").press("Home");
  await tab.sees("#clock", /^0\.0 s/);
  await tab.sees("#speed", /^0 cm/);

  await page.selectOption("#link", { index: 3 });
  await page.click("#pause");
  await page.evaluate("setInterval(() => { navigator.pad.axes[0] = Math.sin(Date.now() / 100) }, 30)");
  await tab.sees("#corrections", /^[1-9]\d* correction/);
  await tab.sees("#captions", "corrected");
});

visit("a level that is dropped or picked is played, kept and downloaded", async open => {
  const tab = await open();
  await tab.drop("terrace.lua", TERRACE);
  await tab.sees("#height", "2.50 m");
  await tab.page.reload();
  await tab.sees("#height", "2.50 m");
  await tab.page.click("#scenario-tab");
  await tab.write(`scenario "on top" {
    level = "../levels/own/terrace.lua",
    run = function(s) s:measure("z", math.floor(s:spawn { at = "top" }.position.z)) end,
  }`);
  await tab.page.click("#run");
  await tab.sees("#results", "z = 250");
  assert.match((await runProject(tab)).said, /z = 250/);

  const floor = "v -9 3 -9\nv -9 3 9\nv 9 3 9\nv 9 3 -9\nf 1 2 3 4\n";
  const placing = 'return level { mesh { file = "floor.obj", up = "y", scale = 100, prop = "mine" } }';
  const file = (/** @type {string} */ name, /** @type {string} */ text) => ({
    name,
    mimeType: "",
    buffer: Buffer.from(text),
  });
  await tab.page.setInputFiles("#level-file", [
    file("floor.obj", floor),
    file("mine.lua", 'prop "mine" {}'),
    file("placed.lua", placing),
  ]);
  await tab.sees("#height", "3.00 m");
});

visit("two tabs keep each other's work", async open => {
  const [first, second] = [await open(), await open()];
  await first.write("-- from the first\n");
  await second.sees(".cm-line", "from the first");
  await second.choose("Glide");
  await second.write("-- from the second\n");
  await first.write("-- from the first, again\n");
  await second.page.close();
  await first.page.reload();
  await first.sees(".cm-line", "from the first, again");
  await first.choose("Glide");
  await first.sees(".cm-line", "from the second");
});
