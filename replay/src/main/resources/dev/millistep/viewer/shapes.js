import { Box3, Euler, Matrix4, Quaternion, Vector3 } from "three";
import { fitted } from "./facets.js";
import { ZERO } from "./take.js";
/** @import {BufferGeometry} from "three" */
/** @import {Collider, Facing, Turn, Vec} from "./format.js" */
/** @import {Geometry} from "./geometry.js" */
/** @import {Body} from "./take.js" */

/** @typedef {"box" | "ball" | "cylinder" | "tube" | "dome"} Primitive */
/** @typedef {Primitive | "hull" | "surface"} Form Each fills the cube from -1 to 1, a dome its top. */
/** @typedef {{matrix: Matrix4} & ({form: Primitive} | {form: "hull" | "surface", buffers: BufferGeometry})} Part */

export const UP = new Vector3(0, 1, 0);
export const UNIT_CUBE = new Box3(new Vector3(-1, -1, -1), new Vector3(1, 1, 1));
const ONE = new Vector3(1, 1, 1);
const RADIANS_PER_UNIT = Math.PI / 1800;
const [place, turn, angles] = [new Vector3(), new Quaternion(), new Euler()];

/**
 * @param {Vec} position
 * @param {Facing | Turn | undefined} facing
 * @param {Matrix4} into
 */
function poseMatrix(position, facing, into = new Matrix4()) {
  if (facing && "w" in facing) {
    turn.set(facing.x, facing.y, facing.z, facing.w).normalize();
  } else {
    const { yaw = 0, pitch = 0, roll = 0 } = facing ?? {};
    turn.setFromEuler(angles.set(pitch * RADIANS_PER_UNIT, yaw * RADIANS_PER_UNIT, roll * RADIANS_PER_UNIT, "YXZ"));
  }
  return into.compose(place.copy(position), turn, ONE);
}

/**
 * @param {Body} body
 * @param {Matrix4} [into]
 */
export function bodyMatrix({ position, definition, facing }, into) {
  return poseMatrix(position, definition.turn ?? facing, into);
}

/** @param {Collider} collider */
export function isSurface({ shape }) {
  return shape === "mesh" || shape === "heightfield";
}

/**
 * Maps the cube from -1 to 1 onto a rod between two points.
 *
 * @param {Vec} from
 * @param {Vec} to
 * @param {number} radius
 */
export function rodMatrix(from, to, radius) {
  const along = new Vector3().subVectors(to, from);
  const size = new Vector3(radius, Math.max(along.length(), 1) / 2, radius);
  const middle = new Vector3().lerpVectors(from, to, 0.5);
  return new Matrix4().compose(middle, turn.setFromUnitVectors(UP, along.normalize()), size);
}

/** Builds each collider out of a few forms, so that any number of bodies takes a few draw calls. */
export class Shapes {
  /** @type {WeakMap<Collider, Part[]>} */
  #parts = new WeakMap();
  #geometry;

  /**
   * @param {number} hairline the radius given to a segment that has none
   * @param {Map<string, Geometry>} geometry by id
   */
  constructor(hairline, geometry) {
    this.#geometry = geometry;
    this.hairline = hairline;
  }

  /**
   * @param {Collider} collider
   * @returns {Part[]} on the body's own axes
   */
  parts(collider) {
    let parts = this.#parts.get(collider);
    if (!parts) {
      parts = this.#build(collider);
      const onBody = poseMatrix(collider.at ?? ZERO, collider.turn ?? collider.facing);
      for (const part of parts) part.matrix.premultiply(onBody);
      this.#parts.set(collider, parts);
    }
    return parts;
  }

  /**
   * A box around each of a body's parts, on the world's axes.
   *
   * @param {Body} body
   */
  boxes(body) {
    const pose = bodyMatrix(body);
    const parts = (body.definition.colliders ?? []).flatMap((collider) => this.parts(collider));
    return parts.map(({ matrix }) => UNIT_CUBE.clone().applyMatrix4(pose.clone().multiply(matrix)));
  }

  /**
   * @param {Collider} collider
   * @returns {Part[]}
   */
  #build({ shape, size = ZERO, r = 0, half = 0, from = ZERO, to = ZERO, geometry = "" }) {
    switch (shape) {
      case "box":
        return [{ form: "box", matrix: new Matrix4().makeScale(size.x / 2, size.y / 2, size.z / 2) }];
      case "ball":
        return [{ form: "ball", matrix: new Matrix4().makeScale(r, r, r) }];
      case "cylinder":
        return [{ form: "cylinder", matrix: new Matrix4().makeScale(r, half, r) }];
      case "capsule":
        return capsule({ x: 0, y: -half, z: 0 }, { x: 0, y: half, z: 0 }, r);
      case "segment":
        return capsule(from, to, r || this.hairline);
      default: {
        const { buffers, matrix } = fitted(/** @type {Geometry} */ (this.#geometry.get(geometry)), shape === "hull");
        return [{ form: shape === "hull" ? "hull" : "surface", buffers, matrix: matrix.clone() }];
      }
    }
  }
}

/**
 * @param {Vec} from
 * @param {Vec} to
 * @param {number} r
 * @returns {Part[]}
 */
function capsule(from, to, r) {
  const along = new Vector3().subVectors(to, from);
  if (along.lengthSq() === 0)
    return [{ form: "ball", matrix: new Matrix4().makeScale(r, r, r).setPosition(place.copy(from)) }];
  const upright = new Quaternion().setFromUnitVectors(UP, along.normalize());
  const upsideDown = upright.clone().multiply(new Quaternion(1, 0, 0, 0));
  const size = new Vector3(r, r, r);
  return [
    { form: "tube", matrix: rodMatrix(from, to, r) },
    { form: "dome", matrix: new Matrix4().compose(place.copy(to), upright, size) },
    { form: "dome", matrix: new Matrix4().compose(place.copy(from), upsideDown, size) },
  ];
}
