// The keys that make moves. Moving the selection is the board's own job.

import { shortcuts } from "../../core/shortcuts.js";

/** @import { Hands } from "../hands.js" */

/**
 * @param {Hands} hands
 * @param {AbortSignal} signal
 */
export function listenToKeys(hands, signal) {
  const { board } = hands;
  const tap = () => hands.tap(board.selected);
  const moves = {
    enter: tap,
    " ": tap,
    r: () => hands.reveal(board.selected),
    f: () => hands.flag(board.selected),
    c: () => hands.chord(board.selected),
  };
  shortcuts(moves, signal, board.grid);

  /** @param {KeyboardEvent} event */
  function showSelection(event) {
    // Shift is part of a mouse chord, and F2 is pressed with a hand on the mouse.
    if (/^(Arrow|Page|Home|End|Tab|Enter|[ rfc]$)/i.test(event.key)) delete board.grid.dataset.input;
  }
  addEventListener("keydown", showSelection, { signal });
}
