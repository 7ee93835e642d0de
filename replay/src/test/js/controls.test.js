// Events, joints, the keyboard and the search box, and files that are not whole.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { ball, body, box } from "./scenes.js";
import { millistepEndingWith, scratch, simulate, startBrowser, Tab, view } from "./support.js";

/** The hues of a break on the timeline, and of three types of joint. */
const [BREAK, ROD, SPRING, SLIDER] = [354, 46, 94, 233];

const grey = { color: "#999" };

/** Three weights hang from the sky. A kick breaks the first one's rod, and it falls through a gate's second sensor. */
const HANGING = {
  meta: { gravity: [0, -40000, 0] },
  ticks: 60,
  bodies: [
    ...["lamp", "bell", "lift"].map((name, i) =>
      body(name, "dynamic", [2000 * i, 0, 0], ball(300), { ...grey, mass: 1000 }),
    ),
    {
      name: "gate",
      type: "static",
      at: [0, -1500, 0],
      ...grey,
      colliders: [-1500, 0].map((x) => ({ shape: box(800, 200, 800), at: [x, 0, 0], sensor: true })),
    },
  ],
  joints: [
    { name: "cord", type: "distance", a: "lamp", at: [0, 0, 0], to: [0, 2500, 0], breakForce: 100000 },
    {
      type: "distance",
      a: "bell",
      at: [2000, 0, 0],
      to: [2000, 2500, 0],
      spring: { frequency: 3000, dampingRatio: 1000 },
    },
    { type: "slider", a: "lift", at: [4000, 0, 0], axis: [1, 0, 0] },
  ],
  script: [{ tick: 20, do: "applyImpulse", body: "lamp", args: [0, -20000, 0] }],
};

const browser = await startBrowser();
after(() => browser.close());
const { replay, trace } = simulate("hanging", HANGING);
const page = view(replay);

describe("a replay with joints and sensors", () => {
  /** @type {Tab} */
  let tab;
  before(async () => (tab = await Tab.open(browser, page)));
  after(() => tab.close());

  test("each type of joint has its own colour", async () => {
    for (const hue of [ROD, SPRING, SLIDER]) assert.ok((await tab.paint("#stage", hue)).count > 10, `hue ${hue}`);
  });

  test("a break has a mark on the timeline, and its row names the joint", async () => {
    const mark = await tab.paint("#marks", BREAK);
    assert.ok(mark.count > 50);
    await tab.page.mouse.click(mark.x, mark.y);
    await tab.settle();
    assert.equal(await tab.tick(), 21);
    assert.deepEqual((await tab.table("Events"))[0], ["cord", "broke between lamp id=1 and the world"]);
  });

  test("a sensor's row names the collider", async () => {
    await tab.scrubTo(trace.findIndex((line) => line.sensorEvents.length > 0));
    assert.deepEqual((await tab.table("Events"))[0], ["lamp id=1", "entered gate id=4 collider 1"]);
  });

  test("keys work after a tick is typed, with Enter or without", async () => {
    for (const [keys, tick] of /** @type {[string[], number][]} */ ([
      [["4", "2", "Enter", "ArrowRight"], 43],
      [["1", "7", "Backspace", "2", "ArrowLeft", "ArrowLeft"], 10],
      [["5", "]"], 21],
    ])) {
      await tab.page.locator("#tick").click();
      await tab.press(...keys);
      assert.equal(await tab.tick(), tick, keys.join(" "));
    }
  });

  test("a search says when nothing matches, and Enter completes a part of a name", async () => {
    const [note, subject] = [tab.page.locator("#find-note"), tab.page.locator("#subject")];
    for (const text of ["nobody", "99"]) {
      await tab.find(text);
      assert.equal(await note.innerText(), "No body has that name or id.");
    }
    await tab.page.locator("#find").fill("BEL");
    assert.equal(await note.innerText(), "Enter selects bell");
    await tab.press("Enter");
    assert.deepEqual([await subject.innerText(), await note.isVisible()], ["bell id=2", false]);
  });

  test("after Back, the speed list shows the speed at which it plays", async () => {
    await tab.page.locator("#speed").selectOption("0.1");
    await tab.page.goto("about:blank");
    await tab.page.goBack();
    await tab.page.locator("#notice[hidden]").waitFor({ state: "attached" });
    await tab.settle();
    // The page starts afresh, and so at the usual speed.
    assert.equal(await tab.page.locator("#speed").inputValue(), "1");
  });
});

test("a page that was cut short says so, wherever the cut is", async () => {
  const html = readFileSync(page, "latin1");
  const tab = await browser.newPage({ offline: true });
  const marks = ["<style>", "<footer>", "importmap", '<script id="data"'].map((mark) => html.indexOf(mark) + 200);
  for (const length of [...marks, html.length >> 1, html.lastIndexOf("</script>")]) {
    writeFileSync(scratch("cut.html"), html.slice(0, length), "latin1");
    await tab.goto(pathToFileURL(scratch("cut.html")).href);
    assert.match(await tab.locator("body").innerText(), /^This file was cut short/, `${length} bytes`);
  }
  await tab.close();
});

test("a page with every tick does not say that it ends early, though the replay's last bytes are damaged", async () => {
  const [damaged, whole] = [scratch("damaged.msr"), scratch("whole.html")];
  writeFileSync(damaged, readFileSync(replay).subarray(0, -3));
  millistepEndingWith(3, "view", damaged, "-o", whole);
  const tab = await Tab.open(browser, whole);
  assert.match(await tab.page.locator("#parting").innerText(), /; the page has all of its ticks$/);
  await tab.press("End");
  assert.equal(await tab.tick(), 60);
  await tab.close();
});

test("the clock, and a step of one second, follow the world's tick rate", async () => {
  const scene = { ...HANGING, meta: { ...HANGING.meta, tickRate: 60 }, ticks: 90 };
  const tab = await Tab.open(browser, view(simulate("sixty", scene).replay));
  await tab.press("Home");
  await tab.press("Shift+ArrowRight");
  assert.equal(await tab.tick(), 60);
  assert.equal(await tab.page.locator("#clock").innerText(), "0:01.0 / 0:01.5");
  await tab.close();
});
