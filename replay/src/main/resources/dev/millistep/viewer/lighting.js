import { DirectionalLight, Group, HemisphereLight, Mesh, PlaneGeometry, ShadowMaterial, Vector3 } from "three";
/** @import {Action} from "./action.js" */

const SHADOW_MAP_SIZE = 2048;

/** @param {Action} action */
export function toSun({ planar }) {
  return (planar ? new Vector3(-0.22, 0.3, 1) : new Vector3(-0.4, 1, 0.5)).normalize();
}

/** A sky, and a sun whose shadows are sharpest where the camera looks. */
export class Lighting extends Group {
  #sun = new DirectionalLight(0xfff4e5, 2.5);
  #action;
  #toSun;
  /** @type {Mesh | undefined} */
  #backdrop;

  /** @param {Action} action */
  constructor(action) {
    super();
    this.#action = action;
    this.#toSun = toSun(action);
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(SHADOW_MAP_SIZE);
    this.#sun.shadow.radius = 1.5;
    const fill = new DirectionalLight(0xcfe0ff, 0.7);
    fill.position.set(1, 0.25, 0.3);
    this.add(new HemisphereLight(0xe6eeff, 0x6a6875, 1.45), fill, this.#sun, this.#sun.target);
    if (action.planar) {
      // Seen face on, a planar world has nothing for its shadows to fall on.
      this.#backdrop = new Mesh(new PlaneGeometry(), new ShadowMaterial({ opacity: 0.3, depthWrite: false }));
      this.#backdrop.receiveShadow = true;
      this.#backdrop.renderOrder = -1;
      this.add(this.#backdrop);
    }
  }

  /** A point far off towards the sun. */
  get farSun() {
    return this.#action.bounds.getCenter(new Vector3()).addScaledVector(this.#toSun, 20 * this.#action.size);
  }

  /**
   * @param {Vector3} centre
   * @param {number} viewWidth
   */
  aim(centre, viewWidth) {
    const { size, bodySize, bounds } = this.#action;
    const reach = Math.min(viewWidth * 0.8, size);
    const depth = reach + size;
    const texel = (2 * reach) / SHADOW_MAP_SIZE;
    this.#sun.target.position.copy(centre);
    this.#sun.position.copy(centre).addScaledVector(this.#toSun, depth);
    const { shadow } = this.#sun;
    Object.assign(shadow.camera, { left: -reach, right: reach, bottom: -reach, top: reach, near: 0, far: 2 * depth });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = 1.5 * texel;
    this.#backdrop?.position.set(centre.x, centre.y, (bounds.min.z + bounds.max.z - 1.2 * bodySize) / 2);
    this.#backdrop?.scale.setScalar(2 * reach);
  }
}
