// The rules of a solo board, for a page that has been sent its mines. They repeat the server's, which stay the judge.

import { COVERED, FLAG, HIT_MINE, isOpen, neighbours, SHOWN_MINE, WRONG_FLAG } from "../board/cells.js";

/** @import { Shape } from "../board/cells.js" */
/** @import { Move } from "../net/protocol.js" */

export class InstantBoard {
  #shape;
  #mines;

  /**
   * @param {Shape} shape
   * @param {Uint8Array} cells Changed in place.
   * @param {number[]} layout
   */
  constructor(shape, cells, layout) {
    this.cells = cells;
    this.#shape = shape;
    this.#mines = new Set(layout);
  }

  get over() {
    const { cells } = this;
    return cells.includes(HIT_MINE) || cells.every((value, cell) => isOpen(value) || this.#mines.has(cell));
  }

  /** @param {Exclude<Move, {t: "undo"}>} move */
  play(move) {
    if (this.over) return;
    const { cells } = this;
    const value = cells[move.cell];
    if (move.t === "chord") this.#open(chordTargets(this.#shape, cells, move.cell));
    else if (move.t !== "flag") this.#open(value === COVERED ? [move.cell] : []);
    else if (!move.on && value === FLAG) cells[move.cell] = COVERED;
    else if (move.on && value === COVERED && this.#flagsLeft > 0) cells[move.cell] = FLAG;
  }

  get #flagsLeft() {
    return this.cells.reduce((left, value) => left - Number(value === FLAG), this.#mines.size);
  }

  /** @param {number[]} targets Grows while a flood spreads. */
  #open(targets) {
    const { cells } = this;
    for (const cell of targets) {
      if (cells[cell] !== COVERED) continue;
      const around = neighbours(this.#shape, cell);
      cells[cell] = this.#mines.has(cell) ? HIT_MINE : around.filter((it) => this.#mines.has(it)).length;
      if (cells[cell] === 0) targets.push(...around.filter((it) => cells[it] === COVERED));
    }
    if (cells.includes(HIT_MINE)) this.#expose();
  }

  #expose() {
    this.cells.forEach((value, cell, cells) => {
      if (value === COVERED && this.#mines.has(cell)) cells[cell] = SHOWN_MINE;
      else if (value === FLAG && !this.#mines.has(cell)) cells[cell] = WRONG_FLAG;
    });
  }
}

/**
 * The cells that a chord here would open.
 * @param {Shape} shape
 * @param {Uint8Array} cells
 * @param {number} cell
 */
export function chordTargets(shape, cells, cell) {
  const around = neighbours(shape, cell);
  const flags = around.filter((other) => cells[other] === FLAG || cells[other] === HIT_MINE).length;
  return cells[cell] === flags ? around.filter((other) => cells[other] === COVERED) : [];
}
