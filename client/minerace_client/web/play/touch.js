// Fingers and pens: tap, long press and pinch. Scrolling is the browser's own.

import { preferences } from "../core/preferences.js";

/** @import { Viewport } from "../board/viewport.js" */
/** @import { Hands } from "./hands.js" */

// A finger that has moved further than this is scrolling.
const SLOP_PX = 12;
// A touch this soon after the board moved is there to stop it gliding.
const GLIDE_MS = 80;

/** @param {Hands} hands */
export function listenToTouch(hands) {
  const { board } = hands;
  /** @type {Map<number, {cell: number, x: number, y: number, timer: number}>} Two thumbs may overlap. */
  const presses = new Map();
  let scrolledAt = -Infinity;

  /** @param {number} pointer */
  function end(pointer) {
    const press = presses.get(pointer);
    clearTimeout(press?.timer);
    presses.delete(pointer);
    if (press) hands.hold(null);
    return press;
  }

  function endAll() {
    for (const pointer of [...presses.keys()]) end(pointer);
  }

  board.grid.addEventListener("pointerdown", (event) => {
    const cell = board.cellOf(event.target);
    if (cell === null || (event.pointerType !== "touch" && event.pointerType !== "pen")) return;
    // This keeps the browser from repeating the touch as mouse events.
    event.preventDefault();
    if (event.timeStamp - scrolledAt < GLIDE_MS) return;
    const longPress = () => {
      end(event.pointerId);
      choose(cell);
      hands.longPress(cell);
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(20);
    };
    // Two fingers at rest are about to pinch.
    for (const other of presses.values()) clearTimeout(other.timer);
    const timer = presses.size ? 0 : setTimeout(longPress, preferences().long_press_ms);
    presses.set(event.pointerId, { cell, x: event.clientX, y: event.clientY, timer });
    hands.hold(cell);
  });

  board.grid.addEventListener("pointermove", (event) => {
    const press = presses.get(event.pointerId);
    if (press && Math.hypot(event.clientX - press.x, event.clientY - press.y) > SLOP_PX) endAll();
  });

  board.grid.addEventListener("pointerup", (event) => {
    const press = end(event.pointerId);
    if (!press) return;
    choose(press.cell);
    hands.tap(press.cell);
  });

  board.grid.addEventListener("pointercancel", endAll);
  board.viewport.scroller.addEventListener("scroll", (event) => {
    scrolledAt = event.timeStamp;
    endAll();
  });
  listenToPinch(board.viewport, endAll);

  /** @param {number} cell */
  function choose(cell) {
    board.grid.dataset.input = "touch";
    board.focus(cell);
  }
}

/**
 * @param {Viewport} viewport
 * @param {() => void} onpinch
 */
function listenToPinch(viewport, onpinch) {
  let start = { spread: 1, cellPx: 0 };
  /** @param {TouchEvent} event */
  const spreadOf = ({ touches: [a, b] }) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;

  /** @param {TouchEvent} event */
  function begin(event) {
    if (event.touches.length === 2) start = { spread: spreadOf(event), cellPx: viewport.cellPx };
  }

  /** @param {TouchEvent} event */
  function pinch(event) {
    if (event.touches.length !== 2 || !start.cellPx) return;
    if (event.cancelable) event.preventDefault();
    if (Math.abs(spreadOf(event) - start.spread) < SLOP_PX) return;
    onpinch();
    const [a, b] = event.touches;
    const between = { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2 };
    viewport.zoom((start.cellPx * spreadOf(event)) / start.spread, between);
  }

  viewport.scroller.addEventListener("touchstart", begin, { passive: true });
  viewport.scroller.addEventListener("touchmove", pinch, { passive: false });
}
