// What to draw for moves that the server has not answered. Numbers are never guessed at.

import { COVERED, FLAG, HIT_MINE, neighbours, SHOWN_MINE, WRONG_FLAG } from "../board/cells.js";

/** @import { Shape } from "../board/cells.js" */
/** @import { Move } from "../net/protocol.js" */

/**
 * @param {Shape} shape
 * @param {Uint8Array} known The cells as the server last sent them.
 * @param {Move[]} unanswered
 * @returns {{cells: Uint8Array, sunk: Set<number>}} The cells with their flags, and those about to open.
 */
export function predict(shape, known, unanswered) {
  const cells = known.slice();
  const sunk = new Set();
  for (const move of unanswered) {
    if (move.t === "undo") {
      cells.set(cells.map(beforeLoss));
      continue;
    }
    const value = cells[move.cell];
    if (move.t === "reveal" && value === COVERED) {
      sunk.add(move.cell);
    } else if (move.t === "flag" && (value === COVERED || value === FLAG) && !sunk.has(move.cell)) {
      cells[move.cell] = move.on ? FLAG : COVERED;
    } else if (move.t === "chord") {
      for (const cell of chordTargets(shape, cells, move.cell)) sunk.add(cell);
    }
  }
  return { cells, sunk };
}

/**
 * Undoing a loss covers the mines again, and the next move may come before that is confirmed.
 * @param {number} value
 */
function beforeLoss(value) {
  if (value === SHOWN_MINE || value === HIT_MINE) return COVERED;
  return value === WRONG_FLAG ? FLAG : value;
}

/**
 * The cells that a chord here would open.
 * @param {Shape} shape
 * @param {Uint8Array} cells
 * @param {number} cell
 */
function chordTargets(shape, cells, cell) {
  const around = neighbours(shape, cell);
  const flags = around.filter((other) => cells[other] === FLAG || cells[other] === HIT_MINE).length;
  return cells[cell] === flags ? around.filter((other) => cells[other] === COVERED) : [];
}
