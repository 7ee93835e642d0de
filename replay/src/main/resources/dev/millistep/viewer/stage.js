import { Raycaster, Scene, Vector2, Vector3, WebGLRenderer } from "three";
import { Camera } from "./camera.js";
import { Cutaway } from "./cutaway.js";
import { Layer } from "./layer.js";
import { Lighting } from "./lighting.js";
import { Arrows, Joints } from "./markers.js";
import { isSurface } from "./shapes.js";
import { bodyIn } from "./take.js";
/** @import {Action} from "./action.js" */
/** @import {Collider} from "./format.js" */
/** @import {Look} from "./layer.js" */
/** @import {Pairing, Subject} from "./pairing.js" */
/** @import {Body, Frame} from "./take.js" */

/** @typedef {{normals: boolean, velocities: boolean, cutaway: boolean, follow: boolean}} Options */

/** @type {Record<string, Look>} */
const LOOKS = {
  solid: { finish: "solid", shadow: true },
  sensor: { finish: "sensor" },
  glass: { finish: "glass" },
  ghost: { finish: "ghost" },
  halo: { finish: "halo" },
  tint: { finish: "tint" },
  hidden: { finish: "hidden" },
};

/** Draws the world. */
export class Stage {
  #scene = new Scene();
  #renderer;
  #pairing;
  #action;
  #layers;
  #arrows;
  #joints;
  #lighting;
  /** @type {Subject | null} */
  #followed = null;
  /** @type {{bodies: Map<number, Body>, cutaway: Cutaway, hasSurface: boolean, unshaded: Set<Collider>, cut?: Set<Collider>} | null} */
  #scenery = null;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Pairing} pairing
   * @param {Action} action
   * @param {() => void} onChange called when the view needs drawing again
   */
  constructor(canvas, pairing, action, onChange) {
    this.#pairing = pairing;
    this.#action = action;
    this.#renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.#renderer.shadowMap.enabled = true;
    this.camera = new Camera(canvas, action);
    this.camera.controls.addEventListener("change", onChange);
    const layer = () => new Layer(action);
    this.#layers = { scenery: layer(), hidden: layer(), movers: layer(), ghosts: layer(), halo: layer() };
    // Only scenery may hide a body, so the outlines are drawn between the two.
    this.#layers.scenery.renderOrder = -2;
    this.#layers.hidden.renderOrder = -1;
    this.#arrows = new Arrows(action);
    this.#joints = new Joints(action);
    this.#lighting = new Lighting(action);
    this.#scene.add(...Object.values(this.#layers), this.#arrows, this.#joints, this.#lighting);
    canvas.addEventListener("webglcontextrestored", onChange);
  }

  /**
   * @param {(Frame | null)[]} frames of the first run and, if there is one, the second
   * @param {Subject | null} selected
   * @param {Options} options
   */
  draw(frames, selected, options) {
    const [frame, second = null] = frames;
    const [id, secondId] = [0, 1].map((run) => this.#pairing.idIn(run, selected));
    const body = bodyIn(frame, id) ?? bodyIn(second, secondId);
    const followed = options.follow ? body : undefined;
    this.#fit();
    if (followed) this.camera.centreOn(followed.position);
    if (followed && selected !== this.#followed) this.camera.approach();
    this.#followed = followed ? selected : null;
    this.camera.fitDepth();
    const { viewWidth } = this.camera;
    const pixel = viewWidth / Math.max(this.#renderer.domElement.clientWidth, this.#renderer.domElement.clientHeight);
    const { hidden, movers, ghosts, halo } = this.#layers;
    this.#showScenery(
      frame,
      options.cutaway ? (followed ? [new Vector3().copy(followed.position)] : this.#action.spots) : [],
    );
    movers.show(frame, frame?.movers.values() ?? [], (collider) => (collider.sensor ? LOOKS.sensor : LOOKS.solid));
    // A mesh cannot be cut away as a box is, since it is often the floor too.
    const outlined = options.cutaway && this.#scenery?.hasSurface ? frame : null;
    hidden.show(outlined, frame?.movers.values() ?? [], (collider) =>
      collider.sensor || isSurface(collider) ? null : LOOKS.hidden,
    );
    ghosts.show(second, second ? strays(second, frame, this.#pairing, secondId) : [], () => LOOKS.ghost);
    const cut = this.#scenery?.cut;
    const rim = (/** @type {Collider} */ collider) => {
      if (isSurface(collider)) return LOOKS.tint;
      return collider.sensor || cut?.has(collider) || !bodyIn(frame, id) ? LOOKS.sensor : LOOKS.halo;
    };
    halo.show(frame ?? second, body ? [body] : [], rim, 2.5 * pixel);
    this.#arrows.show(frame ?? second, options, 0.8 * pixel);
    this.#joints.show(frames);
    this.#lighting.aim(this.camera.controls.target, viewWidth);
    this.#renderer.render(this.#scene, this.camera);
  }

  /**
   * Returns the body under the pointer. A moving body can be picked through a sensor or a cut-away wall, or by its outline.
   *
   * @param {MouseEvent} event
   */
  pick({ offsetX, offsetY }) {
    const { clientWidth, clientHeight } = this.#renderer.domElement;
    const ray = new Raycaster();
    ray.setFromCamera(new Vector2((2 * offsetX) / clientWidth - 1, 1 - (2 * offsetY) / clientHeight), this.camera);
    const { scenery, hidden, movers, ghosts } = this.#layers;
    const [outlined] = hidden.hits(ray).sort((a, b) => a.distance - b.distance);
    const hits = [
      ...[scenery, movers].flatMap((layer) => layer.hits(ray)),
      ...ghosts.hits(ray).map((hit) => ({ ...hit, id: this.#pairing.subjectOf(1, hit.id) })),
    ].sort((a, b) => a.distance - b.distance);
    const opaque = hits.find(({ finish }) => finish !== "sensor" && finish !== "glass");
    if (opaque?.finish !== "scenery") return (opaque ?? hits[0])?.id ?? null;
    if (outlined) return outlined.id;
    return (hits.find(({ finish, distance }) => finish === "sensor" && distance <= opaque.distance) ?? opaque).id;
  }

  #fit() {
    const { clientWidth, clientHeight, width, height } = this.#renderer.domElement;
    const density = Math.min(devicePixelRatio, 2);
    const [wide, high] = [clientWidth, clientHeight].map((length) => Math.max(1, Math.round(length * density)));
    if (wide === width && high === height) return;
    this.#renderer.setSize(wide, high, false);
    this.camera.resize(wide / high);
  }

  /**
   * There may be very many static bodies, so they are placed again only when something about them has changed.
   *
   * @param {Frame | null} frame
   * @param {Vector3[]} spots what must stay in sight
   */
  #showScenery(frame, spots) {
    this.#layers.scenery.visible = frame !== null;
    if (!frame) return;
    if (this.#scenery?.bodies !== frame.scenery) {
      const cutaway = new Cutaway(frame.scenery.values(), this.#action);
      this.#scenery = {
        bodies: frame.scenery,
        cutaway,
        hasSurface: [...frame.scenery.values()].some(({ definition }) => definition.colliders?.some(isSurface)),
        unshaded: cutaway.inTheWay(this.#lighting.farSun, this.#action.spots),
      };
    }
    const { cutaway, unshaded, cut: before } = this.#scenery;
    const cut = cutaway.inTheWay(this.camera.position, spots);
    if (before?.size === cut.size && [...cut].every((collider) => before.has(collider))) return;
    this.#scenery.cut = cut;
    this.#layers.scenery.show(frame, frame.scenery.values(), (collider) => {
      if (collider.sensor) return LOOKS.sensor;
      return cut.has(collider) ? LOOKS.glass : { finish: "scenery", shadow: !unshaded.has(collider) };
    });
  }
}

/**
 * The bodies of the second run that differ to the eye from the first's, and the selected one.
 *
 * @param {Frame} second
 * @param {Frame | null} first
 * @param {Pairing} pairing
 * @param {number | null} selected its id in the second run
 */
function* strays(second, first, pairing, selected) {
  for (const bodies of [second.movers, second.scenery]) {
    for (const body of bodies.values()) {
      const twin = bodyIn(first, pairing.subjectOf(1, body.id));
      if (!twin || !looksTheSame(body, twin) || (body.id === selected && bodies === second.movers)) yield body;
    }
  }
}

/**
 * @param {Body} a
 * @param {Body} b
 */
function looksTheSame(a, b) {
  const [p, q, f, g] = [a.position, b.position, a.facing, b.facing];
  const [ours, theirs] = [a.definition.colliders ?? [], b.definition.colliders ?? []];
  const samePose =
    p.x === q.x && p.y === q.y && p.z === q.z && f.yaw === g.yaw && f.pitch === g.pitch && f.roll === g.roll;
  return samePose && ours.length === theirs.length && ours.every(({ text }, i) => text === theirs[i].text);
}
