import { obtain } from "./history.js";
import { bodyIn } from "./take.js";
/** @import {Definition} from "./format.js" */
/** @import {Body, Take} from "./take.js" */

/**
 * What the user selects: an entity of the first run, by its id, with its twin in the second; or an entity that only the
 * second run has, by minus its id.
 *
 * @typedef {number} Subject
 */

/** @typedef {{id: number, definition: Definition, born: number, start: Body | undefined}} Candidate */

/** @param {Candidate} candidate */
const shapesOf = ({ definition }) => definition.colliders?.map(({ text }) => text);

/** @param {Candidate} candidate */
const roleOf = ({ definition: { name, kind, settings } }) => [name, kind, settings?.owner];

/**
 * Ways to tell that two entities are the same, the surest first. Ids alone will not do, since one more body in a run
 * shifts all that come after it. Every way needs equal names.
 *
 * @type {((candidate: Candidate) => unknown[])[]}
 */
const LIKENESSES = [
  (one) => [roleOf(one), one.born, shapesOf(one), one.start?.position],
  (one) => [roleOf(one), one.born, one.definition.type, one.id],
  (one) => [roleOf(one), one.born, shapesOf(one)],
  (one) => (one.definition.name ? [one.definition.name] : [roleOf(one), shapesOf(one)]),
];

/** Which entity of the second run is which of the first. */
export class Pairing {
  /** @type {Map<number, number>} */
  #inSecond = new Map();
  /** @type {Map<number, number>} */
  #inFirst = new Map();
  #takes;

  /** @param {Take[]} takes */
  static async of(takes) {
    const pairing = new Pairing(takes);
    if (takes.length < 2) return pairing;
    const start = Math.max(...takes.map((take) => take.index.first));
    const [first, second] = await Promise.all(takes.map((take) => candidates(take, start)));
    for (const likeness of LIKENESSES) pairing.#pair(first, second, (one) => JSON.stringify(likeness(one)));
    return pairing;
  }

  /** @param {Take[]} takes */
  constructor(takes) {
    this.#takes = takes;
  }

  /**
   * @param {number} run 0 or 1
   * @param {number} id
   * @returns {Subject}
   */
  subjectOf(run, id) {
    return run === 0 ? id : (this.#inFirst.get(id) ?? -id);
  }

  /**
   * Returns null if that run has no such entity.
   *
   * @param {number} run
   * @param {Subject | null} subject
   */
  idIn(run, subject) {
    if (subject === null) return null;
    if (run === 0) return subject > 0 ? subject : null;
    return subject < 0 ? -subject : (this.#inSecond.get(subject) ?? null);
  }

  /**
   * Whether an id means the same entity in both runs, or is used by one run only for an entity that the other lacks.
   *
   * @param {number} id
   */
  agreesOn(id) {
    if (this.#inSecond.has(id) || this.#inFirst.has(id)) return this.#inSecond.get(id) === id;
    return !this.#takes.every((take) => take.history.entities.has(id));
  }

  /**
   * Names a subject as the engine's messages do, with the second run's id if that is another.
   *
   * @param {Subject} subject
   * @param {number} tick
   */
  label(subject, tick) {
    if (subject < 0) return `${this.#takes[1].history.label(-subject, tick)} of the second run`;
    const twin = this.#inSecond.get(subject) ?? subject;
    return this.#takes[0].history.label(subject, tick) + (twin === subject ? "" : ` (${twin} in the second run)`);
  }

  /**
   * Pairs those with equal keys in order of id.
   *
   * @param {Candidate[]} first
   * @param {Candidate[]} second
   * @param {(candidate: Candidate) => string} keyOf
   */
  #pair(first, second, keyOf) {
    /** @type {Map<string, number[]>} the lowest id comes last */
    const waiting = new Map();
    for (const one of second.toReversed()) {
      if (!this.#inFirst.has(one.id)) obtain(waiting, keyOf(one), () => []).push(one.id);
    }
    for (const one of first) {
      const twin = this.#inSecond.has(one.id) ? undefined : waiting.get(keyOf(one))?.pop();
      if (twin === undefined) continue;
      this.#inSecond.set(one.id, twin);
      this.#inFirst.set(twin, one.id);
    }
  }
}

/**
 * @param {Take} take
 * @param {number} start the first tick that both runs can have
 * @returns {Promise<Candidate[]>}
 */
async function candidates(take, start) {
  const frame = await take.frame(start);
  return [...take.history.entities].map(([id, versions]) => {
    const born = Math.max(start, versions.ticks[0]);
    return { id, definition: /** @type {Definition} */ (versions.near(born)), born, start: bodyIn(frame, id) };
  });
}
