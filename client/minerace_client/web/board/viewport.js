// The window onto a board: chooses the size of a cell, and scrolls and zooms when the board is larger.

import { h } from "../core/dom.js";
import { Emitter } from "../core/emitter.js";
import { prefer, preferences, preferencesChanged } from "../core/preferences.js";
import { oncePerFrame } from "../core/timers.js";
import { Painter } from "./painter.js";

/** @import { Shape } from "./cells.js" */

const FRAME_PX = 8;
// Seeing the whole board is worth small cells, down to here. Past it the board scrolls, at a comfortable size.
const SMALLEST_PLAYABLE_PX = 20;
const TOUCH = matchMedia("(pointer: coarse)").matches;
const SCROLLING_PX = TOUCH ? 30 : 24;
const SMALLEST_PX = 8;
const LARGEST_ZOOM_PX = 72;
// A canvas of a whole large board would be too big for a phone, so it holds what is in view and this much more.
const SPARE_PX = 200;

export class Viewport {
  cellPx = 0;
  zoomed = new Emitter();

  /** @type {Shape} */
  #shape = { width: 1, height: 1 };
  /** @type {number | null} The size that the player chose, which then outranks fitting. */
  #zoomPx = null;
  /** @type {import("./painter.js").Region | null} What the canvas holds. */
  #painted = null;
  #density = 0;
  #options;

  /**
   * @param {HTMLElement} grid
   * @param {{playable: boolean, largestCellPx: number, signal: AbortSignal}} options
   */
  constructor(grid, options) {
    this.#options = options;
    this.painter = new Painter(options.signal);
    this.scroller = h(
      "div",
      { class: "board-scroller", onscroll: () => this.#cover() },
      this.painter.canvas,
      grid,
    );
    this.frame = h("div", { class: "board-frame" }, this.scroller);
    this.element = h("div", { class: "board" }, this.frame);
    // Resizing inside the observer's own callback is reported as a loop.
    const resize = oncePerFrame(() => this.#resize());
    const observer = new ResizeObserver(resize);
    observer.observe(this.element);
    addEventListener("resize", resize, { signal: options.signal });
    options.signal.addEventListener("abort", () => observer.disconnect());
    preferencesChanged.on((changes) => changes.zooms && this.#takeChosenSize(), options.signal);
  }

  /** @param {Shape} shape */
  fit(shape) {
    this.#shape = shape;
    this.cellPx = 0;
    this.element.style.setProperty("--columns", `${shape.width}`);
    this.#takeChosenSize();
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
    if (this.#options.playable) prefer({ zooms: { ...preferences().zooms, [this.#shapeKey]: this.#zoomPx } });
    this.#resize();
    const scale = this.cellPx / before;
    this.scroller.scrollTo((scrollLeft + x) * scale - x, (scrollTop + y) * scale - y);
    this.#cover();
    this.zoomed.emit(undefined);
  }

  forgetZoom() {
    const zooms = { ...preferences().zooms };
    delete zooms[this.#shapeKey];
    prefer({ zooms });
    this.zoomed.emit(undefined);
  }

  /** @param {HTMLElement} node */
  centre(node) {
    this.#resize();
    const box = this.scroller.getBoundingClientRect();
    const { left, top } = node.getBoundingClientRect();
    const half = this.cellPx / 2;
    this.scroller.scrollBy(left + half - box.left - box.width / 2, top + half - box.top - box.height / 2);
  }

  get #shapeKey() {
    return `${this.#shape.width}x${this.#shape.height}`;
  }

  #takeChosenSize() {
    const { zooms, cell_px } = preferences();
    this.#zoomPx = (this.#options.playable && (zooms[this.#shapeKey] ?? cell_px)) || null;
    this.#resize();
  }

  #resize() {
    if (!this.element.clientWidth) return;
    // A whole number of device pixels keeps the canvas sharp.
    const cellPx = Math.floor((this.#zoomPx ?? this.#fittingPx()) * devicePixelRatio) / devicePixelRatio;
    if (cellPx !== this.cellPx || devicePixelRatio !== this.#density) {
      this.cellPx = cellPx;
      // A canvas left at its old size would hold the scrollbars open.
      this.painter.canvas.style.cssText = "";
      this.#density = devicePixelRatio;
      this.#painted = null;
      this.element.style.setProperty("--cell", `${cellPx}px`);
    }
    this.#cover();
  }

  /** Keep the canvas under all that is in view. */
  #cover() {
    if (!this.cellPx) return;
    const old = this.#painted;
    const needed = this.#inView(SPARE_PX / 3);
    const across = old && old.x <= needed.x && old.x + old.width >= needed.x + needed.width;
    const down = old && old.y <= needed.y && old.y + old.height >= needed.y + needed.height;
    if (across && down) return;
    const region = (this.#painted = this.#inView(SPARE_PX));
    const px = (/** @type {number} */ cells) => `${cells * this.cellPx}px`;
    const box = { left: px(region.x), top: px(region.y), width: px(region.width), height: px(region.height) };
    Object.assign(this.painter.canvas.style, box);
    this.painter.frame(this.#shape, region, Math.round(this.cellPx * this.#density));
  }

  /** @param {number} sparePx */
  #inView(sparePx) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.scroller;
    /** @type {(fromPx: number, lengthPx: number, cells: number) => number[]} */
    const span = (fromPx, lengthPx, cells) => {
      const end = Math.min(cells, Math.ceil((fromPx + lengthPx + sparePx) / this.cellPx));
      const first = Math.max(0, Math.min(end - 1, Math.floor((fromPx - sparePx) / this.cellPx)));
      return [first, end - first];
    };
    const [x, width] = span(scrollLeft, clientWidth, this.#shape.width);
    const [y, height] = span(scrollTop, clientHeight, this.#shape.height);
    return { x, y, width, height };
  }

  #fittingPx() {
    const across = (this.element.clientWidth - FRAME_PX) / this.#shape.width;
    const down = (parseFloat(getComputedStyle(this.scroller).maxHeight) || Infinity) / this.#shape.height;
    const fitting = Math.min(across, down, this.#options.largestCellPx);
    if (!this.#options.playable) return Math.max(SMALLEST_PX, fitting);
    if (fitting >= SMALLEST_PLAYABLE_PX) return fitting;
    // One that must scroll sideways under a finger anyway may as well use the height.
    return TOUCH ? Math.min(Math.max(SCROLLING_PX, down), this.#options.largestCellPx) : SCROLLING_PX;
  }
}
