import { jointColor } from "./colors.js";
import { byId, element, link } from "./dom.js";
import { GAME } from "./format.js";
import { bodyIn } from "./take.js";
/** @import {FieldValue, Parting, Vec, WorldEvent} from "./format.js" */
/** @import {Pairing, Subject} from "./pairing.js" */
/** @import {Frame} from "./take.js" */

/** @typedef {string | {entity: number} | {joint: string, type: string}} Text Plain text, a link to an entity, or a joint. */
/** @typedef {[Text, ...Text[]]} Row A heading, and the pieces of its value. */

/** A pile has thousands of contacts at once. */
const MOST_ROWS = 60;

/** Where the inspector shows each of the fields that a difference can name. */
const ROW_OF_FIELD = new Map(
  ["x y z", "vx vy vz", "yaw pitch roll", "wx wy wz"].flatMap((row) => row.split(" ").map((field) => [field, row])),
);

/** Shows the reads of the selected entity, or of the world, in contract units. Two runs get a line each where they differ. */
export class Inspector {
  #subject = byId("subject", HTMLElement);
  #details = byId("details", HTMLElement);
  #pairing;
  #select;
  #parting;

  /**
   * @param {Pairing} pairing
   * @param {(subject: Subject) => void} select
   * @param {Parting | undefined} parting
   */
  constructor(pairing, select, parting) {
    this.#pairing = pairing;
    this.#select = select;
    this.#parting = parting;
  }

  /**
   * @param {(Frame | null)[]} frames
   * @param {Subject | null} subject
   */
  show(frames, subject) {
    const pairing = this.#pairing;
    const tick = frames.find((frame) => frame !== null)?.tick ?? 0;
    const text = (/** @type {Text} */ piece) => {
      if (typeof piece === "string") return piece;
      if ("entity" in piece) return link(pairing.label(piece.entity, tick), () => this.#select(piece.entity));
      const name = element("span", "", piece.joint);
      name.style.color = jointColor(piece.type).getStyle();
      return name;
    };
    // The engine tells apart values that round to the same read.
    const parted = (this.#parting?.tick === tick ? this.#parting.differences : [])
      .filter(({ entityId }) => entityId === (subject ?? GAME) && pairing.agreesOn(entityId))
      .map(({ field }) => ROW_OF_FIELD.get(field) ?? field.replace(/^fields\./, ""));

    const runs = frames.map((frame, run) => {
      const id = pairing.idIn(run, subject);
      if (!frame) return { Reads: [/** @type {Row} */ (["tick", "not in this run"])] };
      return subject !== null && id === null ? {} : linkSubjects(sectionsOf(frame, id), pairing, run);
    });
    const titles = new Set(runs.flatMap((sections) => Object.keys(sections)));
    this.#subject.textContent = subject === null ? "World" : pairing.label(subject, tick);
    this.#details.replaceChildren(
      ...[...titles].flatMap((title) =>
        table(
          title,
          runs.map((sections) => sections[title] ?? []),
          text,
          parted,
        ),
      ),
    );
  }
}

/**
 * Turns one run's ids into subjects, so that the two runs' rows about one entity line up.
 *
 * @param {Record<string, Row[]>} sections
 * @param {Pairing} pairing
 * @param {number} run
 * @returns {Record<string, Row[]>}
 */
function linkSubjects(sections, pairing, run) {
  const relink = (/** @type {Text} */ piece) =>
    typeof piece === "object" && "entity" in piece ? { entity: pairing.subjectOf(run, piece.entity) } : piece;
  const entries = Object.entries(sections).map(([title, rows]) => [title, rows.map((row) => row.map(relink))]);
  return Object.fromEntries(entries);
}

/**
 * @param {string} title
 * @param {Row[][]} runs
 * @param {(piece: Text) => Node | string} text
 * @param {string[]} parted
 */
function table(title, runs, text, parted) {
  const [first, second = first] = runs.map(keyed);
  const keys = [...new Set([...first.keys(), ...second.keys()])];
  if (keys.length === 0) return [];
  const rows = keys.slice(0, title === "Fields" || title === "State" ? undefined : MOST_ROWS).map((key) => {
    const [a, b] = [first.get(key), second.get(key)];
    const [heading] = /** @type {Row} */ (a ?? b);
    const value = (/** @type {Row | undefined} */ row) => row?.slice(1).map(text) ?? ["absent"];
    const cell = element("td", "", element("div", "", ...value(a)));
    const differs = JSON.stringify(a) !== JSON.stringify(b);
    if (differs) cell.append(element("div", "second", ...value(b)));
    const picked = differs || (typeof heading === "string" && parted.includes(heading));
    return element("tr", picked ? "differs" : "", element("th", "", text(heading)), cell);
  });
  const caption = keys.length > rows.length ? `${title}: ${rows.length} of ${keys.length}` : title;
  return [element("table", "", element("caption", "", caption), ...rows)];
}

/**
 * Keys each row by its heading, and by how many had that heading before it.
 *
 * @param {Row[]} rows
 */
function keyed(rows) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return new Map(
    rows.map((row) => {
      const heading = JSON.stringify(row[0]);
      counts.set(heading, (counts.get(heading) ?? 0) + 1);
      return [`${heading} ${counts.get(heading)}`, row];
    }),
  );
}

/**
 * @param {Frame} frame
 * @param {number | null} id
 * @returns {Record<string, Row[]>}
 */
function sectionsOf(frame, id) {
  if (id === null) return { Reads: worldReads(frame), State: fields(frame, GAME), Events: events(frame, null) };
  const definition = frame.history.definition(id, frame.tick);
  if (!definition) return { Reads: [["alive", "false"]], Events: events(frame, id) };
  const { type, name, kind, settings, colliders = [], off } = definition;
  return {
    Reads: reads(frame, id),
    Fields: fields(frame, id),
    Touching: frame.touches.flatMap(({ a, b, normal }) => {
      if (a !== id && b !== id) return [];
      return [/** @type {Row} */ ([{ entity: a === id ? b : a }, triple(normal, a === id ? 1 : -1)])];
    }),
    Events: events(frame, id),
    Joints: frame.joints
      .filter(({ joint }) => joint.a === id || joint.b === id)
      .map(({ id: jointId, joint }) => [jointText({ id: jointId, ...joint }), joint.text]),
    Definition: plainRows({ type, name, kind, ...settings, enabled: off ? false : undefined }),
    Colliders: colliders.map((collider, index) => [String(index), collider.text]),
  };
}

/** @param {Frame} frame */
function worldReads({ history, tick, hash, movers, scenery, joints }) {
  const { gravity, overloaded, rewound = 0 } = history.world.at(tick) ?? {};
  return plainRows({
    tick: tick - rewound,
    hash,
    gravity: gravity && triple(gravity),
    moving: movers.size,
    sleeping: [...movers.values()].filter((body) => body.sleeping).length,
    static: scenery.size,
    joints: joints.length || undefined,
    overloaded,
  });
}

/**
 * @param {Frame} frame
 * @param {number} id
 */
function reads(frame, id) {
  const body = bodyIn(frame, id);
  if (!body) return [];
  const { yaw, pitch, roll } = body.facing;
  return plainRows({
    "x y z": triple(body.position),
    "vx vy vz": triple(body.velocity),
    "yaw pitch roll": triple({ x: yaw, y: pitch, z: roll }),
    "wx wy wz": triple(body.spin),
    grounded: body.grounded,
    groundVelocity: triple(body.groundVelocity),
    sleeping: body.sleeping,
  });
}

/**
 * @param {Frame} frame
 * @param {number} id
 * @returns {Row[]}
 */
function fields({ history, tick }, id) {
  return [...(history.fields.get(id)?.keys() ?? [])].sort().flatMap((key) => {
    const value = history.field(id, key, tick);
    return value === null ? [] : [/** @type {Row} */ ([key, fieldText(value)])];
  });
}

/**
 * @param {FieldValue} value
 * @returns {Text}
 */
function fieldText(value) {
  if (Array.isArray(value)) return `[${value.join(", ")}]`;
  if (typeof value !== "object") return String(value);
  return "long" in value ? value.long : value;
}

/**
 * @param {Frame} frame
 * @param {number | null} id
 * @returns {Row[]}
 */
function events(frame, id) {
  const involves = (/** @type {{a: number, b?: number}} */ { a, b }) => id === null || a === id || b === id;
  return [
    ...frame.events.filter(involves).map(eventRow),
    ...frame.contacts
      .filter(involves)
      .map(({ a, b, force }) => /** @type {Row} */ ([{ entity: a }, "hit ", { entity: b }, `, force ${force}`])),
  ];
}

/**
 * @param {WorldEvent} event
 * @returns {Row}
 */
function eventRow({ type, a, b, collider, joint }) {
  const other = b === undefined ? "the world" : { entity: b };
  if (joint) return [jointText(joint), "broke between ", { entity: a }, " and ", other];
  if (type === "leftBounds") return [{ entity: a }, "left the bounds"];
  return [{ entity: a }, `${type} `, other, ` collider ${collider}`];
}

/** @param {{id: number, name?: string, type: string}} joint */
function jointText({ id, name, type }) {
  return { joint: name ?? `${type} joint id=${id}`, type };
}

/**
 * @param {Record<string, string | number | boolean | undefined>} values
 * @returns {Row[]}
 */
function plainRows(values) {
  return Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => [key, String(value)]);
}

/** @param {Vec} vec */
function triple({ x, y, z }, sign = 1) {
  return `${sign * x}, ${sign * y}, ${sign * z}`;
}
