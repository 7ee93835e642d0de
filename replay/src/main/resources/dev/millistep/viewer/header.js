import { byId, element, link } from "./dom.js";
/** @import {Index} from "./format.js" */
/** @import {Pairing, Subject} from "./pairing.js" */
/** @import {Take} from "./take.js" */

const DIFFERENCES_SHOWN = 4;

/**
 * Says what the page shows and, for two runs, where they part. Returns the first body that differs there, if any.
 *
 * @param {Index} index
 * @param {Take[]} takes
 * @param {Pairing} pairing
 * @param {(tick: number, subject: Subject | null) => void} goTo
 */
export function showHeader({ parting }, takes, pairing, goTo) {
  const [first, second] = takes.map((take) => take.index.name);
  const title = byId("title", HTMLElement);
  title.replaceChildren(
    element("bdi", "", first),
    ...(takes.length > 1 ? [" and ", element("bdi", "second", second)] : []),
  );
  document.title = `${title.textContent} – Millistep`;

  const lines = takes.flatMap(({ index: { warning } }) => (warning ? [element("p", "", warning)] : []));
  const found = parting ? findings(parting, takes, pairing) : [];
  if (parting) {
    const { tick = 0, summary } = parting;
    lines.push(element("p", "", summary[0].toUpperCase() + summary.slice(1)));
    for (const { subject, label, words } of found.slice(0, DIFFERENCES_SHOWN)) {
      const where = link(label, () => goTo(tick, subject));
      lines.push(element("p", "difference", where, ...words));
    }
    if (found.length > DIFFERENCES_SHOWN) lines.push(element("p", "difference", "…"));
  }
  const card = byId("parting", HTMLElement);
  card.replaceChildren(...lines);
  card.hidden = lines.length === 0;
  return found[0]?.subject ?? null;
}

/**
 * The engine compares entities by id. Where an id means another entity in each run, its differences would put one body's
 * values under the other's name, so the bodies that shifted the ids are named in their place.
 *
 * @param {NonNullable<Index["parting"]>} parting
 * @param {Take[]} takes
 * @param {Pairing} pairing
 * @returns {{subject: Subject | null, label: string, words: (Node | string)[]}[]}
 */
function findings({ tick = 0, differences }, takes, pairing) {
  const sound = differences.filter(({ entityId }) => pairing.agreesOn(entityId));
  const fields = sound.map(({ entityId, subject: label, field, left, right }) => ({
    subject: entityId ? pairing.subjectOf(takes[0].history.entities.has(entityId) ? 0 : 1, entityId) : null,
    label,
    words: [` ${field}: ${left} against `, element("span", "second", right)],
  }));
  if (sound.length === differences.length) return fields;

  const alive = takes.flatMap(({ history }, run) =>
    [...history.entities.keys()].filter((id) => history.definition(id, tick)).map((id) => ({ run, id })),
  );
  const lone = alive.flatMap(({ run, id }) => {
    const subject = pairing.subjectOf(run, id);
    if (takes[1 - run].history.definition(pairing.idIn(1 - run, subject) ?? 0, tick)) return [];
    const words = [` is only in the ${run === 0 ? "first" : "second"} run`];
    return [{ subject, label: takes[run].history.label(id, tick), words }];
  });
  const moved = alive.flatMap(({ run, id }) => {
    const twin = run === 0 ? (pairing.idIn(1, id) ?? id) : id;
    const words = [" has ", element("span", "second", `id=${twin}`), " in the second run"];
    return twin === id ? [] : [{ subject: id, label: takes[0].history.label(id, tick), words }];
  });
  return [...lone, ...moved.slice(0, 1), ...fields];
}
