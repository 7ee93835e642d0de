import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { Blocks } from "../../main/resources/dev/millistep/viewer/blocks.js";
import { Take } from "../../main/resources/dev/millistep/viewer/take.js";
/** @import {Index} from "../../main/resources/dev/millistep/viewer/format.js" */
/** @import {Browser, Page} from "playwright-core" */

/**
 * @typedef {object} TraceLine
 * @property {number} tick
 * @property {string} hash
 * @property {Record<string, Record<string, number | boolean> & {touching: {entity: string, normal: number[]}[]}>} bodies
 * @property {{a: string, b: string, force: number}[]} contacts
 * @property {{sensor: string, collider: number, other: string, entered: boolean}[]} sensorEvents
 * @property {string[]} leftBounds
 */

export const ROOT = fileURLToPath(new URL("../../../..", import.meta.url));

const folder = mkdtempSync(join(tmpdir(), "millistep-viewer-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** @param {string} name of a file that is deleted when the tests end */
export function scratch(name) {
  return join(folder, name);
}

/**
 * Runs the command line and returns what it printed. MILLISTEP names another launcher.
 *
 * @param {string[]} args
 */
export function millistep(...args) {
  return millistepEndingWith(0, ...args);
}

/**
 * @param {number} expected exit status
 * @param {string[]} args
 */
export function millistepEndingWith(expected, ...args) {
  const launcher = process.env.MILLISTEP ?? join(ROOT, "millistep");
  const { status, stdout, stderr } = spawnSync(launcher, args, { encoding: "utf8", maxBuffer: 1 << 28 });
  assert.equal(status, expected, stderr);
  return stdout;
}

/**
 * Simulates a scene, and returns its files and its trace.
 *
 * @param {string} name
 * @param {object} content
 */
export function simulate(name, content) {
  const [scene, replay, trace] = ["json", "msr", "jsonl"].map((suffix) => scratch(`${name}.${suffix}`));
  writeFileSync(scene, JSON.stringify(content));
  millistep("run", scene, "--record", replay, "--trace", trace);
  return { scene, replay, trace: parseTrace(readFileSync(trace, "utf8")) };
}

/**
 * @param {string} text
 * @returns {TraceLine[]}
 */
export function parseTrace(text) {
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/**
 * What the inspector should show for a body, by heading.
 *
 * @param {TraceLine} line
 * @param {string} name
 */
export function readsOf({ bodies }, name) {
  const headings = ["x y z", "vx vy vz", "yaw pitch roll", "wx wy wz", "grounded", "sleeping"];
  return new Map(
    headings.map((heading) => [
      heading,
      heading
        .split(" ")
        .map((read) => bodies[name][read])
        .join(", "),
    ]),
  );
}

let pages = 0;

/** @param {string[]} args of the view command */
export function view(...args) {
  const page = scratch(`${++pages}.html`);
  millistep("view", ...args, "-o", page);
  return page;
}

/**
 * Opens a page's data with the page's own reader, and no browser.
 *
 * @param {string} page
 */
export async function readPage(page) {
  const blocks = new Blocks(readFileSync(page, "utf8").split(/<script id="data".*>|<\/script>\s*<i id="end"/)[1]);
  const index = /** @type {Index} */ (await blocks.json(blocks.lines.length - 1));
  return { blocks, take: await Take.load(blocks, index.takes[0]) };
}

/** Starts the Chromium that CHROMIUM names, or that is on the PATH. It draws in software. */
export function startBrowser() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((dir) => join(dir, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "chromium is not on the PATH; CHROMIUM can name it");
  return chromium.launch({
    executablePath,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}

/** A viewer's page, used as a person would. */
export class Tab {
  /** @type {string[]} console errors, exceptions, dialogs and requests */
  problems = [];

  /**
   * Opens a page offline. It starts paused, as it does for people who ask for less motion, unless told to play.
   *
   * @param {Browser} browser
   * @param {string} file
   */
  static async open(browser, file, { width = 800, height = 500, plays = false } = {}) {
    const reducedMotion = plays ? "no-preference" : "reduce";
    const tab = new Tab(await browser.newPage({ viewport: { width, height }, offline: true, reducedMotion }));
    const { page, problems } = tab;
    const address = pathToFileURL(file).href;
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => problems.push(String(error.stack)));
    page.on("dialog", (dialog) => problems.push(dialog.message()) && dialog.dismiss());
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on(
      "request",
      (request) => request.url() === address || request.url().startsWith("data:") || problems.push(request.url()),
    );
    await page.goto(address);
    await page.locator("#notice:not(:has-text('Loading')), #notice[hidden]").waitFor({ state: "attached" });
    assert.deepEqual(problems, []);
    if (!plays) await tab.settle();
    return tab;
  }

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  async settle() {
    await this.page.locator("body[aria-busy=false]:not(:has([aria-busy=true]:not([hidden])))").waitFor();
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  /** @param {number} tick */
  async scrubTo(tick) {
    await this.page.locator("#scrub").fill(String(tick));
    await this.settle();
  }

  /** @param {string} name */
  async find(name) {
    await this.page.locator("#find").fill(name);
    await this.press("Enter");
  }

  async tick() {
    return Number(await this.page.locator("#tick").inputValue());
  }

  /**
   * One of the inspector's tables, as pairs of heading and value. A second run's value follows a line break.
   *
   * @param {string} caption
   */
  table(caption) {
    const rows = this.page.locator("table", { has: this.page.locator(`caption:text-is("${caption}")`) }).locator("tr");
    return rows.evaluateAll((all) =>
      all.map((row) => [...row.children].map((cell) => /** @type {HTMLElement} */ (cell).innerText)),
    );
  }

  /**
   * @param {TraceLine} line
   * @param {string} name of the selected body, in the trace
   */
  async assertReads(line, name) {
    const shown = new Map(/** @type {[string, string][]} */ (await this.table("Reads")));
    shown.delete("groundVelocity");
    assert.deepEqual(shown, readsOf(line, name));
  }

  /**
   * Counts the pixels of an element that are nearly of a hue, and finds their middle, in the page's coordinates.
   *
   * @param {string} selector
   * @param {number} hue in degrees
   */
  async paint(selector, hue) {
    const clip = await this.page.locator(selector).boundingBox();
    assert.ok(clip, `${selector} is not shown`);
    const png = (await this.page.screenshot({ clip })).toString("base64");
    const found = await this.page.evaluate(findHue, { png, hue });
    return { ...found, x: clip.x + found.x, y: clip.y + found.y };
  }

  async close() {
    await this.page.close();
    assert.deepEqual(this.problems, []);
  }
}

/**
 * Runs in the browser, which can decode a screenshot.
 *
 * @param {{png: string, hue: number}} wanted
 */
async function findHue({ png, hue }) {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))]));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(image.width, image.height).getContext("2d")
  );
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  let [count, x, y, strength] = [0, 0, 0, 0];
  for (let i = 0; i < data.length / 4; i++) {
    const [red, green, blue] = [data[4 * i], data[4 * i + 1], data[4 * i + 2]];
    const [along, across] = [red - (green + blue) / 2, ((green - blue) * Math.sqrt(3)) / 2];
    const off = Math.abs((((Math.atan2(across, along) * 180) / Math.PI - hue + 540) % 360) - 180);
    const chroma = Math.hypot(along, across);
    if (chroma < 60 || off > 12) continue;
    count++;
    x += i % image.width;
    y += Math.floor(i / image.width);
    strength += chroma;
  }
  return { count, x: x / count, y: y / count, strength: strength / count };
}
