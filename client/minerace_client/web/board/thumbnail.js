// A board to look at, on a canvas: dozens of them cost less than one grid of elements.

import { h, oncePerFrame } from "../core/dom.js";
import { themeChanged } from "../core/preferences.js";
import { COVERED, FLAG, HIT_MINE, isOpen, SHOWN_MINE, WRONG_FLAG } from "./cells.js";
import { MARKS } from "./marks.js";

/** @import { Shape } from "./cells.js" */

const UNDRAWN = 255;
const LARGEST_CANVAS_PX = 2400;
const FILLS = new Map([
  [COVERED, "tile"],
  [FLAG, "tile-flagged"],
  [SHOWN_MINE, "tile-mine"],
  [HIT_MINE, "tile-hit"],
  [WRONG_FLAG, "tile-wrong"],
]);

const pictures = new Map([...MARKS].map(([value, src]) => [value, h("img", { src })]));
await Promise.all([...pictures.values()].map((it) => new Promise((done) => (it.onload = it.onerror = done))));

/** @type {Map<number, HTMLCanvasElement>} A strip of every cell value, for each size in use. */
const strips = new Map();
themeChanged.on(() => strips.clear());

export class Thumbnail {
  /** As wide as its container. */
  element = h("canvas", { class: "thumbnail", "aria-hidden": "true" });

  /** @type {Shape} */
  #shape = { width: 0, height: 0 };
  /** @type {ArrayLike<number> | null} */
  #cells = null;
  #drawn = new Uint8Array();
  #cellPx = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const resize = oncePerFrame(() => this.#resize());
    const observer = new ResizeObserver(resize);
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
    themeChanged.on(() => this.#repaint(), signal);
  }

  /**
   * Draw these cells, painting only the ones that changed. Null draws a covered board.
   * @param {Shape} shape
   * @param {ArrayLike<number> | null} cells
   */
  show({ width, height }, cells) {
    this.#cells = cells;
    if (width === this.#shape.width && height === this.#shape.height) return this.#paint();
    this.#shape = { width, height };
    this.element.style.aspectRatio = `${width} / ${height}`;
    this.#cellPx = 0;
    this.#resize();
  }

  #resize() {
    const { width, height } = this.#shape;
    const sharpPx = Math.ceil((this.element.clientWidth * devicePixelRatio) / width);
    const cellPx = Math.min(sharpPx, Math.floor(LARGEST_CANVAS_PX / Math.max(width, height)));
    if (!width || !cellPx || cellPx === this.#cellPx) return;
    this.#cellPx = cellPx;
    this.element.width = width * cellPx;
    this.element.height = height * cellPx;
    this.#repaint();
  }

  #repaint() {
    this.#drawn = new Uint8Array(this.#shape.width * this.#shape.height).fill(UNDRAWN);
    this.#paint();
  }

  #paint() {
    const size = this.#cellPx;
    const context = this.element.getContext("2d", { alpha: false });
    if (!size || !context) return;
    const strip = strips.get(size) ?? paintStrip(size);
    const { width } = this.#shape;
    for (let cell = 0; cell < this.#drawn.length; cell++) {
      const value = this.#cells?.[cell] ?? COVERED;
      if (value === this.#drawn[cell]) continue;
      this.#drawn[cell] = value;
      const x = cell % width;
      const from = value <= WRONG_FLAG ? value : COVERED;
      context.drawImage(strip, from * size, 0, size, size, x * size, ((cell - x) / width) * size, size, size);
    }
  }
}

/** @param {number} size */
function paintStrip(size) {
  const strip = h("canvas", { width: size * (WRONG_FLAG + 1), height: size });
  const context = /** @type {CanvasRenderingContext2D} */ (strip.getContext("2d"));
  const gap = size < 5 ? 0 : Math.max(1, Math.round(size / 18));
  const side = size - gap;
  context.fillStyle = colour("board");
  context.fillRect(0, 0, strip.width, size);
  context.font = `800 ${size * (size < 14 ? 0.85 : 0.62)}px ${getComputedStyle(document.body).fontFamily}`;
  context.textAlign = "center";
  for (let value = 0; value <= WRONG_FLAG; value++) {
    const x = value * size + Math.floor(gap / 2);
    const y = Math.floor(gap / 2);
    context.fillStyle = colour(FILLS.get(value) ?? "tile-open");
    context.beginPath();
    context.roundRect(x, y, side, side, size / 8);
    context.fill();
    const picture = pictures.get(value);
    if (picture) context.drawImage(picture, x, y, side, side);
    if (!value || !isOpen(value)) continue;
    context.fillStyle = colour(`number-${value}`);
    context.fillText(
      `${value}`,
      x + side / 2,
      y + (side + context.measureText("1").actualBoundingBoxAscent) / 2,
    );
  }
  strips.set(size, strip);
  return strip;
}

/**
 * A colour token as the theme resolves it, which only a styled element can tell.
 * @param {string} token
 */
function colour(token) {
  const probe = document.body.appendChild(h("i", { hidden: true }));
  probe.style.color = `var(--${token})`;
  const resolved = getComputedStyle(probe).color;
  probe.remove();
  return resolved;
}
