/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id of a part that the build has put in the page */
function part(id) {
  return Uint8Array.from(atob(byId(id).textContent ?? ""), (character) => character.charCodeAt(0));
}

const script = URL.createObjectURL(new Blob([part("worker")], { type: "text/javascript" }));
const wasm = part("wasm");
const viewer = new TextDecoder().decode(part("viewer"));
const picker = /** @type {HTMLInputElement} */ (byId("file"));
const target = byId("target");
const invitation = [...target.childNodes];

/** @type {Worker | undefined} */
let worker;

/**
 * @param {"busy" | "good" | "bad"} state
 * @param {string} status
 * @param {string} message
 * @param {string[]} facts
 */
function show(state, status, message, facts = []) {
  byId("verdict").dataset.state = state;
  byId("status").textContent = status;
  byId("message").textContent = message;
  byId("facts").textContent = facts.join("\n");
}

/** @param {string | null} page the viewer's, if there is anything to watch */
function finish(page) {
  worker?.terminate();
  target.replaceChildren(...invitation);
  document.body.ariaBusy = "false";
  if (!page) return;
  const frame = document.createElement("iframe");
  frame.title = "The replay";
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = page;
  target.hidden = true;
  target.after(frame);
}

/** @param {string} reason */
function fail(reason) {
  if (byId("verdict").dataset.state === "busy") show("bad", "No verdict", `The page stopped: ${reason}`);
  else byId("facts").append(`\nIt cannot be watched here: ${reason}`);
  finish(null);
}

/**
 * Each task has a new worker, so that a long one can be given up, and its memory with it.
 *
 * @param {File} [file] to verify; without one it is the self-test
 */
function start(file) {
  const subject = file ? file.name : "This browser";
  worker?.terminate();
  document.querySelector("iframe")?.remove();
  document.body.ariaBusy = "true";
  target.hidden = false;
  show("busy", "Simulating…", subject);
  worker = new Worker(script);
  worker.onerror = (event) => fail(event.message);
  worker.onmessage = (/** @type {MessageEvent<Answer>} */ { data }) => {
    if ("progress" in data) show("busy", "Simulating…", data.progress);
    else if ("error" in data) fail(data.error);
    else if ("page" in data) finish(data.page);
    else {
      const { status, message, result, digest, hash } = data.findings;
      const facts = Object.entries({ result, digest, hash, time: `${Math.round(data.millis)} ms` })
        .filter(([, value]) => value)
        .map(([name, value]) => `${name}: ${value}`);
      show(status === "VERIFIED" ? "good" : "bad", status.replace("_", " "), `${subject}: ${message}`, facts);
      target.replaceChildren("Preparing it to be watched…");
    }
  };
  worker.postMessage({ wasm, viewer, file });
}

byId("selftest").onclick = () => start();
picker.onchange = () => {
  if (picker.files?.length) start(picker.files[0]);
  // The same file may be picked again once it has changed.
  picker.value = "";
};
addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("pointermove", () => document.body.classList.remove("dragging"));
addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer?.files.length) start(event.dataTransfer.files[0]);
});
