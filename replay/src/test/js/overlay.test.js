// Two runs on one page.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { ball, body, box, HUES } from "./scenes.js";
import { readsOf, scratch, simulate, startBrowser, Tab, view } from "./support.js";

/** The second run's pink, against the sky. */
const SECOND = 305;

const browser = await startBrowser();
after(() => browser.close());

/** @param {object[]} extra bodies that come first, and so shift the ids of the others */
function drift(extra) {
  return {
    meta: { gravity: [0, 0, 0], sleep: false },
    ticks: 20,
    bodies: [
      ...extra,
      body("hero", "dynamic", [-3000, 0, 0], ball(500), { color: "red", velocity: [300, 0, 0] }),
      body("crate", "dynamic", [3000, 0, 0], box(900, 900, 900), { color: "lime" }),
      ...[-1500, 1500].map((x) => ({
        ...body("", "dynamic", [x, 2000, 0], ball(400), { color: "#999" }),
        name: undefined,
      })),
    ],
  };
}

const plain = simulate("plain", drift([]));

describe("two runs whose ids are shifted by a body that only the second has", () => {
  const shifted = simulate("shifted", drift([body("extra", "dynamic", [0, 0, 0], ball(400))]));
  /** @type {Tab} */
  let tab;
  before(async () => (tab = await Tab.open(browser, view(plain.replay, shifted.replay))));
  after(() => tab.close());

  test("the page opens on that body, and puts no body's values under another's name", async () => {
    assert.equal(await tab.page.locator("#subject").innerText(), "extra id=1 of the second run");
    const parting = await tab.page.locator("#parting").innerText();
    assert.match(parting, /extra id=1 is only in the second run[^]*hero id=1 has id=2 in the second run/);
    assert.doesNotMatch(parting, /hero id=1 \w+:/);
    assert.equal(Object.fromEntries(await tab.table("Reads"))["x y z"], "absent\n0, 0, 0");
  });

  test("a body is compared with the one of its name", async () => {
    await tab.scrubTo(10);
    await tab.find("hero");
    assert.equal(await tab.page.locator("#subject").innerText(), "hero id=1 (2 in the second run)");
    assert.equal(Object.fromEntries(await tab.table("Reads"))["x y z"], readsOf(plain.trace[10], "hero").get("x y z"));
    assert.equal(await tab.page.locator(".differs").count(), 0);
  });

  test("a body with no name is compared with the one that started in its place", async () => {
    await tab.find("4");
    assert.equal(await tab.page.locator("#subject").innerText(), "id=4 (5 in the second run)");
    assert.equal(await tab.page.locator(".differs").count(), 0);
  });

  test("only that body is drawn as a ghost, and a click selects it", async () => {
    await tab.press("Escape");
    const [hero, crate, ghost] = [
      await tab.paint("#stage", HUES.red),
      await tab.paint("#stage", HUES.lime),
      await tab.paint("#stage", SECOND),
    ];
    assert.ok(ghost.count > 100 && ghost.count < hero.count && hero.x < ghost.x && ghost.x < crate.x);
    await tab.page.mouse.click(ghost.x, ghost.y);
    await tab.settle();
    assert.equal(await tab.page.locator("#subject").innerText(), "extra id=1 of the second run");
  });
});

test("two files of one name are told apart by as few folders as it takes", async () => {
  const files = ["host", "guest"].map((peer) => {
    mkdirSync(scratch(join(peer, "logs")), { recursive: true });
    copyFileSync(plain.replay, scratch(join(peer, "logs", "match.msr")));
    return scratch(join(peer, "logs", "match.msr"));
  });
  const tab = await Tab.open(browser, view(...files));
  assert.equal(await tab.page.locator("#title").innerText(), "host/logs/match.msr and guest/logs/match.msr");
  await tab.close();
});

test("a scene that --to stops is not said to end before the replay beside it", async () => {
  const tab = await Tab.open(browser, view(plain.scene, plain.replay, "--to", "10"));
  assert.equal(await tab.page.locator("#parting").innerText(), "They do not part up to tick 10");
  await tab.close();
});
