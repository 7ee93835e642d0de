// Reads what GeometryBlocks.java writes.
import { Numbers } from "./series.js";

/**
 * The triangles of a hull, a mesh or a heightfield, in length units.
 *
 * @typedef {{points: Float32Array, triangles: Uint32Array}} Geometry
 */

/** Shape.NO_HEIGHT */
const HOLE = -(2 ** 31);

/**
 * @param {Uint8Array} bytes
 * @returns {Geometry}
 */
export function readGeometry(bytes) {
  const input = new Numbers(bytes);
  const cell = input.next();
  if (cell > 0) return heightfield(cell, input.next(), differences(input, 1));
  return { points: new Float32Array(differences(input, 3)), triangles: new Uint32Array(differences(input, 1).buffer) };
}

/**
 * @param {Numbers} input
 * @param {number} stride
 */
function differences(input, stride) {
  const values = new Int32Array(input.next());
  for (let i = 0; i < values.length; i++) values[i] = input.next() + (i < stride ? 0 : values[i - stride]);
  return values;
}

/**
 * Cuts each cell from its low corner to its high one, as the engine does.
 *
 * @param {number} cell
 * @param {number} columns
 * @param {Int32Array} heights
 */
function heightfield(cell, columns, heights) {
  // No triangle uses a hole's point, but it must not stretch the bounds.
  const filler = heights.find((height) => height !== HOLE) ?? 0;
  const points = new Float32Array(3 * heights.length);
  const triangles = new Uint32Array(6 * heights.length);
  let count = 0;
  const add = (/** @type {number} */ a, /** @type {number} */ b, /** @type {number} */ c) => {
    if (heights[a] === HOLE || heights[b] === HOLE || heights[c] === HOLE) return;
    [triangles[count++], triangles[count++], triangles[count++]] = [a, b, c];
  };
  for (let low = 0; low < heights.length; low++) {
    points[3 * low] = (low % columns) * cell;
    points[3 * low + 1] = heights[low] === HOLE ? filler : heights[low];
    points[3 * low + 2] = Math.floor(low / columns) * cell;
    const high = low + columns + 1;
    if (low % columns === columns - 1 || high >= heights.length) continue;
    add(low, high - 1, high);
    add(low, high, low + 1);
  }
  return { points, triangles: triangles.subarray(0, count) };
}
