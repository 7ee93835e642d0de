import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  millistep,
  millistepEndingWith,
  readPage,
  ROOT,
  scratch,
  simulate,
  startBrowser,
  view,
} from "../../../../replay/src/test/js/support.js";
import { Verifier } from "./support.mjs";

const GOLDENS = join(ROOT, "replay/src/main/resources/dev/millistep/selftest");

const browser = await startBrowser();
const verifier = await Verifier.open(browser);
after(() => browser.close());

test("every golden verifies", async () => {
  const count = readdirSync(GOLDENS, { recursive: true }).filter((name) => String(name).endsWith(".msr")).length;
  await verifier.page.click("#selftest");
  assert.equal((await verifier.verdict()).message, `This browser: ${count} passed, 0 failed`);
});

test("a replay of a JVM verifies, and is shown as the command line shows it", async () => {
  const replay = scratch("park.msr");
  millistep("run", join(ROOT, "examples/park.json"), "--ticks", "90", "--record", replay);
  const { status, hash } = await verifier.drop(replay);
  assert.equal(status, "VERIFIED");
  assert.equal(hash, JSON.parse(millistep("verify", "--json", replay)).hash);
  await verifier.viewer.locator("#notice[hidden]").waitFor({ state: "attached" });
  assert.equal(await verifier.viewer.locator("#scrub").getAttribute("max"), "90");

  writeFileSync(scratch("park.html"), String(await verifier.page.locator("iframe").getAttribute("srcdoc")));
  const [here, there] = await Promise.all([scratch("park.html"), view(replay)].map(readPage));
  assert.equal(here.blocks.lines.length, there.blocks.lines.length);
  for (let block = 0; block < there.blocks.lines.length; block++) {
    assert.deepEqual(await here.blocks.bytes(block), await there.blocks.bytes(block), `block ${block}`);
  }
});

test("names stay text", async () => {
  const name = '</script><img src=x onerror="alert(1)"> é';
  const ball = { name, type: "dynamic", colliders: [{ shape: { type: "ball", r: 500 } }] };
  const { replay } = simulate("names", { meta: { gravity: [0, 0, 0] }, ticks: 3, bodies: [ball] });
  const { message } = await verifier.drop("<b>a.msr", readFileSync(replay));
  assert.match(message, /^<b>a\.msr: verified/);
  await verifier.viewer.locator("#notice[hidden]").waitFor({ state: "attached" });
  await verifier.viewer.locator("#find").fill(name);
  await verifier.viewer.locator("#find").press("Enter");
  await verifier.viewer.locator("aside").getByText(name).first().waitFor();
});

test("a bad file gets the words that the command line has for it", async () => {
  const whole = readFileSync(join(GOLDENS, "revision-1/plane.msr"));
  const flipped = Buffer.from(whole);
  flipped[whole.length >> 1] ^= 1;
  /** @type {[Buffer<ArrayBuffer>, string][]} */
  const files = [
    [flipped, "DAMAGED"],
    [whole.subarray(0, whole.length - 30), "UNFINISHED"],
    [Buffer.from("not a replay, but long enough for one"), "DAMAGED"],
  ];
  for (const [bytes, expected] of files) {
    writeFileSync(scratch("bad.msr"), bytes);
    const { status, message } = await verifier.drop(scratch("bad.msr"));
    const ofJvm = JSON.parse(millistepEndingWith(3, "verify", "--json", scratch("bad.msr")));
    assert.deepEqual([status, message], [expected, `bad.msr: ${ofJvm.message}`]);
  }
});

test("a match of rules that the page lacks is refused by name", async () => {
  const { status, message } = await verifier.drop(join(GOLDENS, "revision-1/match.msr"));
  assert.equal(status, "UNSUPPORTED");
  assert.match(message, /needs the rules survey 1, and those given are \[sumo 1\]/);
});
