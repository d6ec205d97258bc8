// A whole board as a picture, with no grid of elements: dozens of them are cheap.

import { oncePerFrame } from "../core/timers.js";
import { Painter } from "./painter.js";

/** @import { Shape } from "./cells.js" */

const LARGEST_CANVAS_PX = 2400;

export class Thumbnail {
  /** @type {Shape} */
  #shape = { width: 0, height: 0 };
  #cellPx = 0;
  #painter;
  #leastDensity;

  /**
   * @param {AbortSignal} signal
   * @param {number} [leastDensity] Canvas pixels to a CSS pixel. One that is rotated needs 2 to stay sharp.
   */
  constructor(signal, leastDensity = 1) {
    this.#painter = new Painter(signal);
    this.#leastDensity = leastDensity;
    /** As wide as its container. */
    this.element = this.#painter.canvas;
    this.element.className = "thumbnail";
    const observer = new ResizeObserver(oncePerFrame(() => this.#resize()));
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /**
   * Draw these cells, painting only the ones that changed. Null draws a covered board.
   * @param {Shape} shape
   * @param {ArrayLike<number> | null} cells
   */
  show({ width, height }, cells) {
    this.#painter.paint(cells);
    if (width === this.#shape.width && height === this.#shape.height) return;
    this.#shape = { width, height };
    this.element.style.aspectRatio = `${width} / ${height}`;
    this.#cellPx = 0;
    this.#resize();
  }

  #resize() {
    const shape = this.#shape;
    const density = Math.max(devicePixelRatio, this.#leastDensity);
    const sharpPx = Math.ceil((this.element.clientWidth * density) / shape.width);
    const cellPx = Math.min(sharpPx, Math.floor(LARGEST_CANVAS_PX / Math.max(shape.width, shape.height)));
    if (!shape.width || !cellPx || cellPx === this.#cellPx) return;
    this.#cellPx = cellPx;
    this.#painter.frame(shape, { x: 0, y: 0, ...shape }, cellPx);
  }
}
