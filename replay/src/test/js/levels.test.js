// Hulls, meshes and heightfields.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { ball, body, HUES } from "./scenes.js";
import { simulate, startBrowser, Tab, view } from "./support.js";

const BLUE = 235;

const browser = await startBrowser();
after(() => browser.close());

/**
 * @param {number} side
 * @param {(x: number, z: number) => number | null} height
 */
function heights(side, height) {
  return Array.from({ length: side }, (_, z) => Array.from({ length: side }, (__, x) => height(x, z)));
}

const square = (/** @type {number} */ half) => [-half, half].flatMap((x) => [-half, half].map((z) => [x, 0, z]));

/** @param {boolean} holed whether the middle of the land is missing */
function level(holed) {
  const land = heights(7, (x, z) => (holed && x > 1 && x < 5 && z > 1 && z < 5 ? null : 60 * ((x * z) % 5)));
  return {
    meta: { format: 2, gravity: [0, 0, 0], sleep: false },
    ticks: 2,
    bodies: [
      body("land", "static", [-7000, 0, -3000], { type: "heightfield", cell: 1000, heights: land }, { color: "lime" }),
      // Its two triangles are wound opposite ways.
      body(
        "roof",
        "static",
        [4000, 1500, 0],
        {
          type: "mesh",
          points: square(3000),
          triangles: [
            [0, 1, 2],
            [1, 2, 3],
          ],
        },
        { color: "#0000ff" },
      ),
      body(
        "gem",
        "dynamic",
        [-7000, 2500, -3000],
        { type: "hull", points: [...square(700), [0, 1400, 0]] },
        { color: "#9600ff" },
      ),
      body("mole", "dynamic", [4000, 700, -1000], ball(500), { color: "red" }),
      ...[
        [7500, 0, 3500],
        [-7500, 0, 3500],
      ].map((at, i) => body(`marker${i}`, "dynamic", at, ball(100), { color: "#999" })),
    ],
  };
}

describe("a level", () => {
  /** @type {Tab} */
  let tab;
  before(async () => (tab = await Tab.open(browser, view(simulate("level", level(false)).replay))));
  after(() => tab.close());

  /** @param {{x: number, y: number}} place */
  async function click({ x, y }) {
    await tab.page.mouse.click(x, y);
    await tab.settle();
    const subject = await tab.page.locator("#subject").innerText();
    await tab.press("Escape");
    return subject;
  }

  test("each of the three shapes is drawn, and a click on it selects it", async () => {
    for (const [hue, subject] of /** @type {const} */ ([
      [HUES.lime, "land id=1"],
      [HUES.violet, "gem id=3"],
    ])) {
      assert.equal(await click(await tab.paint("#stage", hue)), subject);
    }
    const roof = await tab.paint("#stage", BLUE);
    for (const side of [-50, 50]) assert.equal(await click({ x: roof.x + side, y: roof.y }), "roof id=2");
  });

  test("a selected mesh is paler", async () => {
    const plain = await tab.paint("#stage", BLUE);
    await tab.find("roof");
    const selected = await tab.paint("#stage", BLUE);
    await tab.press("Escape");
    assert.ok(selected.count > 0.9 * plain.count && selected.strength < 0.9 * plain.strength);
  });

  test("a body under a mesh shows as an outline that can be clicked, unless the cutaway is off", async () => {
    const outline = await tab.paint("#stage", HUES.red);
    assert.ok(outline.count > 200);
    assert.equal(await click(outline), "mole id=4");
    await tab.press("c");
    assert.equal((await tab.paint("#stage", HUES.red)).count, 0);
    await tab.press("c");
  });

  test("a hole in a heightfield is left open", async () => {
    const whole = await tab.paint("#stage", HUES.lime);
    const holed = await Tab.open(browser, view(simulate("holed", level(true)).replay));
    // Nine missing samples take 30 of the 72 triangles.
    const share = (await holed.paint("#stage", HUES.lime)).count / whole.count;
    assert.ok(Math.abs(share - 42 / 72) < 0.06, `${share} of it is left`);
    await holed.close();
  });
});

test("a shape is in the page once, however many bodies and runs have it", () => {
  const rough = {
    type: "heightfield",
    cell: 100,
    heights: heights(200, (x, z) => Math.round(1e6 * Math.sin(x * 200 + z * z)) % 999),
  };
  const tiles = (/** @type {number} */ count) => {
    const bodies = Array.from({ length: count }, (_, i) => body(`tile${i}`, "static", [20000 * i, 0, 0], rough));
    return simulate(`tiles${count}`, { meta: { format: 2, gravity: [0, 0, 0] }, ticks: 1, bodies }).replay;
  };
  const [none, one, many] = [[simulate("none", { ticks: 1 }).replay], [tiles(1)], [tiles(3), tiles(4)]].map(
    (files) => statSync(view(...files)).size,
  );
  assert.ok(one - none > 20_000 && many - one < 5000, `${none}, ${one} and ${many} bytes`);
});
