import { Ray, Vector3 } from "three";
import { bodyMatrix, UNIT_CUBE } from "./shapes.js";
/** @import {Matrix4} from "three" */
/** @import {Action} from "./action.js" */
/** @import {Collider} from "./format.js" */
/** @import {Body} from "./take.js" */

/** How much of the action a box may hide. A platform may hide more, since things stand on it too. */
const MAY_HIDE = { wall: 0.02, platform: 0.2 };

/** Only the largest boxes are tested, which keeps orbiting smooth on a large map. */
const MOST_WALLS = 64;

/** Finds the large, flat static boxes that would hide the action, from the camera or from the sun. */
export class Cutaway {
  /** @type {{collider: Collider, area: number, mayHide: number, toCube: Matrix4}[]} */
  #walls = [];

  /**
   * @param {Iterable<Body>} scenery
   * @param {Action} action
   */
  constructor(scenery, action) {
    for (const body of scenery) {
      for (const collider of body.definition.colliders ?? []) {
        if (!collider.size || collider.sensor) continue;
        const [thickness, width, length] = Object.values(collider.size).sort((a, b) => a - b);
        if (width < action.size / 12 || thickness > width / 3) continue;
        const placed = bodyMatrix(body).multiply(action.shapes.parts(collider)[0].matrix);
        const upright = UNIT_CUBE.clone().applyMatrix4(placed).getSize(new Vector3()).y > 0.9 * width;
        this.#walls.push({
          collider,
          area: width * length,
          mayHide: upright ? MAY_HIDE.wall : MAY_HIDE.platform,
          toCube: placed.invert(),
        });
      }
    }
    this.#walls = this.#walls.sort((a, b) => b.area - a.area).slice(0, MOST_WALLS);
  }

  /**
   * @param {Vector3} eye
   * @param {Vector3[]} spots
   */
  inTheWay(eye, spots) {
    const [ray, end, hit] = [new Ray(), new Vector3(), new Vector3()];
    const hiding = this.#walls.filter(({ mayHide, toCube }) => {
      end.copy(eye).applyMatrix4(toCube);
      const hidden = spots.filter((spot) => {
        ray.origin.copy(spot).applyMatrix4(toCube);
        ray.lookAt(end);
        return (
          ray.intersectBox(UNIT_CUBE, hit) !== null &&
          (UNIT_CUBE.containsPoint(end) || hit.distanceTo(ray.origin) <= end.distanceTo(ray.origin))
        );
      });
      return hidden.length > mayHide * spots.length;
    });
    return new Set(hiding.map((wall) => wall.collider));
  }
}
