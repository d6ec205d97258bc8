// What to draw for moves that the server has not answered. Numbers are never guessed at: without the
// layout, which only instant practice has, a cell stays sunk until its number comes.

import { COVERED, FLAG, HIT_MINE, neighbours, SHOWN_MINE, WRONG_FLAG } from "../board/cells.js";
import { chordTargets, InstantBoard } from "./instant.js";

/** @import { Shape } from "../board/cells.js" */
/** @import { Move } from "../net/protocol.js" */

/**
 * @param {Shape} shape
 * @param {Uint8Array} known The cells as the server last sent them.
 * @param {Move[]} unanswered
 * @param {number[] | null} [layout] The mines' cells.
 * @returns {{cells: Uint8Array, sunk: Set<number>, over: boolean}} The cells to draw, those about to open,
 *   and whether these moves are known to end the game.
 */
export function predict(shape, known, unanswered, layout) {
  const cells = known.slice();
  const sunk = new Set();
  let instant = layout && unanswered.length ? new InstantBoard(shape, cells, layout) : null;
  for (const move of unanswered) {
    if (move.t === "undo") {
      cells.set(cells.map(beforeLoss));
      // Only the server knows what else it takes back.
      instant = null;
      continue;
    }
    const value = cells[move.cell];
    if (instant) {
      instant.play(move);
    } else if (move.t === "reveal" && value === COVERED) {
      sunk.add(move.cell);
    } else if (move.t === "flag" && (value === COVERED || value === FLAG) && !sunk.has(move.cell)) {
      cells[move.cell] = move.on ? FLAG : COVERED;
    } else if (move.t === "chord" && !flagsDiffer(shape, cells, move)) {
      for (const cell of chordTargets(shape, cells, move.cell)) sunk.add(cell);
    }
  }
  return { cells, sunk, over: instant?.over ?? false };
}

/**
 * A chord on a shared board names the flags that it saw, and does nothing once a teammate has changed them.
 * @type {(shape: Shape, cells: Uint8Array, chord: {cell: number, flags?: number[]}) => boolean}
 */
const flagsDiffer = (shape, cells, { cell, flags }) =>
  flags !== undefined && neighbours(shape, cell).some((it) => (cells[it] === FLAG) !== flags.includes(it));

/**
 * Undoing a loss covers the mines again, and the next move may come before that is confirmed.
 * @param {number} value
 */
function beforeLoss(value) {
  if (value === SHOWN_MINE || value === HIT_MINE) return COVERED;
  return value === WRONG_FLAG ? FLAG : value;
}
