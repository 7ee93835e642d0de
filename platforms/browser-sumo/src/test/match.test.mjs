import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash, createHmac, randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { ROOT, scratch, startBrowser } from "../../../../replay/src/test/js/support.js";
import { Verifier } from "../../../verifier/src/test/support.mjs";

const SUMO = join(ROOT, "examples/sumo/target/sumo.jar");
const SECONDS = 15;
const secret = randomBytes(32).toString("hex");

const browser = await startBrowser();
const site = createServer((request, response) => {
  const name = basename(request.url ?? "") || "index.html";
  response.setHeader("Content-Type", name.endsWith(".wasm") ? "application/wasm" : "text/html");
  response.end(readFileSync(join(ROOT, "platforms/browser-sumo/target/site", name)));
});
await once(site.listen(0, "127.0.0.1"), "listening");
after(() => browser.close().then(() => site.close()));

/**
 * Starts a program, and returns a function that waits until it has printed something.
 *
 * @param {string} program
 * @param {string[]} args
 */
function start(program, ...args) {
  const child = spawn(program, args);
  let [output, ended] = ["", false];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  child.on("close", () => (ended = true));
  process.on("exit", () => child.kill("SIGKILL"));
  after(() => child.kill());
  return async (/** @type {RegExp} */ pattern) => {
    while (!ended && !pattern.test(output)) await setTimeout(50);
    return output.match(pattern)?.[1] ?? assert.fail(output);
  };
}

/**
 * Signs the claims of docs/server.md. Sumo's seed is the hash code of the match's id, and its settings are the seconds.
 *
 * @param {number} slot
 */
function ticket(slot) {
  const settings = createHash("sha256")
    .update(Uint8Array.of(0, 0, 0, SECONDS))
    .digest("hex");
  const match = { rules: "sumo", version: "1", match: "m", seed: "109", players: 2, slots: 2, settings };
  const signed = [{ alg: "HS256" }, { aud: "millistep", exp: Math.floor(Date.now() / 1000) + 900, ...match, slot }]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  return `${signed}.${createHmac("sha256", secret).update(signed).digest("base64url")}`;
}

test(
  "a browser whose socket breaks once, a JVM and the referee end with one digest",
  { timeout: 300_000 },
  async () => {
    writeFileSync(scratch("secret"), secret);
    writeFileSync(scratch("ticket"), ticket(0));
    const server = start(
      process.env.MILLISTEP ?? join(ROOT, "millistep"),
      ...["serve", "--listen", "127.0.0.1:0", "--websocket", "127.0.0.1:0", "--secret-file", scratch("secret")],
      ...["--rules", SUMO, "--store", scratch("matches"), "--start-wait-seconds", "120", "--timeout-seconds", "60"],
    );

    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => assert.fail(error));
    await page.addInitScript(() => {
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (/** @type {BufferSource} */ data) {
        send.call(this, data);
        const { dataset } = document.body;
        dataset.sent = String(Number(dataset.sent ?? 0) + 1);
        if (dataset.breakAt === dataset.sent) this.close();
      };
    });
    await page.goto(`http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (site.address()).port}/`);
    await page.fill("#server", `ws://127.0.0.1:${await server(/websocket port (\d+)/)}`);
    await page.fill("#match", "m");
    await page.fill("#seconds", String(SECONDS));
    await page.fill("#ticket", ticket(1));
    await page.check("#bot");
    await page.click("#play");
    const jvm = start(
      "java",
      ...["-jar", SUMO, "--headless", "--listen", "127.0.0.1:0", "--match", "m", "--seconds", String(SECONDS)],
      ...["--server", `127.0.0.1:${await server(/udp port (\d+)/)}`, "--ticket", scratch("ticket")],
    );
    assert.match(String(await page.getByText(/points|digest/).textContent()), /^points/);
    await page.evaluate(() => (document.body.dataset.breakAt = String(Number(document.body.dataset.sent) + 60)));

    const digest = await jvm(/digest: (\w{64})/);
    const ending = await page.getByText("digest").textContent();
    assert.match(String(ending), new RegExp(`^FINISHED.*\ndigest: ${digest}$`));
    assert.ok(await page.evaluate(() => Number(document.body.dataset.sent) > Number(document.body.dataset.breakAt)));
    const report = JSON.parse(await server(/^(\{.*\})$/m));
    assert.deepEqual([report.reason, report.digest, report.departures], ["FINISHED", digest, []]);
    await page.close();

    const found = await (await Verifier.open(browser)).drop(scratch("matches/m.msr"));
    assert.deepEqual([found.status, found.digest, found.result], ["VERIFIED", digest, report.result]);
    assert.equal(found.hash, await jvm(/hash: (\w+)/));
  },
);
