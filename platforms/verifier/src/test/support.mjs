import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../../../replay/src/test/js/support.js";

/** The verifier's page, opened from the disk with the network off, and used as a person would. */
export class Verifier {
  /** @type {string[]} console errors, exceptions and requests */
  problems = [];

  /** @param {Awaited<ReturnType<typeof import("../../../../replay/src/test/js/support.js").startBrowser>>} browser */
  static async open(browser) {
    const viewport = { width: 1000, height: 700 };
    const verifier = new Verifier(await browser.newPage({ viewport, offline: true, reducedMotion: "reduce" }));
    const { page, problems } = verifier;
    const address = pathToFileURL(join(ROOT, "platforms/verifier/target/verifier.html")).href;
    page.setDefaultTimeout(300_000);
    page.on("pageerror", (error) => problems.push(String(error.stack)));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("request", (to) => to.url() === address || /^(data|blob):/.test(to.url()) || problems.push(to.url()));
    await page.goto(address);
    return verifier;
  }

  /** @param {import("../../../../replay/src/test/js/support.js").Tab["page"]} page */
  constructor(page) {
    this.page = page;
    this.viewer = page.frameLocator("iframe");
  }

  /** @param {string} file */
  async drop(file, bytes = readFileSync(file)) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, base64]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
        return transfer;
      },
      [basename(file), bytes.toString("base64")],
    );
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
    return this.verdict();
  }

  /** Waits until the page has finished, and returns its status, its message and each of its facts. */
  async verdict() {
    await this.page.locator("body[aria-busy=false]").waitFor();
    const [status, message, facts] = await this.page.locator("#status, #message, #facts").allTextContents();
    assert.deepEqual(this.problems, []);
    /** @type {Record<string, string>} */
    const found = { status, message };
    for (const [, name, value] of facts.matchAll(/^(.*?): (.*)$/gm)) found[name] = value;
    return found;
  }
}
