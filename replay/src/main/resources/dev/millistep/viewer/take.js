import { FORCE_SPLIT, GROUNDED, MOTION, SLEEPING, TABLES } from "./format.js";
import { readGeometry } from "./geometry.js";
import { countUpTo, History, obtain } from "./history.js";
import { SeriesTable } from "./series.js";
/** @import {Blocks} from "./blocks.js" */
/** @import {Change, Definition, Facing, Joint, TakeIndex, Vec, WorldEvent} from "./format.js" */
/** @import {Geometry} from "./geometry.js" */

/**
 * @typedef {object} Body
 * @property {number} id
 * @property {Definition} definition
 * @property {Vec} position
 * @property {Facing} facing
 * @property {Vec} velocity
 * @property {Vec} spin
 * @property {Vec} groundVelocity
 * @property {boolean} grounded
 * @property {boolean} sleeping
 */

/** @typedef {{a: number, b: number, normal: Vec}} Touch The normal points from b to a. */
/** @typedef {Touch & {point: Vec, force: number}} Contact */
/** @typedef {{id: number, joint: Joint, anchorA: Vec, anchorB: Vec, axis: Vec}} PlacedJoint */

/**
 * The world at one tick.
 *
 * @typedef {object} Frame
 * @property {number} tick
 * @property {History} history
 * @property {string} hash
 * @property {Map<number, Body>} movers
 * @property {Map<number, Body>} scenery the static bodies: the same object for as long as they stay the same
 * @property {Touch[]} touches each pair once
 * @property {Contact[]} contacts
 * @property {PlacedJoint[]} joints
 * @property {WorldEvent[]} events
 */

export const ZERO = { x: 0, y: 0, z: 0 };
const STILL = { velocity: ZERO, spin: ZERO, groundVelocity: ZERO, sleeping: false };

/** Enough to scrub to and fro without unpacking again, at a few megabytes each. */
const CHUNKS_KEPT = 8;

/** One run of a world, as the engine computed it. */
export class Take {
  /** @type {Map<number, Promise<SeriesTable[]>>} the least recently used comes first */
  #chunks = new Map();
  #scenery = { version: -1, bodies: new Map() };
  #blocks;
  #chunkStarts;

  /**
   * @param {Blocks} blocks
   * @param {TakeIndex} index
   */
  static async load(blocks, index) {
    return new Take(blocks, index, new History(/** @type {Change[]} */ (await blocks.json(index.log))));
  }

  /**
   * @param {Blocks} blocks
   * @param {TakeIndex} index
   * @param {History} history
   */
  constructor(blocks, index, history) {
    this.index = index;
    this.history = history;
    this.#blocks = blocks;
    this.#chunkStarts = index.chunks.map((chunk) => chunk.first);
  }

  /**
   * @param {number} tick
   * @returns {Promise<Frame | null>} null if the run does not have that tick
   */
  async frame(tick) {
    if (tick < this.index.first || tick > this.index.last) return null;
    const chunk = countUpTo(this.#chunkStarts, tick) - 1;
    const tables = await this.#chunk(chunk);
    const offset = tick - this.#chunkStarts[chunk];
    const [motion, touches, contacts] = [tables[TABLES.motion], tables[TABLES.touches], tables[TABLES.contacts]];
    const [joints, hashes] = [tables[TABLES.joints], tables[TABLES.hashes]];
    return {
      tick,
      history: this.history,
      hash: hashes.channels.map((half) => (half[offset] >>> 0).toString(16).padStart(8, "0")).join(""),
      movers: new Map(motion.at(offset, ([id], row) => [id, this.#mover(id, tick, motion, row)])),
      scenery: this.#sceneryAt(tick),
      touches: touches.at(offset, ([a, b], row) => ({ a, b, normal: touches.vec(row, 0) })),
      contacts: contacts.at(offset, ([a, b], row) => ({
        a,
        b,
        point: contacts.vec(row, 0),
        normal: contacts.vec(row, 3),
        force: contacts.channels[6][row] * FORCE_SPLIT + contacts.channels[7][row],
      })),
      joints: joints.at(offset, ([id], row) => ({
        id,
        joint: /** @type {Joint} */ (this.history.joints.get(id)?.at(tick)),
        anchorA: joints.vec(row, 0),
        anchorB: joints.vec(row, 3),
        axis: joints.vec(row, 6),
      })),
      events: this.history.events.get(tick) ?? [],
    };
  }

  /**
   * Goes through the ticks at which a body could move, a chunk at a time, so that the page stays alive meanwhile.
   *
   * @param {number} id
   * @returns {AsyncGenerator<{tick: number, height: number, speed: number}[]>}
   */
  async *path(id) {
    for (const { first, block } of this.index.chunks) {
      const motion = await this.#table(block + TABLES.motion);
      yield motion.runs
        .filter((run) => run.key[0] === id)
        .flatMap((run) =>
          Array.from({ length: run.length }, (_, i) => ({
            tick: first + run.first + i,
            height: motion.vec(run.row + i, MOTION.position).y,
            speed: lengthOf(motion.vec(run.row + i, MOTION.velocity)),
          })),
        );
    }
  }

  /** @param {number} chunk */
  #chunk(chunk) {
    const { block } = this.index.chunks[chunk];
    const unpack = () => Promise.all(Object.values(TABLES).map((table) => this.#table(block + table)));
    const tables = obtain(this.#chunks, chunk, unpack);
    this.#chunks.delete(chunk);
    this.#chunks.set(chunk, tables);
    if (this.#chunks.size > CHUNKS_KEPT) this.#chunks.delete([...this.#chunks.keys()][0]);
    return tables;
  }

  /** @param {number} block */
  async #table(block) {
    return new SeriesTable(await this.#blocks.bytes(block));
  }

  /**
   * @param {number} id
   * @param {number} tick
   * @param {SeriesTable} motion
   * @param {number} row
   * @returns {Body}
   */
  #mover(id, tick, motion, row) {
    const { x: yaw, y: pitch, z: roll } = motion.vec(row, MOTION.facing);
    const flags = motion.channels[MOTION.flags][row];
    return {
      id,
      definition: /** @type {Definition} */ (this.history.definition(id, tick)),
      position: motion.vec(row, MOTION.position),
      facing: { yaw, pitch, roll },
      velocity: motion.vec(row, MOTION.velocity),
      spin: motion.vec(row, MOTION.spin),
      groundVelocity: motion.vec(row, MOTION.groundVelocity),
      grounded: (flags & GROUNDED) !== 0,
      sleeping: (flags & SLEEPING) !== 0,
    };
  }

  /**
   * @param {number} tick
   * @returns {Map<number, Body>}
   */
  #sceneryAt(tick) {
    const version = this.history.sceneryVersion(tick);
    if (version !== this.#scenery.version) {
      /** @type {Map<number, Body>} */
      const bodies = new Map();
      for (const [id, versions] of this.history.entities) {
        const definition = versions.at(tick);
        if (definition?.type !== "static") continue;
        const { at = ZERO, facing = { yaw: 0, pitch: 0, roll: 0 }, grounded = false } = definition;
        bodies.set(id, { id, definition, position: at, facing, grounded, ...STILL });
      }
      this.#scenery = { version, bodies };
    }
    return this.#scenery.bodies;
  }
}

/**
 * Unpacks the hulls, meshes and heightfields of all the runs, by id.
 *
 * @param {Blocks} blocks
 * @param {TakeIndex[]} takes
 */
export async function loadGeometry(blocks, takes) {
  /** @type {Map<string, Geometry>} */
  const geometry = new Map();
  for (const [id, block] of takes.flatMap((take) => Object.entries(take.geometry))) {
    if (!geometry.has(id)) geometry.set(id, readGeometry(await blocks.bytes(block)));
  }
  return geometry;
}

/**
 * @param {Frame | null | undefined} frame
 * @param {number | null} id
 */
export function bodyIn(frame, id) {
  return id === null ? undefined : (frame?.movers.get(id) ?? frame?.scenery.get(id));
}

/** @param {Vec} vec */
export function lengthOf({ x, y, z }) {
  return Math.hypot(x, y, z);
}
