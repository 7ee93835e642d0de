import { byId } from "./dom.js";
import { setUpFinder } from "./finder.js";
import { showHeader } from "./header.js";
import { Inspector } from "./inspector.js";
import { bindKeys } from "./keys.js";
import { Player } from "./player.js";
import { Plot } from "./plot.js";
import { Stage } from "./stage.js";
import { Timeline } from "./timeline.js";
/** @import {Action} from "./action.js" */
/** @import {Index} from "./format.js" */
/** @import {Pairing, Subject} from "./pairing.js" */
/** @import {Options} from "./stage.js" */
/** @import {Frame, Take} from "./take.js" */

/** A press that moves further than this many pixels is a drag, not a click. */
const CLICK_SLACK = 4;

/** Ties the parts of the page together. Nothing is drawn unless something has changed. */
export class Viewer {
  /** @type {Options} */
  #options = { normals: false, velocities: false, cutaway: true, follow: false };
  /** @type {Subject | null} */
  #selected = null;
  /** @type {{tick: number, frames: (Frame | null)[], selected: Subject | null} | undefined} */
  #shown;
  #stale = false;
  #running = false;
  #takes;
  #player;
  #stage;
  #timeline;
  #inspector;
  #plot;

  /**
   * @param {Index} index
   * @param {Take[]} takes
   * @param {Pairing} pairing
   * @param {Action} action
   */
  constructor(index, takes, pairing, action) {
    const refresh = () => this.#refresh();
    const select = (/** @type {Subject | null} */ subject) => this.#select(subject);
    const canvas = byId("stage", HTMLCanvasElement);
    const first = Math.min(...index.takes.map((take) => take.first));
    this.#takes = takes;
    const last = Math.max(...index.takes.map((take) => take.last));
    this.#player = new Player(first, last, index.takes[0].tickRate, refresh);
    this.#stage = new Stage(canvas, pairing, action, refresh);
    this.#timeline = new Timeline(takes, this.#player, index.parting?.tick);
    this.#inspector = new Inspector(pairing, select, index.parting);
    this.#plot = new Plot(takes, pairing, this.#player);
    setUpFinder(takes, pairing, () => this.#player.tick, select);
    new ResizeObserver(refresh).observe(canvas);
    this.#bindPointer(canvas);
    this.#bindControls();

    const goTo = (/** @type {number} */ tick, /** @type {Subject | null} */ subject) => {
      this.#player.stopAt(tick);
      select(subject);
    };
    const firstToDiffer = showHeader(index, takes, pairing, goTo);
    if (index.parting?.tick !== undefined) goTo(index.parting.tick, firstToDiffer);
    else if (!matchMedia("(prefers-reduced-motion)").matches) this.#player.playOrPause();
    refresh();
  }

  /** @param {HTMLCanvasElement} canvas */
  #bindPointer(canvas) {
    let pressed = { x: 0, y: 0 };
    canvas.addEventListener("pointerdown", ({ x, y }) => (pressed = { x, y }));
    canvas.addEventListener("click", (event) => {
      if (Math.hypot(event.x - pressed.x, event.y - pressed.y) <= CLICK_SLACK) this.#select(this.#stage.pick(event));
    });
  }

  #bindControls() {
    const player = this.#player;
    const stride = (/** @type {KeyboardEvent} */ event) => (event.shiftKey ? this.#player.tickRate : 1);
    const reframe = () => {
      this.#set("follow", false);
      this.#stage.camera.reframe();
    };
    const toggle = (/** @type {keyof Options} */ option) => {
      const flip = () => this.#set(option, !this.#options[option]);
      byId(option, HTMLButtonElement).addEventListener("click", flip);
      return flip;
    };
    byId("reframe", HTMLButtonElement).addEventListener("click", reframe);
    bindKeys({
      " ": () => player.playOrPause(),
      ArrowLeft: (event) => player.stopAt(player.tick - stride(event)),
      ArrowRight: (event) => player.stopAt(player.tick + stride(event)),
      ArrowUp: () => this.#timeline.changeSpeed(1),
      ArrowDown: () => this.#timeline.changeSpeed(-1),
      Home: () => player.stopAt(player.first),
      End: () => player.stopAt(player.last),
      "[": () => this.#timeline.jumpToEvent(-1),
      "]": () => this.#timeline.jumpToEvent(1),
      Escape: () => this.#select(null),
      n: toggle("normals"),
      v: toggle("velocities"),
      c: toggle("cutaway"),
      f: toggle("follow"),
      r: reframe,
    });
  }

  /**
   * @param {keyof Options} option
   * @param {boolean} on
   */
  #set(option, on) {
    this.#options[option] = on;
    byId(option, HTMLButtonElement).ariaPressed = String(on);
    this.#refresh();
  }

  /** @param {Subject | null} subject */
  #select(subject) {
    if (subject === this.#selected) return;
    this.#selected = subject;
    void this.#plot.select(subject);
    this.#refresh();
  }

  #refresh() {
    this.#stale = true;
    document.body.ariaBusy = "true";
    if (!this.#running) void this.#run();
  }

  /** Draws until the screen has caught up. Ticks that were asked for meanwhile are skipped, so a drag never queues work. */
  async #run() {
    this.#running = true;
    try {
      while (this.#stale || this.#player.playing) {
        this.#player.advance(await new Promise(requestAnimationFrame));
        if (this.#stale || this.#player.tick !== this.#shown?.tick) await this.#draw();
      }
    } finally {
      this.#running = false;
      document.body.ariaBusy = "false";
    }
  }

  async #draw() {
    this.#stale = false;
    const { tick } = this.#player;
    const before = this.#shown;
    const frames =
      before?.tick === tick ? before.frames : await Promise.all(this.#takes.map((take) => take.frame(tick)));
    const selected = this.#selected;
    this.#shown = { tick, frames, selected };
    if (before?.tick !== tick || before.selected !== selected) this.#inspector.show(frames, selected);
    this.#timeline.show(tick);
    this.#plot.draw();
    this.#stage.draw(frames, selected, this.#options);
  }
}
