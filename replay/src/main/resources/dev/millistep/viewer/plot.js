import { themeColor } from "./colors.js";
import { byId, freshContext } from "./dom.js";
/** @import {Pairing, Subject} from "./pairing.js" */
/** @import {Player} from "./player.js" */
/** @import {Take} from "./take.js" */

/** @typedef {{tick: number, height: number, speed: number}} Sample */

const CHARTS = /** @type {const} */ ([
  { read: "height", color: themeColor("accent") },
  { read: "speed", color: themeColor("contact") },
]);
const [TEXT, QUIET, RULE, SECOND] = /** @type {const} */ (["text", "quiet", "rule", "second"]).map(themeColor);
const LABEL_HEIGHT = 17;

/** The selected body's height and speed over the whole run. Dragging on it scrubs. */
export class Plot {
  #canvas = byId("plot", HTMLCanvasElement);
  /** @type {Sample[][]} for each run */
  #paths = [];
  /** @type {{key: string, image: ImageData} | undefined} the curves, which stay the same while the cursor moves */
  #curves;
  #drawPending = false;
  #takes;
  #pairing;
  #player;

  /**
   * @param {Take[]} takes
   * @param {Pairing} pairing
   * @param {Player} player
   */
  constructor(takes, pairing, player) {
    this.#takes = takes;
    this.#pairing = pairing;
    this.#player = player;
    const scrub = (/** @type {PointerEvent} */ { buttons, offsetX, pointerId }) => {
      if (buttons !== 1) return;
      this.#canvas.setPointerCapture(pointerId);
      player.stopAt(player.first + (offsetX / this.#canvas.clientWidth) * (player.last - player.first));
    };
    this.#canvas.addEventListener("pointerdown", scrub);
    this.#canvas.addEventListener("pointermove", scrub);
  }

  /** @param {Subject | null} subject */
  async select(subject) {
    const ids = this.#takes.map((_, run) => this.#pairing.idIn(run, subject) ?? 0);
    const paths = (this.#paths = this.#takes.map(() => /** @type {Sample[]} */ ([])));
    const moves = (/** @type {Take} */ { history }, /** @type {number} */ run) =>
      history.entities
        .get(ids[run])
        ?.values.some((version) => version?.type === "dynamic" || version?.type === "kinematic");
    this.#curves = undefined;
    this.#canvas.hidden = !this.#takes.some(moves);
    if (this.#canvas.hidden) return;
    this.#canvas.ariaBusy = "true";
    for (const [run, take] of this.#takes.entries()) {
      for await (const samples of take.path(ids[run])) {
        if (paths !== this.#paths) return;
        paths[run].push(...samples);
        this.#drawSoon();
      }
    }
    this.draw();
    this.#canvas.ariaBusy = "false";
  }

  #drawSoon() {
    if (this.#drawPending) return;
    this.#drawPending = true;
    setTimeout(() => {
      this.#drawPending = false;
      this.draw();
    }, 200);
  }

  draw() {
    const { context, width, height } = freshContext(this.#canvas);
    if (width === 0) return;
    const { first, last, tick } = this.#player;
    const xOf = (/** @type {number} */ at) => 0.5 + ((at - first) / Math.max(1, last - first)) * (width - 1);
    const key = [this.#canvas.width, ...this.#paths.map((path) => path.length)].join();
    if (this.#curves?.key === key) context.putImageData(this.#curves.image, 0, 0);
    else {
      CHARTS.forEach((chart, i) => this.#drawChart(context, chart, xOf, (i * height) / 2, height / 2 - 4));
      this.#curves = { key, image: context.getImageData(0, 0, this.#canvas.width, this.#canvas.height) };
    }
    context.fillStyle = TEXT;
    for (const top of [0, height / 2])
      context.fillRect(xOf(tick) - 0.5, top + LABEL_HEIGHT, 1, height / 2 - 4 - LABEL_HEIGHT);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {(typeof CHARTS)[number]} chart
   * @param {(tick: number) => number} xOf
   * @param {number} top
   * @param {number} height
   */
  #drawChart(context, { read, color }, xOf, top, height) {
    const samples = this.#paths.flat();
    if (samples.length === 0) return;
    const low = read === "speed" ? 0 : samples.reduce((least, sample) => Math.min(least, sample[read]), Infinity);
    const high = samples.reduce((most, sample) => Math.max(most, sample[read]), low);
    const yOf = (/** @type {number} */ value) =>
      top + height - 1 - ((value - low) / (high - low || 1)) * (height - LABEL_HEIGHT - 2);
    const width = this.#canvas.clientWidth;
    context.font = "11px system-ui, sans-serif";
    Object.assign(context, { fillStyle: color, textAlign: "left" }).fillText(read, 0, top + 11);
    Object.assign(context, { fillStyle: QUIET, textAlign: "right" }).fillText(
      `${low} to ${Math.round(high)}`,
      width,
      top + 11,
    );
    Object.assign(context, { fillStyle: RULE }).fillRect(0, top + height, width, 1);
    // The first run is drawn last, so that the second shows only where it differs.
    for (const [run, path] of [...this.#paths.entries()].reverse()) {
      context.beginPath();
      path.forEach((sample, i) => {
        const joined = path[i - 1]?.tick === sample.tick - 1;
        context[joined ? "lineTo" : "moveTo"](xOf(sample.tick), yOf(sample[read]));
      });
      Object.assign(context, { strokeStyle: run === 0 ? color : SECOND, lineWidth: 1.5, lineJoin: "round" }).stroke();
    }
  }
}
