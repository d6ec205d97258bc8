// The keys that make moves, and page-wide shortcuts. Moving the selection is the board's own job.

/** @import { Hands } from "./hands.js" */

/**
 * Run an action on its key, unless the key belongs to the browser, a text field or a dialog.
 * @param {Record<string, () => unknown>} actions By `KeyboardEvent.key`, in lower case.
 * @param {AbortSignal} signal
 * @param {HTMLElement} [within] Only while the focus is in here.
 */
export function shortcuts(actions, signal, within = document.body) {
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const key = keyOf(event);
    if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, key)) return;
    const target = /** @type {Element} */ (event.target);
    if (target.closest("input:not([type=checkbox]), textarea, select, dialog")) return;
    event.preventDefault();
    if (!event.repeat) actions[key]();
  }
  within.addEventListener("keydown", onkeydown, { signal });
}

/**
 * On a layout without Latin letters, a letter key counts as the one in its place.
 * @param {KeyboardEvent} event
 */
function keyOf({ key = "", code = "" }) {
  return (/^\P{ASCII}$/u.test(key) && code.startsWith("Key") ? code.slice(3) : key).toLowerCase();
}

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
