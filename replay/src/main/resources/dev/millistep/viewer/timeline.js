import { themeColor } from "./colors.js";
import { byId, freshContext } from "./dom.js";
import { countUpTo } from "./history.js";
/** @import {Player} from "./player.js" */
/** @import {Take} from "./take.js" */

/** As in the style sheet. The slider's middle stays half of this from each end. */
const THUMB_WIDTH = 4;

/** The bar at the bottom: play, step, speed, and a slider with the events marked on it. */
export class Timeline {
  #scrub = byId("scrub", HTMLInputElement);
  #tick = byId("tick", HTMLInputElement);
  #speed = byId("speed", HTMLSelectElement);
  #play = byId("play", HTMLButtonElement);
  #clock = byId("clock", HTMLOutputElement);
  /** @type {Map<number, number>} how many contacts began at a tick */
  #contacts = new Map();
  /** @type {number[]} */
  #sensorTicks = [];
  /** @type {number[]} */
  #breakTicks = [];
  /** @type {number[]} */
  #eventTicks;
  #player;

  /**
   * @param {Take[]} takes
   * @param {Player} player
   * @param {number | undefined} parting
   */
  constructor(takes, player, parting) {
    this.#player = player;
    for (const { index, history } of takes) {
      index.contacts.forEach((count, i) => {
        if (count > (this.#contacts.get(index.first + i) ?? 0)) this.#contacts.set(index.first + i, count);
      });
      for (const [tick, events] of history.events) {
        if (events.some(({ type }) => type === "entered" || type === "left")) this.#sensorTicks.push(tick);
        if (events.some(({ type }) => type === "broke")) this.#breakTicks.push(tick);
      }
    }
    const rare = takes.flatMap(({ history }) => [...history.events.keys()]);
    this.#eventTicks = [...this.#contacts.keys(), ...rare].sort((a, b) => a - b);

    for (const input of [this.#scrub, this.#tick]) {
      Object.assign(input, { min: player.first, max: player.last });
      input.addEventListener("input", () => input.value !== "" && player.stopAt(input.valueAsNumber));
    }
    this.#tick.addEventListener("focus", () => {
      player.stopAt(player.tick);
      this.#tick.select();
    });
    this.#tick.addEventListener("blur", () => this.show(player.tick));
    this.#play.addEventListener("click", () => player.playOrPause());
    byId("back", HTMLButtonElement).addEventListener("click", () => player.stopAt(player.tick - 1));
    byId("forward", HTMLButtonElement).addEventListener("click", () => player.stopAt(player.tick + 1));
    this.#speed.addEventListener("change", () => this.changeSpeed(0));
    const marks = byId("marks", HTMLCanvasElement);
    new ResizeObserver(() => this.#drawMarks(marks, parting)).observe(marks);
  }

  /** @param {number} tick the one on screen */
  show(tick) {
    const { playing, last, tick: wanted } = this.#player;
    this.#scrub.valueAsNumber = wanted;
    // Half-typed numbers are left alone.
    if (document.activeElement !== this.#tick) this.#tick.valueAsNumber = tick;
    this.#play.ariaPressed = String(playing);
    this.#clock.value = `${clockText(tick, this.#player.tickRate)} / ${clockText(last, this.#player.tickRate)}`;
  }

  /** @param {number} steps up or down the list of speeds */
  changeSpeed(steps) {
    this.#speed.selectedIndex = Math.min(Math.max(this.#speed.selectedIndex + steps, 0), this.#speed.length - 1);
    this.#player.speed = Number(this.#speed.value);
  }

  /** @param {1 | -1} direction */
  jumpToEvent(direction) {
    const { tick } = this.#player;
    const index = direction > 0 ? countUpTo(this.#eventTicks, tick) : countUpTo(this.#eventTicks, tick - 1) - 1;
    this.#player.stopAt(this.#eventTicks[index] ?? tick);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number | undefined} parting
   */
  #drawMarks(canvas, parting) {
    const { context, width, height } = freshContext(canvas);
    const { first, last } = this.#player;
    const xOf = (/** @type {number} */ tick) =>
      Math.round(THUMB_WIDTH / 2 + ((tick - first) / Math.max(1, last - first)) * (width - THUMB_WIDTH));
    if (parting !== undefined && parting <= last) {
      context.fillStyle = themeColor("second");
      context.fillRect(xOf(parting) - 1, 0, 2, height);
      context.globalAlpha = 0.15;
      context.fillRect(xOf(parting), 0, width - xOf(parting), height);
      context.globalAlpha = 1;
    }
    const most = [...this.#contacts.values()].reduce((a, b) => Math.max(a, b), 4);
    context.fillStyle = themeColor("contact");
    for (const [tick, count] of this.#contacts) {
      context.fillRect(xOf(tick) - 1, height, 2, -(height - 14) * Math.max(0.15, Math.sqrt(count / most)));
    }
    context.fillStyle = themeColor("sensor");
    for (const tick of this.#sensorTicks) context.fillRect(xOf(tick) - 1, 2, 3, 9);
    context.fillStyle = themeColor("break");
    for (const tick of this.#breakTicks) context.fillRect(xOf(tick) - 1, 0, 3, height);
  }
}

/**
 * @param {number} tick
 * @param {number} tickRate in ticks a second
 */
function clockText(tick, tickRate) {
  const tenths = Math.floor((10 * tick) / tickRate);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}
