// The page's own reader, run on what the engine wrote, with no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { yard } from "./scenes.js";
import { readPage, simulate, view } from "./support.js";
/** @import {Frame} from "../../main/resources/dev/millistep/viewer/take.js" */
/** @import {TraceLine} from "./support.js" */

const { scene, replay, trace } = simulate("yard", yard());
const quick = simulate("quick", { ...yard(), meta: { ...yard().meta, format: 2, tickRate: 120 } });

for (const [what, args, lines] of /** @type {[string, string[], TraceLine[]][]} */ ([
  ["a scene", [scene], trace],
  ["a replay", [replay], trace],
  ["a replay at 120 ticks a second", [quick.replay], quick.trace],
  ["a range of a replay", [replay, "--from", "35", "--to", "295"], trace.slice(35, 296)],
])) {
  test(`the page of ${what} has every value of the trace, at every tick`, async () => {
    const { take } = await readPage(view(...args));
    assert.deepEqual([take.index.first, take.index.last], [lines[0].tick, lines.at(-1)?.tick]);
    assert.ok(take.index.chunks.length > 1);
    for (const line of lines) {
      assert.deepEqual(asTraceLine(/** @type {Frame} */ (await take.frame(line.tick))), comparable(line));
    }
  });
}

test("that trace has every kind of event", () => {
  for (const kind of /** @type {const} */ (["contacts", "sensorEvents", "leftBounds"])) {
    assert.ok(
      trace.some((line) => line[kind].length > 0),
      kind,
    );
  }
  assert.ok(trace.some((line) => line.contacts.some(({ force }) => force > 2 ** 32)));
});

/** @param {TraceLine} line */
function comparable({ tick, hash, bodies, contacts, sensorEvents, leftBounds }) {
  const sorted = Object.entries(bodies).map(([name, body]) => [
    name,
    { ...body, touching: body.touching.map(({ entity, normal }) => `${entity} ${normal}`).sort() },
  ]);
  return { tick, hash, bodies: Object.fromEntries(sorted), contacts, sensorEvents, leftBounds };
}

/** @param {Frame} frame */
function asTraceLine({ tick, hash, history, movers, scenery, touches, contacts, events }) {
  const name = (id = 0) => history.entities.get(id)?.near(tick)?.name;
  const bodies = [...movers.values(), ...scenery.values()].map((body) => {
    const { id, position, facing, velocity: v, spin: w, grounded, sleeping } = body;
    const touching = touches.flatMap(({ a, b, normal: { x, y, z } }) => {
      if (a === id) return [`${name(b)} ${[x, y, z]}`];
      return b === id ? [`${name(a)} ${[-x, -y, -z]}`] : [];
    });
    const rates = { vx: v.x, vy: v.y, vz: v.z, wx: w.x, wy: w.y, wz: w.z };
    const mass = body.definition.settings?.mass;
    return [name(id), { ...position, ...facing, ...rates, mass, grounded, sleeping, touching: touching.sort() }];
  });
  return {
    tick,
    hash,
    bodies: Object.fromEntries(bodies),
    contacts: contacts.map(({ a, b, force }) => ({ a: name(a), b: name(b), force })),
    sensorEvents: events
      .filter(({ type }) => type === "entered" || type === "left")
      .map(({ type, a, b, collider }) => ({ sensor: name(b), collider, other: name(a), entered: type === "entered" })),
    leftBounds: events.filter(({ type }) => type === "leftBounds").map(({ a }) => name(a)),
  };
}
