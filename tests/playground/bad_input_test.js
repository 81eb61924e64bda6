// Mistakes and damaged files give a message, and never freeze the page or lose the text.
import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { address, linkTo, SITE, Tab, visit } from "./browser.js";

const GOOD = "defaults { max_walk_speed = 321 }\n";
const MARKUP = "<img src=x><b id=injected>";

/** @param {string} body */
const ticking = body =>
  `defaults { max_walk_speed = 5 }\nbehavior "mine" {\n  tick = function(self, c)\n    ${body}\n  end,\n}\n`;

/** Makes the next request that holds the word do something else. @param {import("playwright-core").BrowserContext} context */
const breakWorkerOn = (context, /** @type {string} */ word, /** @type {string} */ fault) =>
  context.route("**/worker.js", async route => {
    const response = await route.fetch();
    const trap = `addEventListener("message", event => { if (JSON.stringify(event.data.values).includes("${word}")) { event.stopImmediatePropagation(); ${fault} } });`;
    await route.fulfill({ response, body: trap + (await response.text()) });
  });

visit("an error is shown at its line, and the last good version runs on", async open => {
  const tab = await open();
  await tab.write(GOOD);
  await tab.runsWith("max_walk_speed", 321);
  for (const [script, message, marked] of /** @type {const} */ ([
    ["local a = 1\nlocal b = = 2\n", /^Line 2: unexpected symbol/, "local b"],
    [ticking("local _ = c.position.x + nil"), /^Line 4: .*nil/, "c.position"],
    [ticking("while true do end"), /^Line 4: /, "while true"],
    ["local t = {}\nfor i = 1, 1e9 do t[i] = ('x'):rep(1e6) .. i end\n", /limit|memory|endless/, ""],
  ])) {
    await tab.write(script);
    await tab.sees("#verdict.bad", message);
    if (marked) await tab.sees(".cm-lintRange-error", marked);
    assert.equal(await tab.text(), script);
  }
  await tab.page.selectOption("#start", "acrobatics");
  await tab.page.keyboard.down("w");
  await tab.sees("#speed", "321 cm/s");
  await tab.write(GOOD);
  await tab.sees("#verdict:not(.bad)", /./);
});

visit("an endless loop at a script's top does not lock the designer out, even after a reload", async open => {
  const tab = await open();
  await tab.write("while true do end\n");
  await tab.sees("#verdict.bad", /instructions|endless/);
  await tab.page.reload();
  await tab.sees(".cm-line", "while true do end");
  await tab.sees("#verdict.bad", /(instructions|endless).*The shipped version runs/s);
  await tab.plays();
  await tab.write(GOOD);
  await tab.runsWith("max_walk_speed", 321);
});

for (const [what, fault, message] of [
  ["hangs", "for (;;);", "stopped after 10 seconds"],
  ["crashes", 'throw new WebAssembly.RuntimeError("out of bounds")', "the runtime stopped"],
]) {
  visit(`a runtime that ${what} is replaced`, async (open, context) => {
    await breakWorkerOn(context, "fatal", fault);
    context.removeAllListeners("weberror");
    const tab = await open();
    await tab.write(GOOD);
    await tab.runsWith("max_walk_speed", 321);
    await tab.plays(150);
    await tab.write("-- fatal\n");
    await tab.sees("#verdict.bad", message);
    await tab.plays();
    await tab.runsWith("max_walk_speed", 321);
    assert.equal(await tab.text(), "-- fatal\n");
  });
}

visit("an endless scenario ends with a message or can be stopped, while play goes on", async open => {
  const tab = await open();
  await tab.page.click("#scenario-tab");
  await tab.write(
    'scenario "spin" {\n  level = "../levels/gym.lua",\n  run = function(s)\n    while true do end\n  end,\n}\n',
  );
  await tab.page.click("#run");
  await tab.sees("#results", /instructions|endless/);
  await tab.write(
    'scenario "walk" {\n  level = "../levels/gym.lua",\n  run = function(s)\n    s:spawn()\n    while true do s:step(1000) end\n  end,\n}\n',
  );
  await tab.page.click("#run");
  await tab.plays();
  await tab.page.getByText("Stop", { exact: true }).click();
  await tab.sees("#results", "did not finish: stopped");
});

visit("a damaged level gives a message, and play goes on", async open => {
  const tab = await open();
  await tab.write(GOOD);
  for (const [name, contents, message] of /** @type {const} */ ([
    ["cut.glb", "glTF\x02\0\0\0\x7f\x7f", /cut\.glb/],
    ["typo.lua", "return level {\n  bx {},\n}", /typo\.lua:2: /],
    ["endless.lua", "while true do end", /instructions|endless loop/],
    ["hover.lua", 'mode "hover" {}', /hover\.lua is a move/],
    [`${MARKUP}.txt`, "words", /<img src=x>.* is no level/],
  ])) {
    await tab.drop(name, contents);
    await tab.sees("#notice.bad", message);
    await tab.plays();
  }
  await tab.runsWith("max_walk_speed", 321);
  assert.equal(await tab.page.inputValue("#level"), "station");
});

visit("a warning about the last level does not hide the fault of the next", async open => {
  const tab = await open();
  await tab.drop("wall.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n");
  await tab.sees("#notice.bad", "no flat floor");
  await tab.drop("cut.glb", "glTF\x02\0\0\0\x7f\x7f");
  await tab.sees("#notice.bad", "cut.glb");
  await tab.plays(60);
  await tab.sees("#notice.bad", "cut.glb");
});

visit("a link's script stays in the sandbox, leaves saved work alone, and its words stay text", async open => {
  const own = await open();
  await own.choose("Glide");
  await own.write(GOOD);
  await own.page.close();

  const script = `-- ${MARKUP}: ${MARKUP}\n-- Controls: ${MARKUP}\nprint("${MARKUP}", io, os, load, debug)\n`;
  const tab = await open(linkTo("glide", script));
  await tab.sees("#title", MARKUP);
  await tab.sees("#output-tab", "•");
  await tab.page.click("#output-tab");
  await tab.sees("#output", /<b id=injected>\s+nil\s+nil\s+nil\s+nil/);
  await tab.write(`error "${MARKUP}"\n`);
  await tab.sees("#verdict.bad", MARKUP);
  await tab.write('scenario "mine" { level = level {}, run = function() end }\n');
  await tab.sees("#verdict.bad", "unknown global 'scenario'");
  await tab.page.click("#run");
  await tab.sees("#results", "0 passed, 2 failed");
  await tab.page.click("#download");
  await tab.sees("#notice.bad", "does not look like a move's script");
  assert.equal(await tab.page.locator("#injected, img[src=x]").count(), 0);

  await tab.sees("#saved", "only in the address");
  tab.page.once("dialog", dialog => dialog.dismiss());
  await tab.page.click("#dismiss");
  await tab.page.reload();
  await tab.sees(".cm-line", 'scenario "mine"');
  await tab.page.click("#dismiss");
  assert.equal(await tab.text(), GOOD);
  await tab.page.goto(address + linkTo("../../levels/gym", "-- elsewhere\n"));
  await tab.sees("nav [aria-current=true]", "My move");
});

visit("a damaged or huge link gives a message", async open => {
  const whole = linkTo("glide", GOOD);
  const tab = await open(whole.slice(0, -6));
  await tab.sees("#notice.bad", "damaged");
  for (const [fragment, message] of [
    [linkTo("glide", " ".repeat(5e7)), "up to 64 KiB"],
    ["#move=glide&script=%%%", "damaged"],
    [`#script=${"A".repeat(5e5)}`, "up to 64 KiB"],
  ]) {
    await tab.page.goto(address + fragment);
    await tab.sees("#notice.bad", message);
  }
  assert.ok(await tab.page.locator("#shared").isHidden());
  await tab.page.goto(address + linkTo("glide", 'mode "glide" {params={\n'.repeat(2500)));
  await tab.sees("#verdict.bad", /^Line /);
  await tab.plays();
});

visit("full storage is told, and the text stays until there is room", async open => {
  const tab = await open();
  await tab.page.evaluate(() => {
    for (let size = 1 << 23, filler = ""; size >= 1; size >>= 1) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(size));
        filler += "x".repeat(size);
      } catch {}
    }
  });
  await tab.write(GOOD);
  await tab.sees("#saved.bad", "Not saved");
  await tab.choose("Glide");
  await tab.page.evaluate(() => localStorage.removeItem("filler"));
  await tab.write("-- room again\n");
  await tab.sees("#saved:not(.bad)", "saved");
  await tab.page.reload();
  await tab.choose("Loop");
  assert.equal(await tab.text(), GOOD);
});

visit("with no WebGL the page says so, and still runs scenarios", async (open, context) => {
  await context.addInitScript(() => Object.assign(HTMLCanvasElement.prototype, { getContext: () => null }));
  const tab = await open();
  await tab.sees("#cover", "no WebGL");
  await tab.page.click("#run");
  await tab.sees("#results", /[1-9] passed, 0 failed/);
});

visit("without its runtime, or opened as a file, the page says why", async (_, context) => {
  await context.route("**/*.wasm", route => route.fulfill({ status: 404 }));
  context.removeAllListeners("request");
  context.removeAllListeners("weberror");
  const tab = new Tab(await context.newPage());
  await tab.page.goto(address);
  await tab.sees("#cover", "did not load");
  await tab.page.goto(pathToFileURL(join(SITE, "index.html")).href);
  await tab.sees("#cover", "Serve its folder");
});
