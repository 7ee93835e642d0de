import { Color, Group, Matrix4, Vector3 } from "three";
import { Batch, geometryFor } from "./batch.js";
import { colorOf, themeColor } from "./colors.js";
import { obtain } from "./history.js";
import { materialFor } from "./materials.js";
import { bodyMatrix } from "./shapes.js";
/** @import {Material, Raycaster} from "three" */
/** @import {Collider} from "./format.js" */
/** @import {Action} from "./action.js" */
/** @import {Finish} from "./materials.js" */
/** @import {Form, Part} from "./shapes.js" */
/** @import {Body, Frame} from "./take.js" */

/** @typedef {{finish: Finish, shadow?: boolean}} Look */

const FIXED_COLORS = new Map([
  ["ghost", new Color(themeColor("second"))],
  ["halo", new Color("white")],
  ["tint", new Color("white")],
]);
const [pose, matrix, size] = [new Matrix4(), new Matrix4(), new Vector3()];

/** Bodies that are redrawn together. */
export class Layer extends Group {
  /** @type {Map<string, {finish: Finish, batch: Batch}>} */
  #batches = new Map();
  /** @type {Map<string, Material>} */
  #materials = new Map();
  #action;

  /** @param {Action} action */
  constructor(action) {
    super();
    this.#action = action;
  }

  /**
   * @param {Frame | null} frame
   * @param {Iterable<Body>} bodies
   * @param {(collider: Collider) => Look | null} lookOf
   * @param {number} margin how much larger than life to draw them
   */
  show(frame, bodies, lookOf, margin = 0) {
    for (const { batch } of this.#batches.values()) batch.clear();
    if (!frame) return;
    for (const body of bodies) {
      bodyMatrix(body, pose);
      for (const collider of body.definition.colliders ?? []) {
        const look = lookOf(collider);
        if (!look) continue;
        const color = FIXED_COLORS.get(look.finish) ?? colorOf(frame, body, collider.sensor === true);
        const finish =
          (body.definition.off || collider.off) && look.finish !== "halo" && look.finish !== "hidden"
            ? "glass"
            : look.finish;
        for (const part of this.#action.shapes.parts(collider)) {
          matrix.multiplyMatrices(pose, part.matrix);
          if (margin && part.form !== "surface") grow(part.form, margin);
          this.#batch(part, finish, finish !== "glass" && look.shadow === true).add(matrix, color, body.id);
        }
      }
    }
  }

  /**
   * @param {Raycaster} ray
   * @returns {{id: number, distance: number, finish: Finish}[]}
   */
  hits(ray) {
    return [...this.#batches.values()].flatMap(({ finish, batch }) =>
      batch.hits(ray).map((hit) => ({ ...hit, finish })),
    );
  }

  /**
   * @param {Part} part
   * @param {Finish} finish
   * @param {boolean} shadow
   */
  #batch(part, finish, shadow) {
    const { form } = part;
    return obtain(this.#batches, `${"buffers" in part ? part.buffers.id : form} ${finish} ${shadow}`, () => {
      const geometry = "buffers" in part ? part.buffers : geometryFor(part.form, this.#action.sides);
      const material = obtain(this.#materials, `${form} ${finish}`, () => materialFor(form, finish, this.#action));
      return { finish, batch: new Batch(this, geometry, material, shadow) };
    }).batch;
  }
}

/**
 * @param {Form} form
 * @param {number} margin
 */
function grow(form, margin) {
  size.setFromMatrixScale(matrix);
  matrix.scale(size.set(1 + margin / size.x, form === "tube" ? 1 : 1 + margin / size.y, 1 + margin / size.z));
}
