// Cells on a canvas. Styling an element for each takes the browser several times as long.

import { h } from "../core/dom.js";
import { themeChanged } from "../core/preferences.js";
import { COVERED, WRONG_FLAG } from "./cells.js";
import { spriteStrip } from "./sprites.js";

/** @import { Shape } from "./cells.js" */
/** @typedef {Shape & {x: number, y: number}} Region A rectangle of cells. */

const UNDRAWN = 255;

export class Painter {
  canvas = h("canvas", { "aria-hidden": "true" });

  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false }));
  /** @type {Region} */
  #region = { x: 0, y: 0, width: 0, height: 0 };
  #columns = 0;
  #size = 0;
  /** @type {ArrayLike<number> | null} */
  #cells = null;
  #drawn = new Uint8Array();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    themeChanged.on(() => this.#repaint(), signal);
    // A phone may discard the canvas of a tab in the background.
    this.canvas.addEventListener("contextrestored", () => themeChanged.emit(undefined));
  }

  /**
   * Choose the part of a board that the canvas holds.
   * @param {Shape} shape
   * @param {Region} region
   * @param {number} size Of a cell, in device pixels.
   */
  frame(shape, region, size) {
    this.#columns = shape.width;
    this.#region = region;
    this.#size = size;
    if (this.canvas.width !== region.width * size) this.canvas.width = region.width * size;
    if (this.canvas.height !== region.height * size) this.canvas.height = region.height * size;
    this.#context.imageSmoothingEnabled = false;
    this.#repaint();
  }

  /**
   * Paint the cells that differ from what is there. Null is a covered board.
   * @param {ArrayLike<number> | null} cells
   */
  paint(cells) {
    this.#cells = cells;
    const size = this.#size;
    if (!size) return;
    const { x, y, width, height } = this.#region;
    let strip;
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        const value = cells?.[(y + row) * this.#columns + x + column] ?? COVERED;
        if (value === this.#drawn[row * width + column]) continue;
        this.#drawn[row * width + column] = value;
        const from = (value <= WRONG_FLAG ? value : COVERED) * size;
        strip ??= spriteStrip(size);
        this.#context.drawImage(strip, from, 0, size, size, column * size, row * size, size, size);
      }
    }
  }

  #repaint() {
    this.#drawn = new Uint8Array(this.#region.width * this.#region.height).fill(UNDRAWN);
    this.paint(this.#cells);
  }
}
