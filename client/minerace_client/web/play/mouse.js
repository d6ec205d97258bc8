// The mouse. These are mouse events rather than pointer events, which report only the first button down.

/** @import { Hands } from "./hands.js" */

const LEFT = 0;
const MIDDLE = 1;
const RIGHT = 2;
const LEFT_HELD = 1;
const RIGHT_HELD = 2;

/**
 * @param {Hands} hands
 * @param {AbortSignal} signal
 */
export function listenToMouse(hands, signal) {
  const { board } = hands;
  /** @type {"tap" | "chord" | null} What the next release does. The first one spends it. */
  let gesture = null;
  let lastPressAt = -Infinity;

  /** @param {MouseEvent} event */
  const preview = (event) => hands.hold(gesture ? board.cellOf(event.target) : null, gesture === "chord");

  function cancel() {
    gesture = null;
    hands.hold(null);
  }

  board.grid.addEventListener("mousedown", (event) => {
    const cell = board.cellOf(event.target);
    if (cell === null || event.button > RIGHT) return;
    event.preventDefault();
    lastPressAt = event.timeStamp;
    board.grid.dataset.input = "mouse";
    board.focus(cell);
    // Ctrl+click is the right button of a Mac.
    const right = event.button === RIGHT || (event.button === LEFT && event.ctrlKey);
    const otherHeld = event.buttons & (event.button === RIGHT ? LEFT_HELD : RIGHT_HELD);
    if (event.button === MIDDLE || otherHeld || (event.shiftKey && !right)) gesture = "chord";
    else if (right) hands.flag(cell);
    else gesture = "tap";
    preview(event);
  });

  /** @param {MouseEvent} event */
  function release(event) {
    const spent = gesture;
    const cell = board.cellOf(event.target);
    cancel();
    if (cell === null || !spent) return;
    board.focus(cell);
    if (spent === "chord") hands.chord(cell);
    else hands.tap(cell);
  }

  addEventListener("mouseup", release, { signal });
  // No button down means that the release happened where the page could not see it.
  addEventListener("mousemove", (event) => gesture && (event.buttons ? preview(event) : cancel()), {
    signal,
  });
  addEventListener("blur", cancel, { signal });

  // Some assistive tools send a click alone, with no press before it.
  board.grid.addEventListener("click", (event) => {
    const cell = board.cellOf(event.target);
    if (cell !== null && event.detail === 0 && event.timeStamp - lastPressAt > 100) hands.tap(cell);
  });

  // Windows opens the menu on release, by when a quick hand may have left the board.
  let rightPressOnBoard = false;
  /** @param {Event} event */
  const onBoard = (event) => event.composedPath().includes(board.viewport.frame);
  /** @param {MouseEvent} event */
  function suppressMenu(event) {
    if (rightPressOnBoard || onBoard(event)) event.preventDefault();
    rightPressOnBoard = false;
  }
  addEventListener("mousedown", (event) => (rightPressOnBoard = event.button === RIGHT && onBoard(event)), {
    signal,
  });
  addEventListener("contextmenu", suppressMenu, { signal });
  board.grid.addEventListener("auxclick", (event) => event.preventDefault());
}
