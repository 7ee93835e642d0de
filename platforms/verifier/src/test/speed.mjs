// Prints the processor time that Chromium and a JVM take to verify a short and a long replay, each from a cold start.
// The difference between the two leaves out start-up, and most of the compilers' work.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { millistep, ROOT, scratch, startBrowser } from "../../../../replay/src/test/js/support.js";
import { Verifier } from "./support.mjs";

const BODIES = 200;

/**
 * Records balls and boxes that fall on a floor in layers of 100, and never sleep.
 *
 * @param {number} count
 * @param {number} ticks
 */
function record(count, ticks) {
  const shapes = [
    { type: "box", size: [900, 900, 900] },
    { type: "ball", r: 450 },
  ];
  const floor = { type: "box", size: [900_000, 1000, 900_000] };
  const bodies = Array.from({ length: count }, (_, i) => ({
    name: `body${i}`,
    type: "dynamic",
    at: [1000 * (i % 10) + (i % 7) * 10, 1000 + 1000 * Math.floor(i / 100), 1000 * (Math.floor(i / 10) % 10)],
    colliders: [{ shape: shapes[i % 3 === 0 ? 1 : 0] }],
  }));
  bodies.push({ name: "floor", type: "static", at: [0, -500, 0], colliders: [{ shape: floor }] });
  const [scene, replay] = [scratch(`${ticks}.json`), scratch(`${ticks}.msr`)];
  writeFileSync(scene, JSON.stringify({ meta: { gravity: [0, -40000, 0], sleep: false }, ticks, bodies }));
  millistep("run", scene, "--record", replay);
  return replay;
}

/** @param {string} replay */
function secondsOfJvm(replay) {
  const launcher = process.env.MILLISTEP ?? join(ROOT, "millistep");
  const timed = 'TIMEFORMAT="%U %S"; time "$0" verify --threads 1 "$1" 2>&1';
  const { status, stdout, stderr } = spawnSync("bash", ["-c", timed, launcher, replay], { encoding: "utf8" });
  if (status !== 0) throw new Error(stdout);
  return stderr.split(" ").reduce((sum, seconds) => sum + Number(seconds), 0);
}

/** @param {string} replay */
async function secondsOfBrowser(replay) {
  const browser = await startBrowser();
  const system = await browser.newBrowserCDPSession();
  const seconds = async () =>
    (await system.send("SystemInfo.getProcessInfo")).processInfo
      .filter(({ type }) => type === "renderer")
      .reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  const { page } = await Verifier.open(browser);
  const before = await seconds();
  await page.setInputFiles("#file", replay);
  await page.locator("#verdict[data-state=good]").waitFor();
  const after = await seconds();
  await browser.close();
  return after - before;
}

/**
 * @param {string} what
 * @param {number} jvm seconds
 * @param {number} chromium seconds
 */
function report(what, jvm, chromium) {
  console.log(
    `${what}: JVM ${jvm.toFixed(1)} s, Chromium ${chromium.toFixed(1)} s, ${(chromium / jvm).toFixed(1)} times as long`,
  );
}

/** @param {number} ticks */
async function measure(ticks) {
  const replay = record(BODIES, ticks);
  const [jvm, chromium] = [secondsOfJvm(replay), await secondsOfBrowser(replay)];
  report(`${BODIES} bodies, ${ticks} ticks`, jvm, chromium);
  return { jvm, chromium };
}

const [short, long] = [await measure(1500), await measure(7500)];
report("the difference", long.jvm - short.jvm, long.chromium - short.chromium);
