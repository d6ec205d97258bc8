/** @import { Overlay } from "./board.js" */

/**
 * A deduction as marks on the board: its cell, and the cells that it rests on.
 * @param {{cell: number, because?: number[]}} deduction
 * @param {Overlay} mark
 * @returns {Map<number, Overlay>}
 */
export function deductionOverlay({ cell, because = [] }, mark) {
  /** @type {Overlay} */
  const reason = { kind: "reason", label: "part of the reason" };
  return new Map(because.map((other) => [other, reason])).set(cell, mark);
}
