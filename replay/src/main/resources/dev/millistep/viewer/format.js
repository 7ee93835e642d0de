// The data in the page. The Java classes named here write it.

/** @typedef {{x: number, y: number, z: number}} Vec */
/** @typedef {{yaw: number, pitch: number, roll: number}} Facing */

/** @typedef {{x: number, y: number, z: number, w: number}} Turn A quaternion of any length. */

/**
 * The last block (Page).
 *
 * @typedef {object} Index
 * @property {TakeIndex[]} takes one run, or two that are overlaid
 * @property {Parting} [parting]
 */

/**
 * @typedef {object} TakeIndex
 * @property {string} name
 * @property {string} [warning]
 * @property {number} first the first tick
 * @property {number} last
 * @property {number} tickRate in ticks a second
 * @property {number} log the block that holds the changes
 * @property {Record<string, number>} geometry the block of each hull, mesh and heightfield, by its id
 * @property {{first: number, block: number}[]} chunks each has one block for each of the TABLES
 * @property {number[]} contacts how many began at each tick
 */

/**
 * @typedef {object} Parting
 * @property {number} [tick] absent if the two never part
 * @property {string} summary
 * @property {{entityId: number, subject: string, field: string, left: string, right: string}[]} differences
 */

/**
 * What seldom changes about an entity (Facts).
 *
 * @typedef {object} Definition
 * @property {"dynamic" | "kinematic" | "static" | "none"} type
 * @property {string} [name]
 * @property {string} [kind]
 * @property {Record<string, number | boolean>} [settings]
 * @property {Collider[]} [colliders]
 * @property {Vec} [at] a static body's pose
 * @property {Facing} [facing]
 * @property {Turn} [turn] the same, exactly
 * @property {boolean} [grounded] of a static body
 * @property {boolean} [off]
 */

/**
 * @typedef {object} Collider
 * @property {"box" | "ball" | "capsule" | "cylinder" | "segment" | "hull" | "mesh" | "heightfield"} shape
 * @property {Vec} [size]
 * @property {number} [r]
 * @property {number} [half]
 * @property {Vec} [from]
 * @property {Vec} [to]
 * @property {Vec} [at]
 * @property {Facing} [facing]
 * @property {Turn} [turn] the same exactly, if it was given as a quaternion
 * @property {string} [geometry] the id of a hull, a mesh or a heightfield
 * @property {boolean} [sensor]
 * @property {boolean} [off]
 * @property {string} text the engine's own description
 */

/** @typedef {{type: string, name?: string, a: number, b?: number, text: string}} Joint */
/** @typedef {{gravity?: Vec, planar?: boolean, overloaded?: boolean, rewound?: number}} WorldFacts */
/** @typedef {number | boolean | string | number[] | {long: string} | {entity: number}} FieldValue */

/**
 * @typedef {object} WorldEvent
 * @property {"entered" | "left" | "leftBounds" | "broke"} type
 * @property {number} a
 * @property {number} [b] the sensor's body, or the joint's other one
 * @property {number} [collider] the sensor's index on its body
 * @property {{id: number, name?: string, type: string}} [joint] the one that broke
 */

/**
 * One entry of the log: the tick, what changed, and its new value, or null if it is gone (ChangeLog).
 *
 * @typedef {[number, "entity", number, Definition | null]
 *   | [number, "joint", number, Joint | null]
 *   | [number, "world", number, WorldFacts]
 *   | [number, "event", number, WorldEvent]
 *   | [number, "field", number, FieldValue | null, string]} Change
 */

/** The id under which the game's own state is logged. */
export const GAME = 0;

/** The tables of a chunk, in the order of their blocks (PageChunk). */
export const TABLES = { motion: 0, touches: 1, contacts: 2, joints: 3, hashes: 4 };

/** Where each read starts in a row of the motion table. All but the flags have three channels. */
export const MOTION = { velocity: 0, position: 3, spin: 6, facing: 9, groundVelocity: 12, flags: 15 };

export const GROUNDED = 1;
export const SLEEPING = 2;

/** The contacts table holds a force in two parts, and the low one has this range. */
export const FORCE_SPLIT = 2 ** 24;
