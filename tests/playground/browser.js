// Serves the built playground from a sub-path on loopback, and drives it as a designer does.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContext, Page } from "playwright-core" */

export const SITE = process.env.SITE ?? "";
const SUB_PATH = "/some/where/";
const PATIENCE = 45000; // milliseconds; only a failing test waits so long
const TYPES = new Map(
  Object.entries({
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".wasm": "application/wasm",
    ".svg": "image/svg+xml",
  }),
);

/** The files that have been asked for. @type {Set<string>} */
export const served = new Set();

const server = createServer(async ({ url = "" }, response) => {
  const name = url.startsWith(SUB_PATH) ? url.slice(SUB_PATH.length) || "index.html" : "missing";
  const contents = await readFile(join(SITE, name)).catch(() => undefined);
  served.add(name);
  response.writeHead(contents ? 200 : 404, { "content-type": TYPES.get(extname(name)) ?? "text/plain" }).end(contents);
});

/** @type {Browser} */
let browser;
export let address = "";

before(async () => {
  await new Promise(resolve => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  address = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}${SUB_PATH}`;
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-quic", "--enable-unsafe-swiftshader"],
  });
});

after(async () => {
  await browser.close();
  server.close();
});

/** A link, made apart from the page's own code. @param {string} name @param {string} script */
export const linkTo = (name, script) => `#move=${name}&script=${gzipSync(script).toString("base64url")}`;

export class Tab {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string} selector @param {string | RegExp} hasText */
  async sees(selector, hasText) {
    try {
      await this.page.locator(selector, { hasText }).first().waitFor();
    } catch {
      assert.fail(`${selector} never showed ${hasText}, but: ${await this.page.locator(selector).allTextContents()}`);
    }
  }

  /** Until the game has gone on for a while. */
  async plays(ticks = 20) {
    await this.sees("#mode", /./);
    const time = this.page.locator("#time");
    const from = await time.inputValue();
    await this.page.waitForFunction(
      ([slider, start, count]) =>
        Math.abs(Number(/** @type {HTMLInputElement} */ (slider).value) - Number(start)) >= Number(count),
      [await time.elementHandle(), from, ticks],
    );
  }

  /** @param {string} title */
  async choose(title) {
    await this.page.locator("nav button").getByText(title, { exact: true }).last().click({ force: true });
    await this.sees("#title", new RegExp(title.slice(0, 3), "i"));
  }

  /** The whole of the editor's text, which draws only a part. */
  async text() {
    await this.page.locator(".cm-content").focus();
    await this.page.keyboard.press("Control+a");
    return this.page.locator(".cm-content").evaluate(content => {
      const clipboardData = new DataTransfer();
      content.dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true }));
      return clipboardData.getData("text/plain");
    });
  }

  /** @param {string} text in place of the editor's */
  async write(text) {
    await this.page.locator(".cm-content").focus();
    await this.page.keyboard.press("Control+a");
    await this.page.locator(".cm-content").evaluate((content, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      content.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  /** @param {string} name of a parameter */
  number(name) {
    return this.page.getByLabel(`${name} value`, { exact: true });
  }

  /** Until the script that runs gives it this value. @param {string} name @param {number} value */
  async runsWith(name, value) {
    await this.page.waitForFunction(
      ([label, wanted]) =>
        /** @type {HTMLInputElement} */ (document.querySelector(`[aria-label="${label} value"]`))?.value === wanted,
      [name, String(value)],
    );
  }

  /** @param {string} name @param {string} contents */
  async drop(name, contents) {
    const dataTransfer = await this.page.evaluateHandle(
      ([fileName, text]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], fileName));
        return transfer;
      },
      [name, contents],
    );
    await this.page.dispatchEvent("#stage", "drop", { dataTransfer });
  }

  /** @param {string} id of the element with a figure */
  async figure(id) {
    return Number.parseFloat(await this.page.locator(id).innerText());
  }
}

/**
 * A test with storage of its own. It fails if a page throws, or asks anything of another host.
 * @param {string} name
 * @param {(open: (fragment?: string) => Promise<Tab>, context: BrowserContext) => Promise<void>} run
 */
export function visit(name, run) {
  test(name, async () => {
    // Few pixels, since they are drawn in software.
    const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, deviceScaleFactor: 0.25 });
    /** @type {string[]} */
    const faults = [];
    context.setDefaultTimeout(PATIENCE);
    context.on("weberror", error => faults.push(String(error.error().stack)));
    context.on(
      "console",
      message => /Content Security Policy|Shader Error/.test(message.text()) && faults.push(message.text()),
    );
    context.on(
      "request",
      request => request.url().replace("blob:", "").startsWith(new URL(address).origin) || faults.push(request.url()),
    );
    try {
      await run(async (fragment = "") => {
        const tab = new Tab(await context.newPage());
        await tab.page.goto(address + fragment);
        await tab.sees("#title", /./);
        return tab;
      }, context);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}
