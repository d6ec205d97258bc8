// Grey bevelled squares and block numbers, as on the desktops of the nineties.

import { COVERED, FLAG, HIT_MINE, SHOWN_MINE, WRONG_FLAG } from "../cells.js";
import { colour, drawMark, mine } from "./marks.js";

/** @import { Mark } from "./marks.js" */

/** Strokes, so that the numbers look the same whatever fonts a device has. From 1 to 8. */
const DIGITS = [
  "M9.5 9 12.5 6.5V17.5M8.5 17.5h8",
  "M7.5 7.5l1-1h7l1 1v3l-9 4.5v2.5h9",
  "M7.5 6.5h8l1 1v3L15 12l1.5 1.5v3l-1 1h-8M11.5 12H15",
  "M9.5 6.5 7.5 13h9M15 6.5v11",
  "M16.5 6.5h-9v5h8l1 1v4l-1 1h-8",
  "M15.5 6.5h-7l-1 1v9l1 1h7l1-1V13l-1-1h-8",
  "M7.5 6.5h9V9L12 17.5",
  "M8.5 6.5h7l1 1v3L15 12H9l-1.5-1.5v-3zM9 12h6l1.5 1.5v3l-1 1h-7l-1-1v-3z",
];

/**
 * @param {number} value
 * @returns {Mark}
 */
function markOf(value) {
  const ink = colour("tile-ink");
  if (value === FLAG) {
    return [
      ["M12.5 5v13h-1.5V5zM9 15.5h6V17h3v2.5H6V17h3z", ink, 0, true],
      ["M13 4v9L5.5 8.5z", colour("tile-cloth"), 0, true],
    ];
  }
  if (value === SHOWN_MINE || value === HIT_MINE) return mine("#000", "#fff");
  if (value === WRONG_FLAG)
    return [...mine("#000", "#fff"), ["m4 4 16 16m0-16L4 20", colour("tile-cloth"), 2]];
  return DIGITS[value - 1] ? [[DIGITS[value - 1], colour(`number-${value}`), 3]] : [];
}

/** @type {(context: CanvasRenderingContext2D, value: number, size: number) => void} */
export function drawClassic(context, value, size) {
  /** @type {(token: string, path: string) => void} */
  function shape(token, path) {
    context.fillStyle = colour(token);
    context.fill(new Path2D(path));
  }
  /** @type {(from: number, to: number) => string} */
  const square = (from, to) => `M${from} ${from}H${to}V${to}H${from}z`;
  shape("tile-edge", square(0, size));
  if (value === COVERED || value === FLAG) {
    const bevel = Math.max(1, Math.round(size / 9));
    shape("tile-shine", `M0 0H${size}L0 ${size}z`);
    shape("tile", square(bevel, size - bevel));
  } else {
    const fill = value === HIT_MINE ? "tile-hit" : value > FLAG ? "tile-mine" : "tile-open";
    shape(fill, square(size < 5 ? 0 : Math.max(1, Math.round(size / 24)), size));
  }
  drawMark(context, markOf(value), size, value > FLAG ? "round" : "square");
}
