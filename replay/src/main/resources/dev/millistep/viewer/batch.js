import { BoxGeometry, Color, CylinderGeometry, InstancedMesh, SphereGeometry } from "three";
/** @import {BufferGeometry, Material, Matrix4, Object3D, Raycaster} from "three" */
/** @import {Primitive} from "./shapes.js" */

/**
 * @param {Primitive} form
 * @param {number} sides of a circle, a multiple of 4
 */
export function geometryFor(form, sides) {
  switch (form) {
    case "box":
      return new BoxGeometry(2, 2, 2);
    case "ball":
      return new SphereGeometry(1, sides, sides / 2);
    case "dome":
      return new SphereGeometry(1, sides, sides / 4, 0, 2 * Math.PI, 0, Math.PI / 2);
    case "cylinder":
    case "tube":
      return new CylinderGeometry(1, 1, 2, sides, 1, form === "tube");
  }
}

/** Any number of copies of one geometry, in one draw call. */
export class Batch {
  /** @type {number[]} the entity that each copy shows */
  #ids = [];
  #parent;

  /**
   * @param {Object3D} parent
   * @param {BufferGeometry} geometry
   * @param {Material} material
   * @param {boolean} castsShadow
   */
  constructor(parent, geometry, material, castsShadow = false) {
    this.#parent = parent;
    this.mesh = this.#newMesh(geometry, material, 16, castsShadow);
  }

  clear() {
    this.mesh.count = this.#ids.length = 0;
    this.mesh.visible = false;
  }

  /**
   * @param {Matrix4} matrix
   * @param {Color} color
   * @param {number} id
   */
  add(matrix, color, id = 0) {
    const index = this.#ids.push(id) - 1;
    if (index === this.mesh.instanceMatrix.count) this.#grow();
    const { mesh } = this;
    mesh.setMatrixAt(index, matrix);
    mesh.setColorAt(index, color);
    mesh.count = index + 1;
    mesh.visible = mesh.instanceMatrix.needsUpdate = true;
    if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
  }

  /**
   * @param {Raycaster} ray
   * @returns {{id: number, distance: number}[]}
   */
  hits(ray) {
    this.mesh.computeBoundingSphere();
    return ray
      .intersectObject(this.mesh)
      .map(({ instanceId = 0, distance }) => ({ id: this.#ids[instanceId], distance }));
  }

  #grow() {
    const old = this.mesh;
    this.mesh = this.#newMesh(old.geometry, old.material, 4 * old.instanceMatrix.count, old.castShadow);
    this.mesh.instanceMatrix.array.set(old.instanceMatrix.array);
    this.mesh.instanceColor?.array.set(old.instanceColor?.array ?? []);
    old.removeFromParent().dispose();
  }

  /**
   * @param {BufferGeometry} geometry
   * @param {Material} material
   * @param {number} capacity
   * @param {boolean} castShadow
   */
  #newMesh(geometry, material, capacity, castShadow) {
    const mesh = new InstancedMesh(geometry, material, capacity);
    mesh.setColorAt(0, new Color());
    Object.assign(mesh, { castShadow, receiveShadow: !material.transparent, frustumCulled: false, count: 0 });
    this.#parent.add(mesh);
    return mesh;
  }
}
