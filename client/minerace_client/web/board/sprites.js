// The look of a cell: every value drawn once at a given size, side by side in a strip to copy from.

import { h } from "../core/dom.js";
import { preferences, themeChanged } from "../core/preferences.js";
import { WRONG_FLAG } from "./cells.js";
import { drawClassic } from "./looks/classic.js";
import { colour } from "./looks/marks.js";
import { drawModern } from "./looks/modern.js";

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
  const draw = preferences().look === "classic" ? drawClassic : drawModern;
  for (let value = 0; value <= WRONG_FLAG; value++) {
    context.setTransform(1, 0, 0, 1, value * size, 0);
    draw(context, value, size);
  }
  strips.set(size, strip);
  return strip;
}
