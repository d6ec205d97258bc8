// A board on the page: a transparent ARIA grid, which takes the input and carries the marks, over a
// canvas of the cells. It draws what it is given and knows nothing of moves.

import { fill, h, setAttribute } from "../core/dom.js";
import { COVERED, FLAG, HIT_MINE, placeText, stateText, WRONG_FLAG } from "./cells.js";
import { Viewport } from "./viewport.js";

/** @import { Shape } from "./cells.js" */

/**
 * Something drawn over a cell.
 * @typedef {object} Overlay
 * @property {string} kind `safe`, `mine`, `guess`, `reason`, `last` or `risk`: see board.css.
 * @property {string} [label] Added to what a screen reader says of the cell.
 * @property {string} [text] A few characters, shown on the cell.
 * @property {number} [strength] For `risk`, from 0 to 1.
 */

const UNDRAWN = 255;
/** The overlays that fill their cell. */
const VERDICTS = ["safe", "mine", "guess"];
// Labelling a huge flood takes longer than painting it, so the picture goes first.
const LABELS_AT_ONCE = 1000;
const LABELS_AFTER_MS = 60;

export class Board {
  /** @type {Shape} */
  shape = { width: 0, height: 0 };
  /** The cell that has the keyboard. */
  selected = 0;

  /** @type {HTMLElement[]} */
  #nodes = [];
  /** @type {string[]} */
  #places = [];
  #drawn = new Uint8Array();
  /** @type {Set<number>} */
  #pressed = new Set();
  /** @type {Map<number, Overlay>} */
  #overlays = new Map();

  /**
   * @param {object} options
   * @param {string} options.label
   * @param {AbortSignal} options.signal
   * @param {boolean} [options.playable] Its cells stay big enough to hit, so a large board scrolls.
   * @param {number} [options.largestCellPx]
   */
  constructor({ label, signal, playable = false, largestCellPx = 48 }) {
    this.grid = h("div", {
      class: "grid",
      role: "grid",
      "aria-label": label,
      "aria-readonly": `${!playable}`,
    });
    this.viewport = new Viewport(this.grid, { playable, largestCellPx, signal });
    /** As wide as its container, and at most as tall as the CSS property `--board-height`. */
    this.element = this.viewport.element;
    this.grid.addEventListener("keydown", (event) => this.#navigate(event));
    this.grid.addEventListener("focusin", (event) => this.#moveSelection(this.cellOf(event.target)));
  }

  /**
   * Draw these cells, touching only the ones that changed. Null draws a covered board.
   * @param {Shape} shape
   * @param {ArrayLike<number> | null} cells
   */
  show(shape, cells) {
    if (shape.width !== this.shape.width || shape.height !== this.shape.height) this.#build(shape);
    const nodes = this.#nodes;
    /** @type {number[]} */
    const changed = [];
    for (let cell = 0; cell < nodes.length; cell++) {
      const value = cells?.[cell] ?? COVERED;
      const before = this.#drawn[cell];
      if (value === before) continue;
      if (value === HIT_MINE || before === HIT_MINE) nodes[cell].classList.toggle("hit", value === HIT_MINE);
      this.#drawn[cell] = value;
      if (this.#overlays.has(cell)) this.#mark(cell);
      changed.push(cell);
    }
    this.viewport.painter.paint(this.#drawn);
    const describe = () => nodes === this.#nodes && changed.forEach((cell) => this.#describe(cell));
    if (changed.length > LABELS_AT_ONCE) setTimeout(describe, LABELS_AFTER_MS);
    else describe();
  }

  /** @param {Map<number, Overlay>} overlays Replaces all that were there. */
  overlay(overlays) {
    const before = this.#overlays;
    this.#overlays = overlays;
    for (const cell of new Set([...before.keys(), ...overlays.keys()])) {
      if (!this.#nodes[cell]) continue;
      this.#mark(cell);
      this.#describe(cell);
    }
  }

  /** @param {Iterable<number>} cells Those of them that are covered look pushed in, and no others do. */
  press(cells) {
    const pressed = new Set([...cells].filter((cell) => this.#drawn[cell] === COVERED));
    for (const cell of this.#pressed) if (!pressed.has(cell)) this.#nodes[cell]?.classList.remove("pressed");
    for (const cell of pressed) if (!this.#pressed.has(cell)) this.#nodes[cell]?.classList.add("pressed");
    this.#pressed = pressed;
  }

  /**
   * The cell that an event happened on, or null.
   * @param {EventTarget | null} target
   */
  cellOf(target) {
    const index =
      target instanceof HTMLElement && this.grid.contains(target) ? target.dataset.cell : undefined;
    return index === undefined ? null : Number(index);
  }

  /** @param {number} [cell] */
  focus(cell = this.selected) {
    this.#moveSelection(cell);
    this.#nodes[cell]?.focus({ preventScroll: true });
  }

  /**
   * Select a cell without taking the focus from elsewhere, and scroll the board to it.
   * @param {number} cell
   */
  pointAt(cell) {
    if (this.grid.contains(document.activeElement)) this.focus(cell);
    else this.#moveSelection(cell);
    if (this.#nodes[cell]) this.viewport.centre(this.#nodes[cell]);
  }

  /** Scroll the page, and the board, no further than it takes to see the selected cell. */
  scrollToSelected() {
    this.#nodes[this.selected]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {Shape} shape */
  #build({ width, height }) {
    const hadFocus = this.grid.contains(document.activeElement);
    this.shape = { width, height };
    this.#drawn = new Uint8Array(width * height).fill(UNDRAWN);
    this.#places = Array.from(this.#drawn, (_, cell) => placeText(this.shape, cell));
    this.#pressed = new Set();
    this.#overlays = new Map();
    this.#nodes = Array.from(this.#drawn, (_, cell) =>
      h("div", { class: "cell", role: "gridcell", tabindex: -1, "data-cell": cell }),
    );
    const row = (/** @type {number} */ y) => this.#nodes.slice(y * width, (y + 1) * width);
    fill(
      this.grid,
      Array.from({ length: height }, (_, y) => h("div", { role: "row" }, row(y))),
    );
    this.viewport.fit(this.shape);
    this.#moveSelection(Math.floor(height / 2) * width + Math.floor(width / 2));
    if (hadFocus) this.focus();
  }

  /** @param {number} cell */
  #mark(cell) {
    const node = this.#nodes[cell];
    const { kind = "", text = null, strength = "" } = this.#overlays.get(cell) ?? {};
    // A tick over a wrong flag would make it look right, so a flag gets a ring instead.
    const ring = VERDICTS.includes(kind) && [FLAG, WRONG_FLAG].includes(this.#drawn[cell]);
    setAttribute(node, "data-overlay", ring ? "last" : kind || null);
    setAttribute(node, "data-text", ring ? null : text);
    node.style.setProperty("--strength", `${strength}`);
  }

  /** @param {number} cell */
  #describe(cell) {
    const node = this.#nodes[cell];
    const value = this.#drawn[cell];
    const note = this.#overlays.get(cell)?.label;
    // No stylesheet may select on this, or a flood would restyle every cell that it opens.
    node.setAttribute("data-value", `${value}`);
    // The state comes first, so that a listener who moves quickly hears what matters.
    node.setAttribute("aria-label", `${stateText(value)}, ${note ? `${note}, ` : ""}${this.#places[cell]}`);
  }

  /** @param {number | null} cell */
  #moveSelection(cell) {
    if (cell === null) return;
    this.#nodes[this.selected]?.setAttribute("tabindex", "-1");
    this.#nodes[cell]?.setAttribute("tabindex", "0");
    this.selected = cell;
  }

  /** @param {KeyboardEvent} event */
  #navigate(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { width, height } = this.shape;
    const x = this.selected % width;
    const y = Math.floor(this.selected / width);
    const target = {
      ArrowLeft: [Math.max(0, x - 1), y],
      ArrowRight: [Math.min(width - 1, x + 1), y],
      ArrowUp: [x, Math.max(0, y - 1)],
      ArrowDown: [x, Math.min(height - 1, y + 1)],
      Home: [0, y],
      End: [width - 1, y],
      PageUp: [x, 0],
      PageDown: [x, height - 1],
    }[event.key];
    if (!target) return;
    event.preventDefault();
    this.focus(target[1] * width + target[0]);
    this.scrollToSelected();
  }
}
