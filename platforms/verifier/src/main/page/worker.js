// Does one task, away from the page's thread. TeaVM's runtime comes before this text.

/** @param {Answer} message */
function answer(message) {
  postMessage(message);
}

/** @param {Task} task */
async function perform({ wasm, viewer, file }) {
  const { exports } = await TeaVM.wasmGC.load(wasm).catch((cause) => {
    throw new Error(`it needs WebAssembly with garbage collection (${cause})`);
  });
  const start = performance.now();
  /** @param {Findings} findings */
  const report = (findings) => answer({ findings, millis: performance.now() - start });

  if (!file) {
    const count = exports.selfTests();
    const faults = [];
    for (let i = 0; i < count; i++) {
      answer({ progress: `golden replay ${i + 1} of ${count}` });
      const { status, message } = exports.selfTest(i);
      if (status !== "VERIFIED") faults.push(message);
    }
    const message = [`${count - faults.length} passed, ${faults.length} failed`, ...faults].join("\n");
    report({ status: faults.length === 0 ? "VERIFIED" : "MISMATCH", message });
    return null;
  }
  if (file.size > exports.maxSize()) {
    report({ status: "OVER_LIMIT", message: `it has ${file.size} bytes, and may have ${exports.maxSize()}` });
    return null;
  }
  const bytes = await file.arrayBuffer().catch((cause) => report({ status: "UNREADABLE", message: cause.message }));
  if (!bytes) return null;
  exports.load(new Int8Array(bytes));
  const findings = exports.verify();
  report(findings);
  const page = findings.status === "OVER_LIMIT" ? null : exports.watch(file.name, viewer);
  return page && new TextDecoder().decode(page);
}

addEventListener("message", (event) =>
  perform(event.data).then(
    (page) => answer({ page }),
    (cause) => answer({ error: String(cause?.message ?? cause) }),
  ),
);
