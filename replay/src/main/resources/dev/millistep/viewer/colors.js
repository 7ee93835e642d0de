import { Color, SRGBColorSpace } from "three";
import { obtain } from "./history.js";
/** @import {FieldValue} from "./format.js" */
/** @import {Body, Frame} from "./take.js" */

/**
 * One of the colours that the style sheet names.
 *
 * @param {"accent" | "contact" | "sensor" | "break" | "second" | "quiet" | "rule" | "text"} name
 */
export function themeColor(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

const PALETTE = ["#f2705d", "#f5b841", "#53b6e8", "#6fcf97", "#9b8cf2", "#f2955a", "#4fd1c5"].map((c) => new Color(c));
const STATIC = new Color("#5f6c8a");
const KINEMATIC = new Color("#dfe5f0");
const ASLEEP = new Color("#434a5c");
const SENSOR = new Color(themeColor("sensor"));

/** By the types of Facts.java. None is near the pink of a second run. */
const JOINTS = new Map(
  Object.entries({
    distance: "#ffd24a",
    rope: "#d9a066",
    spring: "#9be564",
    ball: "#5ee0e6",
    hinge: "#ff7a45",
    slider: "#7d8cff",
    fixed: "#f2f4f8",
    wheel: "#2fbf9b",
  }).map(([type, css]) => [type, new Color(css)]),
);

/** @param {string} type */
export function jointColor(type) {
  return JOINTS.get(type) ?? KINEMATIC;
}

const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
/** @type {Map<string, Color | null>} */
const parsed = new Map();

/**
 * @param {Frame} frame
 * @param {Body} body
 * @param {boolean} sensor
 */
export function colorOf(frame, body, sensor) {
  const color = authorColor(frame.history.field(body.id, "color", frame.tick)) ?? defaultColor(body, sensor);
  return body.sleeping ? color.clone().lerp(ASLEEP, 0.62) : color;
}

/**
 * @param {Body} body
 * @param {boolean} sensor
 */
function defaultColor({ id, definition: { type, kind } }, sensor) {
  if (sensor) return SENSOR;
  if (type !== "dynamic") return type === "static" ? STATIC : KINEMATIC;
  let choice = kind ? 0 : id;
  for (let i = 0; kind && i < kind.length; i++) choice += kind.charCodeAt(i);
  return PALETTE[choice % PALETTE.length];
}

/**
 * Reads a CSS colour, a number 0xRRGGBB, or red, green and blue from 0 to 255.
 *
 * @param {FieldValue | null} value
 */
function authorColor(value) {
  if (typeof value === "number") return new Color(value & 0xffffff);
  if (Array.isArray(value)) return value.length === 3 ? fromCss(`rgb(${value.join()})`) : null;
  return typeof value === "string" ? fromCss(value) : null;
}

/** @param {string} css */
function fromCss(css) {
  return obtain(parsed, css, () => {
    if (!pixel || !CSS.supports("color", css)) return null;
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = css;
    pixel.fillRect(0, 0, 1, 1);
    const [red, green, blue] = pixel.getImageData(0, 0, 1, 1).data;
    return new Color().setRGB(red / 255, green / 255, blue / 255, SRGBColorSpace);
  });
}
