import { byId } from "./dom.js";
/** @import {Pairing, Subject} from "./pairing.js" */
/** @import {Take} from "./take.js" */

/** Browsers are slow with a longer list of suggestions. Any name can still be typed. */
const MOST_SUGGESTIONS = 1000;

/**
 * Reads `7`, `id=7`, or the `#6` by which a scene and its trace know that body.
 *
 * @param {string} text
 */
function idOf(text) {
  return /^#\d+$/.test(text) ? Number(text.slice(1)) + 1 : Number(text.replace(/^id=/, ""));
}

/**
 * Lets the user select an entity by typing its name or its id. Enter takes the first name that has the text in it.
 *
 * @param {Take[]} takes
 * @param {Pairing} pairing
 * @param {() => number} tick
 * @param {(subject: Subject | null) => void} select
 */
export function setUpFinder(takes, pairing, tick, select) {
  /** @type {{name: string, id: number, run: number}[]} */
  const named = [];
  takes.forEach((take, run) => {
    for (const [id, versions] of take.history.entities) {
      for (const name of new Set(versions.values.map((version) => version?.name))) {
        if (name) named.push({ name, id, run });
      }
    }
  });
  const names = [...new Set(named.map(({ name }) => name))];
  const suggestions = names.slice(0, MOST_SUGGESTIONS).map((name) => new Option(undefined, name));
  byId("names", HTMLDataListElement).append(...suggestions);

  const subjectFor = (/** @type {string} */ text) => {
    // A name can pass from one entity to another, so the one that is alive now comes first.
    const matches = named.filter(({ name }) => name === text);
    const match = matches.find(({ id, run }) => takes[run].history.definition(id, tick())) ?? matches[0];
    const id = match?.id ?? idOf(text.trim());
    const run = match?.run ?? takes.findIndex((take) => take.history.entities.has(id));
    return run < 0 ? undefined : pairing.subjectOf(run, id);
  };
  const namesWith = (/** @type {string} */ text) =>
    names.filter((name) => name.toLowerCase().includes(text.trim().toLowerCase()));

  const input = byId("find", HTMLInputElement);
  const note = byId("find-note", HTMLElement);
  const search = () => {
    const subject = input.value === "" ? null : subjectFor(input.value);
    if (subject !== undefined) select(subject);
    const [near] = subject === undefined ? namesWith(input.value) : [];
    const miss = near ? `Enter selects ${near}` : "No body has that name or id.";
    note.textContent = subject === undefined ? miss : "";
    return { found: subject !== undefined, near };
  };
  input.addEventListener("input", search);
  input.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter") return;
    const { found, near } = search();
    if (near) {
      input.value = near;
      search();
    }
    if (found || near) input.blur();
  });
}
