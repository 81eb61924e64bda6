// Plays the three.js game in Chromium, which CHROMIUM names, from the folder that this runs in.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import process from "node:process";
import test from "node:test";
import { chromium } from "playwright-core";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
};

async function serve(request, response) {
  const path = `.${new URL(request.url, "http://127.0.0.1").pathname}`;
  const body = await readFile(path).catch(() => undefined);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(body);
}

test("the player glides through the gems, and starts again", async context => {
  const server = createServer(serve).listen(0, "127.0.0.1");
  context.after(() => server.close());
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--enable-unsafe-swiftshader", "--disable-quic"],
  });
  context.after(() => browser.close());

  const page = await browser.newPage({ viewport: { width: 960, height: 540 } });
  const complaints = [];
  page.on("console", message => message.type() === "error" && complaints.push(message.text()));
  page.on("pageerror", error => complaints.push(error.message));
  page.on("request", request => request.url().startsWith(origin) || complaints.push(request.url()));
  const shows = text =>
    page
      .getByText(text)
      .waitFor({ timeout: 120000 })
      .catch(error => assert.fail([error, ...complaints].join("\n")));

  await page.goto(`${origin}/index.html`);
  await shows("0 of 5 gems, walking");
  await page.keyboard.down("Shift");
  await page.keyboard.down("KeyW");
  if (process.env.SCREENSHOT) {
    await shows("gems, glide");
    await page.screenshot({ path: process.env.SCREENSHOT });
  }
  await shows("5 of 5 gems, walking"); // only a glide passes through them all
  await page.keyboard.up("KeyW");
  await page.keyboard.press("KeyR");
  await shows("0 of 5 gems, walking");
  assert.deepEqual(complaints, []);
});
