export const HOSTILE = `</script><img src=x onerror="alert(1)"><!--\u2028名前`;

/** Pure colours, so that a test can find a body in a screenshot by its hue. */
export const HUES = { red: 0, lime: 120, violet: 275 };

/**
 * @param {string} name
 * @param {string} type
 * @param {number[]} at
 * @param {object} shape
 */
export function body(name, type, at, shape, more = {}) {
  return { name, type, at, colliders: [{ shape }], ...more };
}

export const box = (/** @type {number[]} */ ...size) => ({ type: "box", size });
export const ball = (/** @type {number} */ r) => ({ type: "ball", r });

/**
 * Every shape and kind of event, over more than one chunk. Every body has a name, so the trace has them all.
 *
 * @param {number} kick the impulse that the ball gets at tick 40
 */
export function yard(kick = 0) {
  const grey = { color: "#999" };
  return {
    meta: { gravity: [0, -40000, 0], bounds: { min: [-50000, -9000, -50000], max: [50000, 50000, 50000] } },
    ticks: 300,
    bodies: [
      body("floor", "static", [0, -250, 0], box(16000, 500, 10000)),
      body("ball", "dynamic", [-5000, 4000, 2500], ball(600), {
        color: "red",
        restitution: 800,
        velocity: [800, 0, 0],
      }),
      body(HOSTILE, "dynamic", [4000, 3000, 2500], box(1400, 1400, 1400), {
        fields: { color: 0x00ff00, [HOSTILE]: HOSTILE, hp: 3, ["__proto__"]: true, path: [1, -2] },
      }),
      body(
        "drum",
        "dynamic",
        [0, 3000, -2000],
        { type: "cylinder", r: 500, half: 700 },
        { ...grey, facing: [1790, 300, 800] },
      ),
      body(
        "pill",
        "dynamic",
        [2000, 5000, -3000],
        { type: "capsule", r: 300, half: 500 },
        { ...grey, angularVelocity: [4000, 9000, -3000], mass: 1e9 },
      ),
      body("bob", "dynamic", [-2000, 5000, -4000], ball(300), grey),
      body("stray", "dynamic", [7000, 1000, 0], ball(300), { ...grey, velocity: [5000, 0, 0] }),
      body("rail", "static", [0, 0, 0], { type: "segment", from: [-7000, 200, -4500], to: [7000, 900, -4500] }),
      body("lift", "kinematic", [-6000, 500, -2000], box(1500, 200, 1500)),
      {
        name: "gate",
        type: "static",
        at: [-5000, 2500, 2500],
        color: [150, 0, 255],
        colliders: [{ shape: box(2500, 600, 2500), sensor: true }],
      },
    ],
    joints: [{ type: "distance", a: "bob", at: [-2000, 5000, -4000], to: [-4000, 5000, -4000] }],
    script: [
      { tick: 0, until: 299, do: "setNextPosition", body: "lift", args: [-6000, 500, -2000], add: [0, 7, 0] },
      { tick: 40, do: "applyImpulse", body: "ball", args: [0, 0, -kick] },
      { tick: 250, do: "spawn", def: body("late", "dynamic", [0, 2000, 0], ball(200), grey) },
      { tick: 260, do: "destroy", body: "rail" },
      { tick: 270, do: "teleport", body: "drum", args: [-40000, 40000, 40000] },
    ],
  };
}

/** Three coloured balls at rest, at the corners of a right angle. */
export const BOARD = {
  meta: { gravity: [0, 0, 0], plane: "xy", sleep: false },
  ticks: 3,
  bodies: [
    body("corner", "dynamic", [0, 0, 0], ball(500), { color: "red" }),
    body("right", "dynamic", [4000, 0, 0], ball(500), { color: "lime" }),
    body("above", "dynamic", [0, 4000, 0], ball(500), { color: "#9600ff" }),
  ],
};

/** A ball in a pit whose walls hide it from every side. */
export const PIT = {
  meta: { gravity: [0, -40000, 0], sleep: false },
  ticks: 3,
  bodies: [
    body("ball", "dynamic", [0, 500, 0], ball(500), { color: "red" }),
    body("floor", "static", [0, -100, 0], box(3000, 200, 3000)),
    ...[-1400, 1400].flatMap((side) => [
      body(`x${side}`, "static", [side, 3000, 0], box(200, 6000, 3000)),
      body(`z${side}`, "static", [0, 3000, side], box(3000, 6000, 200)),
    ]),
  ],
};
