/** Which tick is to be shown. Only whole ticks are, so that every pose on screen is one that the engine computed. */
export class Player {
  playing = false;
  speed = 1;
  #position;
  /** @type {number | undefined} in milliseconds */
  #lastAdvance;
  #onChange;

  /**
   * @param {number} first
   * @param {number} last
   * @param {number} tickRate in ticks a second
   * @param {() => void} onChange
   */
  constructor(first, last, tickRate, onChange) {
    this.first = first;
    this.last = last;
    this.tickRate = tickRate;
    this.#position = first;
    this.#onChange = onChange;
  }

  get tick() {
    return Math.floor(this.#position);
  }

  /** @param {number} tick */
  stopAt(tick) {
    this.playing = false;
    this.#position = Math.min(Math.max(Math.round(tick), this.first), this.last);
    this.#onChange();
  }

  playOrPause() {
    this.playing = !this.playing;
    this.#lastAdvance = undefined;
    if (this.playing && this.tick === this.last) this.#position = this.first;
    this.#onChange();
  }

  /** @param {number} now in milliseconds */
  advance(now) {
    if (!this.playing) return;
    // A hidden tab gets no frames, and should carry on where it was.
    const seconds = Math.min((now - (this.#lastAdvance ?? now)) / 1000, 0.5);
    this.#lastAdvance = now;
    this.#position += seconds * this.tickRate * this.speed;
    if (this.#position >= this.last) this.stopAt(this.last);
  }
}
