// The look of a cell: every value drawn once at a given size, side by side in a strip to copy from.

import { h } from "../core/dom.js";
import { themeChanged } from "../core/preferences.js";
import { COVERED, FLAG, HIT_MINE, isOpen, SHOWN_MINE, WRONG_FLAG } from "./cells.js";

/** @typedef {[path: string, colour: string, lineWidth: number, filled?: boolean][]} Mark SVG paths on a 24-unit square. */

/** @type {(pole: string, cloth: string) => Mark} */
const flag = (pole, cloth) => [
  ["M8.5 5.2 18.6 9.4 8.5 13.6z", cloth, 1.4, true],
  ["M8.2 5v13M6 18.2h5.5", pole, 1.9],
];

/** @type {(body: string, shine: string) => Mark} */
const mine = (body, shine) => [
  ["M12 4.5v15M4.5 12h15M6.8 6.8l10.4 10.4M17.2 6.8 6.8 17.2", body, 1.8],
  ["M12 12h.01", body, 10.4],
  ["M10.3 10.3h.01", shine, 2.8],
];

/** @type {Map<number, {fill: string, mark: Mark}>} */
const LOOKS = new Map([
  [COVERED, { fill: "tile", mark: [] }],
  [FLAG, { fill: "tile-flagged", mark: flag("#fff", "#ffc933") }],
  [SHOWN_MINE, { fill: "tile-mine", mark: mine("#11162a", "#fff") }],
  [HIT_MINE, { fill: "tile-hit", mark: mine("#fff", "#d6203a") }],
  [
    WRONG_FLAG,
    {
      fill: "tile-wrong",
      mark: [...flag("#6b7288", "#9aa1b5"), ["m5.5 5.5 13 13m0-13-13 13", "#b3122b", 2.2]],
    },
  ],
]);

// Zooming passes through many sizes.
const STRIPS_KEPT = 8;
/** @type {Map<number, HTMLCanvasElement>} */
const strips = new Map();
themeChanged.on(() => strips.clear());

/**
 * Value `v` is the square that starts at `v * size`.
 * @param {number} size In device pixels.
 */
export function spriteStrip(size) {
  let strip = strips.get(size);
  if (strip) return strip;
  if (strips.size >= STRIPS_KEPT) strips.clear();
  strip = h("canvas", { width: size * (WRONG_FLAG + 1), height: size });
  const context = /** @type {CanvasRenderingContext2D} */ (strip.getContext("2d", { alpha: false }));
  context.fillStyle = colour("board");
  context.fillRect(0, 0, strip.width, size);
  const gap = size < 5 ? 0 : Math.max(1, Math.round(size / 20));
  for (let value = 0; value <= WRONG_FLAG; value++) {
    context.setTransform(1, 0, 0, 1, value * size + Math.floor(gap / 2), Math.floor(gap / 2));
    drawCell(context, value, size - gap);
  }
  strips.set(size, strip);
  return strip;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} value
 * @param {number} side
 */
function drawCell(context, value, side) {
  /** @type {(token: string, height: number) => void} */
  function tile(token, height) {
    context.fillStyle = colour(token);
    roundedRectangle(context, side, height, side / 8);
    context.fill();
  }
  const { fill = "tile-open", mark = [] } = LOOKS.get(value) ?? {};
  if (value === COVERED) tile("tile-edge", side);
  tile(fill, value === COVERED ? side - Math.round(side / 14) : side);
  if (value && isOpen(value)) {
    const size = Math.round(side * (side < 14 ? 0.9 : 0.66));
    context.font = `800 ${size}px ${getComputedStyle(document.body).fontFamily}`;
    context.textAlign = "center";
    context.fillStyle = colour(`number-${value}`);
    const baseline = Math.round((side + context.measureText("1").actualBoundingBoxAscent) / 2);
    context.fillText(`${value}`, side / 2, baseline);
  }
  context.scale(side / 24, side / 24);
  context.lineCap = context.lineJoin = "round";
  for (const [data, paint, lineWidth, filled] of mark) {
    const path = new Path2D(data);
    Object.assign(context, { fillStyle: paint, strokeStyle: paint, lineWidth });
    if (filled) context.fill(path);
    context.stroke(path);
  }
}

/**
 * A colour token as the theme resolves it. Forced colours leave a token alone, unlike an element's `color`.
 * @param {string} token
 */
const colour = (token) => getComputedStyle(document.documentElement).getPropertyValue(`--${token}`).trim();

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} width
 * @param {number} height
 * @param {number} radius
 */
function roundedRectangle(context, width, height, radius) {
  context.beginPath();
  context.moveTo(radius, 0);
  context.arcTo(width, 0, width, height, radius);
  context.arcTo(width, height, 0, height, radius);
  context.arcTo(0, height, 0, 0, radius);
  context.arcTo(0, 0, width, 0, radius);
}
