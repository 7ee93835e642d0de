import { findAction } from "./action.js";
import { Blocks } from "./blocks.js";
import { byId } from "./dom.js";
import { Pairing } from "./pairing.js";
import { loadGeometry, Take } from "./take.js";
import { Viewer } from "./viewer.js";
/** @import {Index} from "./format.js" */

const notice = byId("notice", HTMLElement);

/** @param {unknown} cause */
function fail(cause) {
  const reason = cause instanceof Error ? cause.message : String(cause);
  notice.textContent = `The page stopped with: ${reason}. It needs a browser with WebGL 2.`;
  notice.hidden = false;
}

addEventListener("error", (event) => fail(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => fail(event.reason));

// whole.js reports a file that was cut short.
if (document.getElementById("end")) {
  const blocks = new Blocks(byId("data", HTMLScriptElement).text);
  const index = /** @type {Index} */ (await blocks.json(blocks.lines.length - 1));
  const takes = await Promise.all(index.takes.map((take) => Take.load(blocks, take)));
  const action = await findAction(takes[0], await loadGeometry(blocks, index.takes));
  new Viewer(index, takes, await Pairing.of(takes), action);
  notice.hidden = true;
}
