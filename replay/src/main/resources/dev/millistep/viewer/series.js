// Reads what SeriesTable.java writes. The predictions only pack the numbers: each value comes back exactly.

const [CONSTANT, PREVIOUS, LINEAR, QUADRATIC, INTEGRAL] = [0, 1, 2, 3, 4];
const ANGLE = 1;

/**
 * The values of one thing over consecutive ticks.
 *
 * @typedef {object} Run
 * @property {number[]} key
 * @property {number} first its first tick, counted from the start of the chunk
 * @property {number} length
 * @property {number} row where its values start in each channel
 */

/** Rows of integers, each under a key, for every tick of one chunk. */
export class SeriesTable {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    const input = new Numbers(bytes);
    const tickRate = input.next();
    const keyLength = input.next();
    const channelCount = input.next();
    /** @type {Run[]} */
    this.runs = Array.from({ length: input.next() }, () => ({ key: [], first: 0, length: 0, row: 0 }));
    for (let part = 0; part < keyLength; part++) {
      let value = 0;
      for (const run of this.runs) run.key.push((value += input.next()));
    }
    for (const run of this.runs) run.first = input.next();
    let rows = 0;
    for (const run of this.runs) {
      run.row = rows;
      rows += run.length = input.next();
    }
    /** @type {Int32Array[]} */
    this.channels = [];
    while (this.channels.length < channelCount) this.channels.push(this.#readChannel(input, rows, tickRate));
  }

  /**
   * Maps the rows of one tick.
   *
   * @template T
   * @param {number} tick counted from the start of the chunk
   * @param {(key: number[], row: number) => T} read
   */
  at(tick, read) {
    const found = [];
    for (const { key, first, length, row } of this.runs) {
      if (tick >= first && tick < first + length) found.push(read(key, row + tick - first));
    }
    return found;
  }

  /**
   * @param {number} row
   * @param {number} channel the first of three
   */
  vec(row, channel) {
    return { x: this.channels[channel][row], y: this.channels[channel + 1][row], z: this.channels[channel + 2][row] };
  }

  /**
   * @param {Numbers} input
   * @param {number} rows
   * @param {number} tickRate in ticks a second
   */
  #readChannel(input, rows, tickRate) {
    const values = new Int32Array(rows);
    const kind = input.next();
    const rates = this.channels[this.channels.length - 3];
    const predictors = this.runs.map(() => input.next());
    for (const run of this.runs) values[run.row] = input.next();
    this.runs.forEach(({ row, length }, index) => {
      const predictor = predictors[index];
      if (predictor === CONSTANT) values.fill(values[row], row, row + length);
      else {
        for (let i = row + 1; i < row + length; i++) {
          const usable = predictor === INTEGRAL ? INTEGRAL : Math.min(predictor, i - row);
          const value = predict(usable, values, rates, i, tickRate);
          values[i] = kind === ANGLE ? wrapAngle(value + input.next()) : value + input.next();
        }
      }
    });
    return values;
  }
}

/**
 * @param {number} predictor
 * @param {Int32Array} values
 * @param {Int32Array} rates
 * @param {number} i
 * @param {number} tickRate in ticks a second
 */
function predict(predictor, values, rates, i, tickRate) {
  switch (predictor) {
    case PREVIOUS:
      return values[i - 1];
    case LINEAR:
      return 2 * values[i - 1] - values[i - 2];
    case QUADRATIC:
      return 3 * (values[i - 1] - values[i - 2]) + values[i - 3];
    default:
      return values[i - 1] + Math.floor((rates[i - 1] + rates[i] + tickRate) / (2 * tickRate));
  }
}

/** @param {number} angle */
function wrapAngle(angle) {
  return angle - 3600 * Math.floor((angle + 1799) / 3600);
}

/** Signed integers of any length, seven bits to a byte, with the sign in the lowest bit. */
export class Numbers {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.position = 0;
  }

  next() {
    let byte = this.bytes[this.position++];
    const negative = byte & 1;
    let size = (byte & 127) >> 1;
    for (let scale = 64; byte > 127; scale *= 128) {
      byte = this.bytes[this.position++];
      size += (byte & 127) * scale;
    }
    return negative ? -size - 1 : size;
  }
}
