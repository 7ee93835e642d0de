import { Box3, BufferAttribute, BufferGeometry, Matrix4, Triangle, Vector3 } from "three";
/** @import {Geometry} from "./geometry.js" */

/** Two triangles of a hull meet in an edge that is drawn if they differ by more than about 12°. */
const SMOOTH = 0.978;

/** @type {WeakMap<Geometry, {buffers: BufferGeometry, matrix: Matrix4}>} */
const made = new WeakMap();

/**
 * Fits a hull or a surface into the cube from -1 to 1, like the other forms, and gives the matrix that takes it back.
 *
 * @param {Geometry} geometry
 * @param {boolean} isHull
 */
export function fitted(geometry, isHull) {
  let found = made.get(geometry);
  if (!found) {
    const plain = new BufferGeometry().setIndex(new BufferAttribute(geometry.triangles, 1));
    plain.setAttribute("position", new BufferAttribute(geometry.points.slice(), 3));
    const buffers = isHull ? withEdges(plain, geometry) : plain;
    const bounds = new Box3().setFromArray(geometry.points);
    const { x, y, z } = bounds
      .getSize(new Vector3())
      .divideScalar(2)
      .max(new Vector3(1, 1, 1));
    const matrix = new Matrix4().makeScale(x, y, z).setPosition(bounds.getCenter(new Vector3()));
    found = { buffers: buffers.applyMatrix4(matrix.clone().invert()), matrix };
    made.set(geometry, found);
  }
  return found;
}

/**
 * Gives each triangle its own corners, with a `rim` whose three parts fall to 0 at the edges that are to be drawn.
 *
 * @param {BufferGeometry} plain
 * @param {Geometry} geometry
 */
function withEdges(plain, { points, triangles }) {
  const point = (/** @type {number} */ corner) => new Vector3().fromArray(points, 3 * triangles[corner]);
  const normals = Array.from({ length: triangles.length / 3 }, (_, i) =>
    new Triangle(point(3 * i), point(3 * i + 1), point(3 * i + 2)).getNormal(new Vector3()),
  );
  const opposite = (/** @type {number} */ corner) =>
    [1, 2].map((step) => triangles[corner - (corner % 3) + ((corner + step) % 3)]);
  const normalAt = (/** @type {number} */ corner) => normals[Math.floor(corner / 3)];
  const byEdge = new Map(Array.from(triangles, (_, corner) => [opposite(corner).join(), normalAt(corner)]));
  const rim = new Float32Array(3 * triangles.length);
  for (let corner = 0; corner < triangles.length; corner++) {
    const sharp = (byEdge.get(opposite(corner).reverse().join())?.dot(normalAt(corner)) ?? 0) < SMOOTH;
    const first = corner - (corner % 3);
    for (const each of sharp ? [corner] : [first, first + 1, first + 2]) rim[3 * each + (corner % 3)] = 1;
  }
  const buffers = plain.toNonIndexed().setAttribute("rim", new BufferAttribute(rim, 3));
  buffers.computeVertexNormals();
  return buffers;
}
