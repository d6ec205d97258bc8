// Rounded tiles with a gap between them.

import { COVERED, FLAG, HIT_MINE, isOpen, SHOWN_MINE, WRONG_FLAG } from "../cells.js";
import { colour, drawMark, mine } from "./marks.js";

/** @import { Mark } from "./marks.js" */

/** @type {(pole: string, cloth: string) => Mark} */
const flag = (pole, cloth) => [
  ["M8.5 5.2 18.6 9.4 8.5 13.6z", cloth, 1.4, true],
  ["M8.2 5v13M6 18.2h5.5", pole, 1.9],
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

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} value
 * @param {number} size
 */
export function drawModern(context, value, size) {
  const gap = size < 5 ? 0 : Math.max(1, Math.round(size / 20));
  const side = size - gap;
  context.translate(Math.floor(gap / 2), Math.floor(gap / 2));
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
    const fontPx = Math.round(side * (side < 14 ? 0.9 : 0.66));
    context.font = `800 ${fontPx}px ${getComputedStyle(document.body).fontFamily}`;
    context.textAlign = "center";
    context.fillStyle = colour(`number-${value}`);
    const baseline = Math.round((side + context.measureText("1").actualBoundingBoxAscent) / 2);
    context.fillText(`${value}`, side / 2, baseline);
  }
  drawMark(context, mark, side, "round");
}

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
