import { Box3, Vector3 } from "three";
import { Shapes } from "./shapes.js";
/** @import {Geometry} from "./geometry.js" */
/** @import {Frame, Take} from "./take.js" */

/**
 * Where things happen over a whole run, and the sizes that suit drawing it.
 *
 * @typedef {object} Action
 * @property {Box3[]} boxes around what should be in view
 * @property {Box3} bounds around them all
 * @property {Vector3[]} spots places that moving bodies visit
 * @property {number} size the diagonal of the bounds
 * @property {number} bodySize the width of a typical moving body
 * @property {number} gridSpacing
 * @property {number} sides of a circle
 * @property {boolean} planar
 * @property {Shapes} shapes
 */

const TICKS_SAMPLED = 40;
const CHUNKS_SAMPLED = 5;
const SPOTS = 200;

/** What is framed when there is nothing to see. */
const EMPTY_WORLD = new Box3(new Vector3(-5000, 0, -5000), new Vector3(5000, 5000, 5000));

/**
 * @param {Take} take
 * @param {Map<string, Geometry>} geometry
 * @returns {Promise<Action>}
 */
export async function findAction(take, geometry) {
  const frames = await sample(take);
  const shapes = new Shapes(1, geometry);
  const sceneries = new Set(frames.map((frame) => frame.scenery));
  const fixed = [...sceneries].flatMap((scenery) => [...scenery.values()].flatMap((body) => shapes.boxes(body)));

  // A body that falls off the world must not drag the view after it.
  const level = union(fixed);
  const moving = [];
  const seen = new Set();
  for (const body of frames.flatMap((frame) => thin([...frame.movers.values()], 2 * SPOTS))) {
    const bounds = union(shapes.boxes(body));
    if (!seen.has(body.id)) level.union(bounds);
    seen.add(body.id);
    moving.push(bounds);
  }
  level.expandByScalar(diagonal(level) / 20).max.y += diagonal(level) / 4;
  const visited = moving.filter((box) => fixed.length === 0 || level.intersectsBox(box));

  const boxes = withSurroundings(visited.length > 0 ? visited : fixed, fixed);
  const bounds = union(boxes);
  const size = diagonal(bounds);
  const widths = visited.map((box) => diagonal(box) / Math.sqrt(3)).sort((a, b) => a - b);
  const crowd = Math.max(...frames.map((frame) => frame.movers.size + frame.scenery.size));
  return {
    boxes,
    bounds,
    spots: thin(visited, SPOTS).map((box) => box.getCenter(new Vector3())),
    size,
    bodySize: widths[widths.length >> 1] ?? size / 20,
    gridSpacing: 10 ** Math.round(Math.log10(size / 30)),
    sides: crowd > 5000 ? 12 : crowd > 500 ? 16 : 40,
    planar: take.history.world.at(take.index.first)?.planar === true,
    shapes: new Shapes(size / 600, geometry),
  };
}

/** @param {Take} take */
async function sample(take) {
  const { chunks, last } = take.index;
  const spans = chunks.map(({ first }, i) => ({ first, length: (chunks[i + 1]?.first ?? last + 1) - first }));
  const ticks = thin(spans, CHUNKS_SAMPLED).flatMap(({ first, length }) => Array.from({ length }, (_, i) => first + i));
  return /** @type {Frame[]} */ (await Promise.all(thin(ticks, TICKS_SAMPLED).map((tick) => take.frame(tick))));
}

/**
 * Adds the scenery that is near the action. A tall wall or a wide floor counts only as far as the action goes.
 *
 * @param {Box3[]} visited
 * @param {Box3[]} fixed
 */
function withSurroundings(visited, fixed) {
  if (visited.length === 0) return [EMPTY_WORLD];
  const core = union(visited);
  const size = diagonal(core);
  const near = core.clone().expandByScalar(size / 4);
  const close = core.clone().expandByScalar(size / 12);
  close.min.y = near.min.y;
  const modest = (/** @type {Box3} */ box) => diagonal(box) < (box.max.y > close.max.y ? 0.8 : 1.5) * size;
  const surroundings = fixed.map((box) => box.clone().intersect(modest(box) ? near : close));
  return [...visited, ...surroundings.filter((box) => !box.isEmpty())];
}

/**
 * At most this many of the items, evenly spread.
 *
 * @template T
 * @param {T[]} items
 * @param {number} count
 */
function thin(items, count) {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, i) => items[Math.round((i * (items.length - 1)) / (count - 1))]);
}

/** @param {Box3[]} boxes */
function union(boxes) {
  return boxes.reduce((all, box) => all.union(box), new Box3());
}

/** @param {Box3} box */
function diagonal(box) {
  return box.getSize(new Vector3()).length();
}
