import { Color, ConeGeometry, Group, Matrix4, MeshBasicMaterial, MeshLambertMaterial, Vector3 } from "three";
import { Batch, geometryFor } from "./batch.js";
import { jointColor, themeColor } from "./colors.js";
import { rodMatrix, UP } from "./shapes.js";
import { bodyIn, lengthOf } from "./take.js";
/** @import {Action} from "./action.js" */
/** @import {Vec} from "./format.js" */
/** @import {Frame, PlacedJoint} from "./take.js" */

/** A velocity is drawn as the way that the body would go in this time. */
const SECONDS_AHEAD = 0.25;

const VELOCITY = new Color(themeColor("accent"));
const CONTACT = new Color(themeColor("contact"));
const TOUCH = new Color("#fff3b0");
const ARM = new Color("#d5dbe8");
const SECOND = new Color(themeColor("second"));

/** Arrows for velocities and contact normals. They show through the bodies. */
export class Arrows extends Group {
  #shafts;
  #heads;
  #action;

  /** @param {Action} action */
  constructor(action) {
    super();
    const material = new MeshBasicMaterial({ depthTest: false, transparent: true });
    this.#shafts = new Batch(this, geometryFor("tube", 4), material);
    this.#heads = new Batch(this, new ConeGeometry(1, 2, 8), material);
    this.#action = action;
    this.renderOrder = 1;
  }

  /**
   * @param {Frame | null} frame
   * @param {{normals: boolean, velocities: boolean}} options
   * @param {number} thickness
   */
  show(frame, { normals, velocities }, thickness) {
    this.#shafts.clear();
    this.#heads.clear();
    if (!frame) return;
    if (velocities) {
      for (const body of frame.movers.values())
        this.#add(body.position, body.velocity, SECONDS_AHEAD, VELOCITY, thickness);
    }
    if (normals) {
      const scale = Math.max(this.#action.bodySize, 16 * thickness) / 1000;
      for (const { a, normal } of frame.touches) {
        const body = frame.movers.get(a);
        if (body) this.#add(body.position, normal, scale, TOUCH, thickness);
      }
      for (const { point, normal } of frame.contacts) this.#add(point, normal, 1.5 * scale, CONTACT, 1.6 * thickness);
    }
  }

  /**
   * @param {Vec} from
   * @param {Vec} vector
   * @param {number} scale
   * @param {Color} color
   * @param {number} thickness
   */
  #add(from, vector, scale, color, thickness) {
    const length = lengthOf(vector) * scale;
    if (length < thickness) return;
    const head = Math.min(8 * thickness, length / 2);
    const tip = new Vector3().copy(vector).multiplyScalar(scale).add(from);
    const neck = tip.clone().lerp(from, head / length);
    this.#shafts.add(rodMatrix(from, neck, thickness), color);
    this.#heads.add(rodMatrix(neck, tip, head / 2.8), color);
  }
}

/** Joints: a pivot at each anchor, an arm from it to its body, and the link or axis between, coloured by type. */
export class Joints extends Group {
  #rods;
  #pivots;
  #showThrough;
  #radius;
  #second = false;

  /** @param {Action} action */
  constructor(action) {
    super();
    const material = new MeshLambertMaterial();
    this.#rods = new Batch(this, geometryFor("cylinder", 8), material, true);
    this.#pivots = new Batch(this, geometryFor("ball", 12), material, true);
    this.#radius = Math.max(action.bodySize / 40, action.size / 1200);
    // A joint that lies inside its bodies still shows, faintly.
    const faint = new MeshBasicMaterial({ depthTest: false, transparent: true, opacity: 0.45 });
    this.#showThrough = new Batch(this, geometryFor("ball", 12), faint);
  }

  /** @param {(Frame | null)[]} frames */
  show(frames) {
    for (const batch of [this.#rods, this.#pivots, this.#showThrough]) batch.clear();
    frames.forEach((frame, index) => {
      this.#second = index > 0;
      for (const placed of frame?.joints ?? []) this.#add(/** @type {Frame} */ (frame), placed);
    });
  }

  /**
   * @param {Frame} frame
   * @param {PlacedJoint} placed
   */
  #add(frame, { joint, anchorA, anchorB, axis }) {
    const radius = this.#radius;
    const color = jointColor(joint.type);
    for (const [anchor, id] of /** @type {[Vec, number | undefined][]} */ ([
      [anchorA, joint.a],
      [anchorB, joint.b],
    ])) {
      const pivot = new Matrix4()
        .makeScale(3 * radius, 3 * radius, 3 * radius)
        .setPosition(anchor.x, anchor.y, anchor.z);
      if (!this.#second) this.#pivots.add(pivot, color);
      this.#showThrough.add(pivot, this.#second ? SECOND : color);
      const body = bodyIn(frame, id ?? null);
      if (body && body.definition.type !== "static") this.#rod(body.position, anchor, 0.7, ARM);
    }
    if (joint.type === "spring") this.#coil(anchorA, anchorB, color);
    else this.#rod(anchorA, anchorB, joint.type === "rope" ? 0.6 : 1, color);
    if (lengthOf(axis) > 0) {
      const reach = new Vector3().copy(axis).setLength((joint.type === "slider" ? 40 : 12) * radius);
      this.#rod(reach.clone().add(anchorB), reach.negate().add(anchorB), 1.2, color);
    }
  }

  /**
   * @param {Vec} from
   * @param {Vec} to
   * @param {Color} color
   */
  #coil(from, to, color) {
    const [turns, stepsPerTurn] = [10, 8];
    const steps = turns * stepsPerTurn;
    const onto = rodMatrix(from, to, 5 * this.#radius);
    let last = from;
    for (let i = 0; i <= steps; i++) {
      const angle = (2 * Math.PI * i) / stepsPerTurn;
      const next = new Vector3(1, 1.6 * (i / steps - 0.5), 0).applyAxisAngle(UP, angle).applyMatrix4(onto);
      this.#rod(last, next, 0.7, color);
      last = next;
    }
    this.#rod(last, to, 0.7, color);
  }

  /**
   * @param {Vec} from
   * @param {Vec} to
   * @param {number} weight
   * @param {Color} color
   */
  #rod(from, to, weight, color) {
    const radius = weight * this.#radius * (this.#second ? 0.8 : 1);
    this.#rods.add(rodMatrix(from, to, radius), this.#second ? SECOND : color);
  }
}
