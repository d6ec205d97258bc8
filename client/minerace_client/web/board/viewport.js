// The window onto a board: chooses the size of a cell, and scrolls and zooms when the board is larger.

import { h, oncePerFrame } from "../core/dom.js";

/** @import { Shape } from "./cells.js" */

const FRAME_PX = 8;
// Seeing the whole board is worth small cells, down to here. Past it the board scrolls, at a comfortable size.
const SMALLEST_PLAYABLE_PX = 20;
const SCROLLING_PX = matchMedia("(pointer: coarse)").matches ? 30 : 24;
const SMALLEST_PX = 8;
const LARGEST_ZOOM_PX = 72;

export class Viewport {
  cellPx = 0;

  /** @type {Shape} */
  #shape = { width: 1, height: 1 };
  /** @type {number | null} The size that the player chose, which then outranks fitting. */
  #zoomPx = null;
  #options;

  /**
   * @param {HTMLElement} grid
   * @param {{playable: boolean, largestCellPx: number, signal: AbortSignal}} options
   */
  constructor(grid, options) {
    this.#options = options;
    this.scroller = h("div", { class: "board-scroller" }, grid);
    this.frame = h("div", { class: "board-frame" }, this.scroller);
    this.element = h("div", { class: "board" }, this.frame);
    // Resizing inside the observer's own callback is reported as a loop.
    const resize = oncePerFrame(() => this.#resize());
    const observer = new ResizeObserver(resize);
    observer.observe(this.element);
    addEventListener("resize", resize, { signal: options.signal });
    options.signal.addEventListener("abort", () => observer.disconnect());
  }

  /** @param {Shape} shape */
  fit(shape) {
    this.#shape = shape;
    this.#zoomPx = null;
    this.element.style.setProperty("--columns", `${shape.width}`);
    this.#resize();
  }

  /**
   * @param {number} cellPx
   * @param {{x: number, y: number}} [anchor] The point of the window that stays put; else the middle.
   */
  zoom(cellPx, anchor) {
    const box = this.scroller.getBoundingClientRect();
    const x = anchor ? anchor.x - box.left : box.width / 2;
    const y = anchor ? anchor.y - box.top : box.height / 2;
    const { scrollLeft, scrollTop } = this.scroller;
    const before = this.cellPx;
    this.#zoomPx = Math.round(Math.min(LARGEST_ZOOM_PX, Math.max(SMALLEST_PX, cellPx)));
    this.#resize();
    const scale = this.cellPx / before;
    this.scroller.scrollTo((scrollLeft + x) * scale - x, (scrollTop + y) * scale - y);
  }

  /** @param {HTMLElement} node */
  centre(node) {
    this.#resize();
    const box = this.scroller.getBoundingClientRect();
    const { left, top } = node.getBoundingClientRect();
    const half = this.cellPx / 2;
    this.scroller.scrollBy(left + half - box.left - box.width / 2, top + half - box.top - box.height / 2);
  }

  #resize() {
    if (!this.element.clientWidth) return;
    const cellPx = this.#zoomPx ?? this.#fittingPx();
    if (cellPx === this.cellPx) return;
    this.cellPx = cellPx;
    this.element.style.setProperty("--cell", `${cellPx}px`);
  }

  #fittingPx() {
    const across = (this.element.clientWidth - FRAME_PX) / this.#shape.width;
    const down = (parseFloat(getComputedStyle(this.scroller).maxHeight) || Infinity) / this.#shape.height;
    const fitting = Math.floor(Math.min(across, down, this.#options.largestCellPx));
    if (!this.#options.playable) return Math.max(SMALLEST_PX, fitting);
    return fitting >= SMALLEST_PLAYABLE_PX ? fitting : SCROLLING_PX;
  }
}
